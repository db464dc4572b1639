"""Whether two lines say the same, contradict each other, or both stand.

Likeness decides nothing: lines that differ in one value are the most alike of all. What counts is *what* differs. When
in doubt, both stand.
"""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import islice

from core.text.claims import WEAK_LINK, Claim, claim_of, is_value, weight
from core.text.patterns import lazy
from core.text.values import NUMBER, WEEKDAY
from core.text.word_order import (
    DIRECTIONS,
    around,
    is_a_swap,
    keeps_the_roles,
    may_differ_in_order,
    point_different_ways,
)
from core.text.words import folded

# One of these characters is enough to narrow what follows it, or to turn it round.
QUALIFIERS = frozenset(
    "新旧老大小主副总分前后内外男女公私高低长短冷热生熟早晚夜午左右东西南北红黑白蓝绿黄灰金银春夏秋冬首末真假正反快慢轻重干湿冰甜辣"
    "爸妈爷奶姨舅叔姑哥姐弟妹儿孙婆岳他她猫狗鱼鸟车电纸现原备次半全只再又未非无免少多没难易国省市校班群单双空满下云否"
)
# And one of these makes another thing of the word before it: 快递 and 快递费.
_SUFFIXES = frozenset("夹费员机器卡证单表券票盒箱袋柜架站店库群组部室房厅馆码款率税稿包商师壳膜线粮")
# And one of these is a verb of its own.
_VERBS = frozenset("删关停退撤拒禁减降升涨跌卖扔戒改审查洗换")
TELLING_CHARACTERS = QUALIFIERS | _SUFFIXES | _VERBS

_LEAST_SUBJECT = 2  # as `weight` counts
_LEAST_SHARED = 4
_SHARED_PER_STRAY = 3
_ONLY = ("只", "onli")
_MEASURES = ("元 $ £ € ¥ 万", "日 月", "天 年 小 分 秒 hour minut second", "%", "度 degre", "字 word")
_UNITS = {unit: measure for measure in _MEASURES for unit in measure.split()}
_NOT_TELLING = {*DIRECTIONS, *_ONLY}
_ASIDE = lazy(r"[，；。(]|[,;.] | [-–—] |——| (?:because|since|so that|so|as it|to avoid) ")
_REASON = lazy(r"\W*(?:因为|由于|为了|怕|because|since)")
_EXCEPTION = lazy(
    r"但|不过|除[了非外]|例外|只有|仅限|限于|如果|要是|的话|时候|期间|改|暂|作废|取消|不再|过时"
    r"|\b(?:but|except|unless|if|when|only|until|during|now|not any ?more|no longer|outdated)\b",
    re.ASCII,
)
_CLAUSE_END = lazy("[，；。]|[,;.] ")
_NARROWS = lazy(
    r"如果|要是|除非|的时候|时[要，,]|(?<![不别])(?<!不[要能得许])超过|以上|还要|也|另"
    r"|\b(?:if|when|while|unless|also|except|from|over)\b",
    re.ASCII,
)
# One can like, avoid and be allergic to any number of things.
_ADDITIVE = lazy(r"喜欢|过敏|会|爱|可以|\b(?:likes?|loves?|allergic|can|also)\b", re.ASCII)
_PASSIVE = lazy(r"\b(?:is|are) (?!stored|saved|located|hosted|called|named)([a-z]+ed)\b", re.ASCII)
_FORBIDS = lazy(r"^(?:不[要许准能]|别|禁止|never |don'?t |do not |no )|\bnot allowed$")
_JOINT = lazy(r"[,;] ?\w|但|\b(?:but|and|or)\b")
_CONTRASTS = [
    lazy(pattern, re.ASCII)
    for pattern in r"""
        (时间|日期)|(地点|位置|地方)|(数量)|(金额)|(号码)|(名[字称])|(内容)|(格式)|(分类|类别)
        \b(?:(time|date)|(location|place|folder|path)|(number)|(name)|(type|kind)|(format))s?\b
        (显示|展示|列出)|(保存|存储|储存|记录)|(运行|执行)|(安装)|(发)|(写)
        \b(?:(show|display|list)|(store|save)|(run)|(send)|(write))\b
        (来)|(去)|(从)|(给) (?:(上)|(下))(?!午.{1,3}点) (开)|(收) \b(?:(wants?)|(have|has))\b
        (进)|(出) \b(?:(in)|(out))(?=$|\s(?:at|on|by)\b)
    """.split()
]
_SINGLES_OUT = lazy(
    r"不(?:是所有|是每|一定|[总常太全都])|(?:\bnot|n't) (?:every|all|always|usually)\b|\b(?:first|last) \w+day\b",
    re.ASCII,
)
_PERSON_IS = lazy(r"^\W*(?:(?!(?:my|our|the) )\w+ (?:is|am|are) |i'?m |(?:我|用户|主人)是)", re.ASCII)


