"""What a line of memory claims, stripped of how it is put."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct

from core.text.patterns import lazy
from core.text.values import NUMBER, TIME, WEEKDAY, with_values
from core.text.words import ASCII_WORD, CJK, base_form, simplified, stem

PATH = "Ⓟ"
IS = "Ⓘ"
WEAK_LINK = "Ⓥ"  # it may introduce the one answer, or one of many
_NOT, _CHANGE = "Ⓧ", "Ⓒ"
_VALUE_MARKS = (NUMBER, TIME, WEEKDAY, PATH)

_PATH = lazy(
    r"(?<![\w/])(?:~|\.{1,2}|[A-Za-z]:|https?:/)?[/\\][^\s，。；,;]+"
    r"|(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?",
    re.ASCII,
)
# Each pattern is rewritten, in this order. A long table of synonyms adds nothing to these few on new lines.
_SAME = {
    "回答|答复": "回复",
    "删[除掉]": "删",
    "发[送给到]|推送": "发",
    "确认|批准|许可": "同意",
    "通知|告知|告诉|说一声": "提醒",
    "首选|尽量": "优先",
    "简洁|精简": "简短",
    "[之以]前": "前",
    "之后|(?<=[点\\d])以后": "后",
    "妻子|太太|媳妇儿?": "老婆",
    "丈夫": "老公",
    "闺女": "女儿",
    "爱(?=[吃喝看听])": "喜欢",
    "出现": "带",
    "\\bdb\\b": "database",
    "\\bauto(?:matic(?:ally)?)?\\b": "auto",
    "\\breboot": "restart",
    "\\bearlier than\\b": "before",
    "\\blater than\\b": "after",
    "\\bin advance\\b": "ahead",
    "\\bnext to\\b": "beside",
    "\\b(?:leave|keep) (.{1,40}) out(?= of|$)": "no \\1",
    "那[辆只位部家里儿]": "",
    "(?<=[a-z])['’](?:ve|re|ll|d)\\b": "",
    "\\b(?:something|they|where(?= the)|there(?:'s| is| are))\\b": "",
    "(能|要|是|会|行|好|可)不\\1": "\\1否",  # a question, and no denial
    "中文": "汉语",  # 中 alone is a light word, which would make 中文 and 英文 the same
    "([爸妈])\\1": "\\1",
    "\\b(?:answer|response)s?\\b": "reply",
    "\\b(?:brief|concise)\\b": "short",
    "\\b(?:prefer|love)s?\\b": "like",
    # "Time zone: Tokyo" gives the one answer, and "Note: …" does not.
    "^称呼(?=:)": "称谓",
    "^(?!.*(?:注意|备[注忘]|教训|经验|规则|偏好|好|习惯|待办|提[示醒]|事实|决定|note|tip|rule|todo|lesson|fact|hobb|like))"
    "([^:\\d,]{2,16}): ?([^:, ]{1,16}(?: \\w{1,12})?)$": "\\1 是 \\2",
    # The commonest rule of all, in its many forms
    "(?:没有?|未)经?过?(?:我|用户|主人)?的?同意,?(?:不[许准要能得]|别|禁止)"
    "|前,?[都必须需要得先一定]*(?:问过?|(?:征得|得到|经过?|[让等跟和找向])(?:我|用户|主人)?的?同意)": " 须准 ",
    "\\b(?:ask|check with|confirm with)(?: me| the user)?(?: first)? before\\b": " 须准 ",
    "前?,?[都必须需要得先]{0,8}(?:[给让]我|我先)(?:看一?[看下眼]?|过目|审核?)": " 过目 ",
    "(?:说[了过]*多少[遍次]了?|再说一遍|切记|注意[:,]|重要[:,])": "",
    "每(?=小时)": "每1",
    "每个季度": "每季度",
    "百分之([\\d一二三四五六七八九十]+)": "\\1%",
    "称呼|名叫|名字[是叫]|\\bnamed?\\b|\\bcalled\\b": "叫",
    "(?<=[\\d一二三四五六七八九十])号": "日",
    "阴历": "农历",
    "\\bdr\\b": "",
    "搬到|居?住在": "居住在",
    "(?<=\\d) ?块钱?": "元",
    # How often
    "\\bonce (?=(?:an?|per|every) )": "",
    "(?<!\\d)24 ?(?:个?小时|hours\\b)": "1天",
    "(?<![第前后那这每上下])一(?=(?:周|个月|年)[^，,]{0,3}[\\d一二两三四五六七八九十]+[次顿])": "每",
    "(?<=[\\d两三四五六七八九十])回(?!合)": "次",
    "每个?月|\\bmonthly\\b|\\b(?:an?|per|each|every) month\\b": " 月 ",
    "每个?(?:周|星期|礼拜)(?![一二三四五六日天])|\\bweekly\\b|\\b(?:an?|per|each|every) week\\b": " 周 ",
    "每[天日]|(?<![第前后那这每])一天(?=[^，,]{0,3}[\\d一二两三四五六七八九十])"
    "|\\bdaily\\b|\\b(?:an?|per|each|every) day\\b|\\bdays?\\b": " 天 ",
    "每年|\\byearly\\b|\\bannual(?:ly)?\\b|\\b(?:an?|per|each|every) year\\b": " 年 ",
    " ?\\bper ?cent\\b": "%",
    # Limits
    "(?:不[要能得许]?|别)超过|最[多长]|至多|上限|以内|\\bat most\\b|\\bno more than\\b"
    "|\\bup to\\b|\\bmax(?:imum)?\\b|\\bunder(?= [$£€]?\\d)": " ≤ ",
    "(?<!不)(?:[低少]于|不[到足])(?= ?[\\d一二两三四五六七八九十])": " ≤ ",
    "\\b(?:below|less than|fewer than)(?= [$£€]?\\d)": " ≤ ",
    "(?<!不)(?:超过|[高大多]于)(?= ?[\\d一二两三四五六七八九十])|\\b(?:over|above|more than)(?= [$£€]?\\d)": " > ",
    "(\\d+ ?[^\\d,]{0,2})以上": " > \\1",
    "((?:\\d+|[一两三四五六七八九十]+) ?(?:分钟|个?小时|[天秒字]))之?内(?!容)": " ≤ \\1",
    "不[少低]于|至少|最少|\\bat least\\b|\\bminimum\\b": " ≥ ",
    "(?<![第十周期])一[遍次下份]": "",
}
# What became of a thing: "moved to", 改成.
_CHANGES = (
    r"[改换挪搬迁移调升降涨提](?:[成为到至用]|去了)了?|搬去|全换|[延缩][长短][到为至]|改(?=[从由在])|调整[为到成]"
    r"|推迟到|提前到|现在|目前|已经|如今"
    r"|\b(?:(?:moved|changed|switched|upgraded|relocated|raised|lowered|rescheduled|migrated)(?: to)?"
    r"|went up to|instead|now|these days)\b"
)
_NEGATIONS = (
    r"不再|不要|不许|不准|不得|不能|不可以|不用|无需|不必|禁止|严禁|(?<![分区特个识级类告性])别(?![的人])|勿|没有|不|关闭|关掉"
    r"|\b(?:no longer|never|do not|don'?t ever|(?:don|doesn|can|won|isn|aren|shouldn|mustn)'?t|cannot|not|no|avoid"
    r"|stop(?:ped)?|quit)\b"
    r"|\b(?:disabled?|(?:turn(?:ed)? )?off)\b"
)
# After one of these comes the single answer to "which?", so another answer contradicts it.
_LINKS = {
    IS: r"(?<![不还但可总])是|(?<![作成认因行])为|[设定][为成]|归(?![档类还])|(?<![路理自缘])由|\b(?:is|are|am)\b",
    "Ⓤ": r"[使采]用|(?<![费信通常专作应试备惯])用(?![户量途])|选(?![题项])|\b(?:uses?|using|runs?(?: on)?)\b",
    "Ⓐ": r"[设定]在|存?放[在到着]?|保?存[在到]|位于|(?<![现存实])在|\b(?:lives?|located|kept|stored)(?: (?:in|at))?\b",
    WEAK_LINK: r"(?<![自服听])从(?![不来小])|\b(?:in|at|with|via|through)\b",
}
_IDLE_ZH = (
    r"从今以后|从现在起|以后|今后|往后|记住|记得|一律|全部|统一|默认|始终|主人|用户|我们|我|请|的时候|的地方|就行|即可|需要|应该|安排|控制|每期|必须|可以|允许"
    r"|开启|打开|保持|那[台个]|进行|[的了吧啊哈呀就把将每]|(?<![成首])都|(?<![重主摘纪概])要|(?<![小定按同准实临])时(?![间区候长段])|(?<![公千英])里(?![程])"
)
_IDLE_EN = (
    r"\b(?:from now on|going forward|any ?more|please|always|remember|the|an?|all|any|every|each|my|our|i'?m|i|we|me"
    r"|users?(?:'s)?|should|must|needs?|do|does|has|have|was|be|been|gets?|on|of|for|and|that|it|can|may"
    r"|enabled?|allowed|keep)\b|'s\b"
)
# Verbs that say little without their object, and nouns that only name a value's sort.
_LIGHT_ZH = """
    存放 保存 存储 储存 放置 记录 记到 记在 填写 显示 展示 列出 附带 包含 包括 带有 添加 加入 运行 执行 安装 设置 设定
    配置 选择 选用 维护 托管 负责 属于 作为 当作 输出 提供 给出 得到 征得 获得 经过 通过 希望 想要 习惯 要求 务必 一定
    总是 一直 一向 固定 永远 一概 任何 所有 每次 一遍 一次 一下 一份 一个 平时 通常 一般 平常 直接 时候 时间 日期 地点
    位置 地方 路径 目录 内容 格式 形式 方式 分类 类别 数量 金额 号码 名字 名称 家里 目标 家中 家用 那边 这边 里面 上面
    当中 其中 一种 这个 那个 这台 那台 会 得 需 应 当 能 存 放 写 记 填 列 带 附 加 算 跑 装 设 定 选 走 做 打 开 收 用
    来 去 上 中 内 为 成 是 个 份 款 类 日 度 给 到 先 其 之 过 对 于 子 色 按 从 向 被 让 也 还 才 事 人 出 处理 进行
    完成 情况 问题 东西 相关 有关 方面 具体 自己 喝 说 讲 一起 一样 就好 即可 帮
