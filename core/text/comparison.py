"""Whether two lines say the same, contradict each other, or both stand.

Likeness decides nothing: lines that differ in one value are the most alike of all. What counts is *what* differs. When
in doubt, both stand.
"""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import islice

from rapidfuzz.distance import Postfix, Prefix

from core.text.claims import WEAK_LINK, Claim, claim_of, is_value, weight
from core.text.patterns import lazy
from core.text.values import NUMBER, WEEKDAY
from core.text.words import folded

# One of these characters is enough to narrow what follows it, or to turn it round.
QUALIFIERS = frozenset(
    "新旧老大小主副总分前后内外男女公私高低长短冷热生熟早晚夜午左右东西南北红黑白蓝绿黄灰金银春夏秋冬首末真假正反快慢轻重干湿冰甜辣"
    "爸妈爷奶姨舅叔姑哥姐弟妹儿孙婆岳他她猫狗鱼鸟车电纸现原备次半全只再又未非无免少多没难易国省市校班群单双空满下云"
)

_LEAST_SUBJECT = 2  # as `weight` counts
_LEAST_SHARED = 4
_SHARED_PER_STRAY = 3
_DIRECTIONS = {"to", "from", "than", "by", "给", "到", "从", "向", "对", "比", "被", "让"}
_ONLY = ("只", "onli")
_NOT_TELLING = {*_DIRECTIONS, *_ONLY}
_ROLE = lazy(r"[由被替帮给向比欠]|[前后]面|\b(?:to|from|by|than|for|owes?)\b", re.ASCII)
_PLACED = lazy("[前后]面")
_OWNER = lazy(r"我|用户|主人|\b(?:i|me|my|user)\b", re.ASCII)
_TO_OWNER = lazy(
    r"[由被替帮给向比欠]了?(?:我|用户|主人)|\b(?:to|from|by|than|for|owes?) (?:me|my|the user)\b", re.ASCII
)
_ASIDE = lazy(r"[，；。(]|[,;.] | [-–—] |——| (?:because|since|so that|so|as it|to avoid) ")
_REASON = lazy(r"\W*(?:因为|由于|为了|怕|because|since)")
_EXCEPTION = lazy(
    r"但|不过|除[了非外]|例外|只有|仅限|限于|如果|要是|的话|时候|期间|改|暂|作废|取消|不再|过时"
    r"|\b(?:but|except|unless|if|when|only|until|during|now|not any ?more|no longer|outdated)\b",
    re.ASCII,
)
_CLAUSE_END = lazy("[，；。]|[,;.] ")
_SEQUENCE = lazy(
    r"先.{1,200}[再后]|(?<![对占分])比(?![例较赛])|优先"
    r"|\b(?:first|then|before|after|than|prefer .{1,200} (?:to|over))\b",
    re.ASCII,
)
_NARROWS = lazy(
    r"如果|要是|除非|的时候|时[要，,]|超过|还要|也|另|\b(?:if|when|while|unless|also|except|from|over)\b", re.ASCII
)
# One can like, avoid and be allergic to any number of things.
_ADDITIVE = lazy(r"喜欢|过敏|会|爱|可以|\b(?:likes?|loves?|allergic|can|also)\b", re.ASCII)
_PERSON_IS = lazy(r"^\W*(?:(?!(?:my|our|the) )\w+ (?:is|am|are) |i'?m |(?:我|用户|主人)是)", re.ASCII)


class Relation(StrEnum):
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"


def relation(first: Claim, second: Claim) -> Relation | None:
    left, right = _content(first), _content(second)
    if min(weight(left), weight(right)) < _LEAST_SUBJECT:
        return None
    if set(left) == set(right):
        return _with_the_same_words(first, second, left, right)
    if _only_words_it_more_fully(first, second):
        return Relation.DUPLICATE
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
        and bool(_NARROWS.search(first.text)) == bool(_NARROWS.search(second.text))
        and not (_SEQUENCE.search(first.text) and _SEQUENCE.search(second.text))
    )


def _same_values(first: Claim, second: Claim) -> bool:
    """Whether they hold the same values, with those of one type in the same order."""
    return sorted(first.values, key=lambda value: value[0]) == sorted(second.values, key=lambda value: value[0])


def _content(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term not in _DIRECTIONS]


def _with_the_same_words(first: Claim, second: Claim, left: list[str], right: list[str]) -> Relation | None:
    if bool(first.negated) != bool(second.negated):
        return Relation.CONFLICT
    directions = [[term for term in claim.terms if term in _DIRECTIONS] for claim in (first, second)]
    if len(first.negated) != len(second.negated) or (all(directions) and directions[0] != directions[1]):
        return None
    denied = [[claim.terms[at : at + 1] for at in claim.negated] for claim in (first, second)]
    if _gives_the_owner_another_role(first, second):
        return None
    if left == right:
        return Relation.DUPLICATE if denied[0] == denied[1] else None
    if _SEQUENCE.search(first.text) and _SEQUENCE.search(second.text):
        return Relation.CONFLICT
    if denied[0] != denied[1]:  # "tabs, not spaces" and "spaces, not tabs"
        return Relation.CONFLICT if first.negated[0] and second.negated[0] and _is_a_swap(left, right) else None
    has_roles = _ROLE.search(first.text) and _ROLE.search(second.text)
    moved = _is_a_swap(left, right) if has_roles else _exchanges_two(left, right)
    safe = _same_values(first, second) and not (all(directions) or moved or (has_roles and _PLACED.search(first.text)))
    return Relation.DUPLICATE if safe else None


