"""Reading an answer to a list, such as "1 3 要" or "forget the second one". Every word must be a known one."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from core.store.choices import UNNUMBERED, Act
from core.text.strings import one_line

ALL = -1  # in place of a number: every line that the answer does not name

_LONGEST_RANGE = 50
_DIGITS = "一二三四五六七八九"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_CIRCLED = re.compile("[①-⑳]")
_KEYCAP = re.compile("\ufe0f?\u20e3")
_NUMBER = (
    rf"(?<!\d)[1-9]\d{{0,2}}(?!\d)(?:st|nd|rd|th)?|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]|\b(?:{'|'.join(_ORDINALS)})\b"
)
_THAT = r"(?:刚才|刚刚)的?(?:[这那][条个句])?|[这那][条个句]|\b(?:that|this)(?: one)?\b|\bit\b"


def _either(chinese: str, english: str) -> str:
    return rf"{chinese}|(?<![a-z])(?:{english})(?![a-z])"


# The first that fits is taken, so a longer word comes before one that it starts with.
_WORDS = {
    Act.BOTH: _either("(?:新旧|两[个条])都(?:要|留着?|保留)|都留着?", "(?:keep )?both"),
    Act.KEEP_A: r"(?:留|选|keep )? ?(?<![a-z])a(?![a-z])",
    Act.KEEP_B: r"(?:留|选|keep )? ?(?<![a-z])b(?![a-z])",
    Act.DONE: _either(
        "搞定|搞好|[办做弄]完|[办做弄修]好|完成|解决|处理[好完]|好了|不用[办做管]", "done|finished|fixed|solved|closed?"
    ),
    Act.FORGET: _either("忘[掉记了]|删[掉除]?|去掉|移除", "forget|delete|remove"),
    Act.EDIT: _either("不对|[记写]?错了|有误|修改|改", "wrong|incorrect|edit|change"),
    Act.NO: _either(
        "不是我|(?:不需要|不要|不用|不必|别)(?:记住?|留)?|不(?:记|留|同意|是|行)?|[用留]旧的|取消|拒绝|忽略|算了|否",
        "(?:don'?t|do not) keep|not me|no|nope|n|drop|reject|skip|dismiss|cancel|old",
    ),
    Act.YES: _either(
        "是我|[用留]新的|要?记(?:住|下来?|着)?|需?要|保留|留[下着]?|确认|确定|同意|可以|没错|[是对好]的?|行|恢复",
        "yes|y|ok|okay|keep|confirm|accept|approve|new",
    ),
    Act.SHARE: _either("共享|分享", "share"),
    Act.WHY: _either("为(?:什么|啥)(?:[要会]?记[住着]?)?|哪来的|怎么来的", "why"),
    Act.OPEN: _either("打开|展开|查看|看看?|详情", "open|show|read|see"),
}
_TOKEN = re.compile(
    "|".join(
        [
            "(?P<polite>一下|谢谢)",
            rf"(?P<first>{_NUMBER})(?:[个条]? ?(?:[-~–—到至]|to) ?第?(?P<last>{_NUMBER}))?",
            *(f"(?P<{act.name}>{words})" for act, words in _WORDS.items()),
            "(?P<all>{})".format(_either("全部|全都|所有|[全都]|其[他它余]的?|剩下的?", "all|everything|rest|others")),
            f"(?P<that>{_THAT})",
            _either(
                r"已经|帮我|还有|[第个条项件号和跟与及把请也就只了吧啊呀哦啦的\s,.!;:、。#&+]",
                "the|and|one|ones|number|is|are|of|them|please|thanks",
            ),
        ]
    )
)
_CORRECTION = re.compile(
    rf"(?:把|请|修改|改|编辑|edit |change |correct )?\s*(?:the |number |第|#)?\s*(?P<which>{_NUMBER}|{_THAT})"
    r"\s*(?:[个条项号]|one\b)?[\s,，:：]*(?P<wrong>不对|[记写]?错了|有误|is wrong|is incorrect)?[\s,，。.:：;；!！]*"
    r"(?P<how>应该?改?[是为成]|[改换][成为]|(?:it )?should (?:be|say)\b|(?:change it )?to\b"
    r"|(?(wrong)(?:是|it'?s\b)|(?!)))"
    r"[\s,，:：]*(?P<text>\S.*)",
    re.IGNORECASE,
)
_SOFT_YES = _either("好[的啊呀吧]?|是的?|对的?|嗯+|行|可以|要|没错|没问题|👍", "yes|y|yeah|yep|ok|okay|sure")
_SOFT_NO = _either("不[要用是对行]?了?|算了|别了?|先不[要用]?了?|否", "no|n|nope|never ?mind")
# The act, its words, and whether they could as well be small talk.
_PLAIN = (
    (Act.YES, "(?:全部)?确[认定]|同意|confirm(?: all)?|do it|go ahead", False),
    (Act.NO, "取消|cancel|reject", False),
    (Act.ONE_BY_ONE, "逐条看?|一条一条[看来]?|one by one", False),
    (Act.DISMISS, "(?:全部)?忽略|dismiss(?: all)?", False),
    (Act.YES, _SOFT_YES, True),
    (Act.NO, _SOFT_NO, True),
    *((act, _WORDS[act], True) for act in (Act.BOTH, Act.KEEP_A, Act.KEEP_B)),
)


class Said(NamedTuple):
    act: Act
    numbers: tuple[int, ...]
    text: str = ""  # the new words of a correction


def plain_answer(line: str) -> tuple[Act, bool] | None:
    """Return the act of an answer with no number, and whether it could as well be small talk."""
    text = _normal(line).strip(" .!~。,")
    for act, words, is_soft in _PLAIN:
        if re.fullmatch(f"(?:{words})[吧,]? ?(?:please|thanks|谢谢)?", text):
            return act, is_soft
    return None


def read_answer(line: str) -> list[Said] | None:
    """Return what is said of which numbers. That is nothing if they do not pair up, and None for other talk."""
    spaced = _CIRCLED.sub(lambda mark: _normal(mark[0]), one_line(line), count=1)
    if (found := _CORRECTION.fullmatch(spaced)) and not (found["how"].lower() == "to" and spaced[0].isdigit()):
        number = UNNUMBERED if re.fullmatch(_THAT, found["which"].lower()) else _value(found["which"].lower())
        return [Said(Act.EDIT, (number,), found["text"])]
    text = _normal(line)
    tokens = list(_tokens(text.rstrip("? ")))
    if None in tokens:
        return None
    acts, groups = list[Act](), list[tuple[int, ...]]()
    for is_act, run in groupby(tokens, lambda token: isinstance(token, Act)):
        members = list(dict.fromkeys(run))
        if is_act:
            acts += [member for member in members if isinstance(member, Act)]
        else:
            numbers = [member for member in members if isinstance(member, int)]
            groups.append(tuple(number for number in numbers if number != ALL or numbers[0] == ALL))  # "1 2 都要"
    if text.startswith("都") and acts == [Act.BOTH] and not groups:
        return [Said(Act.YES, (ALL,))]
    is_question = text.endswith("?") or text.startswith(("is ", "are "))
    if not groups or (is_question and not set(acts) <= {Act.WHY, Act.OPEN}):
        return None
    if not acts:
        return [Said(Act.PICK, groups[0])]
    return list(map(Said, acts, groups)) if len(acts) == len(groups) else []


def _tokens(text: str) -> Iterator[Act | int | None]:
    """Yield the acts and the numbers, and end with None at a word that is neither."""
    at = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token:
            yield None
            return
        at, kind = token.end(), token.lastgroup
        if token["first"]:
            numbers = range(_value(token["first"]), _value(token["last"] or token["first"]) + 1)
            yield from numbers if 0 < len(numbers) <= _LONGEST_RANGE else [None]
        elif kind in ("all", "that"):
            yield ALL if kind == "all" else UNNUMBERED
        elif kind and kind != "polite":
            yield Act[kind]


def _value(number: str) -> int:
    if number in _ORDINALS:
        return _ORDINALS.index(number) + 1
    if number[0].isdigit():
        return int(number.rstrip("stndrh"))
    tens, ten, ones = number.rpartition("十")
    return (10 * (_DIGITS.index(tens) + 1) if ten else 0) + (_DIGITS.index(ones) + 1 if ones else 0)


def _normal(line: str) -> str:
    text = _KEYCAP.sub(" ", _CIRCLED.sub(r" \g<0> ", line)).replace("’", "'")
    return one_line(unicodedata.normalize("NFKC", text)).lower()
