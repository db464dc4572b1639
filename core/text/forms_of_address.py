"""What the owner and the agent are called, the language of replies, and where the owner lives.

Each has one value at a time, and is said in so many ways that two lines about it may share no word.
"""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from core.text.patterns import either, lazy
from core.text.words import CJK, folded


class Topic(Enum):
    ADDRESS = auto()  # what to call the owner
    OWNERS_NAME = auto()
    AGENTS_NAME = auto()
    LANGUAGE = auto()
    HOME = auto()


class Choice(NamedTuple):
    """What one clause says about a topic."""

    topic: Topic
    value: str
    is_refused: bool
    clause: int  # its place among `clauses_of`


LANGUAGES = {
    "chinese": "简体中文|中文|汉语|普通话|chinese|mandarin",
    "traditional": "繁体中文|繁体字?",
    "english": "英文|英语|english",
    "japanese": "日文|日语|japanese",
    "korean": "韩文|韩语|korean",
    "cantonese": "粤语|cantonese",
    "french": "法文|法语|french",
    "german": "德文|德语|german",
    "spanish": "西班牙语|spanish",
    "portuguese": "葡萄牙语|portuguese",
    "italian": "意大利语|italian",
    "russian": "俄文|俄语|russian",
}

_CLAUSE = lazy(r"(?:[^，。；！？,;!?.\n—]|(?<=[MD]r|Ms)\.|(?<=Mrs)\.|\.(?=\S))++[，。；！？,;!?.\n—]*")
_ASIDE = lazy(r" ?[（(]([^（()）]{1,80})[)）]")
_JOINT = lazy("(?= and | but )")
_MARKUP = lazy(r"[*`\"“”「」『』‘]|(?<!\w)'|'(?!\w)")
_REFUSAL = either(r"不|别|甭|禁止|\b(?:don'?t|not|never|stop|quit|no longer|no more)\b")
# All that may stand before and after the words that make a choice. Anything else could limit it to some occasion.
_BEFORE = (
    r"(?>从[今现]\w{0,2}?(?:起|开始|以后|往后)|以后|今后|往后|之后|现在|接下来|记住|一[律直定]|统一|永远|始终"
    r"|默认|直接|可以|必须|麻烦|改口|我(?:说过?了?|希望|想让|更?喜欢)|禁止|所以|算了|好的|收到"
    r"|[请你您就都要只得会也再还那先不别甭许准用能老总是给全]|[\s:：]"
    r"|\b(?:from (?:now|here) on|going forward|in (?:the )?future|remember(?: that| to)?|please|just|always|only"
    r"|i(?: would|'d)? (?:prefer|like|rather|want)(?: it)?(?: if| that)?|actually|ok(?:ay)?|and|but|so|now|then"
    r"|you(?:'ll)?|can|could|should|will|must|may|to|do|don'?t|not|never|ever|stop|quit|no longer|start|let's)\b)*"
)
_AFTER = (
    r"(?>就[好行]|就可以|即可|好了|得了|[吧啊呀哦哈啦了]|[^\w?？]"
    r"|\b(?:from (?:now|here) on|going forward|in (?:the )?future|any ?more|please|now|again|always|only|by default"
    r"|(?:instead of|rather than|not) \w+|instead|for short|thanks|is fine)\b)*"
)
_HAN, _LATIN = f"[{CJK}]", r"[a-zà-ž][a-zà-ž\d'.-]{0,19}?"
_NAME = rf"(?P<value>{_HAN}{{1,8}}?|{_HAN}{{0,2}}{_LATIN}(?: {_LATIN})??(?: ?{_HAN}{{1,2}}?)??)"
_LANGUAGE = f"(?P<value>{'|'.join(LANGUAGES.values())})"
_TALK = "(?:回复|回答|答复|交流|沟通|对话|说话|聊天|聊|说|讲|回)"
_IN = "(?:改?用|使用|[改换][成为回])"
_FORMS = {
    Topic.ADDRESS: (
        rf"(?:管我叫|[叫喊称]我|称呼我|被叫|被称呼?)(?:为|做|作|一声)? ?{_NAME}",
        rf"(?:对?我的)?称呼{_BEFORE}(?:[改换][成为回]|是|用|[:：]) ?{_NAME}",
        r"(?:call(?:ing|ed)? me|address(?:ing)? me as|refer(?:ring)? to me as|i go by|be (?:called|addressed as)"
        rf"|(?:people|everyone|friends) calls? me|(?:preferred name|what to call them)(?: is|:)) (?:just )?{_NAME}",
    ),
    Topic.OWNERS_NAME: (rf"(?:我叫|我的?名字[是叫]|my name(?: is|'s) ) ?{_NAME}",),
    Topic.AGENTS_NAME: (
        rf"你{_BEFORE}(?:改?叫做?|改名[叫为成]?) ?{_NAME}",
        rf"你的?新?名字{_BEFORE}(?:[改换][成为叫]|是|叫) ?{_NAME}",
        rf"(?:我{_BEFORE})?(?:叫你|管你叫|[给为]你(?:[起取改]个?名字?|命名)[叫为]?) ?{_NAME}",
        r"(?:your (?:new )?name(?: is|'s| will be)(?: now)?|you(?: are|'re)(?: now)? (?:called|named)|you go by"
        rf"|(?:i|me)?(?:'ll|'m| am| will| can)? ?(?:call(?:ing)?|(?:re)?nam(?:e|ing)) you(?:rself| to)?) {_NAME}",
    ),
    Topic.HOME: (
        rf"我(?:现在|目前|已经)?(?:住在|搬[到去]了?){_NAME}",
        rf"i(?:'ve| have| now)? (?:live in|moved to) {_NAME}",
    ),
    Topic.LANGUAGE: (
        rf"(?:[跟和对给]我)?{_BEFORE}{_IN} ?{_LANGUAGE} ?来?(?:[跟和与给]我)?{_TALK}我?",
        rf"(?:[跟和对给]我)?{_TALK}我?(?:语言)?{_BEFORE}{_IN}? ?{_LANGUAGE}",
        r"(?:(?:repl(?:y|ies)|answers?|respond|talk|speak|write to me|chat)(?:ing)?(?: to| with)?(?: me)?"
        rf"(?: should be)?(?: only)? in|speak(?:ing)?) {_LANGUAGE}(?: (?:to|with) me)?",
    ),
}
_HINT = either("[叫喊称名住搬]|live|moved|call|address|refer|go by|nam[ei]", *LANGUAGES.values())
_LONGEST = 80  # characters of a clause that only makes a choice
# "Call me" and 叫我 also mean "fetch me", and then a verb or a time follows.
_NO_NAME = either(
    r"^[了起吃去来看确审开做帮回过喝睡写发处检签接拿取买交打选决输登扫一干别不把给这那他她它我你谁啥再先就出点改用提怎什自几]",
    r"^手动|^[上下][班课车线楼]|[的们吗呢么把给去]|名字|全名|^(?:老[婆公]|儿子|女儿|[爸妈]{1,2}|同事|朋友)..",
    r"\b(?:when|if|at|on|in|by|back|up|after\w*|before\w*|first|later|tomorrow|tonight|today|daily|every|that|this|it|an?|so"
    r"|about|with|for|right|\w{5,}ly|out|any\w*|what\w*|names?|once|asap|twice|early|late|\w+days?)\b",
)
_OCCASION = either(
    r"^(?:在|如果|要是|遇到|当着)|(?:[里时中上前]|时候|的话|场合)[，,]$|除[了非]|私下|今天(?![起开])|这次|暂时",
    r"^(?:(?:but|and|only) )?(?:in(?! (?:the )?future)|on|at|when|whenever|if|during|for|with|around)\b",
    r"\b(?:except|unless|today|this time|for now)\b",
)
_PERSON = lazy(r"[我你您]|\b(?:i am|i'm|you are|you're|i|me|my|your|you)\b", re.ASCII | re.IGNORECASE)
_OTHER_PERSON = {"我": "你", "你": "我", "您": "我", "i": "you", "me": "you", "my": "your", "your": "my", "you": "me"}
_OTHER_PERSON |= {"i am": "you are", "i'm": "you are", "you are": "I am", "you're": "I am"}


