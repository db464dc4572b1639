"""Adding what has left one file to another, under the headings that it stood under."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from core.store.entries import GROUP_TITLES, Entry, Shape
from core.store.items import Kind
from core.store.markdown import Document
from core.store.outline import Section
from core.text.strings import one_line
from core.wording import Lang, files


def joined(pieces: Iterable[tuple[Entry, Sequence[str]]]) -> list[str]:
    """Put the entries' lines together, with a blank one wherever two would run together. Rows get their header."""
    result, previous = list[str](), None
    for entry, lines in pieces:
        header = entry.parents[0].start if entry.shape is Shape.ROW else None
        if (entry.shape, header) != previous or entry.shape in (Shape.LINE, Shape.PASSAGE, Shape.SECTION):
            result += [""] if previous else []
            result += [] if header is None else entry.source.document.texts(range(header, header + 2))
        indent = len(lines[0]) - len(lines[0].lstrip()) if entry.shape is Shape.NESTED else 0
        result += (line[indent:] if line[:indent].isspace() else line for line in lines)
        previous = entry.shape, header
    return result


def with_entries(document: Document, first: Entry, lines: Sequence[str], lang: Lang) -> Document:
    """Add the lines of `first` and its neighbours. A section starts anew; other entries join the one of their name."""
    headings = first.headings or (files.GROUPS[Kind.FACT].say(lang),)
    is_section = first.shape is Shape.SECTION
    if len(headings) == 1 and not is_section:
        return document.with_lines([headings[0], *GROUP_TITLES.get(headings[0], ())], lines)
    above = (*first.section.parents, first.section)
    level = next((section.level for section in above if first.source.headings_of(section)), 2)
    path = _titles(document.outline.sections[-1], level) if document.outline.append_at == len(document.lines) else []
    if path == list(headings) and not is_section:
        return document.with_lines(headings[-1:], lines)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(path, headings[:-1], strict=False))))
    opening = [f"{'#' * min(6, depth)} {title}" for depth, title in enumerate(headings, start=level)][shared:]
    return document.with_block([*(line for heading in opening for line in (heading, "")), *lines])


def _titles(section: Section, level: int) -> list[str]:
    return [one_line(above.title) for above in (*section.parents, section) if above.level >= level]