def _only_words_it_more_fully(first: Claim, second: Claim) -> bool:
    """Whether the words that only one of them has name no subject, no act and no condition."""
    left, right = _content(first), _content(second)
    extra = set(left) ^ set(right)
    heavy = [extra & claim.weighty for claim in (first, second)]
    common = weight(set(left) & set(right))
    if all(heavy) or common < max(_LEAST_SHARED, weight(extra)) or not agree_in_particulars(first, second):
        return False
    if not all(_are_stray(strays, terms, common) for strays, terms in zip(heavy, (left, right), strict=True)):
        return False
    shared = [[term for term in terms if term not in extra] for terms in (left, right)]
    return _with_the_same_words(first, second, *shared) is Relation.DUPLICATE


def _are_stray(extra: set[str], terms: list[str], common: int) -> bool:
    """Whether each extra term is a lone character that completes a word, as 建 does in 搭建."""
    places = [at for at, term in enumerate(terms) if term in extra]
    lone = all(at and weight([terms[at]]) == 1 and at + 1 not in places for at in places)
    return lone and len(extra) * _SHARED_PER_STRAY <= common and QUALIFIERS.isdisjoint(extra)


def _is_a_swap(left: list[str], right: list[str]) -> bool:
    """Whether more than one phrase has moved, which may change who does what to whom."""
    _, mine, theirs, _ = _around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
    return bool(mine) and not any(mine[at:] + mine[:at] == theirs for at in range(len(mine)))


def _exchanges_two(left: list[str], right: list[str]) -> bool:
    """Whether two things of one sort trade places around a third: "Ann pays Bo" and "Bo pays Ann"."""
    _, mine, theirs, _ = _around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
    if not mine or mine[0] not in theirs or theirs[0] not in mine:
        return bool(mine)
    head, tail = theirs[theirs.index(mine[0]) :], mine[mine.index(theirs[0]) :]
    has_pivot = len(head) + len(tail) < len(mine)
    is_one_sort = is_value(head[0]) == is_value(tail[0])
    return has_pivot and is_one_sort and (mine[: len(head)] == head or theirs[: len(tail)] == tail)


def _gives_the_owner_another_role(first: Claim, second: Claim) -> bool:
    """Tell "she pays for me" from "I pay for her". Their terms are the same, since "I" is no term."""
    both = all(_ROLE.search(claim.text) and _OWNER.search(claim.text) for claim in (first, second))
    return both and bool(_TO_OWNER.search(first.text)) != bool(_TO_OWNER.search(second.text))


def _around(left: list[str], right: list[str]) -> tuple[list[str], list[str], list[str], list[str]]:
    """Return the shared start, what each has after it, and the shared end."""
    start = Prefix.similarity(left, right)
    end = Postfix.similarity(left[start:], right[start:])
    return left[:start], left[start : len(left) - end], right[start : len(right) - end], left[len(left) - end :]


def _gives_another_value(first: Claim, second: Claim) -> bool:
    """The same subject, with one number, time or path changed."""
    _, mine, theirs, _ = _around(first.values, second.values)
    if not mine or [value[0] for value in mine] != [value[0] for value in theirs]:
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
    if weight(shared) < _LEAST_SUBJECT or bool(_NARROWS.search(first.text)) != bool(_NARROWS.search(second.text)):
        return False
    if not (only_left or only_right):
        return True
    if left[0] not in shared or right[0] not in shared or weight(only_left | only_right) > weight(shared):
        return False
    return not (only_left and only_right) or _moved(first, second)


def _chooses_otherwise(first: Claim, second: Claim) -> bool:
    """However the rest is worded, the lines differ in one place only, and that is where a choice is named."""
    if first.negated or second.negated or any(map(_allows_others, (first, second))):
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


def _allows_others(claim: Claim) -> bool:
    return bool(_ADDITIVE.search(claim.text) or _NARROWS.search(claim.text))


def _telling(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term in claim.weighty and term not in _NOT_TELLING]


def _moved(first: Claim, second: Claim) -> bool:
    return first.changed or second.changed


def _gives_another_answer(first: Claim, second: Claim) -> bool:
    """The same subject, with another name or choice straight after "is" or "use"."""
    if not (first.links or second.links) or any(map(_allows_others, (first, second))):
        return False
    start, mine, theirs, end = _around(list(first.terms), list(second.terms))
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
    answers = any(linked) if changed else bool(linked[0] & linked[1]) and not has_own_subject
    return answers and not (denies or opening)
