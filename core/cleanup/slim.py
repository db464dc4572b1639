"""Keeping `MEMORY.md` to what every turn needs: detail moves out, and rules move in from the companion."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from core.cleanup.detail import Detail
from core.cleanup.layout import is_pinned, is_rule, spot_of, stands_alone
from core.cleanup.locate import room_for
from core.cleanup.topics import particular
from core.cleanup.units import SMALL, in_runs, is_small
from core.memory.categories import INDEX, MOST_BYTES, category_file, with_room
from core.memory.long_term import HEALTHY_BYTES, LongTermMemory, over_health
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, ParsedFile, Shape
from core.store.findings import Finding, Flaw
from core.text.dates import date_in
from core.text.words import fingerprint

_POINTER = 40  # bytes that a line naming the new file takes, besides its path
_HEADING = 30  # bytes
_ROOM_FOR_A_WEEK = 1024
_MARGIN = 512  # bytes below the limit to aim for, so that the next line does not call for another clean-up
_DETAIL = 240  # bytes from which an entry goes before older and shorter ones
_FOLDERS = {
    "lessons": re.compile(r"教训|经验|学习|踩坑|错误|\b(?:lesson|learn|mistake|error|gotcha)", re.IGNORECASE),
    "decisions": re.compile(r"决[策定]|\bdecision", re.IGNORECASE),
    "people": re.compile(
        r"人物|联系人|家人|家庭|同事|客户|\b(?:people|contacts?|family|team|clients?)\b", re.IGNORECASE
    ),
}
_WEIGHTY = re.compile(
    r"关于|身份|画像|基本|主人|用户|重要|核心|\b(?:about|identity|profile|owner|user|important|core)\b", re.IGNORECASE
)


def slim(
    draft: Draft,
    memory: LongTermMemory,
    main: ParsedFile,
    entries: Sequence[Entry],
    earlier: Sequence[Finding],
    copied: set[str],
    may_move: Callable[[Entry], bool],
) -> list[Finding]:
    """Choose units of `MEMORY.md` to move out, until it is healthy once the `earlier` findings are carried out too.

    `copied` are the fingerprints of the entries that a category file holds a copy of. Those go first.
    """
    content = main.document.to_bytes()
    excess = over_health(content) if memory.is_layered else len(content) - HEALTHY_BYTES + 1
    spots = (spot for finding in earlier for spot in finding.leaving if spot.relative == main.file.relative)
    leaving = {at: len(line.encode()) + 1 for spot in spots for at, line in enumerate(spot.lines, start=spot.line - 1)}
    excess -= sum(leaving.values())

    def saved_by(entry: Entry) -> int:
        return entry.size - sum(leaving.get(number, 0) for number in entry.span)

    bullets = (entry for entry in entries if copied and _has_copy(entry, copied))
    free = (entry for entry in bullets if entry.shape is Shape.BULLET and saved_by(entry) and may_move(entry))
    filed = _left_to_copies(free, excess)
    excess -= sum(entry.size - 1 for entry in filed)
    findings = [_finding(Flaw.SLIM, _in_order(filed), INDEX, len(content))] if filed else []
    if excess <= 0:
        return findings

    taken = {entry.start for entry in filed}
    excess += _MARGIN
    units = Detail(main, entries, excess, lambda unit: taken.isdisjoint(unit.span) and may_move(unit)).units()
    runs = (run for run in in_runs(units) if not is_small(run[0]) or sum(unit.size for unit in run) >= SMALL)
    by_file: dict[MemoryFile, list[Entry]] = defaultdict(list)
    pointed: set[object] = set()
    for unit in sorted((unit for run in runs for unit in run if saved_by(unit)), key=_least_missed):
        if excess <= 0:
            break
        to = _destination(memory.workspace, unit.headings, is_small=is_small(unit))
        place = to if is_small(unit) else unit.section.start if unit.shape in (Shape.BULLET, Shape.LINE) else unit
        excess -= saved_by(unit) if place in pointed else saved_by(unit) - _POINTER - len(to.relative.encode())
        pointed.add(place)
        by_file[to].append(unit)
    for to, moving in by_file.items():
        findings += (_finding(Flaw.SLIM, *part, len(content)) for part in _shared_out(draft, to, moving))
    return findings


def set_aside(memory: LongTermMemory, stale: Sequence[Entry], copied: set[str]) -> Iterator[Finding]:
    """Offer to archive stale entries. One of the companion that has a copy is left to that copy instead."""
    filed = [entry for entry in stale if entry.file == memory.companion and _has_copy(entry, copied)]
    if filed:
        yield _finding(Flaw.SLIM, filed, INDEX)
    yield from (_finding(Flaw.STALE, [entry]) for entry in stale if entry not in filed)


def move_in(memory: LongTermMemory, size: int, entries: Iterable[Entry]) -> Iterator[Finding]:
    """Choose entries of the companion to fill a `MEMORY.md` of this size. Rules go first, and then the newest."""
    limit = HEALTHY_BYTES - _ROOM_FOR_A_WEEK if memory.is_layered else HEALTHY_BYTES
    room = min(limit, memory.capacity) - size  # in bytes, of which a character takes at least one
    if room <= 0:
        return
    moving, headings = [], set()
    bullets = (entry for entry in entries if entry.shape is Shape.BULLET and stands_alone(entry))
    for entry in sorted(bullets, key=lambda entry: (is_rule(entry), entry.day or date.min), reverse=True):
        needs = entry.size + len(entry.lines) + (0 if entry.headings in headings else _HEADING)
        if needs <= room:
            room -= needs
            moving.append(entry)
            headings.add(entry.headings)
    if moving:
        yield _finding(Flaw.MOVE, _in_order(moving), memory.main.relative)


def _left_to_copies(filed: Iterable[Entry], excess: int) -> list[Entry]:
    """These go before the file is full, and the oldest first, so that the coming week finds room."""
    if excess + _ROOM_FOR_A_WEEK <= 0:
        return []
    moving, excess = [], excess + 2 * _ROOM_FOR_A_WEEK
    for entry in sorted(filed, key=lambda entry: entry.day or date.max):
        if excess > 0 and not _stays(entry):
            moving.append(entry)
            excess -= entry.size
    return moving if _is_worth_a_pointer(moving, INDEX) else []


def _shared_out(draft: Draft, file: MemoryFile, units: Iterable[Entry]) -> Iterator[tuple[list[Entry], str]]:
    """Yield as many units at a time as a category file takes, with the file, whose room is then booked in the draft."""
    parts: list[list[Entry]] = []
    size = MOST_BYTES
    for _, group in groupby(in_runs(_in_order(units)), lambda run: run[0].section.start):
        neighbours = [unit for run in group for unit in run]
        for unit in neighbours if _is_worth_a_pointer(neighbours, file.relative) else ():
            needs = room_for([spot_of(unit)])
            if size + needs > MOST_BYTES - _DETAIL:
                parts.append([])
                size = 0
            parts[-1].append(unit)
            size += needs
    for part in parts:
        needs = room_for(list(map(spot_of, part)))
        to = with_room(draft, file, needs + _DETAIL)
        draft.write(to, (draft.read(to) or b"") + b" " * needs)
        yield part, to.relative


@lru_cache(maxsize=256)
def _destination(workspace: Path, headings: tuple[str, ...], *, is_small: bool) -> MemoryFile:
    """Dated sections and small ones would each make a file of a few lines, so they are gathered."""
    if headings and date_in(headings[0]):
        return category_file(workspace, "projects", "history")
    if is_small:
        return category_file(workspace, "projects", "".join(headings[:-1][:1]))
    folder = next((name for name, about in _FOLDERS.items() if about.search(" ".join(headings[:1]))), "projects")
    title = next((title for title in headings if particular(title) and not date_in(title)), "")
    return category_file(workspace, folder, title)


def _least_missed(unit: Entry) -> tuple[object, ...]:
    titles = [*unit.headings, *(line for line in unit.lines if line.startswith(("#", "**")) and len(line) < _DETAIL)]
    weighs = bool(_WEIGHTY.search(" ".join(titles if unit.size < _ROOM_FOR_A_WEEK else unit.headings)))
    is_detail = unit.size >= _DETAIL
    return weighs, not is_detail, unit.day or date.max, -unit.size if is_detail else 0, -unit.start


def _stays(entry: Entry) -> bool:
    return is_rule(entry) or is_pinned(entry)


def _has_copy(entry: Entry, copied: set[str]) -> bool:
    return len(entry.span) == 1 and fingerprint(entry.statement) in copied


def _is_worth_a_pointer(entries: Iterable[Entry], to: str) -> bool:
    return sum(entry.size for entry in entries) > _POINTER + len(to.encode())


def _in_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.start)


def _finding(kind: Flaw, entries: Sequence[Entry], to: str = "", size: int = 0) -> Finding:
    spots = tuple(map(spot_of, entries))
    return Finding(kind, str(entries[0].file.workspace), spots, tuple(range(len(spots))), to, size)
