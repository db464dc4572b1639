"""Cutting an owner's message into clauses, and saying what each one is for."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from core.judge import markers, patterns, scope
from core.text.patterns import lazy
from core.text.secrets import Secrets
from core.text.words import CJK, folded

_QUOTED = lazy(
    r"```[\s\S]*?(?:```|\Z)|^>.*|“[^”]{0,400}”|「[^」]{0,400}」|《[^》]{0,80}》|\"[^\"\n]{0,400}\"|`[^`\n]{0,400}`"
    r"|https?://[!-~]+|^\[[^\]\n]{0,30}\d\d:\d\d[^\]\n]{0,30}\].*",  # the last is a line of a log
    re.MULTILINE,
)
_BLANKED = "□"
_STOP = r"(?P<stop>(?:[。！？；!\n]|[.?;](?![!-~])|\?(?!\w))++\s*+)"
_PAUSE = r"[，：]\s*+|(?:,(?!\d{3})|:(?![!-~])| [-–—] |——)\s*+| (?=and (?:from now on|going forward))"
# Chinese is often typed with spaces for commas. Where a writer also spaces out Latin words, only some spaces count.
_BREAK_SPACED = lazy(rf"{_STOP}|{_PAUSE}|(?<=[{CJK}{_BLANKED}])[ \u3000]++(?=[{CJK}])")
_BREAK_TIGHT = lazy(rf"{_STOP}|{_PAUSE}|(?<=[{CJK}])[ \u3000]++|(?<! )[ \u3000]++(?=[{CJK}])")
_TIGHT = lazy(rf"[{CJK}][A-Za-z0-9]|[A-Za-z0-9][{CJK}]")
_LIST_MARK = lazy(r"[ \t]*(?:[-*•] |\d{1,2}[.、)）](?!\d)|\d{1,2} |[一二三四五六七八九十][、. ])\s*")
_INLINE_LIST = lazy(r"[：:；;。 ](?=[1-9][.、)](?!\d))")  # what stands before each number
_LIKE_THIS = lazy(r"这[样么个](?!定)|固定下来|\bdo (?:it|that|this)\b")
# Where a rule follows a secret with no comma between them.
_AFTER_SECRET = lazy(r" and |(?=以后|今后)")

RECENT_MESSAGES = 1024  # whose reading is kept, since owners resend, and ask for the same things day after day

_Spans = tuple[tuple[int, int], ...]


class Role(Enum):
    CONTENT = auto()
    MARKER = auto()  # "remember this", "no, wrong": it speaks of the clauses beside it
    FILLER = auto()  # greetings, small talk, insults
    QUESTION = auto()
    ONE_OFF = auto()
    REPORT = auto()  # what has just happened
    BORROWED = auto()  # somebody else's words, or text to be worked on
    SECRET = auto()


class Clause(Struct, eq=False):
    start: int
    end: int
    plain: str  # folded, with quotations blanked out, so that no cue is found inside one
    closing: str  # the punctuation after it
    sentence: int
    listed: bool  # it stands on a line of a list
    role: Role = Role.CONTENT
    marks: tuple[str, ...] = ()  # the cues that it lends
    aside: bool = False  # it opens with "by the way"
    deictic: bool = False  # its marker says "this" or "that"

    @property
    def asks(self) -> bool:
        return "?" in self.closing or "？" in self.closing

    @property
    def announces(self) -> bool:
        return self.closing.startswith((":", "：", "\n"))

    def skip(self, characters: int) -> None:
        self.start, self.plain = self.start + characters, self.plain[characters:]

    def stop_at(self, characters: int) -> None:
        self.plain = self.plain[:characters].rstrip()
        self.end = self.start + len(self.plain)


def split(text: str, secrets: Secrets) -> list[Clause]:
    """Return the clauses of a message. They are cached, so do not change them."""
    return list(_split(text, tuple(secrets.spans(text))))


@lru_cache(maxsize=RECENT_MESSAGES)
def _split(text: str, hidden: _Spans) -> list[Clause]:
    plain = folded(_QUOTED.sub(lambda match: _BLANKED * len(match[0]), text))
    if len(_INLINE_LIST.findall(plain)) > 1:
        plain = _INLINE_LIST.sub("\n", plain)
    borrowed = match.end() if (match := patterns.INTRODUCES_TEXT.search(plain)) else len(text)
    clauses = [part for clause in _cut(plain) for part in _apart_from_secret(clause, hidden)]
    in_rule = False
    for before, clause in zip([None, *clauses], clauses, strict=False):
        # Within a sentence that lays down a rule, an errand is what the rule asks for.
        in_rule &= bool(before and (before.sentence == clause.sentence or before.announces) and not before.asks)
        written = text[clause.start : clause.end]
        if hidden and any(start < clause.end and clause.start < end for start, end in hidden):
            clause.role = Role.SECRET
        elif clause.end > borrowed or "\n" in written or written.startswith((">", "```")):
            clause.role = Role.BORROWED
        else:
            clause.role = _read(clause, before if in_rule else None)
        in_rule = _opens_a_rule(clause) or (in_rule and clause.role is Role.CONTENT)
    return clauses


def _cut(plain: str) -> Iterator[Clause]:
    breaks = (_BREAK_TIGHT if _TIGHT.search(plain) else _BREAK_SPACED).finditer(plain)
    at, sentence, listed, has_lines = 0, 0, False, "\n" in plain
    for match in (*breaks, None):
        if has_lines and (at == 0 or plain[at - 1] == "\n"):
            mark = _LIST_MARK.match(plain, at)
            at, listed = mark.end() if mark else at, bool(mark)
        piece, closing = (plain[at : match.start()], match[0]) if match else (plain[at:], "")
        if words := piece.strip():
            start = at + piece.index(words)
            yield Clause(start, start + len(words), words, closing, sentence, listed)
        if match:
            at, sentence = max(at, match.end()), sentence + bool(match["stop"] or "\n" in closing)


def _apart_from_secret(clause: Clause, hidden: _Spans) -> list[Clause]:
    if not hidden:
        return [clause]
    ends = [end - clause.start for start, end in hidden if start < clause.end and clause.start < end]
    match = _AFTER_SECRET.search(clause.plain, max(ends)) if ends else None
    at = match.end() if match else 0
    if not at or not (scope.STANDING.search(clause.plain[at:]) or "default" in clause.plain[at:]):
        return [clause]
    rest = replace(clause)
    rest.skip(at)
    clause.stop_at(at)
    return [clause, rest]


def _opens_a_rule(clause: Clause) -> bool:
    if clause.role not in (Role.CONTENT, Role.MARKER):
        return False
    return "write_down" in clause.marks or "write_to_file" in clause.marks or _sets_terms(clause.plain)


@lru_cache(maxsize=16)  # each clause is asked twice
def _sets_terms(words: str) -> bool:
    return bool(scope.is_standing(words) or scope.PERIODIC.search(words) or patterns.CONDITION.search(words))


def _read(clause: Clause, rule_so_far: Clause | None) -> Role:
    """Return the clause's role, after narrowing it to its content and noting its markers."""
    whole = clause.plain
    clause.aside = bool(patterns.ASIDE.match(whole))
    if patterns.FILLER.fullmatch(whole):
        return Role.FILLER
    if (lead := patterns.LEAD_IN.match(whole)) and lead.end() < len(whole):
        clause.skip(lead.end())
    for name, marker in markers.MARKERS.items():
        if marker.fullmatch(clause.plain) and (name == "said_before" or not clause.asks):
            clause.marks, clause.deictic = (name,), bool(_LIKE_THIS.search(clause.plain))
            return Role.MARKER
    if _is_question(clause, rule_so_far):
        return Role.QUESTION
    if _take_write_down(clause):
        return Role.MARKER
    for name, prefix in markers.PREFIXES.items():
        if (match := prefix.match(clause.plain)) and match.end() < len(clause.plain):
            clause.skip(match.end())
            clause.marks += (name,)
    for name, suffix in markers.SUFFIXES.items():
        if (match := suffix.search(clause.plain)) and match.start():
            clause.stop_at(match.start())
            clause.marks += (name,)
    return _role_by_scope(clause, rule_so_far)


