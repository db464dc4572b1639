"""A Markdown file as sections and entries, each a span of lines. An edit leaves every other byte as it was."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Self

from core.text.secrets import Secrets
from core.text.strings import fingerprint, one_line, visible

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BEGIN, END = "<!-- clawdiary:begin -->", "<!-- clawdiary:end -->"  # around the part of a file that we generate
COPY_MARK = " <!-- copy "  # ends the first line of an entry that long-term memory holds too

_BOM = "\ufeff"
_SHORT = 16_000  # characters
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s*")
_CODE_OR_MARKUP = re.compile(r"(?<![`\\])(`[^`]{1,400}`)(?!`)|<(?=[A-Za-z/?!])|!(?=\[)|\](?=\()")
_COMMENT = re.compile(r"(?<!`)<!--.*?-->", re.DOTALL)
_OPENS_A_BLOCK = re.compile(r"^( *+)(?=#{1,6}(?: |$)|```|~~~|[-=*_ ]++$)")
_BLOCKS = ("paragraph_open", "table_open", "blockquote_open", "fence", "code_block", "html_block")
_CONFLICT_MARK = re.compile(r"(?:<{7}|>{7})(?: |\s*$)")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_DREAMS, _DREAMS_END = re.compile(r"(?:Light|REM|Deep) Sleep\s*$"), "<!-- openclaw:dreaming:"
_SIGNATURE = re.compile(r" <!-- by ([\w-]{1,64}) -->")
_WRAPPED = 60  # a line this long that stops in mid-sentence goes on in the next
_OWN_LINE = re.compile(r"\s*(?:[-*+] |\d{1,9}[.)] |[|>#]|```|\S{1,20}[:：])")
_ESCAPES = {"<": "&lt;", "!": "&#33;", "]": "&#93;"}


@dataclass(frozen=True)
class Entry:
    """A top-level bullet, with whatever is nested under it."""

    start: int
    end: int
    text: str  # of its first line, without the bullet

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)


@dataclass(frozen=True)
class Block:
    """A bullet at any depth, a table's row, or anything else that stands directly in a section."""

    kind: str  # as markdown-it names it: list_item, tr, paragraph, fence and so on
    start: int
    end: int
    depth: int  # of a bullet, from 0
    numbered: bool


@dataclass
class Section:
    """From a heading to the next one of any level. The lines above the first heading are level 0."""

    title: str
    level: int
    start: int
    body: int = 0  # its first line after the heading, or after the front matter
    end: int = 0  # after its last line that is not blank
    entries: list[Entry] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


@dataclass
class Outline:
    sections: list[Section]
    statements: list[str]  # every paragraph, bullet and table cell; no code
    append_at: int  # the end, unless a code fence or comment that was never closed would swallow what is put there
    open_fence: str  # the marks that would close it


