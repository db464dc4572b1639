"""Naming an entry by its id, or by a few of its words."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from core.store.items import ID_LENGTH
from core.text.patterns import lazy
from core.text.words import fingerprint, terms_of, words

_ID = lazy(rf"#?([0-9a-f]{{{ID_LENGTH},32}})")
_LEAST_SHARED, _NEAR_THE_BEST = 0.3, 0.8  # of a clause's weight, and of the best entry's score
_CHARACTER = 0.3  # of a word's weight
_CLAUSE_END = lazy(r"[,，。!！?？;；]|\. ")


class _Worded(Protocol):
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=_Worded)


def is_id_of(query: str, text: str) -> bool:
    return bool((named := _ID.fullmatch(query.lower())) and fingerprint(text).startswith(named[1]))


def has_words_of(query: str, text: str) -> bool:
    wanted = "".join(words(query))
    return bool(wanted) and wanted in "".join(words(text))


def named_by(query: str, entries: Sequence[T]) -> list[T]:
    """Pick the entries with this id, else those with its words in a row, else those with all of its words."""
    by_id = [entry for entry in entries if is_id_of(query, entry.text)]
    in_a_row = [entry for entry in entries if has_words_of(query, entry.text)]
    parts = [part for part in query.split() if words(part)]
    scattered = (entry for entry in entries if parts and all(has_words_of(part, entry.text) for part in parts))
    return by_id or in_a_row or list(scattered)


def closest_to(query: str, entries: Sequence[T]) -> list[T]:
    """Pick the entries that `named_by` does, else those that share most of the query's terms, the best first."""
    if named := named_by(query, entries):
        return named
    clauses = [set(terms_of(clause)[0]) for clause in _CLAUSE_END.split(query)]
    scores = [_score(clauses, set(terms_of(entry.text)[0])) for entry in entries]
    least = _NEAR_THE_BEST * max(scores, default=0)
    ranked = sorted(zip(scores, entries, strict=True), key=lambda pair: -pair[0])
    return [entry for score, entry in ranked if score and score >= least]


def _score(clauses: Sequence[set[str]], terms: set[str]) -> float:
    """Weigh what an entry shares with the query, if it has a good part of one clause. The others may be chatter."""
    is_meant = any(_weight(clause & terms) >= max(1, _LEAST_SHARED * _weight(clause)) for clause in clauses)
    return _weight(terms & set().union(*clauses)) if is_meant else 0


def _weight(terms: set[str]) -> float:
    return sum(_CHARACTER if len(term) == 1 else 1 for term in terms)
