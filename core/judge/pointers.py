"""Where the owner points at the agent's last reply: "remember that", or "that fixed it"."""

import re
from typing import NamedTuple

from core.judge import cues, patterns, scope
from core.judge.clauses import Clause, Role
from core.judge.reaction import NOTED
from core.store.attribution import OWNERS_FORM
from core.store.items import Kind
from core.text.overlap import repeats
from core.text.patterns import either
from core.text.prose import prose_of, sentences
from core.text.secrets import Secrets
from core.text.strings import one_line
from core.text.words import folded, has_words, words
from core.transcripts.turns import STRANGERS, Speaker, Turn

WHOLE_REPLY = 200  # characters; of a longer one we can only guess which part was meant

_SHORTEST = 8  # words, or Chinese characters
_LONGEST_OPTION = 80
_SAME_LABELS = ("1一", "2二", "3三", "4四")
_POINTED_AT = {"write_down", "pointed_at"}  # the evidence for whatever "remember that" means
_CAUSE = either(r"原因|根因|因为|导致|所以|问题[出在]|\b(?:because|cause|the problem was|turns out)\b")
_REMEDY = either(
    r"修复|解决|改[成为用]|设成|换成|加了|加上|必须|设[成为置]|\b(?:fix|fixed|set|changed|switched|moved|added)\b"
)
_WORKS = either(
    r"(?:好|行|通|可以|对上|正常|成功|解决|搞定|能.{1,3}|不.{1,3}|准点|收到|出来|正)[了啦]$|搞定",
    r"\b(?:that (?:did it|worked|fixed it)|works|working now|fixed|sorted|finally|them now)\b",
)
_CHATTER = either(
    r"[?？]$|^(?:好的?|收到|明白|抱歉|对不起|没问题|已(?:经)?(?:完成|记录|记下)|.{0,6}[完好到]了)[，。！：]?$|需要我"
    r"|要不要",
    r"^(?:ok(?:ay)?|sure|got it|done|sorry|noted|found it|understood)[.!]?$|\b(?:let me know|want me to)\b",
)


class Candidate(NamedTuple):
    """A text that may become an item."""

    text: str
    kind: Kind
    evidence: set[str]
    pointer: str = ""  # where the text is not the owner's: their words that led to it


def points_back(marker: Clause, clauses: list[Clause]) -> bool:
    """Whether the marker means an earlier message, and not a secret or an errand in this one."""
    aside = (Role.SECRET, Role.BORROWED) if marker.deictic else (Role.SECRET, Role.BORROWED, Role.ONE_OFF, Role.CONTENT)
    return not any(clause.role in aside and len(words(clause.plain)) > 2 for clause in clauses)


def meant_in_quote(turn: Turn, secrets: Secrets) -> Candidate | None:
    """Return what the owner quoted. Anybody may have written it, so it is only ever asked about."""
    text = _excerpt(sentences(prose_of(turn.quote)))
    if secrets.within(turn.quote) or not has_words(text, _SHORTEST // 2):
        return None
    return Candidate(text.rstrip("。."), kind_of_text(text), {*_POINTED_AT, "in_a_quote"})


def meant_in_reply(turn: Turn, marker: Clause, secrets: Secrets) -> Candidate | None:
    said = _reply_sentences(turn, secrets)
    text, doubts = "".join(said).strip(), set()
    if len(text) > WHOLE_REPLY:
        text, doubts = _excerpt(said), {"excerpt"}
    if len(words(text)) < _SHORTEST:
        return None
    # A reply to a scheduled job may repeat whatever the job read, and "like that" may mean the manner of a reply.
    if turn.before_speaker is not Speaker.OWNER or "write_down" not in marker.marks or turn.before_foreign:
        doubts = {"excerpt"}
    kind = Kind.LESSON if _CAUSE.search(folded(text)) else kind_of_text(text)
    return Candidate(text.rstrip("。."), kind, {*_POINTED_AT, *doubts})


def confirmed_fix(turn: Turn, clauses: list[Clause], secrets: Secrets) -> Candidate | None:
    """Return the agent's account of a fault and its fix, if the owner now says that it works."""
    if turn.before_speaker is not Speaker.OWNER or not any(_WORKS.search(clause.plain) for clause in clauses[:3]):
        return None
    if any(clause.role in (Role.QUESTION, Role.SECRET) for clause in clauses):
        return None
    if any(patterns.STILL_WRONG.search(clause.plain) for clause in clauses) or not _CAUSE.search(folded(turn.before)):
        return None
    text = _excerpt(_reply_sentences(turn, secrets))
    if not (_CAUSE.search(folded(text)) and _REMEDY.search(folded(text))):
        return None
    return Candidate(text.rstrip("。."), Kind.LESSON, {"fix_confirmed"})


def with_option(text: str, turn: Turn, secrets: Secrets) -> str:
    """Return the text with the option that it names spelt out, from the reply before. Empty if that cannot be done."""
    named = scope.OPTION.search(folded(text))
    if not named or not _may_be_quoted(turn, secrets) or turn.before_speaker is not Speaker.OWNER:
        return ""
    label = named[1] or named[2]
    labels = next((same for same in _SAME_LABELS if label in same), label)
    for opening in rf"(?:方案|选项|option|plan) ?[{labels}]\W+", rf"[{labels}][.、)）]\s*":
        lines = (line for line in turn.before.replace("*", "").split("\n") if re.match(rf"(?i)[#\s]*{opening}", line))
        if len(found := list(lines)) == 1:
            option = sentences(one_line(re.sub(rf"(?i)^[#\s]*{opening}", "", found[0])) or " ")[0].strip("。.：: ")
            brackets = " ({})" if text.isascii() else "（{}）"
            if 0 < len(option) <= _LONGEST_OPTION:
                return text[: named.end()] + brackets.format(option) + text[named.end() :]
    return ""


def kind_of_text(text: str) -> Kind:
    return cues.kind_of(cues.found_in(folded(text))) or Kind.FACT


def _may_be_quoted(turn: Turn, secrets: Secrets) -> bool:
    """Whether the last reply is the agent's own, with no secret, recalled memory or stranger's words in it."""
    if turn.before_speaker in STRANGERS or secrets.within(turn.before) or secrets.within(turn.before_text):
        return False
    return not (turn.before_recalls or OWNERS_FORM.search(turn.before) or repeats(turn.before, turn.before_foreign))


def _reply_sentences(turn: Turn, secrets: Secrets) -> list[str]:
    """Return the last reply without chatter. A closing "…, right?" only checks, and so counts as a statement."""
    if not _may_be_quoted(turn, secrets):
        return []
    prose = prose_of(re.sub(r"[，,] ?(?:[对對][吗嗎吧]|是[吗嗎]|right|correct)[?？]", "。", turn.before))
    if patterns.RELAYS.search(folded(prose)):
        return []
    return [sentence for sentence in sentences(prose) if not _is_chatter(folded(sentence.strip()))]


def _is_chatter(sentence: str) -> bool:
    return bool(_CHATTER.search(sentence) or NOTED.search(sentence))


def _excerpt(said: list[str]) -> str:
    """Join as many whole sentences as fit, from the first that gives a cause or a rule."""
    telling = (at for at, plain in enumerate(map(folded, said)) if _CAUSE.search(plain) or scope.STANDING.search(plain))
    text = ""
    for sentence in said[next(telling, 0) :]:
        if len(text + sentence) > WHOLE_REPLY:
            break
        text += sentence
    return text.strip()
