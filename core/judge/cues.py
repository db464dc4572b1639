"""The evidence for keeping a clause, and how much each piece adds to each of the four dimensions.

Weights are (reuse, durability, experience, knowledge). Each closes that share of the distance to 1, so evidence adds
up without overshooting, and a long text gains nothing by repeating a cue. A doubt multiplies all four.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import prod

from msgspec import structs

from core.judge import patterns, scope
from core.store.items import Item, Kind, Scores
from core.text.patterns import either
from core.text.words import CJK


@dataclass(frozen=True)
class Cue:
    weights: tuple[float, float, float, float]
    kind: Kind | None = None  # a cue without one only supports others
    pattern: re.Pattern[str] | None = None  # a cue without one comes from the clause's surroundings
    firm: bool = False  # it shows by itself that the owner means more than this moment


_PLACE = r"(?:~?/[\w.~-]|[a-z]:\\|\d{1,3}(?:\.\d{1,3}){3}|□{12})"
_KIN_ZH = "老[婆公板]|[爸妈]|女儿|儿子|孩子|女朋友|男朋友|对象|导师?|合伙人|同事"

# The first cue found that has a kind gives the item its kind.
CUES = {
    "prefers": Cue(
        (0.7, 0.75, 0.25, 0.5),
        Kind.PREFERENCE,
        either(
            r"我[^，]{0,4}(?:更喜欢|更愿意|习惯|偏好|倾向于?)(?![了这那你性])|我[看用听]惯|我[^，]{0,6}从来?不|我对你的要求",
            r"(?:^|[ ，你])(?:别|不要|不用)再?(?:叫|称呼|喊)我(?!们|起床|去|来)",
            r"(?:叫|喊)我[^ ，们]{1,8}(?:[就都][行好可]|即可)|称呼?我",
            r"\bi (?:(?:much|generally|always|usually) )?prefer (?!th(?:e|is|at|ese|ose)\b|it\b|.{1,30} for the )",
            r"\bcall me (?!(?:back|later|now|first)\b)\w+(?:$|,| from now| instead| please)|\bi go by\b"
            r"|\b(?:stop calling|don'?t call) me\b",
        ),
        firm=True,
    ),
    "from_now_on": Cue((0.6, 0.85, 0.25, 0.25), Kind.RULE, scope.FROM_NOW_ON, firm=True),
    "universal": Cue((0.6, 0.75, 0.25, 0.2), Kind.RULE, scope.UNIVERSAL, firm=True),
    "every_time": Cue((0.6, 0.7, 0.2, 0.15), Kind.RULE, scope.EVERY_TIME, firm=True),
    "recurring": Cue((0.5, 0.6, 0.05, 0.15), Kind.RULE, scope.RECURRING, firm=True),
    "by_default": Cue(
        (0.55, 0.7, 0.15, 0.25),
        Kind.PREFERENCE,
        either(
            r"(?<![用持是的成])默认[都就]?(?:[用走发按选存放]|使用)|(?:统一|固定)都?(?:[用走放存按由叫不]|使用|这个)|全部?走|优先使?用|固定(?=\d)",
            r"(?:^|, |\band )(?:(?:use|send|write|reply|answer|save|give|show)\b.{1,60} by default|default to)\b",
        ),
        firm=True,
    ),
    "decided": Cue(
        (0.45, 0.7, 0.25, 0.45),
        Kind.DECISION,
        either(
            r"就定(?![时位])|敲定|定下来|定了[^，]|(?:我们?|最终|最后)(?:决定|还是选)|就它了|就都[走用]|就一直|不再(?:用|做|参与)",
            r"\b(?:we|i)(?:'?ve| have)? (?:decided|settled on)\b|\blet'?s go with\b|^\w+ it is\b",
            r"\b(?:we'?re|we are|i'?m) (?:going with|switching to|dropping|sticking with)\b",
        ),
        firm=True,
    ),
    "identity": Cue(
        (0.55, 0.85, 0.15, 0.6),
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
    "defines": Cue((0.55, 0.75, 0.15, 0.5), Kind.FACT, patterns.DEFINES, firm=True),
    "role": Cue(
        (0.55, 0.7, 0.15, 0.5),
        Kind.DECISION,
        either(
            r"(?<![不谁])负责(?!人|任)|只管|专门[管做给]|归[^，]{1,6}[管跟]|由[^，]{1,6}来|职责|分工|你的(?:角色|身份|定位|工作)是",
            r"^你(?:现在|就)?是(?!一|不是)(?:我的?|[^，]{1,6}的)[^，]{2}",
            r"\b(?:your (?:job|role) is|you are my|(?:is|are) (?:in charge of|responsible for)|(?:owns|handles) \w+)",
        ),
        firm=True,
    ),
    "location": Cue(
        (0.5, 0.6, 0.05, 0.55),
        Kind.FACT,
        either(
            r"(?:(?:都|全|统一|一直)[放存]?在|[放存]在|(?:目录|路径|仓库|库|后台|服务器|ip)(?:都?是|在)"
            rf"|挪到了?) ?{_PLACE}",
            rf"(?:^|，)[^，你放存]{{2,14}}在 ?{_PLACE}",
            r"(?:(?<!先)[都全][放存]|统一[放存]|[^，这那刚]{2}[都全]?)在[^，这那]{1,16}(?:文件夹|目录|[网云硬]盘)|统一[放存]在",
            r"\b(?:lives?|(?:is|are) (?:all )?(?:kept|stored|in|at|under)|(?:directory|folder|repo|server) is) "
            rf".{{0,24}}?(?:{_PLACE}|port \d)|\b(?:all )?lives? (?:in|on|under|at) (?:the|my|our)\b",
        ),
        firm=True,
    ),
    "asks_first": Cue(
        (0.55, 0.6, 0.35, 0.15),
        Kind.RULE,
        either(
            r"先(?:问|征求|请示)我|(?:经过?|得到)我的?(?:同意|确认|批准|允许)|[得要]先让我|我(?:看过|确认|同意|点头)[了后]?才|擅自|自作主张",
            r"\b(?:ask|check with) me (?:first|before)|\bwithout (?:asking|showing me|my (?:ok|approval|permission))",
        ),
    ),
    "taste": Cue(
        (0.45, 0.55, 0.15, 0.35),
        Kind.PREFERENCE,
        either(
            r"我[很最也都只比较平时一般]{0,3}(?:不?喜欢|讨厌|不[吃喝坐看碰做用]|只[吃喝用看做买]|受不了)(?![这那](?!种)|[你了])|我这个?人",
            r"\b(?:i|we) (?:really )?(?:like|hate|dislike|don'?t (?:like|eat|drink)|can'?t stand) (?!th(?:is|at)\b"
            r"|it\b|you)",
        ),
    ),
    "chosen": Cue(
        (0.25, 0.35, 0.05, 0.25),
        Kind.DECISION,
        either(
            r"那就只?(?:用|换成|选|走)|迁到|改用|就叫|[前后]端用|数据库用|就[上用][^，]{1,12}了|不做了|[停弃]用|作废|为准",
            r"\b(?:we(?:'ll| will)? use|(?:be|is) called)\b",
        ),
    ),
    "about_us": Cue(
        (0.3, 0.5, 0.05, 0.4),
        Kind.FACT,
        either(
            rf"(?:^|，)(?:我们|咱们?|我[的家]|我(?:{_KIN_ZH})|家里|公司)[^，]{{0,12}}(?<![不就还但可于])(?:是|叫|在|[都只][用做]|没有|周[一二三四五六日末])",
            rf"是我的?(?:{_KIN_ZH})|(?:^|，)我(?![说要问看想觉指刚让猜]|的意思)[^，]{{0,5}}(?<![不就还但可于])是(?!不是|说|想|让|问)",
            r"(?:^|，)我(?:平时|一般|通常|主要|每|周[一二三四五六日末]|[做学炒]的|[研博大][一二三四])|[^，]姓[^名，]",
            r"(?:^|, )(?:our|my|their) [\w' ]{2,30} (?:is|are|has|does|works) (?!not\b|still\b|\w+ing\b)",
            r"\bis (?:my|our) \w",
            rf"\b(?:we|i) (?:don'?t|never|only|always|usually) (?!{scope.NO_ORDER}|need|have|want|know|see|think|care"
            r"|get)",
            r"\b(?:i (?:use|run|work|own|teach|drive)|(?:we'?re|we are|i'?m|i am) (?:an?|shut|closed|open)|does our) ",
        ),
    ),
    "plan": Cue(
        (0.1, 0.2, 0.0, 0.3),
        Kind.FACT,
        either(
            r"我们?下个?(?:周|月|星期|礼拜).{0,4}[去到要]",
            r"\b(?:i'?m|i am|i'?ll be|we'?re) .{3,40} next (?:week|month|\w+day)",
        ),
    ),
    "said_before": Cue((0.6, 0.65, 0.65, 0.2), Kind.RULE, firm=True),
    "on_occasion": Cue(
        (0.2, 0.25, 0.05, 0.05),
        Kind.RULE,
        either(r"^你?(?:遇到|碰到|一旦)(?![了过这那一]|问题).{2,}[就先都别要]"),
        firm=True,
    ),
    "if_then": Cue((0.55, 0.5, 0.2, 0.1), Kind.RULE),
    "corrects": Cue((0.2, 0.25, 0.6, 0.3), Kind.CORRECTION),
    "binding": Cue(
        (0.3, 0.35, 0.2, 0.05),
        Kind.RULE,
        either(
            r"不[许准能得]|不可以|禁止|只能|必须|务必|才能|都[要得](?!我|转)|(?:不要|别)[再老总]|不要随[便意]|你要(?!是|不)",
            r"\b(?:must|(?:has|have) to|(?:stop|quit) \w+ing|no \w+ing|nothing (?:after|before|goes|gets)|not allowed"
            r"|only$)\b",
        ),
    ),
    "wide_scope": Cue(
        (0.35, 0.35, 0.0, 0.1),
        Kind.RULE,
        either(
            r"所有|任何|[这本]个?(?:项目|仓库|号)|[这那][种类]|都[按用走带]|[点号]以?[后前]|(?:跟|和|对)我(?:说话|聊天|汇报)|平时",
            r"\b(?:in|for) (?:this|the|our|my) (?:repo|project|codebase|house|company)\b",
            r"\b(?:(?:all|any) (?:of )?(?:my|our)|everything|everywhere|anything|every \w+ (?:on|in|you|needs)"
            r"|for (?:all|any))\b",
        ),
    ),
    "write_down": Cue((0.7, 0.85, 0.35, 0.5), Kind.FACT, firm=True),
    "write_to_file": Cue((0.3, 0.45, 0.1, 0.25), Kind.FACT, firm=True),
    "agent_noted_it": Cue((0.45, 0.55, 0.2, 0.3), Kind.FACT, firm=True),
    "forbids": Cue(
        (0.15, 0.1, 0.3, 0.05),
        Kind.RULE,
        either(
            r"不[要许准能得用]|不可以|禁止|严禁|(?<![分区特个识级类])别(?![的人])|只能",
            r"(?:^|, |\b(?:and|but|so|please|we|you) )(?:never|don'?t|do not)\b|\b(?:must not|(?:stop|quit) \w+ing)\b",
        ),
    ),
    "states": Cue(
        (0.2, 0.3, 0.0, 0.35),
        Kind.FACT,
        either(
            r"(?:^|，)(?![我你这那它])[^，]{2,14}(?<![不就还但可于要都总])[是叫](?![不因我你])[^，]",
            r"(?:^|, )(?!(?:it|this|that|there|here|what|which)\b)(?:[\w'.-]+ ){1,4}(?:is|are|means) (?!not\b|too\b"
            r"|\w+(?:ing|ed)\b)",
        ),
    ),
    "periodic": Cue((0.3, 0.4, 0.0, 0.15), Kind.FACT, scope.PERIODIC),
    "recovered": Cue((0.25, 0.1, 0.55, 0.25), Kind.LESSON),
    "fix_confirmed": Cue((0.35, 0.3, 0.6, 0.4), Kind.LESSON),
    "recurred": Cue((0.6, 0.55, 0.5, 0.1)),
    "said_again": Cue((0.4, 0.4, 0.3, 0.05), firm=True),
    "owner_kept": Cue((0.8, 0.9, 0.4, 0.6), firm=True),
    "like_kept": Cue((0.45, 0.5, 0.25, 0.25), firm=True),
    "sort_kept": Cue((0.2, 0.2, 0.1, 0.1)),
    "model_agrees": Cue((0.55, 0.6, 0.25, 0.3), firm=True),
    "model_found": Cue((0.5, 0.55, 0.2, 0.3)),
    "in_a_quote": Cue((0.0, 0.0, 0.0, 0.0)),
    "stands_alone": Cue((0.2, 0.1, 0.1, 0.2)),
    "timeless": Cue((0.2, 0.3, 0.05, 0.1)),
    "directive": Cue((0.3, 0.1, 0.2, 0.15), pattern=patterns.ORDER),
    "contrast": Cue(
        (0.1, 0.05, 0.3, 0.2),
        pattern=either(
            r"[ ，]不[用是]|不是.{1,20}是|是.{1,20}不是|而不是|才是",
            r"\b(?:instead of|rather than)\b|, (?:not|never) |\bis \w+ not \w",
        ),
    ),
    "reason": Cue(
        (0.1, 0.1, 0.2, 0.3), pattern=either(r".(?:因为|免得|省得|否则|不然)", r".\b(?:because|otherwise|so that)\b")
    ),
    "specific": Cue(
        (0.1, 0.05, 0.0, 0.3),
        pattern=either(rf"\d|{_PLACE}|[一二三四五六七八九十两]点", rf"[{CJK}] ?[a-z]{{2}}|[a-z]{{2}} ?[{CJK}]"),
    ),
}

DOUBTS = {
    "dangling": 0.7,  # it leans on something outside itself
    "unsure": 0.75,  # it asks, or the sentence goes on to
    "in_a_brief": 0.7,
    "scrap": 0.7,  # too few words to mean anything in a month
    "no_order": 0.8,  # "from now on" or "always", with nothing to do
    "long": 0.75,
    "pasted": 0.6,
    "excerpt": 0.68,  # we had to guess which of the agent's words were meant
    "quoted": 0.62,  # somebody else may have written it
    "agents_words": 0.9,
    "owner_dropped": 0.35,
    "like_dropped": 0.7,
    "sort_dropped": 0.85,
    "model_doubts": 0.68,
    # The next three apply only where no cue is firm.
    "implied": 0.85,
    "of_the_moment": 0.7,
    "amid_a_task": 0.88,
}
_LIFTED_BY_FIRM = {"implied", "amid_a_task"}  # a daily errand is said again too, and stays of the moment
DANGLING = either(
    r"[这那][样么]|^(?:你?以后)?[这那][个些条](?!项目|仓库|号|agent)|^它|[按照用][这那][个种]",
    r"\b(?:do|like|use|did|doing) (?:that|this|it|so)\b(?! (?:repo|project))",
    r"再犯|注意点?$|小心点?$|看看$|^(?:(?:don'?t|never|always) )?\w+ (?:it|them)\b",
    r"^(?:it|that|this|they|those)(?:'?s)?\b|\b(?:that|this) way\b",
)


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


def regraded(item: Item, more: Collection[str]) -> Item:
    """Return the item with further evidence. Nothing is left in doubt about what the owner has kept."""
    if not more:
        return item
    if "quoted" in item.evidence and "owner_kept" not in more:  # nothing but the owner's answer can make it a keep
        more = [name for name in more if name in DOUBTS]
    evidence = {*item.evidence, *more}
    if is_firm(more):
        evidence -= DOUBTS.keys() if "owner_kept" in more else _LIFTED_BY_FIRM
    return structs.replace(item, evidence=tuple(sorted(evidence)), scores=grade(evidence))


def kind_of(evidence: Iterable[str]) -> Kind | None:
    names = set(evidence)
    kind = CUES[name].kind if (name := leading(names)) else None
    told_only = kind is Kind.FACT and not names & {"identity", "location", "about_us", "states"}
    return Kind.RULE if told_only and "forbids" in names else kind


def grade(evidence: Iterable[str]) -> Scores:
    return _grade(tuple(sorted(evidence)))


@lru_cache(maxsize=1024)
def _grade(names: tuple[str, ...]) -> Scores:
    doubt = prod(DOUBTS[name] for name in names if name in DOUBTS)
    columns = zip(*(CUES[name].weights for name in names if name in CUES), strict=True)
    return Scores(*(round(doubt * (1 - prod(1 - weight for weight in column)), 2) for column in columns))
