"""The entries of a memory file in whatever layout its owner gave it, each with what it is about and its age."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from functools import cached_property

from core.judge.written_rules import is_about_rules, is_an_order
from core.memory.long_term import said_in
from core.store.draft import MemoryFile
from core.store.findings import Spot
from core.store.markdown import Block, Document, Section
from core.text.dates import date_in
from core.text.strings import one_line, simplified
from core.wording import files

_MARK = re.compile(r"^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?")
_PLAIN_ITEM = re.compile(
    r"\s*(?:[-*+]|\d{1,9}[.)])\s++(?![>#]|[-*+] |\d+[.)] |```)"
)  # not in a quotation, nor holding one
_DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?: \d\d:\d\d)?"
# A date that says when a line was written stands apart from its words.
_DATED = re.compile(
    rf"^[*\[(（]*({_DATE})(?:[*\])）]+[\s:：—–|-]*|[\s:：—–|-]+)"
    rf"|[\[(（](?:[^\W\d]{{2,8}}[:： ]*)?({_DATE})[^\W\d]{{0,2}}[\])）][。.]?$"
)
_HOST_NOTE = re.compile(r"\s?\[score=[^\]]{0,500}\]")
_FIELD = re.compile(
    r"\**(?:决[定策]|原因|理由|背景|执行|状态|负责人|结果|影响|问题|解决|方案|教训|日期|时间"
    r"|decision|reason|why|context|action|status|owner|result|impact|problem|fix|solution|lesson|date)\**[:：]",
    re.IGNORECASE,
)
_TO_DO = re.compile(r"\[[ xX]\] ")
_LABEL = re.compile(r".{1,40}[:：]\**|\*\*[^*]{1,40}\*\*")
_WHOLE_LINE = re.compile(r".*[。！？；.!?;]|[^:：]{1,24}[:：].+|[^a-z]*[^\x00-\x7f].*[^，、,]")
_PINNED = re.compile(
    r"📌|⭐|🔴|置顶|勿删|不要删|别删|\bpin(?:ned)?\b\W*(?:-->|\]|\))|#pin|\bpinned\b|trigger:|importance: ?(?:[89]|10)",
    re.I,
)
_ADDRESSEE = re.compile(r"\d{4}-\d\d-\d\d (?:主人对 (\S+) 说|Owner to (\S+):)")
_POINTERS = tuple(files.SEE_FILE.say(lang, path="memory/") for lang in ("zh", "en"))


class Shape(Enum):
    BULLET = auto()
    NESTED = auto()
    STEP = auto()  # of a numbered list, which may be a procedure
    LINE = auto()  # a paragraph, or one line of it
    ROW = auto()
    FIELD = auto()  # of a record, such as a decision's reason; it means nothing without the others
    SECTION = auto()  # all that stands under a heading


@dataclass(frozen=True)
class Unit:
    file: MemoryFile
    shape: Shape
    start: int
    lines: tuple[str, ...]
    text: str  # without its bullet, date and attribution
    headings: tuple[str, ...]  # and the labels, bullets or table header that it stands under
    day: date | None
    has_more: bool = False  # lines under it that its text leaves out

    @property
    def span(self) -> range:
        return range(self.start, self.start + len(self.lines))

    @property
    def size(self) -> int:
        return sum(len(line.encode()) + 1 for line in self.lines)

    @cached_property
    def is_rule(self) -> bool:
        return is_about_rules([*self.headings[-2:], self.file.relative]) or is_an_order(self.text)

    @property
    def is_pinned(self) -> bool:
        return any(_PINNED.search(simplified(line)) for line in (*self.lines, *self.headings))

    @property
    def addressee(self) -> str:
        found = _ADDRESSEE.search(self.lines[0])
        return found[1] or found[2] if found else ""

    @property
    def spot(self) -> Spot:
        return Spot(self.file.relative, self.start + 1, self.text, self.lines, self.headings, self.day)


def units_of(file: MemoryFile, document: Document) -> list[Unit]:
    """In the file's order. Code, quotations, comments and to-dos are in no unit but their section's."""
    visible, units = document.as_read(), list[Unit]()
    trail: list[Section] = []
    sections = document.outline.sections
    titles = sum(section.level == 1 for section in sections)
    for section in sections:
        trail = [*(above for above in trail if above.level < section.level), section]
        if section.end <= section.body or section.end > document.outline.append_at:
            continue
        # A file's only title stands over all of it, and tells no entry from another.
        headings = tuple(one_line(one.title) for one in trail if one.level > (titles == 1))
        reader = _Reader(file, document, visible, headings)
        own = list(reader.units([one for one in section.blocks if one.start >= section.body]))
        if sum(bool(_FIELD.match(simplified(unit.text))) for unit in own) > 1:
            own = [replace(unit, shape=Shape.FIELD) for unit in own]
        units += [reader.whole(section), *own]
    return units


@dataclass(frozen=True)
class _Reader:
    file: MemoryFile
    document: Document
    visible: Document
    headings: tuple[str, ...]

    def whole(self, section: Section) -> Unit:
        lines = self._lines(section.body, section.end)
        return Unit(
            self.file,
            Shape.SECTION,
            section.body,
            lines,
            one_line(" ".join(lines)),
            self.headings,
            self._day(self.headings),
            True,
        )

    def units(self, blocks: list[Block]) -> Iterator[Unit]:
        label: tuple[str, ...] = ()
        parents: list[str] = []
        header = ""
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if block.kind == "paragraph":
                last = self._text(block.end - 1, block.end)
                label = (last.strip("*:： "),) if _LABEL.fullmatch(last) else ()
                yield from self._of_paragraph(range(block.start, block.end - len(label)))
            elif block.kind == "table":
                header = ""
            elif block.kind == "tr" and block.depth == 1:
                if header:
                    yield from self._unit(Shape.ROW, block.start, block.end, block.end, (*label, header))
                header = header or self._text(block.start, block.start + 1)
            elif block.kind == "list_item":
                own = following.start if following and following.start < block.end else block.end
                own = next((at for at in range(block.start, own) if not self.visible.text_at(at).strip()), own)
                shape = Shape.NESTED if block.depth else Shape.STEP if block.numbered else Shape.BULLET
                parents[block.depth :] = []
                if _PLAIN_ITEM.match(self.document.text_at(block.start)):
                    yield from self._unit(shape, block.start, own, block.end, (*label, *parents))
                parents.append(self._text(block.start, own))

    def _of_paragraph(self, lines: range) -> Iterator[Unit]:
        """People put one statement on each line with no blank line between, and editors wrap one over several."""
        if all(_WHOLE_LINE.fullmatch(self._text(at, at + 1)) for at in lines):
            for at in lines:
                yield from self._unit(Shape.LINE, at, at + 1, at + 1, ())
        else:
            yield from self._unit(Shape.LINE, lines.start, lines.stop, lines.stop, ())

    def _unit(self, shape: Shape, start: int, own_end: int, end: int, under: tuple[str, ...]) -> Iterator[Unit]:
        written = _HOST_NOTE.sub("", self._text(start, own_end))
        dated = _DATED.search(written)
        text = said_in(written)
        text = _DATED.sub("", written).strip() if text == written and shape is not Shape.ROW else text
        # A comment that opens here and closes further down must not lose its first line.
        lines = self._lines(start, end)
        is_whole = sum(line.count("<!--") - line.count("-->") for line in lines) == 0
        if is_whole and any(map(str.isalnum, text)) and not (_TO_DO.match(text) or text.startswith(_POINTERS)):
            headings = (*self.headings, *under)
            day = (date_in(dated[0]) if dated else None) or self._day(headings)
            yield Unit(self.file, shape, start, lines, text, headings, day, own_end < end)

    def _lines(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(map(self.document.text_at, range(start, end)))

    def _text(self, start: int, end: int) -> str:
        return one_line(_MARK.sub("", "".join(self.visible.lines[start:end])))

    @staticmethod
    def _day(headings: tuple[str, ...]) -> date | None:
        return next(filter(None, map(date_in, reversed(headings))), None)
