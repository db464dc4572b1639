"""Where the owner points at the agent's last reply: "remember that", or "that fixed it"."""

import re
from dataclasses import dataclass

from core.judge import cues, patterns, scope
from core.judge.clauses import Clause, Role
from core.memory.long_term import OWNERS_FORM
from core.openclaw.speakers import STRANGERS, Speaker
from core.store.items import Kind
from core.text.overlap import repeats
from core.text.patterns import either
from core.text.prose import prose_of, sentences
from core.text.secrets import Secrets
from core.text.strings import folded, has_words, words
from core.transcripts.turns import Turn

WHOLE_REPLY = 200  # characters; of a longer one we can only guess which part was meant

_SHORTEST = 8  # words, or Chinese characters
_CAUSE = either(r"原因|根因|因为|导致|所以|问题[出在]|\b(?:because|cause|the problem was|turns out)\b")
_REMEDY = either(
    r"修复|解决|改[成为用]|设成|换成|加了|加上|必须|设[成为置]|\b(?:fix|fixed|set|changed|switched|moved|added)\b"
)
_WORKS = either(
    r"(?:好|行|通|可以|对上|正常|成功|解决|搞定|能.{1,3}|不.{1,3}|准点|收到|出来|正)[了啦]$|搞定",
    r"\b(?:that (?:did it|worked|fixed it)|works|working now|fixed|sorted|finally|them now)\b",
)
_CHATTER = either(
    r"[?？]$|^(?:好的?|收到|明白|抱歉|对不起|没问题|已(?:经)?(?:完成|记录|记下)|.{0,6}[完好到]了)[，。！：]?$|需要我|要不要",
    r"^(?:ok(?:ay)?|sure|got it|done|sorry|noted|found it|understood)[.!]?$|\b(?:let me know|want me to)\b",
)


@dataclass(frozen=True)
class Meant:
    text: str
    kind: Kind
    evidence: set[str]


def points_back(marker: Clause, clauses: list[Clause]) -> bool:
    """Not where what was meant stands in the message and was set aside, as a secret or an errand is."""
    aside = (Role.SECRET, Role.BORROWED) if marker.deictic else (Role.SECRET, Role.BORROWED, Role.ONE_OFF, Role.CONTENT)
    return not any(clause.role in aside and len(words(clause.plain)) > 2 for clause in clauses)


def meant_in_quote(turn: Turn, secrets: Secrets) -> Meant | None:
    """Anybody may have written a quote, so it is only ever put to the owner as a question."""
    text = _best_of(sentences(prose_of(turn.quote)))
    if secrets.within(turn.quote) or not has_words(text, _SHORTEST // 2):
        return None
    kind = cues.kind_of(cues.found_in(folded(text))) or Kind.FACT
    return Meant(text.rstrip("。."), kind, {"write_down", "stands_alone", "timeless", "in_a_quote", "quoted"})


def meant_in_reply(turn: Turn, marker: Clause, secrets: Secrets) -> Meant | None:
    said = _said(turn, secrets)
    text, doubts = "".join(said).strip(), set()
    if len(text) > WHOLE_REPLY:
        text, doubts = _best_of(said), {"excerpt"}
    if len(words(text)) < _SHORTEST:
        return None
    # A reply to a scheduled job may repeat whatever the job read, and "like that" may mean the manner of a reply.
    if turn.before_speaker is not Speaker.OWNER or "write_down" not in marker.marks or turn.before_foreign:
        doubts = {"excerpt"}
    kind = Kind.LESSON if _CAUSE.search(folded(text)) else cues.kind_of(cues.found_in(folded(text))) or Kind.FACT
    return Meant(text.rstrip("。."), kind, {"write_down", "stands_alone", "timeless", "agents_words", *doubts})


def confirmed_fix(turn: Turn, clauses: list[Clause], secrets: Secrets) -> Meant | None:
    """The agent's account of a fault is a claim until the owner says that it works."""
    if turn.before_speaker is not Speaker.OWNER or not any(_WORKS.search(clause.plain) for clause in clauses[:3]):
        return None
    if any(
        clause.role in (Role.QUESTION, Role.SECRET) or patterns.STILL_WRONG.search(clause.plain) for clause in clauses
    ):
        return None
    if not _CAUSE.search(folded(turn.before)):
        return None
    text = _best_of(_said(turn, secrets))
    if not (_CAUSE.search(folded(text)) and _REMEDY.search(folded(text))):
        return None
    return Meant(text.rstrip("。."), Kind.LESSON, {"fix_confirmed", "stands_alone"})


def _said(turn: Turn, secrets: Secrets) -> list[str]:
    """The sentences of the reply that say something. A closing "…, right?" is how agents check what they understood."""
    if turn.before_speaker in STRANGERS or secrets.within(turn.before) or secrets.within(turn.before_text):
        return []
    if turn.before_recalls or OWNERS_FORM.search(turn.before) or repeats(turn.before, turn.before_foreign):
        return []
    prose = prose_of(re.sub(r"[，,] ?(?:[对對][吗嗎吧]|是[吗嗎]|right|correct)[?？]", "。", turn.before))
    if patterns.RELAYS.search(folded(prose)):
        return []
    return [sentence for sentence in sentences(prose) if not _CHATTER.search(folded(sentence.strip()))]


def _best_of(said: list[str]) -> str:
    """As many whole sentences as fit, from the first that gives a cause or a rule."""
    telling = (at for at, one in enumerate(said) if _CAUSE.search(folded(one)) or scope.STANDING.search(folded(one)))
    text = ""
    for sentence in said[next(telling, 0) :]:
        if len(text + sentence) > WHOLE_REPLY:
            break
        text += sentence
    return text.strip()
