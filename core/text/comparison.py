"""Whether two lines say the same, contradict each other, or both stand.

Likeness decides nothing: lines that differ in one value are the most alike of all. What counts is *what* differs. When
in doubt, both stand.
"""

import re
from enum import StrEnum
from functools import lru_cache
from itertools import islice, pairwise

from rapidfuzz.distance import Indel

from core.text.claims import WEAK_LINK, Claim, claim_of, is_value, weight
from core.text.patterns import lazy
from core.text.strings import folded, words
from core.text.values import NUMBER, WEEKDAY
from core.text.vocabulary import ALTERNATIVES, QUALIFIERS

_LEAST_SUBJECT = 2  # as `weight` counts
_MOST_ASIDE = 4
_LEAST_SHARED = 4
_SHARED_PER_STRAY = 3
_PLACES_REWORDED = 3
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


def relation(one: Claim, other: Claim) -> Relation | None:
    left, right = _content(one), _content(other)
    if min(weight(left), weight(right)) < _LEAST_SUBJECT:
        return None
    if set(left) == set(right):
        return _with_the_same_words(one, other, left, right)
    if _only_words_it_more_fully(one, other):
        return Relation.DUPLICATE
    if bool(one.negated) != bool(other.negated):
        return Relation.CONFLICT if _only_adds_an_aside(one, other) or _gives_another_answer(one, other) else None
    differs = _gives_another_value(one, other) or _gives_another_answer(one, other) or _chooses_otherwise(one, other)
    return Relation.CONFLICT if differs else None


def could_be_related(one: Claim, other: Claim) -> bool:
    """A quick test that most pairs of neighbours fail."""
    shared, sizes = len(one.weighty & other.weighty), sorted((len(one.weighty), len(other.weighty)))
    return 5 * shared >= 2 * sizes[0] and (
        3 * shared >= sizes[1] or shared >= sizes[0] - 1 or one.terms[:2] == other.terms[:2]
    )


@lru_cache(maxsize=4096)
def relation_of(one: str, other: str) -> Relation | None:
    """Lines also conflict where their opening clauses do: "use lists, not tables" against "use tables"."""
    if _adds_a_remark(*sorted((one, other), key=len)):
        return Relation.DUPLICATE
    if found := relation(claim_of(one), claim_of(other)):
        return found
    openings = [_CLAUSE_END.split(text, maxsplit=1)[0] for text in (one, other)]
    if openings == [one, other]:
        return None
    claims = [claim_of(text) for text in openings]
    if all((claim.links or claim.negated) and not _NARROWS.search(claim.text) for claim in claims):
        return Relation.CONFLICT if relation(*claims) is Relation.CONFLICT else None
    return None


def _adds_a_remark(short: str, long: str) -> bool:
    """The longer line is the shorter with a reason or a detail, set off from it, that makes no exception."""
    for found in islice(_ASIDE.finditer(long.replace("（", "(")), 3):
        head, tail = long[: found.start()], long[found.end() :]
        core, remark = (tail, head) if _REASON.match(folded(head)) else (head, tail)
        if (
            remark
            and not _EXCEPTION.search(folded(remark))
            and relation(claim_of(short), claim_of(core)) is Relation.DUPLICATE
        ):
            return True
    return False


def agree_in_particulars(one: Claim, other: Claim) -> bool:
    """What must hold before lines that a model finds alike may be merged."""
    return (
        _same_values(one, other)
        and bool(one.negated) == bool(other.negated)
        and bool(_NARROWS.search(one.text)) == bool(_NARROWS.search(other.text))
        and not (_SEQUENCE.search(one.text) and _SEQUENCE.search(other.text))
    )


def _same_values(one: Claim, other: Claim) -> bool:
    """Those of one type must also come in the same order."""
    return sorted(one.values, key=lambda value: value[0]) == sorted(other.values, key=lambda value: value[0])


def _content(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term not in _DIRECTIONS]


def _with_the_same_words(one: Claim, other: Claim, left: list[str], right: list[str]) -> Relation | None:
    if bool(one.negated) != bool(other.negated):
        return Relation.CONFLICT
    directions = [[term for term in claim.terms if term in _DIRECTIONS] for claim in (one, other)]
    if len(one.negated) != len(other.negated) or (all(directions) and directions[0] != directions[1]):
        return None
    denied = [[claim.terms[at : at + 1] for at in claim.negated] for claim in (one, other)]
    if _gives_the_owner_another_role(one, other):
        return None
    if left == right:
        return Relation.DUPLICATE if denied[0] == denied[1] else None
    if _SEQUENCE.search(one.text) and _SEQUENCE.search(other.text):
        return Relation.CONFLICT
    if denied[0] != denied[1]:  # "tabs, not spaces" and "spaces, not tabs"
        return Relation.CONFLICT if one.negated[0] and other.negated[0] and _is_a_swap(left, right) else None
    has_roles = _ROLE.search(one.text) and _ROLE.search(other.text)
    moved = _is_a_swap(left, right) if has_roles else _exchanges_two(left, right)
    safe = _same_values(one, other) and not (all(directions) or moved or (has_roles and _PLACED.search(one.text)))
    return Relation.DUPLICATE if safe else None