def turned_round(text: str) -> str:
    """Swap the speakers, so that the agent's "I will call you Sam" compares with the owner's "call me Sam"."""
    return _PERSON.sub(lambda match: _OTHER_PERSON[match[0].lower()], text.replace("’", "'"))


def clauses_of(text: str) -> list[str]:
    """Cut a line at its punctuation, and before "and". What a closing remark has in brackets is left out."""
    clauses = _CLAUSE.findall(_ASIDE.sub("", text) if text.endswith((")", "）")) else text)
    return [piece for clause in clauses for piece in _JOINT.split(clause) if piece.strip()]


@lru_cache(maxsize=4096)
def choices_in(text: str) -> tuple[Choice, ...]:
    """Return what the owner's words choose or refuse. A choice for some occasion only is none."""
    if not _HINT.search(folded(text)):
        return ()
    clauses = [_MARKUP.sub("", folded(clause)).strip() for clause in clauses_of(text)]
    if any(map(_OCCASION.search, [*clauses, *_ASIDE.findall(folded(text))])):
        return ()
    return tuple(filter(None, map(_choice_in, clauses, range(len(clauses)))))


def _choice_in(clause: str, place: int) -> Choice | None:
    for topic, pattern in _patterns() if len(clause) <= _LONGEST else ():
        if (match := pattern.fullmatch(clause)) and not _NO_NAME.search(value := match["value"]):
            if topic is Topic.LANGUAGE:
                value = next(name for name, forms in LANGUAGES.items() if re.fullmatch(forms, value))
            return Choice(topic, value.strip(". "), bool(_REFUSAL.search(clause[: match.start("value")])), place)
    return None


@cache
def _patterns() -> list[tuple[Topic, re.Pattern[str]]]:
    """They are slow to compile, and most nights have no use for them, so `compile_all` does not know of them."""
    return [(topic, re.compile(f"{_BEFORE}(?:{form}){_AFTER}")) for topic, forms in _FORMS.items() for form in forms]
