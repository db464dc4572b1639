"""The cues in a statement's own words, and the kind of item that each suggests. `weights.py` says what each counts."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from core.judge import patterns, scope
from core.store.items import Kind
from core.text.patterns import either
from core.text.words import CJK


class Cue(Struct, frozen=True):
    kind: Kind | None = None  # a cue without one only supports others
    pattern: re.Pattern[str] | None = None  # a cue without one comes from a marker beside the statement
    firm: bool = False  # it shows by itself that the owner means more than this moment


_PLACE = r"(?:~?/[\w.~-]|[a-z]:\\|\d{1,3}(?:\.\d{1,3}){3}|□{12})"
_KIN_ZH = "老[婆公板]|[爸妈]|女儿|儿子|孩子|女朋友|男朋友|对象|导师?|合伙人|同事"

# The first cue found that has a kind gives the item its kind.
CUES = {
    "prefers": Cue(
        Kind.PREFERENCE,
        either(
            r"我[^，]{0,4}(?:更喜欢|更愿意|习惯|偏好|倾向于?)(?![了这那你性])|我[看用听]惯|我[^，]{0,6}从来?不"
            r"|我对你的要求",
            r"(?:^|[ ，你])(?:别|不要|不用)再?(?:叫|称呼|喊)我(?!们|起床|去|来)",
            r"(?:叫|喊)我[^ ，们]{1,8}(?:[就都][行好可]|即可)|称呼?我",
            r"\bi (?:(?:much|generally|always|usually) )?prefer (?!th(?:e|is|at|ese|ose)\b|it\b|.{1,30} for the )",
            r"\bcall me (?!(?:back|later|now|first)\b)\w+(?:$|,| from now| instead| please)|\bi go by\b"
            r"|\b(?:stop calling|don'?t call) me\b",
        ),
        firm=True,
    ),
    "from_now_on": Cue(Kind.RULE, scope.FROM_NOW_ON, firm=True),
    "universal": Cue(Kind.RULE, scope.UNIVERSAL, firm=True),
    "every_time": Cue(Kind.RULE, scope.EVERY_TIME, firm=True),
    "recurring": Cue(Kind.RULE, scope.RECURRING, firm=True),
    "by_default": Cue(
        Kind.PREFERENCE,
        either(
            r"(?<![用持是的成])默认[都就]?(?:[用走发按选存放]|使用)|(?:统一|固定)都?(?:[用走放存按由叫不]|使用|这个)"
            r"|全部?走|优先使?用|固定(?=\d)",
            r"(?:^|, |\band )(?:(?:use|send|write|reply|answer|save|give|show)\b.{1,60} by default|default to)\b",
        ),
        firm=True,
    ),
    "decided": Cue(
        Kind.DECISION,
        either(
            r"就定(?![时位])|敲定|定下来|定了[^，]|(?:我们?|最终|最后)(?:决定|还是选)|就它了|就都[走用]|就一直"
            r"|不再(?:用|做|参与)",
            r"\b(?:we|i)(?:'?ve| have)? (?:decided|settled on)\b|\blet'?s go with\b|^\w+ it is\b",
            r"\b(?:we'?re|we are|i'?m) (?:going with|switching to|dropping|sticking with)\b",
        ),
        firm=True,
    ),
    "identity": Cue(
        Kind.FACT,
        either(
            r"过敏|生日是|我(?:现在)?住在?[^ ，院]|我搬到|我叫[^你他她 ，了]{1,3}(?:$|[ ，])|我的时区",
            r"名字[是叫]|我们?是[做学搞]|我是一?[名个位][^，]{2}|^你(?:以后)?就?叫[^我他她它 ，]{1,6}(?:$|[ ，])",
            r"(?:我们?|咱们?|家里|公司)的?[^ ，]{0,5}(?<![我你别])叫(?![我你他她了])",
            r"\bi (?:now live in|moved to|live in|work (?:as|at|for))\b|\bi'?m (?:based )?in \w+(?:,| and|$)",
            r"\b(?:allerg(?:ic to|y)|(?:my|your) name is \w+|my time ?zone is|(?:birthday|anniversary) is)",
        ),
        firm=True,
    ),
    "defines": Cue(Kind.FACT, patterns.DEFINES, firm=True),
    "role": Cue(
        Kind.DECISION,
        either(
            r"(?<![不谁])负责(?!人|任)|只管|专门[管做给]|归[^，]{1,6}[管跟]|由[^，]{1,6}来|职责|分工|你的(?:角色"
            r"|身份|定位|工作)是",
            r"^你(?:现在|就)?是(?!一|不是)(?:我的?|[^，]{1,6}的)[^，]{2}",
            r"\b(?:your (?:job|role) is|you are my|(?:is|are) (?:in charge of|responsible for)|(?:owns|handles) \w+)",
        ),
        firm=True,
    ),
    "location": Cue(
        Kind.FACT,
        either(
            r"(?:(?:都|全|统一|一直)[放存]?在|[放存]在|(?:目录|路径|仓库|库|后台|服务器|ip)(?:都?是|在)"
            rf"|挪到了?) ?{_PLACE}",
            rf"(?:^|，)[^，你放存]{{2,14}}在 ?{_PLACE}",
            r"(?:(?<!先)[都全][放存]|统一[放存]|[^，这那刚]{2}[都全]?)在[^，这那]{1,16}(?:文件夹|目录|[网云硬]盘)"
            r"|统一[放存]在",
            r"\b(?:lives?|(?:is|are) (?:all )?(?:kept|stored|in|at|under)|(?:directory|folder|repo|server) is) "
            rf".{{0,24}}?(?:{_PLACE}|port \d)|\b(?:all )?lives? (?:in|on|under|at) (?:the|my|our)\b",
        ),
        firm=True,
    ),
    "asks_first": Cue(
        Kind.RULE,
        either(
            r"先(?:问|征求|请示)我|(?:经过?|得到)我的?(?:同意|确认|批准|允许)|[得要]先让我|我(?:看过|确认|同意"
            r"|点头)[了后]?才|擅自|自作主张",
            r"\b(?:ask|check with) me (?:first|before)|\bwithout (?:asking|showing me|my (?:ok|approval|permission))",
        ),
        firm=True,
    ),
    "taste": Cue(
        Kind.PREFERENCE,
        either(
            r"我[很最也都只比较平时一般]{0,3}(?:不?喜欢|讨厌|不[吃喝坐看碰做用]|只[吃喝用看做买]"
            r"|受不了)(?![这那](?!种)|[你了])|我这个?人",
            r"\b(?:i|we) (?:really )?(?:like|hate|dislike|don'?t (?:like|eat|drink)|can'?t stand) (?!th(?:is|at)\b"
            r"|it\b|you)",
        ),
    ),
    "chosen": Cue(
        Kind.DECISION,
        either(
            r"那就只?(?:用|换成|选|走)|迁到|改用|就叫|[前后]端用|数据库用|就[上用][^，]{1,12}了|不做了|[停弃]用|作废"
            r"|为准",
            r"\b(?:we(?:'ll| will)? use|(?:be|is) called)\b",
        ),
    ),
    "about_us": Cue(
        Kind.FACT,
        either(
            rf"(?:^|，)(?:我们|咱们?|我的(?!意思)|我家|我(?:{_KIN_ZH})|家里"
            rf"|公司)[^，]{{0,12}}(?<![不就还但可于])(?:是|叫|在|[都只][用做]|没有|周[一二三四五六日末])",
            rf"是我的?(?:{_KIN_ZH})|(?:^|，)我(?![说要问看想觉指刚让猜]"
            rf"|的意思)[^，]{{0,5}}(?<![不就还但可于])是(?!不是|说|想|让|问)",
            r"(?:^|，)我(?:平时|一般|通常|主要|每|周[一二三四五六日末]|[做学炒]的|[研博大][一二三四])|[^，]姓[^名，]",
            r"(?:^|, )(?:our|my|their) [\w' ]{2,30} (?:is|are|has|does|works) (?!not\b|still\b|\w+ing\b)",
            r"\bis (?:my|our) \w",
            rf"\b(?:we|i) (?:don'?t|never|only|always|usually) (?!{scope.NO_ORDER}|need|have|want|know|see|think|care"
            r"|get)",
            r"\b(?:i (?:use|run|work|own|teach|drive)|(?:we'?re|we are|i'?m|i am) (?:an?|shut|closed|open)|does our) ",
        ),
    ),
    "said_before": Cue(Kind.RULE, firm=True),
    "when_met": Cue(Kind.RULE, either(r"^你?(?:遇到|碰到|一旦)(?![了过这那一你]|问题).{2,}[就先都别要]"), firm=True),
    "if_then": Cue(Kind.RULE),
    "corrects": Cue(Kind.CORRECTION),
    "binding": Cue(
        Kind.RULE,
        either(
            r"不[许准能得]|不可以|禁止|只能|必须|务必|才能|都[要得](?!我|转)|(?:不要|别)[再老总]|不要随[便意]"
            r"|你要(?!是|不)",
            r"\b(?:must|(?:has|have) to|(?:stop|quit) \w+ing|no \w+ing|nothing (?:after|before|goes|gets)|not allowed"
            r"|only$)\b",
        ),
    ),
    "wide_scope": Cue(
        Kind.RULE,
        either(
            r"所有|任何|[这本]个?(?:项目|仓库|号)|[这那][种类]|都[按用走带]|[点号]以?[后前]|(?:跟|和|对)我(?:说话"
            r"|聊天|汇报)|平时",
            r"\b(?:in|for) (?:this|the|our|my) (?:repo|project|codebase|house|company)\b",
            r"\b(?:(?:all|any) (?:of )?(?:my|our)|everything|everywhere|anything|every \w+ (?:on|in|you|needs)"
            r"|for (?:all|any))\b",
        ),
    ),
    "write_down": Cue(Kind.FACT, firm=True),
    "write_to_file": Cue(Kind.FACT, firm=True),
    "forbids": Cue(
        Kind.RULE,
        either(
            r"不[要许准能得用]|不可以|禁止|严禁|(?<![分区特个识级类])别(?![的人])|只能",
            r"(?:^|, |\b(?:and|but|so|please|we|you) )(?:never|don'?t|do not)\b|\b(?:must not|(?:stop|quit) \w+ing)\b",
        ),
    ),
    "states": Cue(
        Kind.FACT,
        either(
            r"(?:^|，)(?![我你这那它])[^，]{2,14}(?<![不就还但可于要都总])[是叫](?![不因我你])[^，]",
            r"(?:^|, )(?!(?:it|this|that|there|here|what|which)\b)(?:[\w'.-]+ ){1,4}(?:is|are|means) (?!not\b|too\b"
            r"|\w+(?:ing|ed)\b)",
        ),
    ),
    "periodic": Cue(Kind.FACT, scope.PERIODIC),
    "directive": Cue(pattern=patterns.ORDER),
    "contrast": Cue(
        pattern=either(
            r"[ ，]不[用是]|不是.{1,20}是|是.{1,20}不是|而不是|才是",
            r"\b(?:instead of|rather than)\b|, (?:not|never) |\bis \w+ not \w",
        ),
    ),
    "you_should": Cue(
        pattern=either(
            r"你(?:以后)?(?:需?要|得|应该|必须|记得)|记得|注意|千万|务必|确保|我(?:要求|希望)",
            r"\b(?:you (?:need|should|have to|must)|make sure|be sure|i(?:'d like| want| need| expect) you to"
            r"|no need to)\b",
        ),
    ),
    "on_occasion": Cue(
        pattern=either(
            r"的时候|[之以]前[要先]|时[，要先别不]|每次",
            r"(?:^|, |\bplease )(?:when|before|whenever) (?:you|i|\w+ing)\b",
        ),
    ),
    "hedged": Cue(
        pattern=either(r"我觉得|感觉|好像|我以为", r"\b(?:i think|seems?|probably|i feel|i guess|i'm afraid)\b")
    ),
    "wishes": Cue(pattern=either(r"我(?:其实)?是?希望", r"\bi(?:'d like| want| need| expect) you to\b")),
    "mine": Cue(pattern=either(r"我们?的", r"\b(?:my|our)\b")),
    "points": Cue(pattern=either(r"这|那|它|他们", r"\b(?:this|that|it|these|those|here|they|them)\b")),
    "specific": Cue(
        pattern=either(rf"\d|{_PLACE}|[一二三四五六七八九十两]点", rf"[{CJK}] ?[a-z]{{2}}|[a-z]{{2}} ?[{CJK}]"),
    ),
}


@lru_cache(maxsize=4096)  # a statement is looked at several times while its bounds are settled
def found_in(plain: str) -> frozenset[str]:
    names = {name for name, cue in CUES.items() if cue.pattern and cue.pattern.search(plain)}
    if (condition := patterns.CONDITION.search(plain)) and patterns.ORDER.search(plain, condition.end() - 1):
        names.add("if_then")
    return frozenset(names)


def is_firm(evidence: Iterable[str]) -> bool:
    return any(CUES[name].firm for name in evidence if name in CUES)


def leading(evidence: Iterable[str]) -> str | None:
    """Return the cue that gives an item its kind."""
    names = set(evidence)
    return next((name for name, cue in CUES.items() if name in names and cue.kind), None)


def kind_of(evidence: Iterable[str]) -> Kind | None:
    names = set(evidence)
    kind = CUES[name].kind if (name := leading(names)) else None
    told_only = kind is Kind.FACT and not names & {"identity", "location", "about_us", "states"}
    return Kind.RULE if told_only and "forbids" in names else kind
