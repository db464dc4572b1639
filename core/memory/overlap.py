"""How much of one text's subject another shares, whatever their wording or order."""

from collections.abc import Set
from functools import lru_cache
from itertools import pairwise

from core.memory.claims import claim_of, is_value


@lru_cache(maxsize=4096)
def subjects(text: str) -> frozenset[str]:
    """Its telling words, and in Chinese each two characters that stand together."""
    claim = claim_of(text[:1000])
    terms = [term for term in claim.terms if term not in claim.light]
    pairs = {left + right for left, right in pairwise(terms) if _is_character(left) and _is_character(right)}
    return frozenset({term for term in terms if not _is_character(term)} | pairs or terms)


def share(part: Set[str], whole: Set[str]) -> float:
    """Of `part`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0


def _is_character(term: str) -> bool:
    return len(term) == 1 and not term.isascii() and not is_value(term)
