"""How much memory a message calls for."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.text.patterns import either
from core.text.words import plain, terms_of


class Tier(StrEnum):
    MINIMAL = "minimal"
    STANDARD = "standard"
    FULL = "full"
    SUBAGENT = "sub-agent"


@dataclass(frozen=True)
class Allowance:
    """Every tier has the standing rules, since a simple question may still depend on one."""

    tokens: int  # in all, unless the budget is less
    for_rules: int  # tokens, for those that go with any message
    memories: int = 0
    has_state: bool = False


ALLOWANCES = {
    Tier.MINIMAL: Allowance(160, 130),
    Tier.STANDARD: Allowance(450, 230, 3, has_state=True),
    Tier.FULL: Allowance(800, 230, 5, has_state=True),
    Tier.SUBAGENT: Allowance(900, 500, 3),  # the host gives it no `MEMORY.md`
}

_LONG = 40  # words
_SMALL_TALK = either(
    r"(?:你们?|您|大家|早上|上午|中午|下午|晚上|新年|周末)好|[早午晚]安|早|哈[喽啰罗]|嗨|在[吗么不]|在|谢谢你?|多谢|感谢|谢|辛苦你?|再见|拜",
    r"好的?|收到|明白|知道|可以|没问题|不错|太棒|棒|行|[嗯哦噢啊呀吧啦了呢哈呵嘿哟嘛]|最近怎么样|吃[了饭]+[吗没]|(?:今天)?天气(?:真|很|挺)?(?:不错|好)",
    r"\b(?:hi+|hello|hey|yo|there|(?:good )?(?:morning|afternoon|evening|night)|thanks?(?: you| a lot| so much)?|thx"
    r"|ty|cheers)\b",
    r"\b(?:ok(?:ay)?|k|yes|yep|no|nope|sure|cool|nice|great|got it|sounds good|lol|(?:ha)+|(?:good)?bye|see you)\b",
    r"\b(?:how are (?:you|u)(?: doing)?(?: today)?|how'?s it going|what'?s up|are you there)\b",
)
_GREETING_BY_NAME = re.compile(
    r"(?:hi|hello|hey|good (?:morning|evening|night)|thanks),? [a-z]{2,12}\W*"
    r"|(?:你好|早上好|晚上好|[早晚]安|谢谢)\W?[小阿老]\w{1,2}\W*"
    r"|[小阿老]\w{1,2}\W?(?:你好|早上好|晚上好|[早晚]安|在吗)\W*"
)
_DEMANDING = either(
    r"之前|以前|上次|上回|当时|还记得|记不记得|回顾|复盘|总结|分析|排查|设计|规划|方案|重构|迁移|对比|调研|继续|接着|进度|```",
    r"\b(?:last time|earlier|previous(?:ly)?|remember|recap|summari[sz]e|analy[sz]e|investigate|debug|design|plan"
    r"|refactor|migrate|compare|research|review|continue|where (?:were|did) we)\b",
)
_WHAT_IS_LEFT = either(
    r"^(?:[请那你就]|我们|咱们|好的? )*(?:继续|接着|往下|然后呢)[做来吧说干啊哈]*$|[做干弄进行]到哪|待办",
    r"(?:什么|啥|哪些)[事活]?情?还?没[做办干]|还[剩差有](?:什么|啥|哪些)(?:事|要做|$)|^(?:现在|目前)?进[度展]",
    r"(?:今天|接下来|现在)[要该]?[做干][点些]?(?:什么|啥)$",
    r"^(?:(?:ok|so|please|let s) )*(?:continue|go on|carry on|resume|status)$|\bwhere (?:were|did) we\b",
    r"\bwhat(?: s| is| else is) (?:still )?(?:next|left|open|pending)\b",
    r"\bwhat (?:shall|should) (?:we|i) (?:do|work on)(?: today| now| next)?$",
    r"\b(?:unfinished|open items|loose ends)\b",
)


def asks_what_is_left(message: str) -> bool:
    """Whether it takes the work up again without naming it, so that all the unfinished work bears on it."""
    return bool(_WHAT_IS_LEFT.search(re.sub(r"\W+", " ", plain(message[:2000])).strip()))


def tier_of(message: str) -> Tier:
    text = plain(message.strip()[:2000])
    if text.startswith(("[subagent context]", "[subagent task]")):
        return Tier.SUBAGENT
    rest = _SMALL_TALK.sub(" ", text)
    if not any(character.isalnum() for character in rest):
        return Tier.MINIMAL
    if _DEMANDING.search(text) or text.count("?") > 1 or terms_of(text)[1] > _LONG:
        return Tier.FULL
    return Tier.MINIMAL if _GREETING_BY_NAME.fullmatch(text) else Tier.STANDARD
