"""Scoring exchanges against a query: BM25F over their messages, helped by the exchanges around them."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import structs

from core.search.matches import Matches
from core.search.passages import BLOCK, REACH, Voice
from core.search.query import ASKS, Query
from core.search.scope import Hit
from core.text.words import folded

_SATURATION, _LENGTH_MATTERS = 1.2, 0.75  # BM25's k1 and b
_USUAL_LENGTH = 70  # words
_OWNERS_WORDS = 1.3  # against 1 for the last reply
_COMMENTARY = 0.2  # what the agent says as it works, and a task's title

# What a term is worth where only another exchange has it
_IN_LEAD_IN, _JUST_BEFORE, _JUST_AFTER, _NEARBY = 0.6, 0.27, 0.2, 0.12

_BEST_MESSAGE = 0.25  # of its own score, which is added to that of its exchange
_BY_THE_TELLER = 0.4  # the other side's term, to the reply to a request, or else to the owner's statement
_STATEMENT = 1.08  # its lead, as the best message, over a reply that only echoes it
_LONG = 40  # words, beyond which a passage holds terms by chance
_SUBSTANTIAL, _STATES = 16, 4  # words
_ENDING = 120  # characters


class Conversations:
    def __init__(
        self, exchanges: Iterable[Sequence[Hit]], query: Query, matches: Matches, blocks: Mapping[int, int]
    ) -> None:
        """`blocks` has the terms of every exchange that matches, by the id at which its block starts."""
        self._query, self._matches, self._blocks = query, matches, blocks
        ends = (parts[-2] if parts[-1].voice == Voice.TASK else parts[-1] for parts in exchanges)
        self._lead_ins = {
            (end.id & -BLOCK) + BLOCK: matches.masks.get(end.id, 0)
            for end in ends
            if query.is_question and _leads_on(end)
        }

    def best_of(
        self, parts: Sequence[Hit], held: int, fit: Callable[[Hit], float], nearby: Collection[int]
    ) -> tuple[Hit, float]:
        """Return the message that matches best, with the rest of its exchange, and the exchange's score."""
        matches, messages = self._matches, tuple(part for part in parts if part.voice != Voice.TASK)
        if not matches.weights:  # only a day was asked for
            return structs.replace(messages[0], exchange=messages), 0
        prompt = self._lead_ins.get(messages[0].id, 0)
        shared = self._score(parts, messages[-1], prompt)
        teller = messages[-1] if _is_a_request(messages[0]) else messages[0]

        def score(message: Hit) -> float:
            mask = matches.masks[message.id]
            own = matches.weight(mask) * brevity(message)
            if self._query.is_question and message is teller:
                own += _BY_THE_TELLER * matches.weight(held & ~mask)
            if prompt and message is messages[0]:
                own += matches.weight(prompt & ~mask)
            if self._query.is_question:
                own *= min(1, (message.length + 2) / _SUBSTANTIAL)
            return (shared + _BEST_MESSAGE * own) * fit(message)

        scores = {message.id: score(message) for message in messages}
        top = max(scores.values())
        scores[teller.id] *= _STATEMENT if self._query.is_question and teller.voice == Voice.OWNER else 1
        best = max(messages, key=lambda message: (scores[message.id], message.id in nearby))
        found = {matches.needles[place]: matches.weights[place] for place in matches.places(held)}
        return structs.replace(best, exchange=messages, found=found), top

    def terms_around(self, number: int, reach: int) -> int:
        """Return the terms of so many exchanges before and after that of a passage."""
        mask, start = 0, number & -BLOCK
        for step in range(BLOCK, reach * BLOCK + 1, BLOCK):
            mask |= self._blocks.get(start - step, 0) | self._blocks.get(start + step, 0)
        return mask

    def _score(self, parts: Sequence[Hit], last: Hit, prompt: int) -> float:
        matches, start = self._matches, last.id & -BLOCK
        replied = sum(part.length for part in parts if part.voice != Voice.OWNER)
        counts: dict[int, float] = {}
        for part in parts:
            worth, length = (1, part.length) if part is last or part.voice == Voice.OWNER else (_COMMENTARY, replied)
            worth *= _OWNERS_WORDS if part.voice == Voice.OWNER else 1
            worth /= 1 - _LENGTH_MATTERS + _LENGTH_MATTERS * length / _USUAL_LENGTH
            for place in matches.places(matches.masks[part.id]):
                counts[place] = counts.get(place, 0) + worth * part.terms.count(matches.needles[place])
        lenders = (
            (_NEARBY, self.terms_around(start, REACH)),
            (_JUST_AFTER, self._blocks.get(start + BLOCK, 0)),
            (_JUST_BEFORE, self._blocks.get(start - BLOCK, 0)),
            (_IN_LEAD_IN, prompt),
        )
        shares = {place: share for share, mask in lenders for place in matches.places(mask)}
        for place, count in counts.items():
            lent = shares.get(place, 0)
            shares[place] = lent + (1 - lent) * count / (count + _SATURATION)
        return sum(matches.weights[place] * share for place, share in shares.items())


def brevity(hit: Hit) -> float:
    return 1 / math.sqrt(1 + hit.length / _LONG)


def _leads_on(message: Hit) -> bool:
    """Whether the owner's next message goes on from it: it got no reply, or it is the agent's short question."""
    asks = "?" in message.text or "？" in message.text
    return message.voice == Voice.OWNER or (message.length < _LONG and asks)


def _is_a_request(message: Hit) -> bool:
    """Whether what there is to know comes after it."""
    if message.voice != Voice.OWNER or message.length < _STATES:
        return True
    ending = folded(message.text[-_ENDING:])
    return "？" in ending or bool(ASKS.search(ending))
