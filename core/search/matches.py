"""Which passages hold which of a query's terms, and how rare each term is."""

import math
from collections import defaultdict

from msgspec import Struct, field

from core.search.index import quoted
from core.search.query import IDLE_CHARACTERS, Query, Term
from core.search.scope import Scope

_MOST_POSTINGS = 6000  # fetched for one query; commoner terms are looked for only in passages that rarer ones found
_LONGER_WORD = 0.5  # of a term's weight


class Matches(Struct):
    """A set of terms is a mask, with one bit for each."""

    needles: list[str] = field(default_factory=list)  # how each stands among a passage's terms
    weights: list[float] = field(default_factory=list)
    masks: dict[int, int] = field(default_factory=lambda: defaultdict(int))  # by passage
    decisive: int = 0
    unfetched: int = 0
    _places: dict[int, list[int]] = field(default_factory=dict)
    _sums: dict[int, float] = field(default_factory=dict)

    def weight(self, mask: int) -> float:
        if (total := self._sums.get(mask)) is None:
            total, rest = 0.0, mask
            while rest:
                place = rest.bit_length() - 1
                total, rest = total + self.weights[place], rest ^ 1 << place
            self._sums[mask] = total
        return total

    def places(self, mask: int) -> list[int]:
        if (places := self._places.get(mask)) is None:
            places = self._places[mask] = [place for place in range(mask.bit_length()) if mask >> place & 1]
        return places

    def within(self, terms: str, mask: int) -> int:
        """Return those of the mask that a passage's terms hold."""
        return sum(1 << place for place in self.places(mask) if self.needles[place] in terms)


def match(scope: Scope, query: Query) -> Matches:
    """Look the terms up. Rarity is reckoned within the scope: one agent's everyday word may be rare for another."""
    present: list[tuple[Term, int, str, str]] = []  # each with its count, its FTS5 expression and its needle
    unknown = set()
    for term in query.terms:
        expression = quoted(term.text)
        if count := scope.count(expression):
            present.append((term, count, expression, f" {term.text} "))
        elif term.extends and (count := scope.count(f"{expression}*")):
            present.append((Term(term.text, _LONGER_WORD), count, f"{expression}*", f" {term.text}"))
        elif query.is_question and term.decisive and not term.text.isascii():
            unknown |= set(term.text) - IDLE_CHARACTERS  # where a pair is no word, each of its characters may be one

    matches, room = Matches(), _MOST_POSTINGS
    present.sort(key=lambda counted: (not counted[0].decisive, counted[1]))
    for place, (term, count, expression, needle) in enumerate(present):
        bit = 1 << place
        matches.needles.append(needle)
        matches.weights.append(term.weight * math.log(1 + (max(scope.size - count, 0) + 0.5) / (count + 0.5)))
        if term.decisive or term.text in unknown:
            matches.decisive |= bit
        if count > room:
            matches.unfetched |= bit
            if place:
                continue
            # Even the rarest term is everywhere, so the newest passages that have the next rarest too come first.
            together = " ".join(rare for _, _, rare, _ in present[:2])
            expression = together if scope.count(together) else expression
        ids = scope.matching(expression, newest=room if count > room else None)
        for number in ids:
            matches.masks[number] |= bit
        room -= len(ids)
    return matches
