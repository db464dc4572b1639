"""The parts of a document that are larger than an entry: passages, and sections with their subsections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from core.store.entries import Entry, ParsedFile, Shape
from core.store.outline import Section

PARAGRAPH, LIST, NUMBERED_LIST = "paragraph_open", "bullet_list_open", "ordered_list_open"
TABLE, QUOTATION, DIVIDER = "table_open", "blockquote_open", "hr"
SMALL = 200  # bytes
NUMBER = re.compile(r"^\s*(\d{1,9})(?=[.)]\s)")

_LEAD_IN = re.compile(r".+[:：]\**|\*\*[^*]{1,40}\*\*")
_FOLLOWS_ON = (NUMBERED_LIST, TABLE, QUOTATION, "fence", "code_block")  # the block above introduces these


@dataclass
class Passage:
    """Blocks that are read together: a lead-in with its list, or a sentence with the code or table that it explains."""

    kinds: list[str]
    span: range
    has_lead_in: bool

    @property
    def is_bare(self) -> bool:
        return len(self.kinds) == 1 and not self.has_lead_in

    @property
    def is_prose(self) -> bool:
        return len(self.kinds) > 1 and self.kinds[-1] in (PARAGRAPH, QUOTATION)


def is_lead_in(line: str) -> bool:
    """Whether the line ends in a colon, or is a title in bold."""
    return bool(_LEAD_IN.fullmatch(line.strip()))


def passages_of(source: ParsedFile, section: Section) -> list[Passage]:
    """Cut up a section's own lines. A dividing line is in no passage."""
    return _passages(source)[section.start, section.level]


@lru_cache(maxsize=8)
def loose_lines(source: ParsedFile) -> set[int]:
    """Return the lines of the blocks that belong to no other, in the sections that are not prose."""
    collections = (found for found in _passages(source).values() if not any(passage.is_prose for passage in found))
    return {number for passages in collections for passage in passages if passage.is_bare for number in passage.span}


def subsections(source: ParsedFile, section: Section) -> list[Section]:
    """Return those at any depth."""
    sections = source.document.outline.sections
    following = (sections[at] for at in range(_places(source)[section.start, section.level] + 1, len(sections)))
    return list(takewhile(lambda other: other.level > section.level, following))


def whole_section(source: ParsedFile, section: Section) -> Entry | None:
    """Return all that stands under a heading, short of the dividing line at its end."""
    document, headings = source.document, source.headings_of(section)
    if not headings:
        return None
    last = [section, *subsections(source, section)][-1]
    passages = passages_of(source, last)
    end = passages[-1].span.stop if passages else last.body
    start = next((number for number in range(section.body, end) if not document.is_blank(number)), None)
    if start is None or last.end > document.outline.append_at:
        return None
    return Entry(source, Shape.SECTION, range(start, end), start, headings)


def is_small(entry: Entry) -> bool:
    """Whether it is a section that would save little if it left its heading and a pointer behind."""
    return entry.shape is Shape.SECTION and entry.size < SMALL


def in_runs(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Join each small section to the section right above it, whose pointer then stands for both."""
    runs: list[list[Entry]] = []
    for entry in entries:
        if runs and is_small(entry) and _is_next_section(runs[-1][-1], entry):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    return runs


def _is_next_section(first: Entry, second: Entry) -> bool:
    if first.shape is not Shape.SECTION or first.headings[:-1] != second.headings[:-1]:
        return False
    between = first.source.document.texts(range(first.span.stop, second.start))
    return first.start < second.start and sum(any(map(str.isalnum, line)) for line in between) == 1


def whole_passage(source: ParsedFile, section: Section, span: range) -> Entry:
    return Entry(source, Shape.PASSAGE, span, span.start + 1, source.headings_of(section))


def whole_units(source: ParsedFile) -> Iterator[Entry]:
    for section in source.document.outline.sections:
        if whole := whole_section(source, section):
            yield whole
        yield from (whole_passage(source, section, passage.span) for passage in passages_of(source, section))


def wording_of(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return the lines without what a clean-up itself may change: blank ones, and the numbers of a list."""
    return tuple(NUMBER.sub("1", line.rstrip()) for line in lines if line.strip())


@lru_cache(maxsize=8)
def _places(source: ParsedFile) -> dict[tuple[int, int], int]:
    return {(section.start, section.level): at for at, section in enumerate(source.document.outline.sections)}


@lru_cache(maxsize=8)
def _passages(source: ParsedFile) -> dict[tuple[int, int], list[Passage]]:
    return {(section.start, section.level): _cut(source, section) for section in source.document.outline.sections}


def _cut(source: ParsedFile, section: Section) -> list[Passage]:
    passages: list[Passage] = []
    above, leads_in = DIVIDER, False
    for kind, span in section.outer:
        lines = source.document.texts(span)
        if kind != DIVIDER:
            if above != DIVIDER and (leads_in or kind in _FOLLOWS_ON):
                passages[-1].kinds.append(kind)
                passages[-1].span = range(passages[-1].span.start, span.stop)
            else:
                passages.append(Passage([kind], span, kind == PARAGRAPH and any(map(is_lead_in, lines))))
        above, leads_in = kind, kind == PARAGRAPH and any(map(is_lead_in, lines[-1:]))
    return passages
