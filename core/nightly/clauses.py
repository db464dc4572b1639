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
    r"|https?://[!-~]+|^\[[^\]\n]{0,30}\d\d:\d\d[^\]\n]{0,30}\].*",  # the last is a line of a log
    re.MULTILINE,
)
_BLANKED = "□"
_STOP = r"(?P<stop>(?:[。！？；!\n]|[.?;](?![!-~])|\?(?!\w))++\s*+)"
_PAUSE = r"[，：]\s*+|(?:,(?!\d{3})|:(?![!-~])| [-–—] |——)\s*+| (?=and (?:from now on|going forward))"
# Chinese is often typed with spaces for commas. Where a writer also spaces out Latin words, only some spaces count.
_BREAK_SPACED = re.compile(rf"{_STOP}|{_PAUSE}|(?<=[{CJK}{_BLANKED}])[ \u3000]++(?=[{CJK}])")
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


@dataclass(slots=True)
class Clause:
    start: int
    end: int
    plain: str  # lower case, with quotations blanked out, so that no cue is found inside one
    closing: str  # the punctuation after it
    sentence: int
    listed: bool  # it stands on a line of a list
    role: Role = Role.CONTENT
    marks: tuple[str, ...] = ()  # the cues that it lends
    aside: bool = False  # it opens with "by the way"

    @property
    def asks(self) -> bool:
        return "?" in self.closing or "？" in self.closing

    @property
    def announces(self) -> bool:
        return self.closing.startswith((":", "：", "\n"))

    def skip(self, characters: int) -> None:
        self.start, self.plain = self.start + characters, self.plain[characters:]


def split(text: str, secrets: Secrets) -> list[Clause]:
    blanked = _QUOTED.sub(lambda found: _BLANKED * len(found[0]), text)
    # Some letters change length in lower case, which would shift every position after them.
    plain = blanked.lower() if len(blanked.lower()) == len(blanked) else blanked
    hidden = secrets.spans(text)
    borrowed = found.end() if (found := patterns.INTRODUCES_TEXT.search(plain)) else len(text)
    clauses = list(_cut(plain))
    for clause in clauses:
        own = text[clause.start : clause.end]
        if any(start < clause.end and clause.start < end for start, end in hidden):
            clause.role = Role.SECRET
        elif clause.end > borrowed or "\n" in own or own.startswith((">", "```")):
            clause.role = Role.BORROWED
        else:
            clause.role = _read(clause)
    return clauses


def _cut(plain: str) -> Iterator[Clause]:
    breaks = (_BREAK_TIGHT if _TIGHT.search(plain) else _BREAK_SPACED).finditer(plain)
    at, sentence, listed, has_lines = 0, 0, False, "\n" in plain
    for found in (*breaks, None):
        if has_lines and (at == 0 or plain[at - 1] == "\n"):
            mark = _LIST_MARK.match(plain, at)
            at, listed = mark.end() if mark else at, bool(mark)
        piece, closing = (plain[at : found.start()], found[0]) if found else (plain[at:], "")
        if words := piece.strip():
            start = at + piece.index(words)
            yield Clause(start, start + len(words), words, closing, sentence, listed)
        if found:
            at, sentence = max(at, found.end()), sentence + bool(found["stop"] or "\n" in closing)


def _read(clause: Clause) -> Role:
    """Also moves the clause's start past any lead-in, and notes its markers."""
    whole = clause.plain
    clause.aside = bool(patterns.ASIDE.match(whole))
    if patterns.FILLER.fullmatch(whole):
        return Role.FILLER
    if clause.asks or (patterns.QUESTION.search(whole) and not patterns.MARKERS["said_before"].fullmatch(whole)):
        return Role.QUESTION
    if (lead := patterns.LEAD_IN.match(whole)) and lead.end() < len(whole):
        clause.skip(lead.end())
    for name, marker in patterns.MARKERS.items():
        if marker.fullmatch(clause.plain):
            clause.marks = (name,)
            return Role.MARKER
    if prefix := patterns.WRITE_DOWN_PREFIX.match(clause.plain):
        clause.skip(prefix.end())
        clause.marks = ("write_down",)

    words = clause.plain
    if patterns.FROM_NOW_ON.search(words):
        return Role.CONTENT
    if patterns.THIS_PIECE.search(words):
        return Role.ONE_OFF
    if patterns.STANDING.search(words):
        return Role.CONTENT
    if patterns.RANT.search(words):
        return Role.FILLER
    if patterns.THIS_HOUR.search(words) or (patterns.ERRAND.search(words) and not clause.marks):
        return Role.ONE_OFF
    return Role.CONTENT
