"""Showing each answer once, and the one that holds today first."""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property

from msgspec import Struct, structs

from core.search.passages import SCHEDULED, Voice
from core.search.scope import Hit
from core.store.tasks import Status
from core.text.words import folded

_SAME_QUESTION, _SAME_REPLY = 0.75, 0.8  # of their terms
_FEWEST_TERMS = 2  # of a question that means the same wherever it stands
_EXCUSE = 25  # words, up to which a reply may say no more than that it failed
_AS_GOOD = 0.97  # of a score
_AS_GOOD_IF_REPEATED = 0.4  # only a day that was asked for leaves a repeat further behind
_SCHEDULED_FIRST = 2  # further ones wait until the conversations are through
_COMPARED = 10  # hits beyond those that are wanted


class _Answer(Struct, dict=True):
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

    @property
    def is_scheduled(self) -> bool:
        return bool(self.hit.id & SCHEDULED)

    @cached_property
    def is_missing(self) -> bool:
        """Whether there is no reply, or only a short word of failure that is not what was searched for."""
        from core.diary.tasks.requests import verdict_in  # slow to import, and seldom needed

        last = self.hit.exchange[-1]
        if last.voice != Voice.AGENT:
            return True
        is_sought = any(needle in last.terms and needle.strip() not in self.asked for needle in self.hit.found)
        return last.length <= _EXCUSE and not is_sought and verdict_in(folded(last.text)) is Status.FAILED

    def asks_the_same(self, other: "_Answer") -> bool:
        return len(self.asked) >= _FEWEST_TERMS and _are_alike(self.asked, other.asked, _SAME_QUESTION)

    def is_a_copy_of(self, other: "_Answer") -> bool:
        """Whether it tells nothing more. Archives and forks copy entries, and a scheduled run repeats itself."""
        mine, theirs = self.hit.exchange, other.hit.exchange
        if not self.hit.found.keys() <= other.hit.found.keys():
            return False
        if self.is_scheduled and other.is_scheduled:
            return _are_alike(self.replied, other.replied, _SAME_REPLY)
        if (mine[0].digest, mine[0].entry, mine[0].day) == (theirs[0].digest, theirs[0].entry, theirs[0].day):
            return True
        is_same_prompt = self.asked == other.asked or self.asks_the_same(other)
        return mine[-1].digest == theirs[-1].digest and is_same_prompt and self.adds_nothing_to(other)

    def adds_nothing_to(self, other: "_Answer") -> bool:
        """Whether a repeat asks nothing of its own. "Order 17" is not "order 18"."""
        own = self.asked - other.asked
        return not own or not (other.is_missing or any(map(str.isdigit, own)))


def without_repeats(hits: Iterable[Hit], wanted: int) -> list[Hit]:
    """Take sorted hits. Each place keeps its score, whichever hit comes to stand in it."""
    kept: list[_Answer] = []
    scores: list[float] = []
    for hit in _conversations_first(hits):
        if _admit(_Answer(hit), kept):
            scores.append(min([hit.score, *scores[-1:]]))
        if len(kept) >= wanted + _COMPARED:
            break
    return [structs.replace(answer.hit, score=score) for answer, score in zip(kept, scores[:wanted], strict=False)]


def _admit(new: _Answer, kept: list[_Answer]) -> bool:
    """Put a hit among the better ones, or in the place of one. Return whether there is one more now."""
    at = len(kept)
    for place, old in enumerate(kept if new.hit.exchange else ()):
        if old.hit.holder != new.hit.holder:
            continue
        share, is_later = new.hit.score / old.hit.score, new.time > old.time
        if new.is_a_copy_of(old):
            kept[place] = new if is_later and share >= _AS_GOOD else old
            return False
        if new.asks_the_same(old):
            if new.is_missing and new.adds_nothing_to(old):
                return False
            if old.is_missing and not new.is_missing and old.adds_nothing_to(new):
                kept[place] = new
                return False
            replaces = is_later and share >= _AS_GOOD_IF_REPEATED and not new.is_missing
        else:
            replaces = new.hit.day > old.hit.day and share >= _AS_GOOD and new.hit.found.keys() >= old.hit.found.keys()
        if replaces and (old.is_scheduled or not new.is_scheduled):
            at = min(at, place)
    kept.insert(at, new)
    return True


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
