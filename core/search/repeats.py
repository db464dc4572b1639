"""Showing each answer once, and the one that holds today first."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from msgspec import structs

from core.search.exchanges import SCHEDULED
from core.search.passages import Voice
from core.search.scope import Hit

_SAME_QUESTION, _SAME_REPLY = 0.75, 0.8  # of their terms
_FEWEST_TERMS = 2  # of a question that means the same wherever it stands
_EXCUSE = 25  # words, up to which a reply may say no more than that it failed
_AS_GOOD = 0.9  # of a score
_SCHEDULED_FIRST = 2  # further ones wait until the conversations are through
_COMPARED = 20  # hits beyond those that are wanted


@dataclass
class _Answer:
    hit: Hit

    @cached_property
    def asked(self) -> set[str]:
        first = self.hit.exchange[0]
        return set(first.terms.split()) - {"|"} if first.voice == Voice.OWNER else set()

    @cached_property
    def replied(self) -> set[str]:
        last = self.hit.exchange[-1]
        return set(last.terms.split()) - {"|"} if last.voice == Voice.AGENT else set()

    @property
    def time(self) -> tuple[int, int, int]:
        return self.hit.day, self.hit.document.day, self.hit.id

    @cached_property
    def is_missing(self) -> bool:
        """Whether there is no reply, or only a short word of failure that is not what was searched for."""
        from core.diary.tasks.requests import verdict_in
        from core.store.tasks import Status
        from core.text.words import folded

        last = self.hit.exchange[-1]
        if last.voice != Voice.AGENT:
            return True
        is_sought = any(needle in last.terms and needle.strip() not in self.asked for needle in self.hit.found)
        return last.length <= _EXCUSE and not is_sought and verdict_in(folded(last.text)) is Status.FAILED

    def asks_the_same(self, other: "_Answer") -> bool:
        return len(self.asked) >= _FEWEST_TERMS and _are_alike(self.asked, other.asked, _SAME_QUESTION)

    def is_a_copy_of(self, other: "_Answer") -> bool:
        is_same_prompt = self.asked == other.asked or self.asks_the_same(other)
        has_more = self.hit.found.keys() != other.hit.found.keys()
        if self.hit.id & other.hit.id & SCHEDULED:
            return not has_more and _are_alike(self.replied, other.replied, _SAME_REPLY)
        return is_same_prompt and not has_more and self.hit.exchange[-1].digest == other.hit.exchange[-1].digest


def without_repeats(hits: Iterable[Hit], wanted: int) -> list[Hit]:
    """Take sorted hits. Each place keeps its score, whichever hit comes to stand in it."""
    kept: list[_Answer] = []
    scores = []
    for hit in _conversations_first(hits):
        if _admit(_Answer(hit), kept):
            scores.append(min([hit.score, *scores[-1:]]))
        if len(kept) >= wanted + _COMPARED:
            break
    return [
        structs.replace(answer.hit, score=score) for answer, score in islice(zip(kept, scores, strict=True), wanted)
    ]


def _admit(new: _Answer, kept: list[_Answer]) -> bool:
    """Put a hit among the better ones, or in the place of one. Return whether there is one more now."""
    at = len(kept)
    for place, old in enumerate(kept if new.hit.exchange else ()):
        if old.hit.holder != new.hit.holder:
            continue
        if new.is_a_copy_of(old):
            kept[place] = max(old, new, key=lambda answer: answer.time)
            return False
        is_a_repeat = new.asks_the_same(old)
        if is_a_repeat and (new.is_missing or old.is_missing) and _loses_nothing(new, old):
            kept[place] = old if new.is_missing else new
            return False
        is_as_good = new.hit.score >= _AS_GOOD * old.hit.score and new.hit.found.keys() >= old.hit.found.keys()
        if (is_a_repeat and new.time > old.time) or (is_as_good and new.hit.day > old.hit.day):
            at = min(at, place)
    kept.insert(at, new)
    return True


def _loses_nothing(new: _Answer, old: _Answer) -> bool:
    """Whether the one with no answer asks nothing of its own. "Order 17" is no repeat of "order 18"."""
    dropped, staying = (new, old) if new.is_missing else (old, new)
    return dropped.asked <= staying.asked or not (
        staying.is_missing or any(map(str.isdigit, dropped.asked - staying.asked))
    )


def _conversations_first(hits: Iterable[Hit]) -> Iterator[Hit]:
    scheduled = []
    for hit in hits:
        if hit.exchange and hit.id & SCHEDULED:
            scheduled.append(hit)
            if len(scheduled) > _SCHEDULED_FIRST:
                continue
        yield hit
    yield from scheduled[_SCHEDULED_FIRST:]


def _are_alike(left: Set[str], right: Set[str], least: float) -> bool:
    fewer, more = sorted((len(left), len(right)))
    return fewer >= least * more and len(left & right) >= least * more