class Relation(StrEnum):
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"


def relation(first: Claim, second: Claim) -> Relation | None:
    found = _relation(first, second)
    return None if found is Relation.DUPLICATE and _are_opposed(first, second) else found


def _relation(first: Claim, second: Claim) -> Relation | None:
    left, right = _content(first), _content(second)
    if min(weight(left), weight(right)) < _LEAST_SUBJECT:
        return None
    if set(left) == set(right) and first.names_a_source == second.names_a_source:
        return _with_the_same_words(first, second, left, right)
    if _only_words_it_more_fully(first, second):
        return Relation.DUPLICATE
    if len({match[1] if (match := _PASSIVE.search(claim.text)) else "" for claim in (first, second)} - {""}) > 1:
        return None  # two things are done to it
    if bool(first.negated) != bool(second.negated):
        return Relation.CONFLICT if _gives_another_answer(first, second) else None
    differs = (
        _gives_another_value(first, second) or _gives_another_answer(first, second) or _chooses_otherwise(first, second)
    )
    return Relation.CONFLICT if differs else None


def could_be_related(first: Claim, second: Claim) -> bool:
    """Test quickly whether the lines share enough to be compared. Most pairs of neighbours do not."""
    shared, sizes = len(first.weighty & second.weighty), sorted((len(first.weighty), len(second.weighty)))
    is_close = 3 * shared >= sizes[1] or shared >= sizes[0] - 1 or first.terms[:2] == second.terms[:2]
    return is_close and 5 * shared >= 2 * sizes[0]


@lru_cache(maxsize=4096)
def relation_of(first: str, second: str) -> Relation | None:
    """Compare two lines. They also conflict where their openings do: "use lists, not tables" and "use tables"."""
    if _adds_a_remark(*sorted((first, second), key=len)):
        return Relation.DUPLICATE
    if whole := relation(claim_of(first), claim_of(second)):
        return whole
    openings = [_CLAUSE_END.split(text, maxsplit=1)[0] for text in (first, second)]
    if openings == [first, second]:
        return None
    claims = [claim_of(text) for text in openings]
    if all((claim.links or claim.negated) and not _NARROWS.search(claim.text) for claim in claims):
        return Relation.CONFLICT if relation(*claims) is Relation.CONFLICT else None
    return None


def _adds_a_remark(short: str, long: str) -> bool:
    """Whether the longer line is the shorter with a reason or a detail after it that makes no exception."""
    for match in islice(_ASIDE.finditer(long.replace("（", "(")), 3):
        head, tail = long[: match.start()], long[match.end() :]
        core, remark = (tail, head) if _REASON.match(folded(head)) else (head, tail)
        is_harmless = remark and not _EXCEPTION.search(folded(remark))
        if is_harmless and relation(claim_of(short), claim_of(core)) is Relation.DUPLICATE:
            return True
    return False


def agree_in_particulars(first: Claim, second: Claim) -> bool:
    """Whether values, negation, conditions and order agree, as they must before like lines are merged."""
    return (
        _same_values(first, second)
        and bool(first.negated) == bool(second.negated)
        and has_the_same_conditions(first, second)
        and not may_differ_in_order(first, second)
    )


def has_the_same_conditions(first: Claim, second: Claim) -> bool:
    return bool(_NARROWS.search(first.text)) == bool(_NARROWS.search(second.text))


def _same_values(first: Claim, second: Claim) -> bool:
    """Whether they hold the same values, with those of one type in the same order."""
    return sorted(first.values, key=lambda value: value[0]) == sorted(second.values, key=lambda value: value[0])


