"""Reading an answer to a list, such as "1 3 要" or "forget the second one". Every word must be a known one."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from core.store.choices import UNNUMBERED, Act
from core.text.patterns import lazy
from core.text.strings import one_line, width

# In place of a number.
ALL = -1  # every line that the answer does not name
LAST = -2

_LONGEST_RANGE = 50
_WIDEST_ATTEMPT = 48  # of a line that looks like an answer; a Chinese character takes two
_DIGITS = "一二三四五六七八九"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_CARDINALS = "one two three four five six seven eight nine ten".split()
_CIRCLED = re.compile("[①-⑳]")
_KEYCAP = re.compile("\ufe0f?\u20e3|[\ufe0f\U0001f3fb-\U0001f3ff]")  # and a thumb's colour
_NUMBER = (
    rf"(?<!\d)[1-9]\d{{0,2}}(?!\d)(?:st|nd|rd|th)?|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]|\b(?:{'|'.join(_ORDINALS)})\b"
)
_SPELT = rf"{_NUMBER}|\b(?:{'|'.join(_CARDINALS)})\b"
_THAT = r"(?:刚才|刚刚)的?(?:[这那][条个句])?|[这那][条个句]|\b(?:that|this)(?: one)?\b|\bit\b"


def _either(chinese: str, english: str) -> str:
    return rf"{chinese}|(?<![a-z])(?:{english})(?![a-z])"


_DONE = "搞定|搞好|[办做弄]完|[办做弄修]好|完成|解决|处理[好完]", "done|finished|fixed|solved|closed?"
_SPARE = _either(
    "(?:不要|不用|不许|别|不)(?:忘[掉记了]?|删[掉除]?|去掉)", "(?:don'?t|do not|never) (?:forget|delete|remove|drop)"
)
# The first that fits is taken, so a longer word comes before one that it starts with.
_WORDS = {
    Act.SKIP: _either(
        f"还?没有?(?:{_DONE[0]}|[办做弄搞好完]|想好)|还没|跳过|不用?[管动]它?|别[管动]它?|不确定|放着|待定"
        "|(?:明天|以后|回头|晚点|下次)再?[说搞办做弄看]|再说|再想想",
        f"(?:(?:is|are|has|have)n'?t|not|don'?t) (?:yet |been )?(?:{_DONE[1]}|yet|now|sure)|unsure|skip|later|leave",
    ),
    Act.BOTH: _either("(?:新旧|两[个条])都(?:要|留着?|保留)|都留着?", "(?:keep )?both(?! (?:are )?(?:done|no|yes))"),
    Act.KEEP_A: r"(?:留|选|keep )? ?(?<![a-z])a(?![a-z])",
    Act.KEEP_B: r"(?:留|选|keep )? ?(?<![a-z])b(?![a-z])",
    Act.DONE: _either(f"{_DONE[0]}|好了|不用[办做]", _DONE[1]),
    Act.FORGET: _either("忘[掉记了]|删[掉除]?|去掉|移除", "forget|delete|remove"),
    Act.EDIT: _either("不对|[记写]?错了|有误|修改|改", "wrong|incorrect|edit|change"),
    Act.NO: _either(
        "不是我|(?:不需要|不想?要|不用|不必|别)(?:记住?|留)?|不(?:记|留|同意|是|行)?|[用留]旧的|取消|拒绝|忽略|算了|否|👎",
        "(?:don'?t|do not) (?:keep|remember|save)|not me|no|nope|n|drop|reject|dismiss|cancel|old",
    ),
    Act.YES: _either(
        "是我|[用留]新的|要?记(?:住|下来?|着)?|[需想]?要|保留|留[下着]?|确认|确定|同意|可以|没错|[是对好]的?|行|恢复|👍|👌",
        "yes|y|ok|okay|keep|remember|save|confirm|accept|approve|new",
    ),
    Act.SHARE: _either("共享|分享", "share"),
    Act.WHY: _either("为(?:什么|啥)(?:[要会]?记[住着]?)?|哪来的|怎么来的", "why"),
    Act.OPEN: _either("打开|展开|查看|看看?|详情", "open|show|read|see"),
    Act.UNDO: _either("撤[销回]", "undo"),
}
_MARKS = {
    "polite": "一下|谢谢",
    "spare": _SPARE,
    "none": _either("一个[都也]不[要记留]", "(?:keep )?(?:none|neither)|keep nothing"),
    "unknown": _either("(?<!第)一个", "(?:a|one) second|(?:no|other) one"),
    "last": _either("最后一?[个条项件]", "last(?: one)?"),
    **{act.name: words for act, words in _WORDS.items()},
    "but": _either("除了?", "except|apart from|other than|not|(?<=all )but|(?<=none )but|(?<=everything )but"),
    "all": _either("全部|全都|所有|[全都]|其[他它余]的?|剩下的?|别的", "all|everything|rest|others?"),
    "that": _THAT,
}
_FILLER = _either(
    r"已经|帮我|还有|还是|其实|但是?|[以之]?外|[第个条项件号和跟与及把请也就只先我了吧啊呀哦啦的\s,.!;:、。#&+]",
    "the|and|but|ones|number|is|are|of|to|for|about|them|both|please|thanks|actually|just|only|also|too|still"
    "|instead|after all|i'm|i am",
)
_TOKEN = lazy(
    "|".join(
        [
            "(?:前|first )(?P<leading>[两三四五2-5]|two|three|four|five)(?![a-z0-9])",
            *(f"(?P<{name}>{words})" for name, words in _MARKS.items()),
            rf"(?P<first>{_SPELT})(?:(?<=st|nd|rd|th) one\b)?(?:[个条]? ?(?:[-~–—到至]|to) ?第?(?P<to>{_SPELT}))?",
            _FILLER,
        ]
    )
)
_HOW_MANY = lazy(r"^[这那]?([两俩三四五])[个条件项]?(?=[都全])|\b(both)\b|\ball (two|three|four|five)\b")
ONLY_ALL = lazy(r"(?:全部|all|everything)(?: of them)?\W*(?:please)?")
_LEAD = lazy(
    r"(?:(?:算了|等等|还是|其实|那就?(?![条个句])|[嗯哦噢额]+|我觉得|我想|(?:好的?|ok(?:ay)?|no),"
    r"|(?:actually|(?:no )?wait|hm+|um+|oh|well|sorry|i think|i(?: want|'d like) to|let'?s|on second thoughts?)\b)"
    r"[\s,.!。]*)*"
)
_CORRECTION = lazy(
    rf"(?:把|请|修改|改|编辑|edit |change |correct )?\s*(?:the |number |第|#)?\s*(?P<which>{_NUMBER}|{_THAT})"
    r"\s*(?:[个条项号]|one\b)?[\s,，:：]*(?P<wrong>不对|[记写]?错了|有误|is wrong|is incorrect)?[\s,，。.:：;；!！]*"
    r"(?P<how>应该?改?[是为成]|[改换][成为]|(?:it )?should (?:be|say)\b|(?:change it )?to\b"
    r"|(?(wrong)(?:是|it'?s\b)|(?!)))"
    r"[\s,，:：]*(?P<text>\S.*)",
    re.IGNORECASE,
)
_ASKS = lazy(r"^(?:is|are) |[吗么呢?][\s?]*$(?<!什么)")
_NOT_THIS_BUT_THAT = lazy(r"不是 ?\d+\W*而?是 ?\d+")
_TRAILS_OFF = lazy(r"[.。]{2}$")  # "嗯……" is no yes
_SOFT_YES = _either("好[的啊呀吧]?|是的?|对的?|嗯+|行|可以|要|没错|没问题|👍|👌", "yes|y|yeah|yep|ok|okay|sure")
_SOFT_NO = _either(
    "不[要用是对行]?了?|不是[这那]一?[条个]|(?:好吧,?)?算了|别了?|先不[要用]?了?|否|👎",
    "no|n|nope|never ?mind|not th(?:is|at) one",
)
# The act, its words, and whether they could as well be small talk.
_PLAIN = (
    (Act.YES, "(?:全部)?确[认定]|同意|confirm(?: all)?|do it|go ahead", False),
    (Act.NO, "取消|cancel|reject", False),
    (Act.ONE_BY_ONE, "逐条看?|一条一条[看来]?|one by one", False),
    (Act.DISMISS, "(?:全部)?忽略|dismiss(?: all)?", False),
    (Act.SKIP, "先?跳过(?:这[个条])?|skip(?: it| this(?: one)?)?", False),
    (Act.SKIP, f"下一[个条处项]|next(?: one)?|{_WORDS[Act.SKIP]}", True),
    (Act.YES, _SOFT_YES, True),
    (Act.NO, _SOFT_NO, True),
    *((act, _WORDS[act], True) for act in (Act.BOTH, Act.KEEP_A, Act.KEEP_B)),
)
_ANSWER_WORD = lazy(
    _either(
        "要|留|删|忘|记住|不记|搞定|办完|取消|共享|不对|算了|[👍👎]",
        "keep|drop|forget|delete|remove|done|yes|not?|skip",
    )
)
_LONE_NUMBER = lazy(rf"(?<![a-z\d.:/$-])[1-9]\d?(?![.:/-]\d|%)(?=[\W个条不还先]|$|{_ANSWER_WORD.pattern})")


class Said(NamedTuple):
    act: Act
    numbers: tuple[int, ...] = ()
    text: str = ""  # the new words of a correction
    is_implied: bool = False  # as of 2 in "all but 2". It answers "keep this?", and leaves any other line alone
    how_many: int = 0  # that `ALL` stands for, as in "both"


Token = Said | int | str  # an act, a number, or the name of a mark


def plain_answer(line: str) -> tuple[Act, bool] | None:
    """Return the act of an answer with no number, and whether it could as well be small talk."""
    text, trails_off = _normal(line).strip(" .!~。,"), _TRAILS_OFF.search(_normal(line))
    for act, words, is_soft in _PLAIN:
        may_hedge = act is not Act.YES or not is_soft
        if trails_off and not may_hedge:
            continue
        for form in (text, _LEAD.sub("", text, count=1)) if may_hedge else (text,):
            if re.fullmatch(f"(?:{words})[吧,]? ?(?:please|thanks|谢谢)?", form):
                return act, is_soft
    return None


def read_answer(line: str) -> list[Said] | None:
    """Return what is said of which numbers. That is nothing if they do not pair up, and None for other talk."""
    spaced = _CIRCLED.sub(lambda mark: _normal(mark[0]), one_line(line), count=1)
    if (found := _CORRECTION.fullmatch(spaced)) and not (found["how"].lower() == "to" and spaced[0].isdigit()):
        number = UNNUMBERED if re.fullmatch(_THAT, found["which"].lower()) else _value(found["which"].lower())
        return [Said(Act.EDIT, (number,), found["text"])]
    text = _normal(line)
    if _NOT_THIS_BUT_THAT.search(text):
        return None
    said = _read(_LEAD.sub("", text, count=1))
    return said if said and said[0].act is not Act.PICK else _read(text)


def numbers_tried(line: str) -> list[int]:
    """Return the numbers of a line that looks like an answer, whether or not it can be read."""
    text = _normal(line)
    looks_so = read_answer(line) == [] or (width(text) <= _WIDEST_ATTEMPT and _ANSWER_WORD.search(text))
    spelt = (token for token in _tokens(text) if isinstance(token, int) and token > 0)
    return list(dict.fromkeys([*spelt, *map(int, _LONE_NUMBER.findall(text))])) if looks_so else []


def _read(text: str) -> list[Said] | None:
    counted = _HOW_MANY.search(text)
    if counted and not re.search(_NUMBER, rest := _HOW_MANY.sub(" all ", text).strip()):
        said = _read(rest)
        return said and [part._replace(how_many=_value(counted[counted.lastindex or 0])) for part in said]
    tokens = list(_tokens(_ASKS.sub("", text)))
    if "unknown" in tokens or not any(isinstance(token, int) for token in tokens):
        return [Said(Act.YES, (ALL,))] if text.startswith("都") and tokens == [Said(Act.BOTH)] else None
    said = [Said(Act.YES, (ALL,))] if ONLY_ALL.fullmatch(text) else _with_exceptions(tokens)
    only_shows = all(part.act in (Act.WHY, Act.OPEN) for part in said)
    return [] if _ASKS.search(text) and not only_shows else said


def _with_exceptions(tokens: list[Token]) -> list[Said]:
    """The numbers after "except" or "not" get the opposite of what the others get."""
    if "but" not in tokens:
        return _paired(tokens)
    at = tokens.index("but")
    after = tokens[at + 1 :]
    count = (
        1 if after[:1] == [ALL] else len(list(takewhile(lambda token: token != ALL and isinstance(token, int), after)))
    )
    excepted = tuple(token for token in after[:count] if isinstance(token, int))
    said = _paired([*tokens[:at], *after[count:]])
    if said == [Said(Act.PICK, (ALL,))]:
        said = [Said(Act.YES, (ALL,))]
    if len(said) != 1 or not excepted:
        return _paired(after) if at == 0 and after[-2:-1] == [ALL] else []  # "除了 4 不要，其他都要"
    opposite = {Act.YES: Act.NO, Act.NO: Act.YES, Act.FORGET: Act.YES}.get(said[0].act, Act.SKIP)
    return [*said, Said(opposite, excepted, is_implied=True)]


def _paired(tokens: list[Token]) -> list[Said]:
    acts, groups = list[Said](), list[tuple[int, ...]]()
    for is_act, run in groupby(tokens, lambda token: isinstance(token, Said)):
        members = list(dict.fromkeys(run))
        if is_act:
            acts += [member for member in members if isinstance(member, Said)]
        else:
            numbers = [member for member in members if isinstance(member, int)]
            groups.append(tuple(number for number in numbers if number != ALL or numbers[0] == ALL))  # "1 2 都要"
    if "but" in tokens or not groups:
        return []
    if not acts:
        return [Said(Act.PICK, groups[0])]
    return (
        [act._replace(numbers=group) for act, group in zip(acts, groups, strict=True)]
        if len(acts) == len(groups)
        else []
    )


def _tokens(text: str) -> Iterator[Token]:
    """Yield the acts, the numbers and the marks, and end with "unknown" at any other word."""
    at = 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token:
            yield "unknown"
            return
        at, kind = token.end(), token.lastgroup or "polite"
        if token["first"] or token["leading"]:
            first, last = token["first"] or "1", token["to"] or token["first"] or token["leading"]
            numbers = range(_value(first), _value(last) + 1)
            yield from numbers if 0 < len(numbers) <= _LONGEST_RANGE else ["unknown"]
        elif kind in Act.__members__:
            yield Said(Act[kind])
        else:
            yield from _MEANINGS.get(kind, [kind])


_MEANINGS: dict[str, list[Token]] = {
    "polite": [],
    "spare": [Said(Act.YES, is_implied=True)],
    "none": [Said(Act.NO), ALL],
    "all": [ALL],
    "last": [LAST],
    "that": [UNNUMBERED],
}


def _value(number: str) -> int:
    if number in ("两", "俩", "both"):
        return 2
    if number in (words := _ORDINALS + _CARDINALS):
        return words.index(number) % 10 + 1
    if number[0].isdigit():
        return int(number.rstrip("stndrh"))
    tens, ten, ones = number.rpartition("十")
    return (10 * (_DIGITS.index(tens) + 1) if ten else 0) + (_DIGITS.index(ones) + 1 if ones else 0)


def _normal(line: str) -> str:
    text = _KEYCAP.sub(" ", _CIRCLED.sub(r" \g<0> ", line)).replace("’", "'")
    return one_line(unicodedata.normalize("NFKC", text)).lower()