def _only_words_it_more_fully(one: Claim, other: Claim) -> bool:
    """What one has and the other lacks is only such words as name no subject, no act and no condition."""
    left, right = _content(one), _content(other)
    extra = set(left) ^ set(right)
    heavy = [extra & claim.weighty for claim in (one, other)]
    common = weight(set(left) & set(right))
    if len(heavy[0] | heavy[1]) * _SHARED_PER_STRAY > 2 * common:
        return False
    if (
        (all(heavy) and not _is_rebuilt(one, other))
        or common < max(_LEAST_SHARED, weight(extra))
        or not agree_in_particulars(one, other)
    ):
        return False
    if not all(_are_stray(own, terms, common) for own, terms in zip(heavy, (left, right), strict=True)):
        return False
    shared = [[term for term in terms if term not in extra] for terms in (left, right)]
    return _with_the_same_words(one, other, *shared) is Relation.DUPLICATE


def _is_rebuilt(one: Claim, other: Claim) -> bool:
    """Lines about two things are written to one pattern, and differ in a place or two. A rewording differs all over."""
    steps = [step.tag == "equal" for step in Indel.opcodes(words(one.text), words(other.text))]
    return sum(not same and before for before, same in pairwise([True, *steps])) >= _PLACES_REWORDED


def _are_stray(extra: set[str], terms: list[str], common: int) -> bool:
    """A lone character completes a word, as 建 does in 搭建. Two together are a word of their own."""
    places = [at for at, term in enumerate(terms) if term in extra]
    lone = all(at and weight([terms[at]]) == 1 and at + 1 not in places for at in places)
    return lone and len(extra) * _SHARED_PER_STRAY <= common and QUALIFIERS.isdisjoint(extra)


def _is_a_swap(left: list[str], right: list[str]) -> bool:
    """Moving one phrase changes the emphasis. Anything more may change who does what to whom."""
    _, mine, theirs, _ = _around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
    return bool(mine) and not any(mine[at:] + mine[:at] == theirs for at in range(len(mine)))


def _exchanges_two(left: list[str], right: list[str]) -> bool:
    """Two things of one sort trade places around a third: "Ann pays Bo" and "Bo pays Ann"."""
    _, mine, theirs, _ = _around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
    if not mine or mine[0] not in theirs or theirs[0] not in mine:
        return bool(mine)
    first, last = theirs[theirs.index(mine[0]) :], mine[mine.index(theirs[0]) :]
    has_pivot = len(first) + len(last) < len(mine)
    return (
        has_pivot
        and is_value(first[0]) == is_value(last[0])
        and (mine[: len(first)] == first or theirs[: len(last)] == last)
    )


def _gives_the_owner_another_role(one: Claim, other: Claim) -> bool:
    """ "I" is no term, so "she signs mine" and "I sign hers" would have the same."""
    both = all(_ROLE.search(claim.text) and _OWNER.search(claim.text) for claim in (one, other))
    return both and bool(_TO_OWNER.search(one.text)) != bool(_TO_OWNER.search(other.text))


def _around(left: list[str], right: list[str]) -> tuple[list[str], list[str], list[str], list[str]]:
    """The shared start, what each has after it, and the shared end."""
    shortest = min(len(left), len(right))
    start = next((at for at in range(shortest) if left[at] != right[at]), shortest)
    end = next((at for at in range(shortest - start) if left[-1 - at] != right[-1 - at]), shortest - start)
    return left[:start], left[start : len(left) - end], right[start : len(right) - end], left[len(left) - end :]


def _only_adds_an_aside(one: Claim, other: Claim) -> bool:
    """One denies the other, and says a little more after that."""
    left, right = sorted((_content(one), _content(other)), key=len)
    extra = set(right) - set(left)
    narrows = bool(_NARROWS.search(one.text)) != bool(_NARROWS.search(other.text))
    return (
        not narrows
        and set(left) <= set(right)
        and weight(extra) <= _MOST_ASIDE < weight(left)
        and right[0] not in extra
    )


