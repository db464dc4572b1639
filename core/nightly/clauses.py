"""Cutting an owner's message into clauses, and saying what each one is for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.nightly import patterns
from core.secrets import Secrets
from core.text import CJK

_QUOTED = re.compile(
    r"```[\s\S]*?(?:```|\Z)|^>.*|“[^”]{0,400}”|「[^」]{0,400}」|《[^》]{0,80}》|\"[^\"\n]{0,400}\"|`[^`\n]{0,400}`"
    r"|https?://[!-~]+",
    re.MULTILINE,
)
_BLANKED = "□"
_STOP = r"(?P<stop>(?:[。！？；!\n]|[.?;](?![!-~])|\?(?!\w))++\s*+)"
_PAUSE = r"[，：]\s*+|(?:,(?!\d{3})|:(?![!-~])| [-–—] |——)\s*+"
# Chinese is often typed with spaces for commas. Where a writer also spaces out Latin words, only some spaces count.
_BREAK_SPACED = re.compile(rf"{_STOP}|{_PAUSE}|(?<=[{CJK}])[ \u3000]++(?=[{CJK}])")
_BREAK_TIGHT = re.compile(rf"{_STOP}|{_PAUSE}|(?<=[{CJK}])[ \u3000]++|(?<! )[ \u3000]++(?=[{CJK}])")
_TIGHT = re.compile(rf"[{CJK}][A-Za-z0-9]|[A-Za-z0-9][{CJK}]")
_LIST_MARK = re.compile(r"[ \t]*(?:[-*•] |\d{1,2}[.、)）](?!\d)|\d{1,2} |[一二三四五六七八九十][、. ])\s*")


class Role(Enum):
    CONTENT = auto()
    MARKER = auto()  # "remember this", "no, wrong": it speaks of the clauses beside it
    FILLER = auto()  # greetings, small talk, insults
    QUESTION = auto()
    ONE_OFF = auto()
    BORROWED = auto()  # somebody else's words, or text to be worked on
    SECRET = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    plain: str  # lower case, with quotations blanked out, so that no cue is found inside one
    role: Role
    sentence: int
    listed: bool  # it stands on a line of a list
    marks: tuple[str, ...] = ()


def split(text: str, secrets: Secrets) -> list[Clause]:
    blanked = _QUOTED.sub(lambda found: _BLANKED * len(found[0]), text)
    # Some letters change length in lower case, which would shift every position after them.
    plain = blanked.lower() if len(blanked.lower()) == len(blanked) else blanked
    hidden = secrets.spans(text)
    borrowed = found.end() if (found := patterns.INTRODUCES_TEXT.search(plain)) else len(text)
    clauses = []
    for start, end, sentence, listed, asks in _pieces(plain):
        if any(left < end and start < right for left, right in hidden):
            role, marks = Role.SECRET, ()
        elif end > borrowed or "\n" in text[start:end] or text.startswith((">", "```"), start):
            role, marks = Role.BORROWED, ()
        else:
            role, marks, start = _read(plain, start, end, asks)
        clauses.append(Clause(start, end, plain[start:end], role, sentence, listed, marks))
    return clauses


def _pieces(plain: str) -> Iterator[tuple[int, int, int, bool, bool]]:
    breaks = (_BREAK_TIGHT if _TIGHT.search(plain) else _BREAK_SPACED).finditer(plain)
    at, sentence, listed = 0, 0, False
    for found in (*breaks, None):
        end = found.start() if found else len(plain)
        if "\n" in plain and (at == 0 or "\n" in plain[at - 1 : at]):
            mark = _LIST_MARK.match(plain, at)
            at, listed = mark.end() if mark else at, bool(mark)
        piece, stop = plain[at:end], (found["stop"] or "") if found else ""
        if piece.strip():
            start = at + len(piece) - len(piece.lstrip())
            yield start, at + len(piece.rstrip()), sentence, listed, "?" in stop or "？" in stop
        if found:
            at, sentence = max(at, found.end()), sentence + bool(stop or "\n" in found[0])


def _read(plain: str, start: int, end: int, asks: bool) -> tuple[Role, tuple[str, ...], int]:
    """The clause's role, the markers in it, and where its own words begin."""
    words = plain[start:end]
    if patterns.FILLER.fullmatch(words):
        return Role.FILLER, (), start
    if asks or patterns.QUESTION.search(words):
        return Role.QUESTION, (), start
    marks = []
    start = found.end() if (found := patterns.LEAD_IN.match(plain, start, end)) and found.end() < end else start
    for name, alone in patterns.MARKERS.items():
        if alone.fullmatch(words) or alone.fullmatch(plain, start, end):
            return Role.MARKER, (name,), start
    for name, prefix in patterns.PREFIXES.items():
        if found := prefix.match(plain, start, end):
            marks.append(name)
            start = found.end()
    words = plain[start:end]
    standing = patterns.STANDING.search(words)
    if not standing and patterns.RANT.search(words):
        return Role.FILLER, (), start
    if (patterns.ONE_OFF.search(words) and not standing) or (not (standing or marks) and patterns.ERRAND.search(words)):
        return Role.ONE_OFF, (), start
    return Role.CONTENT, tuple(marks), start
