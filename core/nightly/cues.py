"""The evidence for keeping a clause, and how much each piece adds to each of the four dimensions.

Weights are (reuse, durability, experience, knowledge). Each closes that share of the distance to 1, so evidence adds
up without overshooting, and a long text gains nothing by repeating a cue. A doubt multiplies all four.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from core.memory.items import Kind, Scores
from core.nightly import patterns
from core.nightly.patterns import either
from core.text import CJK


@dataclass(frozen=True)
class Cue:
    weights: tuple[float, float, float, float]
    kind: Kind | None = None  # a cue without one only supports others
    pattern: re.Pattern[str] | None = None  # a cue without one comes from the clause's surroundings


_PLACE = r"(?:~?/[\w.~-]|[a-z]:\\|\d{1,3}(?:\.\d{1,3}){3}|□{12})"

# The first cue found that has a kind gives the item its kind.
CUES = {
    "prefers": Cue(
        (0.7, 0.75, 0.25, 0.5),
        Kind.PREFERENCE,
        either(
            r"我(?:个人|一般|一向|还是|比较)?(?:更喜欢|更愿意|习惯|偏好|倾向于?)(?![了这那你性])",
            r"(?:^|[ ，你])(?:别|不要)再?(?:叫|称呼)我(?!们|起床|去|来)|(?:叫|称呼)我[^ ，们]{1,8}(?:就[行好]|即可)",
            r"\bi (?:(?:much|generally|always|usually) )?prefer (?!th(?:e|is|at|ese|ose)\b|it\b|.{1,30} for the )",
            r"\bcall me (?!(?:back|later|now|first)\b)\w+(?:$|,| from now| instead| please)",
        ),
    ),
    "from_now_on": Cue((0.6, 0.85, 0.15, 0.15), Kind.RULE, patterns.FROM_NOW_ON),
    "universal": Cue((0.6, 0.75, 0.2, 0.15), Kind.RULE, patterns.UNIVERSAL),
    "every_time": Cue((0.6, 0.7, 0.2, 0.15), Kind.RULE, patterns.EVERY_TIME),
    "recurring": Cue((0.5, 0.6, 0.05, 0.15), Kind.RULE, patterns.RECURRING),
    "by_default": Cue(
        (0.55, 0.7, 0.15, 0.25),
        Kind.PREFERENCE,
        either(
            r"(?<![用持是的成])默认都?(?:[用走发按选存放]|使用)|[^ ，](?:统一|固定)都?[用走放存]|全部走",
            r"(?:^|, |\band )(?:(?:use|send|write|reply|answer|save|give|show)\b.{1,60} by default|default to)\b",
        ),
    ),
    "decided": Cue(
        (0.4, 0.7, 0.2, 0.4),
        Kind.DECISION,
        either(
            r"就定(?![时位])|敲定|定下来|(?:我们?|最终|最后)决定|就它了|就都[走用]",
            r"\b(?:we|i)(?:'ve| have)? (?:decided|settled on)\b|\blet'?s go with\b",
            r"\b(?:we'?re|we are|i'?m) (?:going with|switching to|dropping)\b",
        ),
    ),
    "identity": Cue(
        (0.55, 0.85, 0.15, 0.6),
        Kind.FACT,
        either(
            r"对.{1,8}过敏|生日是|我(?:现在)?住在|我搬到|我叫[^你他她 ，了]{1,3}(?:$|[ ，])",
            r"你的名字[是叫]|我们是做|我的时区",
            r"(?:我们?|咱们?|家里|公司)的?[^ ，]{0,5}(?:名叫|就叫|的名字是)",
            r"\bi (?:now live in|moved to|live in \w+ now)\b",
            r"\b(?:allergic to|(?:my|your) name is \w+(?:$|,)|my time ?zone is|birthday is)",
        ),
    ),
    "location": Cue(
        (0.5, 0.6, 0.05, 0.55),
        Kind.FACT,
        either(
            rf"(?:(?:都|统一|一直)[放存]?在|[放存]在|(?:目录|路径|仓库|后台|服务器|ip)(?:都?是|在)|挪到) ?{_PLACE}",
            r"\b(?:lives?|(?:is|are) (?:all )?(?:kept|stored)|(?:directory|folder|repo|server) is) "
            rf".{{0,24}}?(?:{_PLACE}|port \d)",
        ),
    ),
    "asks_first": Cue(
        (0.45, 0.5, 0.3, 0.1),
        Kind.RULE,
        either(
            r"先(?:问|征求|请示)我|(?:经过?|得到)我的?(?:同意|确认|批准)|[得要]先让我",
            r"\b(?:ask|check with) me (?:first|before)|\bwithout (?:asking|my (?:ok|approval|permission))",
        ),
    ),
    "taste": Cue(
        (0.45, 0.55, 0.15, 0.35),
        Kind.PREFERENCE,
        either(
            r"我[很最也]?(?:不?喜欢|讨厌|不吃|不喝|受不了)(?![这那你])|我这个?人",
            r"\bi (?:really )?(?:like|hate|dislike|don'?t (?:like|eat|drink)|can'?t stand) (?!th(?:is|at)\b|it\b|you)",
        ),
    ),
    "sweeping": Cue(
        (0.1, 0.15, 0.05, 0.05), Kind.RULE, either(r"(?:任何|所有).{1,10}(?:都[不别要得必]|不[许可能准得])")
    ),
    "chosen": Cue(
        (0.25, 0.35, 0.05, 0.25),
        Kind.DECISION,
        either(r"那就(?:用|换成|选)|改用|就叫|[前后]端用|数据库用", r"\b(?:we(?:'ll| will)? use|(?:be|is) called)\b"),
    ),
    "about_us": Cue(
        (0.3, 0.5, 0.05, 0.4),
        Kind.FACT,
        either(
            r"(?:^|[ ，])(?:我们|咱们?|我[的家爸妈]|我女儿|我儿子|我老[婆公])"
            r"[^ ，]{0,12}(?<![不就还但可于])(?:是|叫|都[在用])",
            r"(?:^|, )(?:our|my) [\w' ]{2,30} (?:is|are) (?!not\b|still\b|\w+ing\b)",
            rf"\bwe (?:don'?t|never|only|always) (?!{patterns.NO_ORDER}|need|have|want|know)",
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
    "corrects": Cue((0.15, 0.2, 0.6, 0.25), Kind.CORRECTION),
    "said_before": Cue((0.5, 0.6, 0.65, 0.1), Kind.RULE),
    "write_down": Cue((0.7, 0.85, 0.35, 0.5), Kind.FACT),
    "recovered": Cue((0.3, 0.15, 0.6, 0.3), Kind.LESSON),
    "recurred": Cue((0.6, 0.55, 0.5, 0.1)),
    "stands_alone": Cue((0.2, 0.1, 0.1, 0.2)),
    "agent_noted_it": Cue((0.25, 0.3, 0.1, 0.15)),
    "directive": Cue(
        (0.3, 0.1, 0.25, 0.2),
        pattern=either(
            r"[用走发先别改写放按带加只给都选]|就叫|不[要许准能得可]|必须|一律|禁止|严禁|务必|保留|提醒",
            r"\b(?:always|never|use|don'?t|do not|must|should|only|no|send|keep|put|ask|write|reply|answer|run|stop)\b",
            r"\b(?:skip|add|make|give|tell|show|(?<!going )forward|include|go(?:es)?|stay|call|check)\b",
        ),
    ),
    "forbids": Cue(
        (0.15, 0.1, 0.3, 0.05),
        pattern=either(
            r"不[要许准能得]|不可以|禁止|严禁|(?<![分区特个识级类])别(?![的人])|只能",
            r"\b(?:never|don'?t|do not|must not|stop \w+ing)\b",
        ),
    ),
    "conditional": Cue(
        (0.3, 0.2, 0.1, 0.05),
        pattern=either(r"遇到|碰到|如果|要是|只要|除非|的时候|前都?先|超过", r"\b(?:if|when|unless|before)\b"),
    ),
    "wide_scope": Cue(
        (0.35, 0.35, 0.0, 0.1),
        pattern=either(
            r"所有|任何|[这本]个?(?:项目|仓库|号)|都[放存]?在",
            r"\b(?:in|for) (?:this|the|our|my) (?:repo|project|codebase)\b",
            r"\b(?:all (?:of )?(?:my|our)|everything|everywhere)\b",
        ),
    ),
    "contrast": Cue(
        (0.1, 0.05, 0.3, 0.2),
        pattern=either(
            r"[ ，]不[用是]|不是.{1,20}是|是.{1,20}不是|而不是", r"\b(?:instead of|rather than)\b|, (?:not|never) "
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
    "unsure": 0.7,  # the sentence goes on to ask
    "in_a_brief": 0.7,
    "scrap": 0.7,  # too few words to mean anything in a month
    "long": 0.7,
    "pasted": 0.6,
}
DANGLING = either(
    r"[这那][样么]|^(?:你?以后)?[这那][个些条种](?!项目|仓库|号)|(?<!其)它|[按照用][这那][个种]",
    r"\b(?:do|like|use|did|doing) (?:that|this|it|so)\b(?! (?:repo|project))",
    r"再犯|注意点?$|小心点?$|看看$|^(?:(?:don'?t|never|always) )?\w+ (?:it|them)\b",
    r"^(?:it|that|this|they|those)(?:'?s)?\b|\b(?:that|this) way\b",
)


def found_in(plain: str) -> set[str]:
    return {name for name, cue in CUES.items() if cue.pattern and cue.pattern.search(plain)}


def kind_of(evidence: Iterable[str]) -> Kind | None:
    names = set(evidence)
    kind = next((cue.kind for name, cue in CUES.items() if name in names and cue.kind), None)
    only_ordered = not any(CUES[name].kind for name in names & CUES.keys() - {"write_down"})
    return Kind.RULE if kind is Kind.FACT and only_ordered and names & {"forbids", "conditional"} else kind


def grade(evidence: Iterable[str]) -> Scores:
    names = sorted(evidence)
    doubt = prod(DOUBTS[name] for name in names if name in DOUBTS)
    columns = zip(*(CUES[name].weights for name in names if name in CUES), strict=True)
    return Scores(*(round(doubt * (1 - prod(1 - weight for weight in column)), 2) for column in columns))
