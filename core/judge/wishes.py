"""What the owner asks for other than the task at hand: an ability, a retrospective or a skill."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby

from core.judge.clauses import Clause, Role
from core.text.patterns import either
from core.text.strings import one_line
from core.text.words import folded

_LONGEST = 200
_WISH_SIGN = either("能|可以|希望|要是|什么时候|wish| be |feature|could|can ")  # each wish below holds one
_WISH = either(
    r"(?:要是|如果|若)你?(?:能|可以)(?!的话).{2,60}就(?:好|完美|方便)|希望你?(?:以后)?(?:能|可以)(?:自动|支持|直接)|希望(?:你以后能|有个?功能|支持)",
    r"(?:能不能|可不可以|能否|什么时候能?)(?:支持|[加做]一?个.{1,20}的?功能)|你?要是(?:支持|会).{2,40}就好",
    r"\bi wish (?:you|it|there)\b",
    r"\bit(?: would|'d) be (?:nice|great|good|handy|useful) (?:if you|to be able|to have)\b",
    r"\bfeature request\b|\bif only you could\b|\b(?:can|could) you (?:add support|learn to)\b",
)
_CAN_YOU = either(r"\A你?(?:能不能|可不可以|能|可以|会不会).{3,}", r"\A(?:can|could) you .{6,}")
_CANNOT = either(
    r"我(?:目前|暂时|现在|还)+(?:不支持|不能|无法|没法|不会|没有.{0,12}(?:功能|能力))",
    r"\bi (?:can't|cannot)\b.{0,60}\byet\b|\bi don't (?:yet )?have (?:a way|the ability)",
)
_ASKS = either(
    r"[?？]|怎么样|咋样|如何|多少|什么|哪些|[查看][一下看查]|告诉我|给我|来[一个份]",
    r"\A(?:what|how|any|show|tell|give|get)\b",
)


class Call(Enum):
    RETROSPECTIVE = auto()
    SKILL = auto()


_CALL_SIGN = either("复盘|技能|retro|mortem|skill")  # each pattern below needs one, which is quick to rule out
_CALLS = {
    Call.RETROSPECTIVE: either(r"(?<![用要必别])复盘", r"\b(?:retrospective|post-?mortem|do a retro)\b"),
    Call.SKILL: either(
        r"(?<![用要必别])(?:保存|(?<!保)存|沉淀|提炼)[为成]一?个?技能",
        r"(?<!n't )\b(?:save|turn) (?:this|that|it) (?:as|into) a skill\b",
    ),
}


def wished_for(text: str, clauses: list[Clause], reply: str) -> Iterator[str]:
    """Yield each sentence that wishes for an ability, unless it holds a secret or somebody else's words."""
    plain = folded(text[:2000])
    is_wish = _WISH_SIGN.search(plain) and _WISH.search(plain)
    if not is_wish and not (_CAN_YOU.match(plain) and _CANNOT.search(folded(reply[:300]))):
        return
    for _, sentence in groupby(clauses, lambda clause: clause.sentence):
        parts = list(sentence)
        said = one_line(text[parts[0].start : parts[-1].end])
        plain = ", ".join(part.plain for part in parts)
        is_open = all(part.role not in (Role.SECRET, Role.BORROWED) for part in parts)
        if is_open and len(said) <= _LONGEST and (_WISH.search(plain) or _CAN_YOU.match(folded(said))):
            yield said


def calls_in(request: str) -> list[Call]:
    if len(request) >= 60 or not _CALL_SIGN.search(plain := folded(request)):
        return []
    return [call for call, pattern in _CALLS.items() if pattern.search(plain)]


def is_asking(request: str) -> bool:
    return bool(_ASKS.search(folded(request)))
