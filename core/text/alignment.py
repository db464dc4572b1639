"""Lining up two lines, and telling from its place what a word is that only one of them has.

No list can hold every synonym. But a word's place shows whether it narrows the subject ("*overdue* invoices"), stands
against another word ("*opens* at", "*closes* at"), or only spells out a verb that the other line leaves vague.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import groupby

from msgspec import structs

from core.text.claims import IS, WEAK_LINK, Claim, is_value, weight
from core.text.comparison import QUALIFIERS
from core.text.word_order import DIRECTIONS
from core.text.words import stem

_LEAST_STEM = 5  # letters, for "allergic" and "allergy" to be one word
_SMALL_WORDS = {*DIRECTIONS, "as", "per", "着", "往", "跟", "元"}
# These name the sort of a value, which the value itself shows.
_SORTS = """
    size length duration long last address ip version price cost rate level setting start begin frequency total
    尺寸 大小 时长 长度 地址 版本 价格 定价 费用 速度 温度 频率 周期 期限 额度 字数 开始 一共 总共 左右 下面 底下 天
"""
# And these say no more than "is" or "has" would.
_PLAIN_WORDS = """
    send contain mention appear unit style 担任 遵循 按照 采取 保留 发 找 有 字体 颜色 单位
"""


class Role(Enum):
    VERB = auto()  # it stands where the other line has "is", "use" or the like
    AFTER_VALUE = auto()  # a unit, or what happens at that time
    BEFORE_VALUE = auto()
    NARROWING = auto()  # it may make another thing of a word that both have


@dataclass(frozen=True)
class Leftover:
    """A run of terms that only one line has."""

    terms: tuple[str, ...]
    start: int
    role: Role
    neighbours: tuple[str, str]  # the shared terms or values on either side; empty at an end of the line


@dataclass(frozen=True)
class Side:
    claim: Claim
    leftovers: list[Leftover]
    shared: list[str]  # without values

    @property
    def own(self) -> list[str]:
        return [term for leftover in self.leftovers for term in leftover.terms]

    @property
    def opens_alone(self) -> bool:
        """Whether it begins with words of its own."""
        return bool(self.leftovers) and not self.leftovers[0].neighbours[0]

    @property
    def has_only_is_for_a_verb(self) -> bool:
        return _vague_verbs(self.claim) == {IS}

    def is_framed_unlike(self, other: "Side") -> bool:
        """Whether it has a vague verb that the other line lacks. A special case of a line would repeat its verb."""
        light = self.claim.light.difference(other.claim.terms, DIRECTIONS)
        return bool(light or _vague_verbs(self.claim) - _vague_verbs(other.claim))

    def lined_up(self) -> Claim:
        """Return the claim with nothing but its values, its directions and what both lines have."""
        kept = {*self.shared, *self.claim.values, *DIRECTIONS}
        return _keeping(self.claim, [at for at, term in enumerate(self.claim.terms) if term in kept])


def align(first: Claim, second: Claim) -> tuple[Side, Side]:
    second = _spelt_like(second, first)
    first = _spelt_like(first, second)
    first, second = _without_padding(first, second), _without_padding(second, first)
    return _side(first, second), _side(second, first)


def stand_against_each_other(first: Side, second: Side) -> bool:
    """Whether each line has words of its own in the same place."""
    return any(
        mine.neighbours[0] == theirs.neighbours[0] or mine.neighbours[1] == theirs.neighbours[1]
        for mine in first.leftovers
        for theirs in second.leftovers
    )


def _spelt_like(claim: Claim, other: Claim) -> Claim:
    """Take over the other line's form of a word, and its one word or initials for several."""
    terms, places = list(claim.terms), list(range(len(claim.terms)))
    own = {term for term in terms if term not in other.terms and term.isascii() and term.isalpha()}
    for theirs in (term for term in other.terms if term not in claim.terms and term.isascii()):
        initials = theirs.removesuffix("s")
        for at, term in enumerate(claim.terms):
            words = claim.terms[at : at + len(initials)]
            if term in own and len(theirs) >= _LEAST_STEM and term[:-1] == theirs:
                terms[at] = theirs
            elif theirs == "".join(claim.terms[at : at + 2]):
                terms[at], places = theirs, [place for place in places if place != at + 1]
            elif len(initials) > 1 and own.issuperset(words) and "".join(word[0] for word in words) == initials:
                terms[at], places = theirs, [place for place in places if not at < place < at + len(words)]
    return _keeping(structs.replace(claim, terms=tuple(terms)), places)


