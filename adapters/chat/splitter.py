"""Cutting a long text into pieces that fit a message."""

import re
from collections.abc import Iterator

from msgspec import Struct

from core.text.patterns import lazy

MAX_LENGTH = 2000
ONE_MESSAGE = MAX_LENGTH - 50  # what is never split, though QQ may add a footer
MIN_LENGTH = 150

_FENCE = lazy(r"^ {0,3}(?P<marks>`{3,6}(?!`)|~{3,6}(?!~))(?P<info>[^`\n]*)$", re.MULTILINE)
_CLOSING = len("\n``````")
_LONGEST_INFO = 12
# The best place to break first: a section, a line, a sentence, a clause, a word.
_BREAKS = [lazy(pattern) for pattern in (r"\n\n+", r"\n", r"[。！？；…]+[」”）]*|[.!?;] ", r"[，、：]|, ", " ")]


class Piece(Struct, frozen=True):
    body: str  # the bodies, end to end, are the text
    opening: str  # a code fence that was cut is closed, and opened again
    closing: str

    @property
    def text(self) -> str:
        return self.opening + self.body.strip("\n") + self.closing


def length(text: str) -> int:
    """Return the length in UTF-16 units, the strictest count that any platform uses."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2


def pieces(text: str, limit: int) -> Iterator[Piece]:
    fences = list(_fences(text))
    at = 0
    while at < len(text):
        opening = next((f"{marks}{info}\n" for start, end, marks, info in fences if start <= at < end), "")
        end = _cut(text, at, limit - length(opening) - (_CLOSING if fences else 0))
        closing = next((f"\n{marks}" for start, stop, marks, _ in fences if start <= end < stop), "")
        yield Piece(text[at:end], opening, closing)
        at = end


def _fences(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Yield for each block: where its first line ends, where its last line ends, its marks, and its language."""
    opened = None
    for line in _FENCE.finditer(text):
        if opened is None:
            opened = line
        elif line["marks"].startswith(opened["marks"]) and not line["info"].strip():
            yield opened.end(), line.end(), opened["marks"], opened["info"][:_LONGEST_INFO]
            opened = None
    if opened:
        yield opened.end(), len(text), opened["marks"], opened["info"][:_LONGEST_INFO]


def _cut(text: str, start: int, room: int) -> int:
    import regex

    ends, used = [], 0  # where whole characters end, as a reader sees them: a family emoji is one
    for character in regex.compile(r"\X").finditer(text, start, min(len(text), start + room + 1)):
        used += length(character[0])
        if used > room:
            break
        ends.append(character.end())
    if not ends:  # one "character" with more accents on it than a message holds
        return start + max(1, room // 2)
    if ends[-1] == len(text):
        return ends[-1]
    whole = set(ends)
    # A section break near the start would waste a message; a line is still better whole than cut.
    for pattern, least in zip(_BREAKS, (room // 3, 1, 1, room // 3, room // 3), strict=True):
        breaks = [match.end() for match in pattern.finditer(text, start, ends[-1]) if match.end() in whole]
        if breaks and breaks[-1] - start > least:
            return breaks[-1]
    return ends[-1]
