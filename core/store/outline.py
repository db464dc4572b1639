"""Where a Markdown file's sections and blocks stand. This is the only module that runs the parser."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from core.text.patterns import TYPED_BULLET, lazy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Its words open no other block, and hold nothing that ends a comment or makes a table.
_PLAIN_BULLET = lazy(r"- (?:[^\W\d_]|\d++[^.)|>\r\n\0])[^|>\r\n\0]*")
_TYPED = lazy(rf"(?m)^( *){TYPED_BULLET}(?=\S)")
_SHORT = 16_000  # characters
_BLOCKS_AT_ANY_DEPTH = ("list_item_open", "thead_open", "tr_open")
_BLOCKS_AT_THE_TOP = ("paragraph_open", "blockquote_open", "fence", "code_block", "html_block", "definition")


class Section(Struct, dict=True):
    """From a heading to the next one of any level. The lines above the first heading are level 0."""

    title: str
    level: int
    start: int
    body: int  # its first line after the heading, or after the front matter
    parents: tuple["Section", ...] = ()  # the sections that it stands under, outermost first
    end: int = 0  # after its last line that is not blank
    blocks: list[tuple["Token", range]] = []  # each with its lines
    outer: list[tuple[str, range]] = []  # the outermost blocks by type, a list or table as one

    @cached_property
    def bullets(self) -> list[range]:
        """The lines of each top-level bullet, with whatever is nested under it."""
        return [span for token, span in self.blocks if token.type == "list_item_open" and token.level == 1]


class Outline(Struct):
    sections: list[Section]
    statements: list[str]  # every paragraph, bullet and table cell; no code
    append_at: int  # the end, unless a code fence or comment that was never closed would swallow what is put there
    open_fence: str  # the marks that would close it


def outline_of(lines: tuple[str, ...]) -> Outline:
    """The outlines of short files are cached, since one night looks at the same few files many times."""
    return _parse_once(lines) if sum(map(len, lines)) < _SHORT else _parse(lines)


def _parse(lines: Sequence[str]) -> Outline:
    # To the parser, a line of full-width spaces would be a paragraph.
    size, texts = len(lines), ["" if line.isspace() else line.rstrip("\r\n") for line in lines]

    def without_blank_end(start: int, end: int) -> int:
        while end > start and not texts[end - 1].strip():
            end -= 1
        return end

    # A heading is put after the last line: if it does not come out as one, something above was left open.
    kept = [*_lines_to_parse(texts), size, size + 1, size + 2]
    markdown = _TYPED.sub(_as_a_bullet, "".join(f"{texts[number]}\n" for number in kept[:-3]))
    tokens = _parser().parse(markdown + "\n# end\n")
    sections, statements, last_block, fence = [Section("", 0, 0, 0)], [], 0, ""
    for place, token in enumerate(tokens):
        if not token.map:
            continue
        section, start, end = sections[-1], kept[token.map[0]], kept[token.map[1]]
        run = range(start, kept[token.map[0] + 1])  # its first line, and the plain bullets that were left out after it
        if start >= size:
            last_block = size
            break
        if token.level == 0:
            last_block, fence = start, token.markup
            if token.type != "heading_open":
                section.outer.append((token.type, range(start, without_blank_end(start, min(end, size)))))
        if token.type == "inline":
            statements += [token.content, *(texts[number][2:].strip() for number in run[1:])]
        elif token.type == "heading_open" and token.level == 0:
            # Front matter parses as a rule and an underlined heading.
            if token.markup == "-" and texts[0] == "---" and not section.body:
                section.body, section.outer = end, []
                continue
            section.end, level = without_blank_end(section.start, start), int(token.tag[1])
            parents = tuple(above for above in (*section.parents, section) if above.level < level)
            sections.append(Section(tokens[place + 1].content, level, start, end, parents))
        elif tokens[place - 1].type == "thead_open":  # a table's header is not one of its rows too
            continue
        elif token.type == "list_item_open" and len(run) > 1:
            section.blocks += ((token, range(number, number + 1)) for number in run)
        elif token.type in _BLOCKS_AT_ANY_DEPTH or (token.level == 0 and token.type in _BLOCKS_AT_THE_TOP):
            section.blocks.append((token, range(start, without_blank_end(start, min(end, size)))))
    sections[-1].end = without_blank_end(sections[-1].start, size)
    if last_block == size:
        return Outline(sections, statements, size, "")
    return Outline(sections, statements, sections[-1].start or last_block, fence)


def _as_a_bullet(typed: re.Match[str]) -> str:
    return typed[1] + ("1. " if "、" in typed[0] else "- ")


def _lines_to_parse(texts: Sequence[str]) -> list[int]:
    """Leave out each plain bullet between two others. It is whatever the one above it is, and the parser is slow."""
    plain = [False, *(bool(_PLAIN_BULLET.fullmatch(text)) for text in texts), False]
    return [number for number in range(len(texts)) if not all(plain[number : number + 3])]


_parse_once = lru_cache(maxsize=16)(_parse)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a quiet night parses nothing

    return MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").disable(["inline", "text_join"])