""".split()
_LIGHT_EN = """
    add include show display list put place store save set take go goe get make write written format give provide hold
    keep kept want expect sure ensure need require using via through by to into as be being will would usually normally
    generally default time date day located location folder path name number type kind stay sit
    belong happen held scheduled due run done first it its them their this those there just really out cover accept see
    hand schedule host serve handle
""".split()
_LIGHT_VERBS = {*"存放写记填列带附加算跑装设定选走做打开收"}
_LIGHT_VERBS |= {stem(verb) for verb in "add include show put go goe take set store save make hold".split()}
_SOURCE = lazy(r"[从由].{1,30}[改换挪搬迁移调]|\bfrom .{1,40} to\b", re.ASCII)
_LIGHT_CHARACTERS = frozenset(word for word in _LIGHT_ZH if len(word) == 1)
_LIGHT_WORD = lazy(
    rf"\b(?:{'|'.join(_LIGHT_EN)})(?:e?s|e?d|ing)?\b|{'|'.join(word for word in _LIGHT_ZH if len(word) > 1)}", re.ASCII
)
_MARKS = {_CHANGE: _CHANGES, _NOT: _NEGATIONS, "": f"{_IDLE_ZH}|{_IDLE_EN}", **_LINKS}
_TOKEN = lazy(rf"[{''.join(_VALUE_MARKS)}]\S+|[{''.join(_MARKS)}]|{ASCII_WORD}[+#]*|[^\W_]|[<>=≤≥%$£€¥+]")
_REPLACEMENTS = [(lazy(pattern, re.ASCII), word) for pattern, word in _SAME.items()]
_MARKED = lazy("|".join(f"({pattern})" for pattern in _MARKS.values()), re.ASCII)
_MARK_OF_GROUP = ["", *_MARKS]
# In "card A" and "plan I", a letter is a name, and not one of the small words that are dropped.
_LETTER = lazy(
    r"(?<![\w'.-])(?:(?<=.)(?<![.!?:] )A|a(?![ \w'-])|(?<=[^ -~] )a|I(?![ \w'])|[B-HJ-Zb-hj-z])(?![\w'.-]\w|\w)"
    r"|^A(?= ?[^ -~])",
    re.ASCII,
)
_CJK = lazy(f"[{CJK}]")


class Claim(Struct, frozen=True, dict=True):
    terms: tuple[str, ...]  # word stems, Chinese characters and values, in order
    links: Mapping[int, str]  # the terms that follow "is", "use", "in" or the like, and which of those
    negated: tuple[int, ...]  # the terms that follow a negation
    changed: bool  # it says "now" or "moved to"
    text: str  # in lower case
    light: frozenset[str] = frozenset()  # terms that stand only in words of little meaning

    @cached_property
    def weighty(self) -> frozenset[str]:
        return frozenset(self.terms) - self.light

    def next_of(self, wanted: Collection[str], start: int) -> str:
        """Return the first of these terms that stands at or after a place."""
        return next((term for term in self.terms[start:] if term in wanted), "")

    @property
    def verbs(self) -> frozenset[str]:
        """The light terms that can be a line's verb."""
        return self.light & _LIGHT_VERBS

    @property
    def names_a_source(self) -> bool:
        """Whether it says what a thing has changed from."""
        return self.changed and bool(_SOURCE.search(self.text))

    @cached_property
    def values(self) -> list[str]:
        return [term for term in self.terms if is_value(term)]


