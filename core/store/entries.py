"""Cutting a memory file into entries, in whatever layout its owner gave it, and taking entries out."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from msgspec import Struct, structs

from core.store.attribution import is_filed, said_in, words_of
from core.store.draft import Draft, MemoryFile
from core.store.markdown import COPY_MARK, Document, unescaped, without_bullet
from core.store.outline import Section
from core.text.dates import date_in
from core.text.patterns import TYPED_BULLET, lazy
from core.text.secrets import Secrets
from core.text.strings import one_line
from core.text.words import fingerprint
from core.wording import files

GROUP_TITLES = {title: group.wordings() for group in files.GROUPS.values() for title in group.wordings()}

_BULLET = lazy(rf"\s*(?:(?:[-*+]|\d+[.)])\s|{TYPED_BULLET})")
_WRAPPED = 60  # bytes; a line this long that stops in mid-sentence goes on in the next
_STARTS_ANEW = lazy(r"\s*(?:[-*+] |\d{1,9}[.)] |[|>#]|```|\S{1,20}[:：])")
_HOST_NOTE = lazy(r"\s?\[score=[^\]]{0,500}\]")
_DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?: \d\d:\d\d)?"
# A date that says when a line was written stands apart from its words.
_DATED = lazy(
    rf"^[*\[(（]*({_DATE})(?:[*\])）]+[\s:：—–|-]*|[\s:：—–|-]+)"
    rf"|[\[(（](?:[^\W\d]{{2,8}}[:： ]*)?({_DATE})[^\W\d]{{0,2}}[\])）][。.]?$"
)


class Shape(Enum):
    BULLET = auto()
    STEP = auto()  # of a numbered list, which may be a procedure
    NESTED = auto()  # a bullet or a row inside a list or a quotation
    LINE = auto()  # a paragraph, or a part of one
    ROW = auto()
    QUOTED = auto()  # a quotation, or code
    MARKUP = auto()  # HTML, or the definition of a link
    FIELD = auto()  # of a record, such as a decision's reason; it means nothing without the others
    PASSAGE = auto()  # blocks that are read together, such as a lead-in and its list
    SECTION = auto()  # all that stands under a heading, with its subsections


_SHAPES = {"paragraph_open": Shape.LINE, "html_block": Shape.MARKUP, "definition": Shape.MARKUP}


class Entry(Struct, frozen=True, eq=False, dict=True):
    """A span of a memory file. `state.db` stores fingerprints of its `text` and its `statement`: keep both stable."""

    source: "ParsedFile"
    shape: Shape
    span: range  # its lines, with those nested under it
    own_end: int  # where the nested lines begin
    headings: tuple[str, ...] = ()
    parents: tuple["Entry", ...] = ()  # the bullets or the table's header that it stands under

    @property
    def file(self) -> MemoryFile:
        return self.source.file

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def line(self) -> int:
        """The number of its first line, from 1."""
        return self.span.start + 1

    @property
    def heading(self) -> str:
        """The nearest one above it, even if that is the file's title."""
        return self.section.title

    @property
    def section(self) -> Section:
        """The one in which its first line stands."""
        sections = self.source.document.outline.sections
        return sections[bisect_right(sections, self.start, key=lambda section: section.start) - 1]

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return tuple(self.source.document.texts(self.span))

    @property
    def size(self) -> int:
        return sum(len(line.encode()) + 1 for line in self.lines)

    @cached_property
    def written(self) -> str:
        """A bullet's first line, or the lines of a wrapped sentence, as they stand in the file."""
        if _BULLET.match(self.lines[0]):
            return without_bullet(self.lines[0])
        return one_line(" ".join(map(without_bullet, self.lines[: self.own_end - self.start])))

    @cached_property
    def text(self) -> str:
        """The words by which the owner names it: `written` without our attribution. They may hold a secret."""
        return words_of(self.written) or said_in(self.written)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @property
    def whole(self) -> str:
        """Its text, with what was added by hand after our quote, and the lines that continue a bullet."""
        added = unescaped(self.written).partition(self.text)[2].partition("<!--")[0] if self.text else ""
        rest = self.lines[1 : self.own_end - self.start] if _BULLET.match(self.lines[0]) else ()
        return " ".join([self.text, added, *map(without_bullet, rest)])

    @property
    def by_hand(self) -> bool:
        return self.text == unescaped(self.written)

    @property
    def is_copy(self) -> bool:
        return COPY_MARK in self.lines[0]

    @property
    def is_secret(self) -> bool:
        return not self.source.secret_lines.isdisjoint(self.span)

    @cached_property
    def visible(self) -> str:
        """Its first paragraph on one line, without comments and whatever else `Document.as_read` hides."""
        return _HOST_NOTE.sub("", one_line(without_bullet("".join(self._visible_lines))))

    @property
    def has_more(self) -> bool:
        """Whether it has lines that `visible` leaves out."""
        return len(self._visible_lines) < len(self.span)

    @cached_property
    def statement(self) -> str:
        """What a clean-up compares: `visible` without its date and attribution."""
        if self.shape in (Shape.SECTION, Shape.PASSAGE):
            return one_line(" ".join(self.lines))
        said = said_in(self.visible)
        return _DATED.sub("", said).strip() if said == self.visible and self.shape is not Shape.ROW else said

    @cached_property
    def day(self) -> date | None:
        """When it was written, as it says itself or else as the nearest heading says."""
        dated = _DATED.search(self.visible)
        return next(filter(None, map(date_in, [dated[0] if dated else "", *reversed(self.headings)])), None)

    def part(self, start: int, end: int) -> "Entry":
        return structs.replace(self, span=range(start, end), own_end=end)

    def sentences(self, most_lines: int | None = None) -> Iterator["Entry"]:
        """Cut it line by line, but keep together a sentence that an editor has wrapped."""
        document, start = self.source.document, self.start
        for end in range(self.start + 1, self.span.stop + 1):
            is_last = end == self.span.stop or end - start == most_lines
            if is_last or not _goes_on(document.text_at(end - 1), document.text_at(end)):
                yield self.part(start, end)
                start = end

    @property
    def _visible_lines(self) -> list[str]:
        return list(takewhile(str.strip, self.source.visible.lines[self.start : self.own_end]))