def _content(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term not in DIRECTIONS]


def _with_the_same_words(first: Claim, second: Claim, left: list[str], right: list[str]) -> Relation | None:
    if bool(first.negated) != bool(second.negated):
        return Relation.CONFLICT
    directions = [[term for term in claim.terms if term in DIRECTIONS] for claim in (first, second)]
    if len(first.negated) != len(second.negated) or (all(directions) and directions[0] != directions[1]):
        return None
    if left != right and may_differ_in_order(first, second):
        return Relation.CONFLICT
    denied = [_denied(claim) for claim in (first, second)]
    if denied[0] != denied[1] and not (directions[0] == directions[1] and _forbid_as_a_whole(first, second)):
        # "tabs, not spaces" and "spaces, not tabs"
        return Relation.CONFLICT if first.negated[0] and second.negated[0] and is_a_swap(left, right) else None
    if point_different_ways(first, second, left):
        return None
    safe = left == right or (_same_values(first, second) and keeps_the_roles(first, second, left, right))
    return Relation.DUPLICATE if safe else None


def _denied(claim: Claim) -> list[tuple[str, ...]]:
    """Return the term after each negation. Where it is in the line twice, the one before tells which is meant."""
    places = [(at - (claim.terms.count(claim.next_of(claim.terms, at)) > 1), at + 1) for at in claim.negated]
    return [claim.terms[max(start, 0) : end] for start, end in places]


def _forbid_as_a_whole(first: Claim, second: Claim) -> bool:
    """Whether each is one clause, and one of them opens with "never" or ends in "is not allowed"."""
    texts = first.text, second.text
    return any(map(_FORBIDS.search, texts)) and not any(map(_JOINT.search, texts))


def _are_opposed(first: Claim, second: Claim) -> bool:
    """Whether words that say little by themselves stand against each other, as "date" and "place" do."""
    for contrast in _CONTRASTS:
        mine, theirs = ({match.lastindex for match in contrast.finditer(claim.text)} for claim in (first, second))
        if mine - theirs and theirs - mine:
            return True
    return bool(_SINGLES_OUT.search(first.text)) != bool(_SINGLES_OUT.search(second.text))


def _only_words_it_more_fully(first: Claim, second: Claim) -> bool:
    """Whether the words that only one of them has name no subject, no act and no condition."""
    left, right = _content(first), _content(second)
    extra = set(left) ^ set(right)
    heavy = [extra & claim.weighty for claim in (first, second)]
    common = weight(set(left) & set(right))
    if first.names_a_source != second.names_a_source:
        return False
    if all(heavy) or common < max(_LEAST_SHARED, weight(extra)) or not agree_in_particulars(first, second):
        return False
    sides = zip(heavy, (left, right), strict=True)
    if not all(_are_stray(strays, terms, extra, common) for strays, terms in sides):
        return False
    shared = [[term for term in terms if term not in extra] for terms in (left, right)]
    return _with_the_same_words(first, second, *shared) is Relation.DUPLICATE


def _are_stray(strays: set[str], terms: list[str], extra: set[str], common: int) -> bool:
    """Whether each stray term is a lone character that completes a word, as 建 does in 搭建."""
    places = [at for at, term in enumerate(terms) if term in strays]
    lone = all(weight([terms[at]]) == 1 and at + 1 not in places and not extra.issuperset(terms[:at]) for at in places)
    return lone and strays.isdisjoint(TELLING_CHARACTERS) and len(strays) * _SHARED_PER_STRAY <= common