@lru_cache(maxsize=8192)
def is_light(word: str) -> bool:
    """Whether a word says little without its object."""
    return bool(_LIGHT_WORD.fullmatch(word))


def is_value(term: str) -> bool:
    return term.startswith(_VALUE_MARKS)


def weight(terms: Collection[str]) -> int:
    """Count a Latin word as two and a Chinese character as one, which is about what they say."""
    return 2 * len(terms) - len(_CJK.findall("".join([term[0] for term in terms])))


@lru_cache(maxsize=8192)
def claim_of(line: str) -> Claim:
    exact = simplified(unicodedata.normalize("NFKC", line)).replace("`", " ").replace("**", "")
    # A path keeps its case and its every character, so it is set aside first.
    paths = [path.rstrip(".:)/") for path in _PATH.findall(exact)]
    text = _LETTER.sub(r"\g<0>\g<0>\g<0>", _PATH.sub(f" {PATH} ", exact)).lower()
    plain = re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})|(?<=\d)-(?=minute|hour|day|week|month|year)", " ", text)
    for pattern, word in _REPLACEMENTS:
        plain = pattern.sub(word, plain)
    worded = with_values(plain)
    plain = _MARKED.sub(lambda match: f" {_MARK_OF_GROUP[match.lastindex or 0]} ", worded)
    terms: list[str] = []
    links, negated = {}, []
    for piece, path in zip(plain.split(PATH.lower()), [*paths, ""], strict=False):
        for token in _TOKEN.findall(piece):
            if token == _NOT:
                negated.append(len(terms))
            elif token in _MARKS:
                links[len(terms)] = token
            else:
                terms.append(_stem(token))
        if path:
            terms.append(PATH + path)
    heavy = {_stem(token) for token in _TOKEN.findall(_LIGHT_WORD.sub(" ", worded))} - _LIGHT_CHARACTERS
    light = frozenset(term for term in terms if term not in heavy and not is_value(term))
    return Claim(tuple(terms), links, tuple(negated), _CHANGE in plain, text, light)


def _stem(word: str) -> str:
    return base_form(word) if word.isascii() and word.isalpha() else word
