"""Cutting a reply, by its structure, into pages: small replies that each fit one message."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from adapters.chat.reply import Button, Item, Reply, Section
from adapters.chat.splitter import length, pieces

_MARK = len("9999. ")


class _Unit(NamedTuple):
    """What is never cut: a title, a line or an item."""

    size: int  # with its line break
    leads: bool  # it is a title, with something under it


def pages(reply: Reply, limit: int) -> list[Reply]:
    """Return pages whose plain text is no longer than the limit. A button goes with its item, or on the last page."""
    if length(reply.text) <= limit:
        return [Reply(reply.title, buttons=reply.buttons, sections=reply.sections)] if reply.text.strip() else []
    blocks = [_in_short_units(block, limit - limit // 8) for block in (Section(reply.title), *reply.sections)]
    made = []
    for spans in _packed([list(_units(block)) for block in blocks], limit):
        sections = [_slice(blocks[block], start, stop) for block, start, stop in spans]
        if spans[0][0] == 0:
            made.append(Reply(Reply(sections=sections[:1]).text, sections=sections[1:]))
        else:
            made.append(Reply(sections=sections))
    made = [page for page in made if page.text.strip()]
    homes = {number: page for page in made for number in numbers_in(page.sections)}
    return [
        replace(page, buttons=in_rows([each for each in reply.buttons if homes.get(each.number, made[-1]) is page]))
        for page in made
    ]


def numbers_in(sections: Sequence[Section]) -> Iterator[int]:
    for section in sections:
        if section.numbered:
            yield from range(section.first_number, section.first_number + len(section.items))
        yield from numbers_in(section.sections)


def in_rows(buttons: Sequence[Button]) -> tuple[Button, ...]:
    """Return some of a reply's buttons with no empty row among them."""
    rows = sorted({button.row for button in buttons})
    return tuple(replace(button, row=rows.index(button.row)) for button in buttons)


def reworded(reply: Reply, change: Callable[[str], str]) -> Reply:
    """Return a reply with each of its texts changed."""

    def item(old: Item | str) -> Item | str:
        return change(old) if isinstance(old, str) else Item(change(old.text), list(map(change, old.details)))

    def section(old: Section) -> Section:
        lines, items, inner = map(change, old.lines), map(item, old.items), map(section, old.sections)
        return replace(old, title=change(old.title), lines=list(lines), items=list(items), sections=list(inner))

    return replace(reply, title=change(reply.title), sections=list(map(section, reply.sections)))


def _packed(blocks: list[list[_Unit]], limit: int) -> Iterator[list[tuple[int, int, int]]]:
    """Yield for each page its blocks, each with its first unit and the one after its last."""
    page: list[tuple[int, int, int]] = []
    used = 0
    for block, units in enumerate(blocks):
        whole, start = sum(unit.size for unit in units), 0
        # A section is better whole on the next page, unless that leaves this one nearly empty.
        if used > limit // 3 and whole <= limit < used + whole - 1:
            yield page
            page, used = [], 0
        for place, unit in enumerate(units):
            wanted = unit.size + (units[place + 1].size if unit.leads and place + 1 < len(units) else 0)
            if used and used + wanted - 1 > limit:
                yield [*page, (block, start, place)] if place > start else page
                page, used, start = [], 0, place
            used += unit.size
        if units:
            page.append((block, start, len(units)))
            used += 1
    if page:
        yield page


def _units(section: Section) -> Iterator[_Unit]:
    if section.title:
        yield _Unit(length(section.title) + 1, bool(section.lines or section.items or section.sections))
    yield from (_Unit(length(line) + 1, False) for line in section.lines)
    for place in range(len(section.items)):
        yield _Unit(_size(_only_item(section, place)) + 1, False)
    for inner in section.sections:
        yield from _units(inner)


def _slice(section: Section, start: int, stop: int) -> Section:
    """Return a section with only these of its units. Its items keep their numbers."""
    title = section.title if start <= 0 < stop else ""
    passed = int(bool(section.title))

    def among(count: int) -> slice:
        nonlocal passed
        passed += count
        return slice(max(0, start - passed + count), max(0, min(count, stop - passed + count)))

    lines, items, inner = among(len(section.lines)), among(len(section.items)), []
    for each in section.sections:
        units = among(len(list(_units(each))))
        if units.start < units.stop:
            inner.append(_slice(each, units.start, units.stop))
    first, folds = section.first_number + items.start, section.foldable and bool(title)
    return Section(title, section.lines[lines], section.items[items], section.numbered, first, inner, folds)


def _in_short_units(section: Section, room: int) -> Section:
    """Return a section in which whatever is longer than the room has become several lines."""
    title, *overflow = _cut(section.title, room)
    lines = [*overflow, *(piece for line in section.lines for piece in _cut(line, room))]
    inner = [_in_short_units(each, room) for each in section.sections]
    singles = [_only_item(section, place) for place in range(len(section.items))]
    if all(_size(single) <= room for single in singles):
        return replace(section, title=title, lines=lines, sections=inner)
    singles = [single if _size(single) <= room else _with_item_cut(single, room) for single in singles]
    return replace(section, title=title, lines=lines, items=(), sections=[*singles, *inner])


def _with_item_cut(single: Section, room: int) -> Section:
    (item,) = single.items
    first, *rest = _cut(item if isinstance(item, str) else "\n".join([item.text, *item.details]), room - _MARK)
    return replace(single, items=[first], sections=[Section(lines=rest)])


def _only_item(section: Section, place: int) -> Section:
    return Section(items=[section.items[place]], numbered=section.numbered, first_number=section.first_number + place)


def _size(section: Section) -> int:
    return length(Reply(sections=[section]).text)


def _cut(text: str, room: int) -> list[str]:
    if length(text) <= room:
        return [text]
    return [piece.text for piece in pieces(text, room) if piece.body.strip()] or [""]