def _without_padding(claim: Claim, other: Claim) -> Claim:
    """Drop "size" from "the size is 20", and a plain verb, unless the other line has another such word."""
    dropped = set()
    for words in [_SORTS, _PLAIN_WORDS] if claim.values and other.values else [_PLAIN_WORDS]:
        mine, theirs = ({word for word in _terms_of(words) if _places_of(word, one)} for one in (claim, other))
        if theirs <= mine:
            dropped |= {at for word in mine - theirs for at in _places_of(word, claim)}
    return _keeping(claim, [at for at, term in enumerate(claim.terms) if at not in dropped or term in other.terms])


@cache
def _terms_of(words: str) -> list[tuple[str, ...]]:
    return [(stem(word),) if word.isascii() else tuple(word) for word in words.split()]


def _places_of(word: tuple[str, ...], claim: Claim) -> list[int]:
    if word[0] not in claim.terms:
        return []
    starts = (at for at in range(len(claim.terms)) if claim.terms[at : at + len(word)] == word)
    return [at for start in starts for at in range(start, start + len(word))]


def _keeping(claim: Claim, places: list[int]) -> Claim:
    def moved(place: int) -> int:
        return sum(at < place for at in places)

    if len(places) == len(claim.terms):
        return claim
    return structs.replace(
        claim,
        terms=tuple(claim.terms[at] for at in places),
        links={moved(at): link for at, link in claim.links.items()},
        negated=tuple(map(moved, claim.negated)),
    )


def _side(claim: Claim, other: Claim) -> Side:
    telling = [term for term in claim.terms if not (is_value(term) or _is_vague(term, claim))]
    own = set(telling) - set(other.terms)
    leftovers = []
    for is_own, run in groupby(range(len(claim.terms)), lambda at: claim.terms[at] in own):
        if is_own:
            places = list(run)
            leftovers.append(_leftover(claim, other, places[0], places[-1] + 1))
    shared = [term for term in claim.terms if term in other.terms and not is_value(term)]
    return Side(claim, leftovers, [term for term in shared if not (_is_vague(term, claim) and _is_vague(term, other))])


def _is_vague(term: str, claim: Claim) -> bool:
    return term in claim.light or term in _SMALL_WORDS


def _leftover(claim: Claim, other: Claim, start: int, end: int) -> Leftover:
    def nearest(terms: tuple[str, ...]) -> str:
        found = next((term for term in terms if is_value(term) or not _is_vague(term, claim)), "")
        return found[0] if is_value(found) else found

    terms, neighbours = claim.terms[start:end], (nearest(claim.terms[:start][::-1]), nearest(claim.terms[end:]))
    if not QUALIFIERS.isdisjoint(terms):
        role = Role.NARROWING
    elif weight(terms) <= 2 and _is_the_verb(claim, other, start, end):
        role = Role.VERB
    elif is_value(neighbours[0]) and (not neighbours[1] or weight(terms) == 1):
        role = Role.AFTER_VALUE
    elif is_value(neighbours[1]) and neighbours[0] and end not in claim.links:
        role = Role.BEFORE_VALUE
    else:
        role = Role.NARROWING
    return Leftover(terms, start, role, neighbours)


def _is_the_verb(claim: Claim, other: Claim, start: int, end: int) -> bool:
    """A line has one verb. So where the other's is vague, and this one has no vague one, the leftover is its verb."""
    mine, theirs = _vague_verbs(claim), _vague_verbs(other)
    if mine - theirs or not theirs - mine:
        return False
    follows = claim.terms[end] if end < len(claim.terms) else ""
    opens_in_english = not start and claim.terms[0].isascii() and claim.text.startswith(claim.terms[0][:3])
    if opens_in_english or not follows or is_value(follows) or _is_vague(follows, claim) or end in claim.links:
        return bool(start) or opens_in_english
    place = other.terms.index(follows) if follows in other.terms else 0
    return bool(place) and (place in other.links or other.terms[place - 1] in other.light)


def _vague_verbs(claim: Claim) -> set[str]:
    return (set(claim.verbs) | set(claim.links.values())) - {WEAK_LINK}
