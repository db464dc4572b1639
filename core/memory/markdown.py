"""A Markdown file as sections and entries, each a span of lines. An edit leaves every other byte as it was."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Self

from core.text import fingerprint, one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s*")
_CODE_OR_MARKUP = re.compile(r"(?<![`\\])(`[^`]{1,400}`)(?!`)|<(?=[A-Za-z/?!])|!(?=\[)|\](?=\()")
_COMMENT = re.compile(r"(?<!`)<!--.*?-->", re.DOTALL)
_BLOCKS = ("paragraph_open", "table_open", "blockquote_open", "fence", "code_block", "html_block")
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

    def without_comments(self) -> Self:
        """For reading: each line keeps its number."""
        text = "".join(self.lines)
        if "-->" not in text:
            return self
        end = text.rindex("-->") + 3
        kept = _COMMENT.sub(lambda found: re.sub(r"[^\r\n]+", " ", found[0]), text[:end])
        return replace(self, lines=tuple(_LINE.findall(kept + text[end:])))

    def text_at(self, number: int) -> str:
        return self.lines[number].rstrip("\r\n")

    def edited(self, insert: Mapping[int, Sequence[str]], remove: Collection[int] = ()) -> Self:
        """New lines go before the line whose number they are filed under, with the file's own line ending."""
        newline, lines = _newline(self.lines), []
        for number in range(len(self.lines) + 1):
            lines += [line + newline for line in insert.get(number, ())]
            if number < len(self.lines) and number not in remove:
                lines.append(self.lines[number])
        return replace(self, lines=tuple(lines))

    def titled(self, title: str) -> Self:
        """Only a file with no lines gets the title."""
        return self if self.lines else self.edited({0: [f"# {title}"]})

    def section(self, titles: Collection[str]) -> Section | None:
        """The last section with one of these titles that can safely be added to."""
        fit = [one for one in self.outline.sections if one.title in titles and one.end <= self.outline.append_at]
        return fit[-1] if fit else None

    def with_section(self, title: str, lines: Sequence[str]) -> Self:
        at = self.outline.append_at
        above = [""] if at and self.lines[at - 1].strip() else []
        below = [""] if at < len(self.lines) else []
        return self.edited({at: [*above, f"## {title}", "", *lines, *below]})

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
        size = len(self.lines)
        # A heading is put after the last line: if it does not come out as one, something above was left open.
        tokens = _parser().parse("".join(f"{self.text_at(number)}\n" for number in range(size)) + "\n# end\n")
        sections, statements, last_block = [Section("", 0, 0)], [], 0
        for place, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if start >= size:
                last_block = size
                break
            if token.level == 0 and token.map:
                last_block = start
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
        return Outline(sections, statements, sections[-1].start or last_block if last_block < size else size)

    def _trimmed(self, start: int, end: int) -> int:
        while end > start and not self.lines[end - 1].strip():
            end -= 1
        return end


def as_text(text: str) -> str:
    """Somebody's words for the middle of a line, unable to become a tag, a link, or a comment that the host obeys."""
    escaped = _CODE_OR_MARKUP.sub(lambda found: found[1] or _ESCAPES[found[0]], one_line(text))
    return escaped.replace("<!--", "&lt;!--")


def unescaped(text: str) -> str:
    for mark, escape in _ESCAPES.items():
        text = text.replace(escape, mark)
    return text


def _newline(lines: Sequence[str]) -> str:
    crlf = sum(line.endswith("\r\n") for line in lines)
    return "\r\n" if crlf > sum(line.endswith("\n") for line in lines) - crlf else "\n"


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a quiet night parses nothing

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
