"""Whether two lines with the same words still say who does what to whom."""

import re
from itertools import pairwise

from core.text.claims import IS, WEAK_LINK, Claim, is_value
from core.text.patterns import lazy

DIRECTIONS = {"to", "from", "than", "by", "给", "到", "从", "向", "对", "比", "被", "让"}

_PIVOTS = ("befor", "after")
_SEQUENCE = lazy(
    r"先.{1,200}[再后]|(?<![对占分])比(?![例较赛])|优先"
    r"|\b(?:first|then|before|after|than|prefer .{1,200} (?:to|over))\b",
    re.ASCII,
)
_ROLE = lazy(r"[由被替帮给向比欠]|[前后]面|\b(?:to|from|by|than|for|owes?)\b", re.ASCII)
_PLACED = lazy("[前后]面")
_OWNER = lazy(r"我|用户|主人|\b(?:i|me|my|user)\b", re.ASCII)
_AFTER_OWNER = lazy(r"\b(?:i|me|my)\b ?(\w{0,3})", re.ASCII)
_TO_OWNER = lazy(
    r"[由被替帮给向比欠]了?(?:我|用户|主人)|\b(?:to|from|by|than|for|owes?) (?:me|my|the user)\b", re.ASCII
)
_SUBJECT_ACTS = lazy(r"(?:the |my |our )?\w+ (\w{3})\w*(?<!s)s\b", re.ASCII)
_WITHOUT_A_DOER = lazy(r"\b(?:is|are|be|gets?) [a-z]+ed$", re.ASCII)
_PLURAL = lazy(r"\w+(?<!s)s\b", re.ASCII)


def may_differ_in_order(first: Claim, second: Claim) -> bool:
    """Whether both give an order of steps or of liking, unless it is "before" or "after" the same thing in both."""
    if not (_SEQUENCE.search(first.text) and _SEQUENCE.search(second.text)):
        return False
    mine, theirs = ([pair for pair in pairwise(claim.terms) if pair[0] in _PIVOTS] for claim in (first, second))
    return not mine or mine != theirs


def point_different_ways(first: Claim, second: Claim, shared: list[str]) -> bool:
    """Tell "to Ann" from "from Ann", and from "to Bo"."""
    mine, theirs = (
        [(term, claim.next_of(shared, at)) for at, term in enumerate(claim.terms) if term in DIRECTIONS]
        for claim in (first, second)
    )
    return bool(mine and theirs and mine != theirs) or _gives_the_owner_another_role(first, second)


def keeps_the_roles(first: Claim, second: Claim, left: list[str], right: list[str]) -> bool:
    """Whether the terms, which stand in another order, still play the same parts."""
    if _is_the_passive_of(first, right) or _is_the_passive_of(second, left):
        return True
    beside_the_owner = [_AFTER_OWNER.findall(claim.text) for claim in (first, second)]
    if all(beside_the_owner) and beside_the_owner[0] != beside_the_owner[1]:
        return False
    if _orders_what_the_other_reports(first, second) or _orders_what_the_other_reports(second, first):
        return False
    if _splits_otherwise(first, second, left) or _turns_on_a_small_word(first, second, left):
        return False
    if _ROLE.search(first.text) and _ROLE.search(second.text):
        return not (is_a_swap(left, right) or _PLACED.search(first.text))
    has_no_doer = [bool(_WITHOUT_A_DOER.search(claim.text)) for claim in (first, second)]
    return has_no_doer[0] != has_no_doer[1] or not _exchanges_two(left, right)


def is_a_swap(left: list[str], right: list[str]) -> bool:
    """Whether more than one phrase has moved, which may change who does what to whom."""
    _, mine, theirs, _ = around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
    return bool(mine) and not any(mine[at:] + mine[:at] == theirs for at in range(len(mine)))


def around(left: list[str], right: list[str]) -> tuple[list[str], list[str], list[str], list[str]]:
    """Return the shared start, what each has after it, and the shared end."""
    from rapidfuzz.distance import Postfix, Prefix

    start = Prefix.similarity(left, right)
    end = Postfix.similarity(left[start:], right[start:])
    return left[:start], left[start : len(left) - end], right[start : len(right) - end], left[len(left) - end :]


def _is_the_passive_of(claim: Claim, active: list[str]) -> bool:
    """As "gas is paid by the tenant" is of "the tenant pays for gas"."""
    if "by" not in claim.terms:
        return False
    by = claim.terms.index("by")
    turned = [*claim.terms[by + 1 :], claim.terms[by - 1], *claim.terms[: by - 1]]
    return claim.links.get(by - 1) == IS and turned == active


def _orders_what_the_other_reports(order: Claim, report: Claim) -> bool:
    """Tell "pay Sam" from "Sam pays"."""
    acts = _SUBJECT_ACTS.match(report.text)
    is_turned = order.terms[:2] == report.terms[1::-1] and IS not in report.links.values()
    return bool(acts and is_turned and order.text.startswith(acts[1]) and not _PLURAL.match(order.text))


def _splits_otherwise(first: Claim, second: Claim, shared: list[str]) -> bool:
    """Whether only a part has crossed the "is", as in "Bo is Ann's boss" and "Ann is Bo's boss"."""
    subjects = []
    for claim in first, second:
        place = min((at for at, link in claim.links.items() if link == IS), default=0)
        subjects.append(set(claim.terms[:place]).intersection(shared))
    mine, theirs = subjects
    return bool(mine - theirs and theirs - mine) and mine | theirs != set(shared)


def _turns_on_a_small_word(first: Claim, second: Claim, shared: list[str]) -> bool:
    """Whether two things trade places around a "to" or an "in" that both lines have."""
    mine, theirs = (_with_small_words(claim, shared) for claim in (first, second))
    small = set(mine).intersection(theirs).difference(shared)
    mine, theirs = ([term for term in terms if term in shared or term in small] for terms in (mine, theirs))
    return bool(small) and is_a_swap(mine, theirs)


def _with_small_words(claim: Claim, shared: list[str]) -> list[str]:
    words = (word for at, term in enumerate(claim.terms) for word in (claim.links.get(at, IS), term))
    return [word for word in words if word in shared or word in DIRECTIONS or word == WEAK_LINK]


def _exchanges_two(left: list[str], right: list[str]) -> bool:
    """Whether two things of one sort trade places around a third: "Ann pays Bo" and "Bo pays Ann"."""
    _, mine, theirs, _ = around(list(dict.fromkeys(left)), list(dict.fromkeys(right)))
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
