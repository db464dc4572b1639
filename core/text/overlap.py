"""How much of one text's subject another shares, whatever their wording or order."""

from collections.abc import Set
from functools import lru_cache
from itertools import pairwise

from core.text.claims import claim_of, is_value
from core.text.words import spaced, words

_RUN_OF_WORDS, _RUN_OF_CHARACTERS = 5, 8
_spaced_source = lru_cache(maxsize=16)(spaced)  # each sentence of a reply is checked against the same long text


@lru_cache(maxsize=4096)
def subjects(text: str) -> frozenset[str]:
    """Return its words that carry meaning, and in Chinese each two such characters that stand together."""
    claim = claim_of(text[:1000])
    terms = [term for term in claim.terms if term not in claim.light]
    pairs = {left + right for left, right in pairwise(terms) if _is_character(left) and _is_character(right)}
    return frozenset({term for term in terms if not _is_character(term)} | pairs or terms)


def repeats(text: str, source: str) -> bool:
    """Whether the text holds a run of the source's words that is too long to be chance."""
    if not source:
        return False
    wanted, said = _spaced_source(source), words(text)
    for at, word in enumerate(said):
        size = _RUN_OF_WORDS if word.isascii() else _RUN_OF_CHARACTERS
        if at + size <= len(said) and f" {' '.join(said[at : at + size])} " in wanted:
            return True
    return False


def share(part: Set[str], whole: Set[str]) -> float:
    """Return how much of `part` is in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0


def _is_character(term: str) -> bool:
    return len(term) == 1 and not term.isascii() and not is_value(term)
