"""Taking lines out of a document and closing the gap, so that what is left still reads well."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby, pairwise

from core.cleanup.units import DIVIDER, NUMBER, NUMBERED_LIST, PARAGRAPH, TABLE, is_lead_in, subsections
from core.store.entries import ParsedFile
from core.store.markdown import Document
from core.store.outline import Section

_DIVIDES = re.compile(r"#{1,6} |[-*_ ]{3,}$")
_JOINS = re.compile(r" {0,3}(?:[-=]+\s*$|[^-*+#\d\s|])")  # an underline, or the text of a paragraph


def without(source: ParsedFile, numbers: Collection[int], pointers: Mapping[range, Sequence[str]]) -> Document:
    """Remove these lines. Each pointer takes the place of the lines that are its key."""
    return source.document.edited(*changes(source, numbers, pointers))


def changes(
    source: ParsedFile, numbers: Collection[int], pointers: Mapping[range, Sequence[str]]
) -> tuple[dict[int, Sequence[str]], set[int]]:
    """Return the lines to insert and to remove. A heading, lead-in or table header goes with the last line under it."""
    document, replaced = source.document, {number for span in pointers for number in span}
    insert, gone = {span.start: lines for span, lines in pointers.items()}, set(numbers) - replaced
    for section in reversed(document.outline.sections):
        if not gone.isdisjoint(range(section.start, section.end)):
            _drop_lead_ins(source, section, gone)
            insert |= _renumbered(document, section, gone)
        if gone and source.headings_of(section):
            _drop_heading(source, section, gone)
    gone |= replaced | insert.keys()
    for _, run in groupby(enumerate(sorted(gone)), lambda pair: pair[1] - pair[0]):
        lines = [number for _, number in run]
        above, below = lines[0] - 1, lines[-1] + 1
        is_tight = not (document.is_blank(above) or document.is_blank(below))
        if written := [number for number in lines if number in insert]:
            if not document.is_blank(below) and _needs_space(document, range(written[-1], below)):
                insert[written[-1]] = [*insert[written[-1]], ""]
        elif document.is_blank(above) and document.is_blank(below):
            gone.add(above if above >= 0 else below)  # or else two blank lines would be left together
        elif is_tight and _needs_space(document, lines):
            insert[lines[0]] = [""]
    return insert, gone


def _needs_space(document: Document, run: Sequence[int]) -> bool:
    """Whether the line below the run would join the line that comes to stand above it."""
    below = document.text_at(run[-1] + 1)
    return any(map(document.is_blank, run)) or bool(_JOINS.match(below))


def _is_emptied(document: Document, span: Collection[int], gone: set[int]) -> bool:
    return not gone.isdisjoint(span) and all(number in gone or document.is_blank(number) for number in span)


def _drop_lead_ins(source: ParsedFile, section: Section, gone: set[int]) -> None:
    document = source.document
    for entry in reversed(list(source.entries_under(section))):
        if _is_emptied(document, range(entry.own_end, entry.span.stop), gone) and is_lead_in(entry.visible):
            gone.update(entry.span)
    for kind, span in section.outer:
        if kind == TABLE and _is_emptied(document, span[2:], gone):
            gone.update(span)
    for (kind, span), (_, below) in reversed(list(pairwise(section.outer))):
        if kind == PARAGRAPH and _is_emptied(document, below, gone) and is_lead_in(document.text_at(span[-1])):
            gone.update(range(span[-1], below.stop))


def _drop_heading(source: ParsedFile, section: Section, gone: set[int]) -> None:
    """A dividing line at its end stays, unless the section has one above it too."""
    document, inner = source.document, [section, *subsections(source, section)]
    dividers = [span.start for part in inner for kind, span in part.outer if kind == DIVIDER]
    end = inner[-1].end
    if not _is_emptied(document, set(range(section.body, end)).difference(dividers), gone):
        return
    gone.update(range(section.start, end))
    above = next((at for at in reversed(range(section.start)) if at not in gone and not document.is_blank(at)), None)
    if end - 1 in dividers and above is not None and not _DIVIDES.match(document.text_at(above)):
        gone.discard(end - 1)


def _renumbered(document: Document, section: Section, gone: set[int]) -> dict[int, Sequence[str]]:
    """Count on without a hole where a numbered list loses an item."""
    lines: dict[int, Sequence[str]] = {}
    for kind, span in section.outer:
        if kind != NUMBERED_LIST or gone.isdisjoint(span):
            continue
        items = [item.start for item in section.bullets if item.start in span]
        numbers = [match[0] for at in items if (match := NUMBER.match(document.lines[at]))]
        for at, number in zip((at for at in items if at not in gone), numbers, strict=False):
            if (line := NUMBER.sub(number, document.text_at(at))) != document.text_at(at):
                lines[at] = [line]
    return lines