def _gives_another_value(one: Claim, other: Claim) -> bool:
    """The same subject, with one number, time or path changed."""
    _, mine, theirs, _ = _around(one.values, other.values)
    if not mine or [value[0] for value in mine] != [value[0] for value in theirs]:
        return False
    for claim, changed in (one, mine), (other, theirs):
        first, last = claim.terms.index(changed[0]), len(claim.terms) - claim.terms[::-1].index(changed[-1])
        # Two values far apart are a subject and its value; and a number before the "is" names the subject.
        if last - first > 2 * len(changed) - 1 or (
            changed[0][0] == NUMBER and first < min(filter(None, claim.links), default=0)
        ):
            return False
    if (
        all(claim.terms[0].startswith(WEEKDAY) for claim in (one, other))
        and mine[0] == one.terms[0]
        and not _moved(one, other)
    ):
        return False  # on Mondays, and on Thursdays too
    left, right = ([term for term in _telling(claim) if not is_value(term)] for claim in (one, other))
    only_left, only_right, shared = set(left) - set(right), set(right) - set(left), set(left) & set(right)
    if weight(shared) < _LEAST_SUBJECT or bool(_NARROWS.search(one.text)) != bool(_NARROWS.search(other.text)):
        return False
    if not (only_left or only_right):
        return True
    if left[0] not in shared or right[0] not in shared or weight(only_left | only_right) > weight(shared):
        return False
    return not (only_left and only_right) or _moved(one, other)


def _chooses_otherwise(one: Claim, other: Claim) -> bool:
    """However the rest is worded, the lines differ in one place only, and that is where a choice is named."""
    if one.negated or other.negated or any(map(_allows_others, (one, other))):
        return False
    left, right = _telling(one), _telling(other)
    shared = set(left) & set(right)
    choices = [[term for term in terms if term not in shared] for terms in (left, right)]
    if not all(choices) or weight(shared) < _LEAST_SHARED or left[0] not in shared or right[0] not in shared:
        return False
    if all(len(own) == 1 for own in choices) and any({choices[0][0], choices[1][0]} <= group for group in ALTERNATIVES):
        return True
    links = [_link_before(claim, own) for claim, own in zip((one, other), choices, strict=True)]
    if _moved(one, other):
        return None not in links
    is_person = _PERSON_IS.match(one.text) or _PERSON_IS.match(other.text)
    return all(links) and not is_person and (links[0] == links[1] or WEAK_LINK in links)


def _link_before(claim: Claim, choice: list[str]) -> str | None:
    """Empty where there is none, and None where these terms do not stand together as one answer."""
    first, last = claim.terms.index(choice[0]), claim.terms.index(choice[-1])
    if last - first > len(choice) or any(first < at <= last for at in claim.links):
        return None
    while first not in claim.links and first and claim.terms[first - 1] in {*claim.light, *_ONLY}:
        first -= 1
    return claim.links.get(first, "")


def _allows_others(claim: Claim) -> bool:
    return bool(_ADDITIVE.search(claim.text) or _NARROWS.search(claim.text))


def _telling(claim: Claim) -> list[str]:
    return [term for term in claim.terms if term in claim.weighty and term not in _NOT_TELLING]


def _moved(one: Claim, other: Claim) -> bool:
    return one.changed or other.changed


def _gives_another_answer(one: Claim, other: Claim) -> bool:
    """The same subject, with another name or choice straight after "is" or "use"."""
    if not (one.links or other.links) or any(map(_allows_others, (one, other))):
        return False
    start, mine, theirs, end = _around(list(one.terms), list(other.terms))
    if not (mine and theirs) or weight(start) + weight(end) < _LEAST_SUBJECT:
        return False
    changed = _moved(one, other)
    if not changed and (_PERSON_IS.match(one.text) or _PERSON_IS.match(other.text)):
        return False
    # Two names may share their first character.
    places = {len(start), *([len(start) - 1] if weight(start[-1:]) == 1 and len(start) > 1 else [])}
    linked = [{claim.links[at] for at in places if at in claim.links} - {WEAK_LINK} for claim in (one, other)]
    denies = any(at <= len(start) for claim in (one, other) for at in claim.negated)
    opening = not start and not all(claim.text.lstrip().startswith(("use ", "用")) for claim in (one, other))
    has_own_subject = any(
        len(start) < at < len(start) + len(own)
        for claim, own in ((one, mine), (other, theirs))
        for at in claim.links
        if not claim.negated
    )
    answers = any(linked) if changed else bool(linked[0] & linked[1]) and not has_own_subject
    return answers and not (denies or opening)