class ParsedFile(Struct, frozen=True, eq=False, dict=True):
    """A memory file with its content. What takes a pass over the whole file is worked out once, when first needed."""

    file: MemoryFile
    document: Document
    passwords: frozenset[bytes] = frozenset()  # digests of those that are known from elsewhere

    @cached_property
    def visible(self) -> Document:
        return self.document.as_read()

    @cached_property
    def secret_lines(self) -> set[int]:
        lines = self.document.texts()
        cleaned = Secrets(self.passwords).clean_lines(lines, self.file.relative)
        return {number for number, line in enumerate(lines) if line != cleaned[number]}

    @cached_property
    def _title_level(self) -> int:
        return 1 if sum(section.level == 1 for section in self.document.outline.sections) == 1 else 0

    def headings_of(self, section: Section) -> tuple[str, ...]:
        """A file's only title is left out: it stands over all entries, and tells none from another."""
        return tuple(one_line(above.title) for above in (*section.parents, section) if above.level > self._title_level)

    def entries(self) -> list[Entry]:
        return [entry for section in self.document.outline.sections for entry in self.entries_under(section)]

    def entries_under(self, section: Section) -> Iterator[Entry]:
        """Yield every bullet, row, paragraph and other block of a section, in the file's order."""
        headings = self.headings_of(section)
        blocks = [(token, span) for token, span in section.blocks if span.start >= section.body]
        bullets: list[Entry] = []  # the latest at each depth
        header: tuple[Entry, ...] = ()
        for place, (token, span) in enumerate(blocks, start=1):
            if token.type == "thead_open":
                header = (Entry(self, Shape.ROW, span, span.stop),)
            elif token.type == "tr_open":
                yield Entry(self, Shape.ROW if token.level == 2 else Shape.NESTED, span, span.stop, headings, header)
            elif token.type == "list_item_open":
                del bullets[token.level // 2 :]
                shape = Shape.NESTED if token.level > 1 else Shape.STEP if token.info else Shape.BULLET
                own_end = min(span.stop, blocks[place][1].start) if place < len(blocks) else span.stop
                bullets.append(Entry(self, shape, span, own_end, headings, tuple(bullets)))
                yield bullets[-1]
            else:
                yield Entry(self, _SHAPES.get(token.type, Shape.QUOTED), span, span.stop, headings)

    def bullets(self) -> list[Entry]:
        """Return the top-level bullets."""
        return [entry for entry in self.entries() if entry.shape in (Shape.BULLET, Shape.STEP)]


def remove_entries(draft: Draft, file: MemoryFile, goes: Callable[[Entry], bool]) -> list[str]:
    """Remove the top-level bullets that `goes` picks, and return their lines."""
    bullets = ParsedFile(file, draft.document(file)).bullets()
    return remove_lines(draft, file, {number for entry in bullets if goes(entry) for number in entry.span})


def remove_lines(draft: Draft, file: MemoryFile, numbers: set[int]) -> list[str]:
    """Remove lines and return them. A heading of ours goes with its last entry, and a blank line with its paragraph."""
    document, remove = draft.document(file), set(numbers)
    for section in document.outline.sections:
        body = range(section.start + 1, section.end)
        gone = [document.text_at(number) for number in body if number in numbers]
        is_ours = section.title in GROUP_TITLES or (section.level > 1 and any(map(is_filed, gone)))
        if gone and is_ours and all(number in numbers or document.is_blank(number) for number in body):
            remove.update(range(section.start, section.end))
            if document.is_blank(section.start - 1):
                remove.add(section.start - 1)
        for token, span in section.blocks:
            is_gone = token.type == "paragraph_open" and numbers.issuperset(span)
            if is_gone and document.is_blank(span.start - 1) and document.is_blank(span.stop):
                remove.add(span.start - 1)
    lines = list(map(document.text_at, sorted(numbers)))
    draft.write(file, unless_emptied(document.edited({}, remove), lines))
    return lines


def unless_emptied(document: Document, removed: Iterable[str]) -> bytes | None:
    """Return the content to write. A file goes with the last entry that we filed, whose words make its name."""
    is_bare = [line[0] for line in document.lines if line.strip()] in ([], ["#"])
    return None if is_bare and any(map(is_filed, removed)) else document.to_bytes()


def _goes_on(line: str, below: str) -> bool:
    stops = line.rstrip().endswith(tuple("。！？.!?|：:"))
    return len(line.encode()) >= _WRAPPED and not stops and bool(below.strip()) and not _STARTS_ANEW.match(below)
