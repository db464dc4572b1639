"""Scoring an exchange against a query: BM25 over all its messages, helped by the exchanges around it."""

from collections.abc import Mapping, Sequence

from core.search.exchanges import REACH
from core.search.matches import Matches
from core.search.passages import BLOCK, Voice
from core.search.scope import Hit

_SATURATION, _LENGTH_MATTERS = 1.2, 0.75  # BM25's k1 and b
_USUAL_LENGTH = 100  # words
_OWNERS_WORDS, _COMMENTARY = 2.0, 0.3  # against 1 for the last reply; commentary is what the agent says as it works
_JUST_BEFORE, _NEARBY = 0.27, 0.15  # of a term's weight, where only another exchange has it


def score_exchange(exchange: Sequence[Hit], matches: Matches, blocks: Mapping[int, int]) -> float:
    """`blocks` has the terms of each exchange, by the id at which its block starts."""
    counts: dict[int, float] = {}
    length = 0.0
    last = next((part for part in reversed(exchange) if part.voice != Voice.TASK), None)
    for part in exchange:
        worth = _OWNERS_WORDS if part.voice == Voice.OWNER else 1 if part is last else _COMMENTARY
        length += part.length * min(worth, 1)
        for place in matches.places(matches.masks[part.id]):
            counts[place] = counts.get(place, 0) + worth * part.terms.count(matches.needles[place])
    start = exchange[0].id // BLOCK * BLOCK
    before, around = blocks.get(start - BLOCK, 0), terms_around(start, REACH, blocks)
    half = _SATURATION * (1 - _LENGTH_MATTERS + _LENGTH_MATTERS * length / _USUAL_LENGTH)
    score = _NEARBY * matches.weight(around) + (_JUST_BEFORE - _NEARBY) * matches.weight(before)
    for place, count in counts.items():
        lent = _JUST_BEFORE if before >> place & 1 else _NEARBY if around >> place & 1 else 0
        score += matches.weights[place] * (1 - lent) * count / (count + half)
    return score


def terms_around(start: int, reach: int, blocks: Mapping[int, int]) -> int:
    """Return the terms of so many exchanges before and after one."""
    mask = 0
    for step in range(BLOCK, reach * BLOCK + 1, BLOCK):
        mask |= blocks.get(start - step, 0) | blocks.get(start + step, 0)
    return mask
