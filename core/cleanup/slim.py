"""Keeping `MEMORY.md` to what every turn needs: detail moves out, and rules move in from the companion."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path

from core.cleanup.layout import Shape, Unit
from core.cleanup.topics import particular
from core.memory.categories import INDEX, MOST_BYTES, category_file
from core.memory.long_term import HEALTHY_BYTES, Shelf
from core.store.findings import Finding, Flaw
from core.text.dates import date_in

_POINTER = 40  # bytes that a line naming the new file takes, besides its path
_HEADING = 30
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


def slim(shelf: Shelf, units: Sequence[Unit], excess: int, may_move: Callable[[Unit], bool]) -> Iterator[Finding]:
    """One finding for each file that takes something. `units` are those of `MEMORY.md`."""
    if excess <= 0:
        return
    moving: dict[str, list[Unit]] = defaultdict(list)
    for unit in sorted(_movable(units, may_move), key=_least_missed):
        if excess <= 0:
            break
        to = _destination(shelf.workspace, unit.headings)
        excess -= unit.size - (_POINTER + len(to.encode())) * (to not in moving)
        moving[to].append(unit)
    for to, own in moving.items():
        if sum(unit.size for unit in own) > _POINTER + len(to.encode()):
            yield from (_finding(Flaw.SLIM, shelf, part, to) for part in _by_the_file(own))


def leave_to_copies(shelf: Shelf, filed: Sequence[Unit], excess: int) -> Iterator[Finding]:
    """Entries that the tree holds too go first, and sooner, so that the coming week finds room."""
    if excess + _ROOM_FOR_A_WEEK <= 0:
        return
    moving, excess = [], excess + 2 * _ROOM_FOR_A_WEEK
    for unit in sorted(filed, key=lambda unit: (unit.day or date.max, unit.start)):
        if excess > 0 and len(unit.lines) == 1 and not (unit.is_rule or unit.is_pinned):
            moving.append(unit)
            excess -= unit.size
    if sum(unit.size for unit in moving) > _POINTER + len(INDEX):
        yield _finding(Flaw.SLIM, shelf, moving, INDEX)


def move_in(shelf: Shelf, units: Sequence[Unit], room: int) -> Iterator[Finding]:
    """`units` are the companion's. Rules go first, and then the newest."""
    moving, headings = [], set()
    bullets = (unit for unit in units if unit.shape is Shape.BULLET)
    for unit in sorted(bullets, key=lambda unit: (unit.is_rule, unit.day or date.min), reverse=True):
        if (size := unit.size + len(unit.lines) + _HEADING * (unit.headings not in headings)) <= room:
            room -= size
            moving.append(unit)
            headings.add(unit.headings)
    if moving:
        yield _finding(Flaw.MOVE, shelf, moving, shelf.main.relative)


def room_in(shelf: Shelf, size: int) -> int:
    """In bytes, of which a character takes at least one."""
    return min(HEALTHY_BYTES - _ROOM_FOR_A_WEEK * shelf.is_layered, shelf.capacity) - size


def _by_the_file(units: Sequence[Unit]) -> list[list[Unit]]:
    """No more in one finding than a category file takes."""
    parts: list[list[Unit]] = [[]]
    size = 0
    for unit in sorted(units, key=lambda unit: unit.start):
        needs = unit.size + len(unit.lines) + len(" ".join(unit.headings).encode()) + _HEADING
        if size and size + needs > MOST_BYTES - _DETAIL:
            parts, size = [*parts, []], 0
        parts[-1].append(unit)
        size += needs
    return parts


def _movable(units: Sequence[Unit], may_move: Callable[[Unit], bool]) -> Iterator[Unit]:
    """A plain list goes bullet by bullet. A section with tables, code or steps goes whole, or not at all."""
    starts = [place for place, unit in enumerate(units) if unit.shape is Shape.SECTION]
    for start, end in zip(starts, [*starts[1:], len(units)], strict=False):
        whole, *parts = units[start:end]
        free = [unit for unit in parts if not (unit.is_rule or unit.is_pinned) and may_move(unit)]
        plain = [unit for unit in parts if unit.shape in (Shape.BULLET, Shape.LINE)]
        has_more = sum(len(unit.lines) for unit in plain) < sum(bool(line.strip()) for line in whole.lines)
        to_do = any(re.match(r"\s*[-*+] \[ \]", line) for line in whole.lines)
        if (
            has_more
            and whole.headings
            and len(free) == len(parts)
            and not (whole.is_rule or whole.is_pinned or to_do)
            and may_move(whole)
        ):
            yield whole
        else:
            yield from (unit for unit in free if unit.shape in (Shape.BULLET, Shape.LINE))


@lru_cache(maxsize=256)
def _destination(workspace: Path, headings: tuple[str, ...]) -> str:
    """A diary's headings would each make a file of one or two lines, so its entries go to one."""
    folder = next((name for name, about in _FOLDERS.items() if about.search(" ".join(headings))), "projects")
    title = next((title for title in headings if particular(title) and not date_in(title)), "")
    return category_file(workspace, folder, title).relative


def _least_missed(unit: Unit) -> tuple[object, ...]:
    is_detail = unit.size >= _DETAIL
    return (
        bool(_WHO_THEY_ARE.search(" ".join(unit.headings))),
        not is_detail,
        unit.day or date.max,
        -unit.size * is_detail,
        -unit.start,
    )


def _finding(kind: Flaw, shelf: Shelf, units: Sequence[Unit], to: str) -> Finding:
    spots = tuple(unit.spot for unit in sorted(units, key=lambda unit: unit.start))
    return Finding(kind, str(shelf.workspace), spots, tuple(range(len(spots))), to)