def _is_question(clause: Clause, rule_so_far: Clause | None) -> bool:
    words = clause.plain
    if (polite := patterns.POLITE.match(words)) and scope.STANDING.search(
        words[polite.end() :] if words.isascii() else words
    ):
        clause.marks = ("unsure",)
        return False
    if clause.asks or patterns.QUESTION.search(words):
        return True
    if not (word := patterns.QUESTION_WORD.search(words)):
        return False
    in_rule = rule_so_far or scope.is_standing(words) or scope.PERIODIC.search(words)
    return not (in_rule and patterns.EMBEDS.search(words, 0, word.end()))


def _take_write_down(clause: Clause) -> bool:
    """Cut an order to write something down out of the clause. Return whether that was all of it."""
    order = markers.WRITE_DOWN.search(clause.plain)
    if not order:
        return False
    before, after = clause.plain[: order.start()], clause.plain[order.end() :]
    if markers.NO_ORDER_BEFORE.search(before) or markers.NO_ORDER_AFTER.search(after):
        return False
    bare_before, bare_after = markers.AROUND.fullmatch(before), markers.AROUND.fullmatch(after)
    if scope.THIS_HOUR.search(before) and not scope.STANDING.search(before):  # today's log, say
        return False
    elsewhere = markers.OTHER_FILE.search(order[0]) and not markers.OWN_FILE.search(order[0])
    clause.marks = ("write_to_file" if elsewhere else "write_down",)
    if bare_after and (bare_before or markers.A_SUBJECT.search(before)):
        clause.deictic = bool(not bare_before or markers.DEICTIC.search(clause.plain))
        return True
    if bare_before:
        clause.skip(order.end() + _length(markers.LINK, after))
    elif bare_after:
        tail = next(at for at in range(len(before) + 1) if markers.AROUND.fullmatch(before[at:]))
        clause.stop_at(tail)
        clause.skip(_length(markers.LEAD, clause.plain) if "把" in before[:6] else 0)
    return not clause.plain


