"""Whether a line that a model wrote says only what its source says. In doubt, it does not."""

import re
from itertools import groupby

from core.text.overlap import share, subjects
from core.text.patterns import lazy
from core.text.values import with_values
from core.text.words import CJK, plain, stem

_CLAUSE_END = lazy(r"[，。；！？,;!?…\n]|[.:：](?: |$)|但是?| but ")
_NEGATION = lazy(
    r"(?<![是能要会])不(?![过错管仅但少同断然])|(?<=[是能要会])不(?![是能要会])|(?<!有)没(?!问题|错)"
    r"|(?<![分区特个识级类告性])别(?![的人名])|勿|未(?!来)|无[法需效]|禁[止用]|严禁|避免|失败"
    r"|\b(?:no|not|never|cannot|without|avoid|stop|unable|fail(?:s|ed)?)\b|n't\b|\bdont\b"
)
_LATIN = lazy(r"[~/\\]*[a-z0-9]+(?:[./\\:_@]+[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)
_NUMBER = lazy(r"\d+(?:\.\d+)?")
# A sentence's first word has a capital anyway. It is a name if it is the one who is, has or says something.
_ACTS = lazy(r"(?<!\bIt)(?<!This|That|here|None)(?:['’]s| (?:is|was|has|had|will|says|said|wants|from))\b")
_CHINESE = lazy(f"[{CJK}]")
_SURNAMES = frozenset("王李张刘陈杨黄赵吴徐孙朱郭罗郑梁宋唐韩冯邓曹彭肖袁潘蒋蔡杜苏魏吕丁沈姚卢姜崔")
# What it takes to word a rule, or to say how a task ended. None of it names anything.
_PLAIN_CHARACTERS = frozenset(
    "的了是在和与或及并但仍还已未没不无法也都就再又只需要把被给对从向为用以后前时中上下这那其每各个次些我你请先一律须"
    "完成功失败等待确认定回答复解释说明介绍查看询排检测试验证修改调整更新设置配安装建立创添加删除清理处发送提供写生"
    "出到好能可正常继续进行做找问题原因结果报错误尚暂停止选择同意方案列获取得收开启使记录保存执运具体内容情况建议"
    "样么种刚才按照来今"
)
_ALIKE = 0.6  # of a clause's subjects


def adds_particulars(line: str, source: str) -> bool:
    """Whether the line holds a number, a name, a path or an address that the source lacks."""
    known = plain(source)
    if not numbers_in(line) <= numbers_in(source) | set(_NUMBER.findall(known)):
        return True
    whole = {word.lower() for word in _LATIN.findall(known)}
    parts = {stem(part) for part in re.findall("[a-z0-9]+", known)}
    for name in _latin_names(line):
        if not (name in whole or stem(name) in parts):
            return True
    unseen = set(_CHINESE.findall(plain(line))) - set(known) - _PLAIN_CHARACTERS
    runs = [len(list(run)) for is_unseen, run in groupby(plain(line), unseen.__contains__) if is_unseen]
    return max(runs, default=0) > 1 or bool(unseen & _SURNAMES)


def numbers_in(text: str) -> set[str]:
    """Return its numbers in one spelling. 一个 and "one" are mostly articles, and a whole hour has no minutes."""
    return set(_NUMBER.findall(with_values(plain(text)))) - {"0", "1"}


def _latin_names(line: str) -> list[str]:
    """Return the words that are no plain English: in a Chinese line, that is all of them."""
    names = []
    for found in _LATIN.finditer(line):
        word, opens = found[0], line[: found.start()].rstrip()[-1:] in ("", ".")
        is_first_word = opens and word.istitle() and not _ACTS.match(line, found.end())
        is_plain = word.isalpha() and (word.islower() or word == "I" or is_first_word)
        is_number = re.fullmatch(r"(?i)\d+(?:[.:]\d+)?(?:[ap]m|st|nd|rd|th)?", word)
        if not is_number and (not is_plain or _CHINESE.search(line)):
            names.append(word.lower())
    return names


def is_negative(text: str) -> bool:
    return bool(_NEGATION.search(plain(text)))


def flips(line: str, source: str) -> bool:
    """Whether a clause of the line denies what the source's most alike clauses affirm, or the other way round."""
    said = _clauses(source)
    for about, negative in _clauses(line):
        likeness = [share(about, other) for other, _ in said]
        best = max([*likeness, _ALIKE])
        if {is_denied for (_, is_denied), alike in zip(said, likeness, strict=True) if alike == best} == {not negative}:
            return True
    return False


def _clauses(text: str) -> list[tuple[frozenset[str], bool]]:
    parts = _CLAUSE_END.split(plain(text))
    return [(subjects(_NEGATION.sub(" ", part)), is_negative(part)) for part in parts if part.strip()]
