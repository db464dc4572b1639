"""Which passages hold which of a query's terms, and how rare each term is."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.search.index import CORPUS_SHIFT, listed, quoted
from core.search.indexer import Corpus
from core.search.query import IDLE_CHARACTERS, Query, Term

_MOST_POSTINGS = 6000  # fetched for one query; commoner terms are looked for only in passages that rarer ones found
_LONGER_WORD = 0.5  # of a term's weight

# Counting a common term takes a millisecond or two, and its count hardly matters until the index has grown.
_common: dict[tuple[str, int, str], int] = {}
_COMMON_FROM, _MOST_COMMON = 2000, 10_000


@dataclass
class Matches:
    """A set of terms is a mask, with one bit for each."""

    needles: list[str] = field(default_factory=list)  # how each stands among a passage's terms
    weights: list[float] = field(default_factory=list)
    masks: dict[int, int] = field(default_factory=lambda: defaultdict(int))  # by passage
    decisive: int = 0
    unfetched: int = 0
    _sums: dict[int, float] = field(default_factory=dict)

    def weight(self, mask: int) -> float:
        if (total := self._sums.get(mask)) is None:
            total, rest = 0.0, mask
            while rest:
                place = rest.bit_length() - 1
                total, rest = total + self.weights[place], rest ^ 1 << place
            self._sums[mask] = total
        return total

    def within(self, terms: str, mask: int) -> int:
        """Those of the mask that a passage's terms hold."""
        found = 0
        while mask:
            bit = 1 << mask.bit_length() - 1
            found |= bit * (self.needles[bit.bit_length() - 1] in terms)
            mask ^= bit
        return found


def within_corpora(column: str, corpora: Sequence[Corpus]) -> str:
    """As SQL. The range lets FTS5 skip what lies outside it."""
    ids = sorted(corpus.id for corpus in corpora)
    inside = f"{column} BETWEEN {ids[0] << CORPUS_SHIFT} AND {(ids[-1] + 1 << CORPUS_SHIFT) - 1}"
    return inside if ids[-1] - ids[0] < len(ids) else f"{inside} AND {column} >> {CORPUS_SHIFT} IN ({listed(ids)})"


def match(db: sqlite3.Connection, corpora: Sequence[Corpus], query: Query) -> Matches:
    """Rarity is reckoned within these corpora alone: one agent's everyday word may be rare for another."""
    holding = f"FROM postings WHERE postings MATCH ? AND {within_corpora('rowid', corpora)}"
    size = sum(corpus.size for corpus in corpora)

    def count(expression: str) -> int:
        key = holding, size // _COMMON_FROM, expression
        holders = _common.get(key) or int(db.execute(f"SELECT count(*) {holding}", (expression,)).fetchone()[0])
        if holders >= _COMMON_FROM:
            if len(_common) > _MOST_COMMON:
                _common.clear()
            _common[key] = holders
        return holders

    found: list[tuple[int, Term, str, str]] = []
    unknown = set()
    for term in query.terms:
        expression = quoted(term.text)
        if holders := count(expression):
            found.append((holders, term, expression, f" {term.text} "))
        elif term.extends and (holders := count(f"{expression}*")):
            found.append((holders, Term(term.text, _LONGER_WORD), f"{expression}*", f" {term.text}"))
        elif query.is_question and term.decisive and not term.text.isascii():
            unknown |= set(term.text) - IDLE_CHARACTERS  # where a pair is no word, each of its characters may be one

    matches, room = Matches(), _MOST_POSTINGS
    found.sort(key=lambda one: (not one[1].decisive, one[0]))
    for place, (holders, term, expression, needle) in enumerate(found):
        bit = 1 << place
        matches.needles.append(needle)
        matches.weights.append(term.weight * math.log(1 + (max(size - holders, 0) + 0.5) / (holders + 0.5)))
        matches.decisive |= bit * (term.decisive or term.text in unknown)
        if holders > room:
            matches.unfetched |= bit
            if place:
                continue
            # Even the rarest term is everywhere, so the newest passages that have the next rarest too come first.
            together = " ".join(one[2] for one in found[:2])
            expression = together if count(together) else expression
        newest = f"SELECT json_group_array(rowid) FROM (SELECT rowid {holding} ORDER BY rowid DESC LIMIT {room})"
        every = newest if holders > room else f"SELECT json_group_array(rowid) {holding}"
        ids = json.loads(db.execute(every, (expression,)).fetchone()[0])
        for number in ids:
            matches.masks[number] |= bit
        room -= len(ids)
    return matches
