"""What an embedding model adds to the comparison of two lines.

It finds lines that differ in one name, or only in who does what, the most alike of all. So its word counts only across
languages, where the words cannot be lined up, and for a changed value.
"""

import re

from rapidfuzz.distance import Prefix

from core.text.claims import Claim, is_value, weight
from core.text.comparison import QUALIFIERS, Relation, agree_in_particulars
from core.text.words import CJK

RELATED = 0.8
_SUBJECT = 4  # as `weight` counts

_CHINESE = re.compile(f"[{CJK}]")
# A translation must name the same people and the same occasions.
_NAMED_IN_BOTH = [
    re.compile(pattern, re.ASCII)
    for pattern in r"""
        老婆|妻子|太太|\bwife 老公|丈夫|\bhusband 妈|母亲|\bm[ou]m|\bmother 爸|父亲|\bdad|\bfather 女儿|\bdaughter
        儿子|\bsons?\b [姐妹]|\bsister [哥弟]|\bbrother 猫|\bcats?\b 狗|\bdogs?\b 周末|\bweekend 工作日|\bweekday
        测试|预发|\btest|\bstaging 早[上餐饭]|上午|\bmorning|\bbreakfast 晚|夜|\bevening|night|\bdinner 午[餐饭]|\blunch
        左|\bleft 右|\bright
    """.split()
]


def by_meaning(first: Claim, second: Claim, cosine: float) -> Relation | None:
    if cosine < RELATED:
        return None
    across = bool(_CHINESE.search(first.text)) != bool(_CHINESE.search(second.text))
    left, right = (
        [term for term in claim.terms if term not in claim.light and not is_value(term)] for claim in (first, second)
    )
    if across and not _names_the_same(first, second, left, right):
        return None
    if agree_in_particulars(first, second):
        return Relation.DUPLICATE if across else None
    types = [[value[0] for value in claim.values] for claim in (first, second)]
    changes_a_value = (
        types[0] == types[1] and first.values != second.values and bool(first.negated) == bool(second.negated)
    )
    return Relation.CONFLICT if changes_a_value and (across or _has_the_same_subject(left, right)) else None


def _names_the_same(first: Claim, second: Claim, left: list[str], right: list[str]) -> bool:
    chinese, english = (left, right) if _CHINESE.search(first.text) else (right, left)
    borrowed = {term for term in chinese if term.isascii()}
    if not (borrowed or first.values):  # a model alone takes 虾 for "crab"
        return False
    return borrowed <= set(english) and all(
        bool(name.search(first.text)) == bool(name.search(second.text)) for name in _NAMED_IN_BOTH
    )


def _has_the_same_subject(left: list[str], right: list[str]) -> bool:
    shared = left[: Prefix.similarity(left, right)]
    return weight(shared) >= _SUBJECT and QUALIFIERS.isdisjoint(set(left) ^ set(right))
