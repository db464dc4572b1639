"""A Markdown file as lines, and how somebody's words are escaped for one. An edit leaves every other byte as it was."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec import Struct, structs

from core.store.outline import Outline, Section, outline_of
from core.text.patterns import TYPED_BULLET, lazy
from core.text.strings import one_line, visible

BEGIN, END = "<!-- clawdiary:begin -->", "<!-- clawdiary:end -->"  # around the part of a file that we generate
COPY_MARK = " <!-- copy "  # ends the first line of an entry that long-term memory holds too

_BOM = "\ufeff"
_LINE = lazy(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BULLET = lazy(rf"\s*(?:>\s*)*(?:(?:[-*+]|\d{{1,9}}[.)])\s+|{TYPED_BULLET})?")
_CODE_OR_MARKUP = lazy(r"(?<![`\\])(`[^`]{1,400}`)(?!`)|<(?=[A-Za-z/?!])|!(?=\[)|\](?=\()")
_COMMENT = lazy(r"(?<!`)<!--.*?-->", re.DOTALL)
_OPENS_A_BLOCK = lazy(r"^( *+)(?=#{1,6}(?: |$)|```|~~~|[-=*_ ]++$)")
_CONFLICT_MARK = lazy(r"(?:<{7}|>{7})(?: |\s*$)")
_HEADING = lazy(r"(#{1,6}) +(.*)")
_DREAMS, _DREAMS_END = re.compile(r"(?:Light|REM|Deep) Sleep\s*$"), "<!-- openclaw:dreaming:"
_SIGNATURE = lazy(r" <!-- by ([\w-]{1,64}) -->")
_ESCAPES = {"<": "&lt;", "!": "&#33;", "]": "&#93;"}


class Document(Struct, frozen=True, dict=True):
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
        return ((_BOM if self.bom else "") + "".join(lines)).encode()

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.lines)

    @property
    def bullets(self) -> list[range]:
        """The lines of each top-level bullet, with whatever is nested under it."""
        return [span for section in self.outline.sections for span in section.bullets]

    @cached_property
    def region(self) -> range:
        """The lines that we generate, with their two marks. A mark whose partner was deleted bounds nothing."""
        begin = None
        for number, line in enumerate(self.lines):
            if line.strip("# \t\r\n") == BEGIN:
                begin = number
            elif begin is not None and line.strip("# \t\r\n") == END:
                return range(begin, number + 1)
        return range(0)

    @cached_property
    def conflicts(self) -> list[range]:
        """Git's conflicts, with their markers. If one marker was deleted, the lines between the other two count."""
        conflicts: list[range] = []
        start, divider, in_fence = None, None, False
        for number, line in enumerate(self.lines):
            in_fence ^= start is None and line.startswith("```")
            if line.rstrip() == "=======" and not in_fence:
                divider = number
            if in_fence or not _CONFLICT_MARK.match(line):
                continue
            if line[0] == ">":
                conflicts.append(range(next(at for at in (start, divider, number) if at is not None), number + 1))
            elif start is not None:
                conflicts.append(range(start, (divider or start) + 1))
            start, divider = number if line[0] == "<" else None, None
        return conflicts if start is None else [*conflicts, range(start, (divider or start) + 1)]

    def section(self, titles: Collection[str]) -> Section | None:
        """Find the last section with one of these titles that can safely be added to."""
        safe = (section for section in reversed(self.outline.sections) if section.end <= self.outline.append_at)
        return next((section for section in safe if section.title in titles), None)

    def text_at(self, number: int) -> str:
        return self.lines[number].rstrip("\r\n")

    def texts(self, span: range | None = None) -> list[str]:
        """Return these lines, or else all of them, without their endings."""
        return [line.rstrip("\r\n") for line in (self.lines if span is None else self.lines[span.start : span.stop])]

    def bullet_text(self, span: range) -> str:
        """Return the first line of a bullet as it is written, without the bullet itself."""
        return without_bullet(self.lines[span.start])

    def is_blank(self, number: int) -> bool:
        """A line before the first or after the last is blank too."""
        return not (0 <= number < len(self.lines) and self.lines[number].strip())

    def as_read(self) -> Self:
        """Blank out comments, generated text, copies of other entries and git conflicts. Each line keeps its number."""
        return self.settled()._without_dreams()._without_comments()

    def settled(self) -> Self:
        """Blank out git's conflicts: neither side is memory until somebody has chosen."""
        return self._blanked({number for conflict in self.conflicts for number in conflict})

    def prose_lines(self) -> list[str]:
        """Return its lines without their endings, and blank where they are code or are not read."""
        has_code = any("```" in line or "~~~" in line for line in self.lines)
        blocks = (block for section in self.outline.sections for block in section.blocks) if has_code else ()
        code = {at for token, span in blocks if token.type == "fence" for at in span}
        return ["" if at in code else line for at, line in enumerate(self.as_read().texts())]

    def edited(self, insert: Mapping[int, Sequence[str]], remove: Collection[int] = ()) -> Self:
        """Insert and remove lines. New ones go before the line whose number is their key, with the file's ending."""
        newline, lines, remove = _newline(self.lines), [], set(remove)
        for number in range(len(self.lines) + 1):
            lines += [line + newline for line in insert.get(number, ())]
            if number < len(self.lines) and number not in remove:
                lines.append(self.lines[number])
        return structs.replace(self, lines=tuple(lines))

    def with_line(self, number: int, text: str) -> Self:
        """Replace one line."""
        return self.edited({number: [text]}, [number])

    def titled(self, title: str) -> Self:
        """Give the title to a file that has no lines yet."""
        return self if self.lines else self.edited({0: [f"# {title}"]})

    def with_region(self, lines: Sequence[str]) -> Self:
        """Replace or add the generated part. `lines` begin and end with the marks."""
        if not self.region:
            return self.with_block(lines)
        return self if list(lines) == self.texts(self.region) else self.edited({self.region.start: lines}, self.region)

    def with_block(self, lines: Sequence[str]) -> Self:
        """Add lines at the end, or above a fence or comment that was never closed."""
        at = self.outline.append_at
        above = [] if self.is_blank(at - 1) else [""]
        below = [""] if at < len(self.lines) else []
        return self.edited({at: [*above, *lines, *below]})

    def with_section(self, title: str, lines: Sequence[str]) -> Self:
        return self.with_block([f"## {title}", "", *lines])

    def appended(self, lines: Sequence[str], *, close_fence: bool = True) -> Self:
        """Add after the very last line, as in a log, to which others append too. Closing a comment would hide text."""
        above = [] if self.is_blank(len(self.lines) - 1) else [""]
        if close_fence and self.outline.open_fence:
            above = [self.outline.open_fence, ""]
        return structs.replace(self.edited({len(self.lines): [*above, *lines]}), last_newline=True)

    def with_lines(self, titles: Sequence[str], lines: Sequence[str]) -> Self:
        """Add to the end of the section that has any of these titles, or else start one under the first."""
        section = self.section(titles)
        if section is None:
            return self.with_section(titles[0], lines)
        follows_list = section.bullets and section.bullets[-1].stop == section.end and lines[0].startswith("- ")
        return self.edited({section.end: lines if follows_list else ["", *lines]})

    def with_bullets(self, titles: Sequence[str], texts: Sequence[str]) -> Self:
        """Like `with_lines`, but right after the section's last bullet."""
        section, bullets = self.section(titles), [f"- {text}" for text in texts]
        if section and section.bullets:
            return self.edited({section.bullets[-1].stop: bullets})
        return self.with_lines(titles, bullets)

    def _without_dreams(self) -> Self:
        """The host's dreaming stages raw chat lines in a daily note, guests' among them."""
        dreams, dream_level = set(), 0
        for number, line in enumerate(self.lines):
            if line.startswith("#") and (heading := _HEADING.match(line)):
                if _DREAMS.match(heading[2]):
                    dream_level = len(heading[1])
                elif len(heading[1]) <= dream_level:
                    dream_level = 0
            if dream_level:
                dreams.add(number)
            if _DREAMS_END in line and ":end" in line:
                dream_level = 0
        return self._blanked(dreams)

    def _without_comments(self) -> Self:
        text = "".join(self.lines)
        if "-->" not in text:
            return self
        end = text.rindex("-->") + 3
        lines = _LINE.findall(_COMMENT.sub(lambda comment: _blank(comment[0]), text[:end]) + text[end:])
        in_copy = False
        for number, line in enumerate(self.lines):
            in_copy = COPY_MARK in line or (in_copy and line.startswith("  **"))
            if in_copy or number in self.region:
                lines[number] = _blank(line)
        return structs.replace(self, lines=tuple(lines))

    def _blanked(self, numbers: Collection[int]) -> Self:
        if not numbers:
            return self
        return structs.replace(
            self, lines=tuple(_blank(line) if at in numbers else line for at, line in enumerate(self.lines))
        )


