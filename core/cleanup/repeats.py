"""Whole units that a file holds twice, word for word: a section, a run of passages, a bullet with its children."""

from collections.abc import Iterable, Iterator, Sequence

from core.cleanup.layout import can_leave, pointed_at
from core.cleanup.units import passages_of, whole_passage, whole_section, wording_of
from core.store.entries import Entry, ParsedFile, Shape
from core.store.outline import Section


def repeated_units(source: ParsedFile, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Yield each first copy with a later one under the same headings. No later one is a part of another."""
    sections = source.document.outline.sections
    wholes = filter(None, (whole_section(source, section) for section in sections))
    bullets = (entry for entry in entries if entry.shape is Shape.BULLET and entry.has_more and can_leave(entry))
    runs = (pair for section in sections for pair in _repeated_runs(source, section))
    leaving: set[int] = set()
    for first, later in [*_twins(wholes), *runs, *_twins(bullets)]:
        is_free = leaving.isdisjoint(later.span) and leaving.isdisjoint(first.span)
        if is_free and len(later.span) > 1 and not pointed_at(later.lines):
            leaving.update(later.span)
            yield first, later


def _twins(units: Iterable[Entry]) -> Iterator[tuple[Entry, Entry]]:
    firsts: dict[object, Entry] = {}
    for unit in units:
        first = firsts.setdefault((unit.headings, wording_of(unit.lines)), unit)
        if first is not unit:
            yield first, unit


def _repeated_runs(source: ParsedFile, section: Section) -> Iterator[tuple[Entry, Entry]]:
    """A run begins with a lead-in, and ends before the next one or with its section."""
    passages = passages_of(source, section)
    words = [tuple(source.document.texts(passage.span)) for passage in passages]
    firsts: dict[tuple[str, ...], int] = {}
    for later, passage in enumerate(passages):
        if not passage.has_lead_in:
            continue
        first, length = firsts.setdefault(words[later], later), 0
        while first + length < later and words[later + length : later + length + 1] == [words[first + length]]:
            length += 1
        following = passages[later + length : later + length + 1]
        if length and all(other.has_lead_in for other in following):
            one, other = (range(passages[at].span.start, passages[at + length - 1].span.stop) for at in (first, later))
            yield whole_passage(source, section, one), whole_passage(source, section, other)
