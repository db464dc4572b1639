"""Keeping `MEMORY.md` to what every turn needs: detail moves out, and rules move in from the companion."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from core.cleanup.layout import is_pinned, is_rule, spot_of
from core.cleanup.topics import particular
from core.memory.categories import INDEX, MOST_BYTES, category_file
from core.memory.long_term import HEALTHY_BYTES, LongTermMemory, over_health
from core.store.entries import Entry, Shape
from core.store.findings import Finding, Flaw
from core.text.dates import date_in
from core.text.words import fingerprint

_POINTER = 40  # bytes that a line naming the new file takes, besides its path
_HEADING = 30  # bytes
_ROOM_FOR_A_WEEK = 1024
_DETAIL = 240  # bytes from which an entry goes before older and shorter ones
_FOLDERS = {
    "lessons": re.compile(r"教训|经验|学习|踩坑|错误|\b(?:lesson|learn|mistake|error|gotcha)", re.IGNORECASE),
    "decisions": re.compile(r"决[策定]|\bdecision", re.IGNORECASE),
    "people": re.compile(
        r"人物|联系人|家人|家庭|同事|客户|\b(?:people|contacts?|family|team|clients?)\b", re.IGNORECASE
    ),
}
_WHO_THEY_ARE = re.compile(
    r"关于|身份|画像|基本|主人|用户|重要|核心|\b(?:about|identity|profile|owner|user|important|core)\b", re.IGNORECASE
)


def slim(
    memory: LongTermMemory,
    content: bytes,
    entries: Sequence[Entry],
    earlier: Sequence[Finding],
    copied: set[str],
    may_move: Callable[[Entry], bool],
) -> list[Finding]:
    """Choose entries of `MEMORY.md` to move out, until it is healthy once the `earlier` findings are carried out too.

    `copied` are the fingerprints of the entries that a category file holds a copy of. Those go first.
    """
    excess = over_health(content) if memory.is_layered else len(content) - HEALTHY_BYTES + 1
    leaving = (finding.spots[place] for finding in earlier for place in finding.goes)
    excess -= sum(len("\n".join(spot.lines).encode()) for spot in leaving if spot.relative == memory.main.relative)

    bullets = (entry for entry in entries if entry.shape is Shape.BULLET and _has_copy(entry, copied))
    filed = _left_to_copies(filter(may_move, bullets), excess)
    excess -= sum(entry.size - 1 for entry in filed)
    taken = {entry.start for entry in filed}
    movable = _movable(entries, lambda entry: taken.isdisjoint(entry.span) and may_move(entry))
    moves = [(INDEX, filed), *_moved_to_files(memory.workspace, movable, excess)]
    return [_finding(Flaw.SLIM, _in_order(moving), to, len(content)) for to, moving in moves if moving]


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
    bullets = (entry for entry in entries if entry.shape is Shape.BULLET)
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


def _moved_to_files(workspace: Path, entries: Iterable[Entry], excess: int) -> Iterator[tuple[str, list[Entry]]]:
    """Yield each category file with the entries for it, and no more at a time than such a file takes."""
    if excess <= 0:
        return
    by_file: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=_least_missed):
        if excess <= 0:
            break
        to = _destination(workspace, entry.headings)
        excess -= entry.size if to in by_file else entry.size - _POINTER - len(to.encode())
        by_file[to].append(entry)
    for to, moving in by_file.items():
        if not _is_worth_a_pointer(moving, to):
            continue
        part, size = list[Entry](), 0
        for entry in _in_order(moving):
            needs = entry.size + len(entry.lines) + len(" ".join(entry.headings).encode()) + _HEADING
            if part and size + needs > MOST_BYTES - _DETAIL:
                yield to, part
                part, size = [], 0
            part.append(entry)
            size += needs
        yield to, part


def _movable(entries: Sequence[Entry], may_move: Callable[[Entry], bool]) -> Iterator[Entry]:
    """A plain list goes bullet by bullet. A section with tables, code or steps goes whole, or not at all."""
    starts = [place for place, entry in enumerate(entries) if entry.shape is Shape.SECTION]
    for start, end in pairwise([*starts, len(entries)]):
        whole, *parts = entries[start:end]
        free = {entry for entry in parts if not _stays(entry) and may_move(entry)}
        plain = [entry for entry in parts if entry.shape in (Shape.BULLET, Shape.LINE)]
        is_mixed = sum(len(entry.lines) for entry in plain) < sum(bool(line.strip()) for line in whole.lines)
        has_to_do = any(re.match(r"\s*[-*+] \[ \]", line) for line in whole.lines)
        if (
            is_mixed
            and whole.headings
            and len(free) == len(parts)
            and not (_stays(whole) or has_to_do)
            and may_move(whole)
        ):
            yield whole
        else:
            yield from (entry for entry in plain if entry in free)


@lru_cache(maxsize=256)
def _destination(workspace: Path, headings: tuple[str, ...]) -> str:
    """A diary's headings would each make a file of one or two lines, so its entries go to one."""
    folder = next((name for name, about in _FOLDERS.items() if about.search(" ".join(headings))), "projects")
    title = next((title for title in headings if particular(title) and not date_in(title)), "")
    return category_file(workspace, folder, title).relative


def _least_missed(entry: Entry) -> tuple[object, ...]:
    is_about_the_owner, is_detail = bool(_WHO_THEY_ARE.search(" ".join(entry.headings))), entry.size >= _DETAIL
    return is_about_the_owner, not is_detail, entry.day or date.max, -entry.size if is_detail else 0, -entry.start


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