def without_bullet(text: str) -> str:
    """Take the bullet or number, and any marks of a quotation, off the start."""
    return _BULLET.sub("", text, count=1).strip()


def as_text(text: str) -> str:
    """Escape words for the middle of a line, so that they become no tag, link, or comment that the host obeys."""
    escaped = _CODE_OR_MARKUP.sub(lambda match: match[1] or _ESCAPES[match[0]], one_line(text))
    return escaped.replace("<!--", "&lt;!--")


def as_lines(text: str) -> list[str]:
    """Escape several lines, so that none becomes a heading, a rule or a fence either. Lists stay lists."""
    lines = (line[: len(line) - len(line.lstrip(" "))] + as_text(line) for line in visible(text).strip().split("\n"))
    return [_OPENS_A_BLOCK.sub(r"\1\\", line).rstrip() for line in lines] if text.strip() else []


def unescaped(text: str) -> str:
    for mark, escape in _ESCAPES.items():
        text = text.replace(escape, mark)
    return text


def signed(line: str, agent: str) -> str:
    """Mark a line as an agent's. Its own text cannot hold a comment, so it cannot forge or hide the mark."""
    return f"{line} <!-- by {agent} -->"


def signer_of(line: str) -> str:
    return match[1] if " <!-- by " in line and (match := _SIGNATURE.search(line)) else ""


def unsigned(line: str) -> str:
    return _SIGNATURE.sub("", line)


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]+", " ", text)


def _newline(lines: Sequence[str]) -> str:
    crlf = sum(line.endswith("\r\n") for line in lines)
    return "\r\n" if crlf > sum(line.endswith("\n") for line in lines) - crlf else "\n"
