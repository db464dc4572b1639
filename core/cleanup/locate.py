"""Finding a report's entries again, after the owner, an agent or an earlier finding has edited their files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from core.cleanup.layout import movable_entries, pointed_at
from core.cleanup.secrets import secret_entries
from core.cleanup.units import passages_of, whole_passage, whole_units, wording_of
from core.memory import category_entries
from core.memory.categories import INDEX, is_category, with_room
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, ParsedFile, Shape
from core.store.findings import Finding, Flaw, Spot
from core.store.markdown import Document
from core.text.words import fingerprint
from core.wording import Problem


@dataclass(frozen=True)
class Located:
    """A finding, with its entries where they stand now."""

    finding: Finding
    leaving: list[Entry]
    to: MemoryFile | None  # None for the archive

    @property
    def workspace(self) -> Path:
        return Path(self.finding.workspace)

    @property
    def files(self) -> set[MemoryFile]:
        return {entry.file for entry in self.leaving} | ({self.to} if self.to else set())


def locate(draft: Draft, findings: Iterable[Finding]) -> list[Located]:
    """A finding is left out if one of its entries has changed, or leaves with an earlier finding."""
    contents = cache(lambda file: _Contents(draft, file))
    archived: set[tuple[MemoryFile, int]] = set()
    moved: set[tuple[MemoryFile, int]] = set()

    def candidates(finding: Finding, spot: Spot) -> Iterator[Entry]:
        here = contents(finding.file(spot))
        yield from sorted(here.like(spot), key=lambda entry: abs(entry.line - spot.line))
        if finding.kind is Flaw.SLIM:
            yield from here.remains_of(spot)
        elif finding.kind in (Flaw.DUPLICATE, Flaw.CONFLICT):  # its section may have moved out meanwhile
            for relative in here.pointed_at:
                yield from contents(MemoryFile(Path(finding.workspace), relative)).like(spot)

    located = []
    # Duplicates go first, since the line that one keeps may leave in a conflict.
    for finding in sorted(findings, key=lambda finding: finding.kind is not Flaw.DUPLICATE):
        if finding.kind is Flaw.SECRET:
            if leaking := list(secret_entries(draft, finding)):
                located.append(Located(finding, leaking, None))
            continue
        gone, entries, taken = moved if finding.to else archived, list[Entry](), set()
        for spot in finding.spots:
            for entry in candidates(finding, spot):
                if (place := (entry.file, entry.start)) not in gone and place not in taken:
                    entries.append(entry)
                    taken.add(place)
                    break
        is_filed = finding.to != INDEX or marks_of(entries) <= category_entries.copies(draft, Path(finding.workspace))
        if len(entries) == len(finding.spots) and is_filed:
            leaving = [entries[place] for place in finding.goes]
            gone.update((entry.file, number) for entry in leaving for number in entry.span)
            located.append(Located(finding, leaving, _destination(draft, finding)))
    return located


def marks_of(entries: Iterable[Entry]) -> set[str]:
    return {fingerprint(entry.statement) for entry in entries}


def room_for(spots: Sequence[Spot]) -> int:
    """Return the most bytes that they take in another file, with their headings."""
    headings = [spot.headings for spot in spots if spot.is_section] + list({spot.headings for spot in spots})
    return sum(spot.size + len(spot.lines) + 2 for spot in spots) + len(str(headings).encode())


class _Contents:
    """A file's entries, sections and passages, by what they say."""

    def __init__(self, draft: Draft, file: MemoryFile) -> None:
        try:
            self._source = ParsedFile(file, draft.document(file))
        except Problem:  # it has been saved in another encoding since, or cannot be read
            self._source = ParsedFile(file, Document())
        self._units = [*movable_entries(self._source), *whole_units(self._source)]
        self._by_content: dict[object, list[Entry]] = defaultdict(list)
        for unit in self._units:
            self._by_content[unit.headings, wording_of(unit.lines)].append(unit)

    @cached_property
    def pointed_at(self) -> list[str]:
        paths = dict.fromkeys(pointed_at(self._source.document.lines))
        return [path for path in paths if is_category(path)]

    def like(self, spot: Spot) -> list[Entry]:
        written = self._by_content.get((spot.headings, wording_of(spot.lines)), [])
        same = [unit for unit in written if unit.statement == spot.text]
        if spot.is_section:
            return [unit for unit in same if unit.shape is Shape.SECTION]
        return same or list(self._runs_like(spot))

    def remains_of(self, spot: Spot) -> Iterator[Entry]:
        """Yield a unit that has lost some lines and gained none, and is all that is left of the spot."""
        lines, document = wording_of(spot.lines), self._source.document
        for unit in self._units:
            if unit.headings != spot.headings or (spot.is_section and unit.shape is not Shape.SECTION):
                continue
            left, rest = wording_of(unit.lines), iter(lines)
            if (spot.is_section or left[:1] == lines[:1]) and all(line in rest for line in left):
                below = tuple(line for line in document.lines[unit.span.stop :] if line.strip("-*_ \r\n"))
                if set(wording_of(below[:1])).isdisjoint(rest):
                    yield unit

    def _runs_like(self, spot: Spot) -> Iterator[Entry]:
        source = self._source
        for section in source.document.outline.sections:
            passages = passages_of(source, section) if source.headings_of(section) == spot.headings else []
            ends = {passage.span.stop for passage in passages}
            for passage in passages:
                span = range(passage.span.start, passage.span.start + len(spot.lines))
                if passage.has_lead_in and span.stop in ends and tuple(source.document.texts(span)) == spot.lines:
                    yield whole_passage(source, section, span)


def _destination(draft: Draft, finding: Finding) -> MemoryFile | None:
    if not finding.to:
        return None
    file = MemoryFile(Path(finding.workspace), finding.to)
    return file if finding.kind is Flaw.MOVE or finding.to == INDEX else with_room(draft, file, room_for(finding.spots))