def _length(prefix: re.Pattern[str], text: str) -> int:
    return match.end() if (match := prefix.match(text)) else 0


def _role_by_scope(clause: Clause, rule_so_far: Clause | None) -> Role:
    words = clause.plain
    if scope.is_standing(words) and scope.FROM_NOW_ON.search(words):
        return Role.CONTENT
    piece = scope.THIS_PIECE.search(words)
    told_to_keep = any("write_down" in marked.marks for marked in (clause, rule_so_far) if marked)
    if piece and not (scope.ORDINAL.match(piece[0]) and (told_to_keep or scope.is_standing(words))):
        return Role.ONE_OFF
    if scope.is_standing(words) or scope.RECURRING.search(words) or patterns.DEFINES.search(words):
        return Role.CONTENT
    if patterns.RANT.search(words):
        return Role.FILLER
    if scope.THIS_HOUR.search(words):
        return Role.ONE_OFF
    if clause.marks or _opens_a_rule(clause):
        return Role.CONTENT
    if scope.ERRAND.search(words):
        unfinished = rule_so_far and (rule_so_far.role is Role.MARKER or not patterns.ORDER.search(rule_so_far.plain))
        goes_on = rule_so_far and patterns.CONSEQUENCE.search(words)
        return Role.CONTENT if (unfinished or goes_on) and not clause.aside else Role.ONE_OFF
    return Role.REPORT if scope.REPORT.search(words) else Role.CONTENT