@dataclass(frozen=True)
class Document:
    lines: tuple[str, ...] = ()  # each with its own ending
    bom: bool = False
    last_newline: bool = True

    @classmethod
    def from_text(cls, text: str) -> Self:
        lines = _LINE.findall(text.removeprefix(_BOM))
        last_newline = not lines or lines[-1].endswith(("\r", "\n"))
        if not last_newline:
            lines[-1] += _newline(lines)
        return cls(tuple(lines), text.startswith(_BOM), last_newline)

    def to_bytes(self) -> bytes:
        lines = list(self.lines)
        if lines and not self.last_newline:
            lines[-1] = lines[-1].rstrip("\r\n")
        return (_BOM * self.bom + "".join(lines)).encode()

    def as_read(self) -> Self:
        """Without comments, generated text, copies of other entries or git conflicts. Each line keeps its number."""
        return self.settled()._without_dreams()._without_comments()

    def settled(self) -> Self:
        """Neither side of a git conflict is memory until somebody has chosen."""
        return self._blanked({number for conflict in self.conflicts for number in conflict})

    @cached_property
    def conflicts(self) -> list[range]:
        """Each with its markers. Where somebody deleted one, the lines between the other two are still undecided."""
        found: list[range] = []
        start, divider, in_fence = None, None, False
        for number, line in enumerate(self.lines):
            in_fence ^= start is None and line.startswith("```")
            if line.rstrip() == "=======" and not in_fence:
                divider = number
            if in_fence or not _CONFLICT_MARK.match(line):
                continue
            if line[0] == ">":
                found.append(range(next(at for at in (start, divider, number) if at is not None), number + 1))
            elif start is not None:
                found.append(range(start, (divider or start) + 1))
            start, divider = number if line[0] == "<" else None, None
        return found if start is None else [*found, range(start, (divider or start) + 1)]

    def secret_lines(self, name: str, secrets: Secrets) -> set[int]:
        lines = [line.rstrip("\r\n") for line in self.lines]
        return {number for number, clean in enumerate(secrets.clean_lines(lines, name)) if clean != lines[number]}

    def _without_dreams(self) -> Self:
        """The host's dreaming stages raw chat lines in a daily note, guests' among them."""
        gone, level = set(), 0
        for number, line in enumerate(self.lines):
            if line.startswith("#") and (heading := _HEADING.match(line)):
                own = len(heading[1])
                level = own if _DREAMS.match(heading[2]) else level if own > level else 0
            if level:
                gone.add(number)
                level = 0 if _DREAMS_END in line and ":end" in line else level
        return self._blanked(gone)

    def _blanked(self, numbers: Collection[int]) -> Self:
        if not numbers:
            return self
        return replace(self, lines=tuple(_blank(line) if at in numbers else line for at, line in enumerate(self.lines)))

    def _without_comments(self) -> Self:
        text = "".join(self.lines)
        if "-->" not in text:
            return self
        end = text.rindex("-->") + 3
        lines = _LINE.findall(_COMMENT.sub(lambda found: _blank(found[0]), text[:end]) + text[end:])
        in_copy, region = False, self.region
        for number, line in enumerate(self.lines):
            in_copy = COPY_MARK in line or (in_copy and line.startswith("  **"))
            if in_copy or number in region:
                lines[number] = _blank(line)
        return replace(self, lines=tuple(lines))

    def prose_lines(self) -> list[str]:
        """Its lines without their endings, and blank where they are code or are not read."""
        has_code = any("```" in line or "~~~" in line for line in self.lines)
        blocks = (block for section in self.outline.sections for block in section.blocks) if has_code else ()
        code = {at for block in blocks if block.kind == "fence" for at in range(block.start, block.end)}
        return ["" if at in code else line.rstrip("\r\n") for at, line in enumerate(self.as_read().lines)]

    @property
    def region(self) -> range:
        """With its two marks. A mark whose partner was deleted bounds nothing."""
        begin = None
        for number, line in enumerate(self.lines):
            if line.strip("# \t\r\n") == BEGIN:
                begin = number
            elif begin is not None and line.strip("# \t\r\n") == END:
                return range(begin, number + 1)
        return range(0)

    def with_region(self, lines: Sequence[str]) -> Self:
        """`lines` begin and end with the marks."""
        if region := self.region:
            same = list(lines) == [self.text_at(number) for number in region]
            return self if same else self.edited({region.start: lines}, region)
        return self.with_block(lines)

    def text_at(self, number: int) -> str:
        return self.lines[number].rstrip("\r\n")

    def edited(self, insert: Mapping[int, Sequence[str]], remove: Collection[int] = ()) -> Self:
        """New lines go before the line whose number they are filed under, with the file's own line ending."""
        newline, lines, remove = _newline(self.lines), [], set(remove)
        for number in range(len(self.lines) + 1):
            lines += [line + newline for line in insert.get(number, ())]
            if number < len(self.lines) and number not in remove:
                lines.append(self.lines[number])
        return replace(self, lines=tuple(lines))

    def with_line(self, number: int, text: str) -> Self:
        """Replace one line."""
        return self.edited({number: [text]}, [number])

    def titled(self, title: str) -> Self:
        """Only a file with no lines gets the title."""
        return self if self.lines else self.edited({0: [f"# {title}"]})

    def section(self, titles: Collection[str]) -> Section | None:
        """The last section with one of these titles that can safely be added to."""
        fit = [one for one in self.outline.sections if one.title in titles and one.end <= self.outline.append_at]
        return fit[-1] if fit else None

    def with_section(self, title: str, lines: Sequence[str]) -> Self:
        return self.with_block([f"## {title}", "", *lines])

    def appended(self, lines: Sequence[str], *, close_fence: bool = True) -> Self:
        """After the very last line, as in a log, to which others append too. Closing a comment would hide its text."""
        fence = self.outline.open_fence if close_fence else ""
        above = [fence, ""] if fence else [""] * bool("".join(self.lines[-1:]).strip())
        return replace(self.edited({len(self.lines): [*above, *lines]}), last_newline=True)

    def with_lines(self, titles: Sequence[str], lines: Sequence[str]) -> Self:
        """Add to the end of the section that has any of these titles, or else start one under the first."""
        section = self.section(titles)
        if section is None:
            return self.with_section(titles[0], lines)
        follows_list = section.entries and section.entries[-1].end == section.end and lines[0].startswith("- ")
        return self.edited({section.end: lines if follows_list else ["", *lines]})

    def with_bullets(self, titles: Sequence[str], texts: Sequence[str]) -> Self:
        """Add to the section that has any of these titles, or else start one under the first."""
        section, bullets = self.section(titles), [f"- {text}" for text in texts]
        if section is None:
            return self.with_section(titles[0], bullets)
        if section.entries:
            return self.edited({section.entries[-1].end: bullets})
        return self.edited({section.end: ["", *bullets]})

    @cached_property
    def outline(self) -> Outline:
        return _outline_of_a_short(self.lines) if sum(map(len, self.lines)) < _SHORT else self._parse()

    def _parse(self) -> Outline:
        size = len(self.lines)
        # A heading is put after the last line: if it does not come out as one, something above was left open.
        tokens = _parser().parse("".join(f"{self.text_at(number)}\n" for number in range(size)) + "\n# end\n")
        sections, statements, last_block, fence = [Section("", 0, 0)], [], 0, ""
        for place, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if start >= size:
                last_block = size
                break
            if token.level == 0 and token.map:
                last_block, fence = start, token.markup
            if token.map and (
                token.type in ("list_item_open", "tr_open") or (token.level == 0 and token.type in _BLOCKS)
            ):
                span = start, self._trimmed(start, min(end, size))
                sections[-1].blocks.append(
                    Block(token.type.removesuffix("_open"), *span, token.level // 2, bool(token.info))
                )
            # Front matter parses as a rule and an underlined heading.
            in_front = token.markup == "-" and len(sections) == 1 and self.text_at(0) == "---"
            if token.type == "heading_open" and token.level == 0 and in_front and not sections[0].body:
                sections[0].body = end
            elif token.type == "heading_open" and token.level == 0:
                sections[-1].end = self._trimmed(sections[-1].start, start)
                sections.append(Section(tokens[place + 1].content, int(token.tag[1]), start, end))
            elif token.type == "list_item_open" and token.level == 1:
                text = _BULLET.sub("", self.text_at(start), count=1).strip()
                sections[-1].entries.append(Entry(start, self._trimmed(start, min(end, size)), text))
            elif token.type == "inline":
                statements.append(token.content)
        sections[-1].end = self._trimmed(sections[-1].start, size)
        if last_block == size:
            return Outline(sections, statements, size, "")
        return Outline(sections, statements, sections[-1].start or last_block, fence)

    def with_block(self, lines: Sequence[str]) -> Self:
        at = self.outline.append_at
        above = [""] if at and self.lines[at - 1].strip() else []
        return self.edited({at: [*above, *lines, *[""] * (at < len(self.lines))]})

    def _trimmed(self, start: int, end: int) -> int:
        while end > start and not self.lines[end - 1].strip():
            end -= 1
        return end


def as_text(text: str) -> str:
    """Somebody's words for the middle of a line, unable to become a tag, a link, or a comment that the host obeys."""
    escaped = _CODE_OR_MARKUP.sub(lambda found: found[1] or _ESCAPES[found[0]], one_line(text))
    return escaped.replace("<!--", "&lt;!--")


def as_lines(text: str) -> list[str]:
    """Likewise for several lines, none of which can become a heading, a rule or a fence. Lists stay lists."""
    lines = (line[: len(line) - len(line.lstrip(" "))] + as_text(line) for line in visible(text).strip().split("\n"))
    return [_OPENS_A_BLOCK.sub(r"\1\\", line).rstrip() for line in lines] if text.strip() else []


def signed(line: str, agent: str) -> str:
    """For what an agent writes through a tool. Its own text cannot hold a comment, so it cannot forge or hide this."""
    return f"{line} <!-- by {agent} -->"


def signer_of(line: str) -> str:
    return found[1] if " <!-- by " in line and (found := _SIGNATURE.search(line)) else ""


def unsigned(line: str) -> str:
    return _SIGNATURE.sub("", line)


def goes_on(line: str, below: str) -> bool:
    """Whether an editor wrapped one sentence over both lines."""
    stops = line.rstrip().endswith(tuple("。！？.!?|：:"))
    return len(line.encode()) >= _WRAPPED and not stops and bool(below.strip()) and not _OWN_LINE.match(below)


def unescaped(text: str) -> str:
    for mark, escape in _ESCAPES.items():
        text = text.replace(escape, mark)
    return text


@lru_cache(maxsize=64)
def _outline_of_a_short(lines: tuple[str, ...]) -> Outline:
    """One night looks at the same few files from many sides."""
    return Document(lines)._parse()


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]+", " ", text)


def _newline(lines: Sequence[str]) -> str:
    crlf = sum(line.endswith("\r\n") for line in lines)
    return "\r\n" if crlf > sum(line.endswith("\n") for line in lines) - crlf else "\n"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a quiet night parses nothing

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