def _gives_another_value(first: Claim, second: Claim) -> bool:
    """The same subject, with one number, time or path changed."""
    _, mine, theirs, _ = around(first.values, second.values)
    if not mine or [value[0] for value in mine] != [value[0] for value in theirs]:
        return False
    if have_other_units(first, mine[0], second, theirs[0]):
        return False
    for claim, changed in (first, mine), (second, theirs):
        start, end = claim.terms.index(changed[0]), len(claim.terms) - claim.terms[::-1].index(changed[-1])
        names_the_subject = changed[0][0] == NUMBER and start < min(filter(None, claim.links), default=0)
        if names_the_subject or end - start >= 2 * len(changed):  # two values far apart are a subject and its value
            return False
    open_with_weekdays = all(claim.terms[0].startswith(WEEKDAY) for claim in (first, second))
    if open_with_weekdays and mine[0] == first.terms[0] and not _moved(first, second):
        return False  # on Mondays, and on Thursdays too
    left, right = ([term for term in _telling(claim) if not is_value(term)] for claim in (first, second))
    only_left, only_right, shared = set(left) - set(right), set(right) - set(left), set(left) & set(right)
    if weight(shared) < _LEAST_SUBJECT or not has_the_same_conditions(first, second):
        return False
    if not (only_left or only_right):
        return True
    if left[0] not in shared or right[0] not in shared or weight(only_left | only_right) > weight(shared):
        return False
    return not (only_left and only_right) or _moved(first, second)


def have_other_units(first: Claim, mine: str, second: Claim, theirs: str) -> bool:
    """Whether two numbers count different things, as the rent's amount and its day do."""
    units = [claim.terms[claim.terms.index(value) + 1 :][:1] for claim, value in ((first, mine), (second, theirs))]
    sorts = {_UNITS[unit[0]] for unit in units if unit and unit[0] in _UNITS}
    return len(sorts) > 1


def _chooses_otherwise(first: Claim, second: Claim) -> bool:
    """However the rest is worded, the lines differ in one place only, and that is where a choice is named."""
    if first.negated or second.negated or any(map(allows_others, (first, second))):
        return False
    left, right = _telling(first), _telling(second)
    shared = set(left) & set(right)
    choices = [[term for term in terms if term not in shared] for terms in (left, right)]
    if not all(choices) or weight(shared) < _LEAST_SHARED or left[0] not in shared or right[0] not in shared:
        return False
    links = [_link_before(claim, choice) for claim, choice in zip((first, second), choices, strict=True)]
    if _moved(first, second):
        return None not in links
    is_person = _PERSON_IS.match(first.text) or _PERSON_IS.match(second.text)
    return all(links) and not is_person and (links[0] == links[1] or WEAK_LINK in links)


def _link_before(claim: Claim, choice: list[str]) -> str | None:
    """Return the link before the choice: empty if it has none, and None if its terms do not stand together."""
    start, end = claim.terms.index(choice[0]), claim.terms.index(choice[-1])
    if end - start > len(choice) or any(start < at <= end for at in claim.links):
        return None
    while start not in claim.links and start and claim.terms[start - 1] in {*claim.light, *_ONLY}:
        start -= 1
    return claim.links.get(start, "")


def allows_others(claim: Claim) -> bool:
    return bool(_ADDITIVE.search(claim.text) or _NARROWS.search(claim.text))


def _telling(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term in claim.weighty and term not in _NOT_TELLING]


def _moved(first: Claim, second: Claim) -> bool:
    return first.changed or second.changed


def _gives_another_answer(first: Claim, second: Claim) -> bool:
    """The same subject, with another name or choice straight after "is" or "use"."""
    if not (first.links or second.links) or any(map(allows_others, (first, second))):
        return False
    start, mine, theirs, end = around(list(first.terms), list(second.terms))
    if not (mine and theirs) or weight(start) + weight(end) < _LEAST_SUBJECT:
        return False
    changed = _moved(first, second)
    if not changed and (_PERSON_IS.match(first.text) or _PERSON_IS.match(second.text)):
        return False
    # Two names may share their first character.
    places = [len(start), len(start) - 1] if len(start) > 1 and weight(start[-1:]) == 1 else [len(start)]
    linked = [{claim.links[at] for at in places if at in claim.links} - {WEAK_LINK} for claim in (first, second)]
    denies = any(at <= len(start) for claim in (first, second) for at in claim.negated)
    opening = not start and not all(claim.text.lstrip().startswith(("use ", "用")) for claim in (first, second))
    has_own_subject = any(
        len(start) < at < len(start) + len(answer)
        for claim, answer in ((first, mine), (second, theirs))
        for at in claim.links
        if not claim.negated
    )
    both_answer = not any(claim.links.keys().isdisjoint(places) for claim in (first, second))
    answers = any(linked) and both_answer if changed else bool(linked[0] & linked[1]) and not has_own_subject
    return answers and not (denies or opening)
