"""Each message of the owner's as a request: with all that came of it, and the terms that tell its subject."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain, filterfalse, islice, pairwise

from msgspec import Struct

from core.diary.tasks import cues
from core.store.tasks import Status
from core.text.prose import sentences_in
from core.text.words import folded, terms_of
from core.transcripts.turns import Call, Speaker, Turn

Terms = dict[str, float]  # each term's weight; their squares add up to 1

SAME_MATTER = 0.3  # closeness

_READ_OF_TEXT, _READ_OF_REPLY, _READ_OF_TARGET = 400, 600, 200  # characters
_CALLS_READ = 20
_KEY_TERMS = 6
_REPEATS = 0.55  # closeness
_BARE = 2  # words
_MOST_STEPS = 2  # a talk drifts with each message that says something
_SOON = 1800  # seconds
_REPORT_WITHIN = 2 * 3600  # seconds
_FEWEST_MESSAGES = 6  # on a short day, a term is not rare merely because there are few messages to hold it


class Request(Struct, eq=False, dict=True):
    turn: Turn
    text: str  # folded
    words: int
    reports: list[Turn] = []  # in which its sub-agents and background commands came back
    is_followed: bool = False  # the owner wrote again soon
    said: Terms = {}
    answered: Terms = {}
    subject: Terms = {}  # of both
    worked: Terms = {}  # of the agent's tools, commands and paths
    _closeness: dict["Request", float] = {}

    def closeness_to(self, other: "Request") -> float:
        """Return how alike their subjects are. A pair of neighbours is asked about several times."""
        if other not in self._closeness:
            self._closeness[other] = closeness(self.subject, other.subject)
        return self._closeness[other]

    @property
    def answer(self) -> Turn:
        """The turn with the agent's last word on it."""
        return next((report for report in reversed(self.reports) if report.reply), self.turn)

    @property
    def calls(self) -> list[Call]:
        if not self.reports:
            return self.turn.calls
        return [call for turn in (self.turn, *self.reports) for call in turn.calls]

    @cached_property
    def sentences(self) -> list[str]:
        """Those of the answer, folded. They are only for matching."""
        return [sentence.text.strip() for sentence in sentences_in(folded(self.answer.reply_as_kept))]

    @cached_property
    def verdict(self) -> Status | None:
        """What the answer itself says of the work: in its opening, or at its end if it opens as a commentary."""
        told = list(islice(filterfalse(cues.THINKS_ALOUD.search, self.sentences), 4))
        lines = told[:2]
        if told[:3] != self.sentences[:3]:  # it opens as a commentary
            lines[:0] = islice(filterfalse(cues.THINKS_ALOUD.search, reversed(self.sentences)), 2)
        for line in lines:
            verdict = verdict_in(line)
            if verdict is Status.DONE or (verdict and (self.calls or len(told) <= 3)):
                return verdict
        return None

    @cached_property
    def only_promises(self) -> bool:
        """Whether the reply gives no verdict, and ends by saying what the agent is about to do."""
        closing = "".join(self.sentences[-1:])
        is_promise = cues.PROMISE.search(closing) and not cues.OFFERS.search(closing)
        ending = (self.answer.reply_end or self.answer.reply).rstrip()
        return self.verdict is None and (bool(is_promise) or ending.endswith((":", "：")))

    @cached_property
    def asks_the_owner(self) -> bool:
        """Whether the reply opens or closes with something that only the owner can do. An offer is no such thing."""
        ends = [*self.sentences[:2], *self.sentences[2:][-1:]]
        is_about_work = bool(self.calls) or len(self.sentences) <= 3
        return is_about_work and any(cues.NEEDS_OWNER.search(line) and not cues.OFFERS.search(line) for line in ends)

    @property
    def ends_well(self) -> bool:
        return not (self.is_unfinished or self.only_promises or self.verdict is Status.FAILED)

    @property
    def has_helpers_out(self) -> bool:
        return not self.reports and any(call.tool == "sessions_spawn" and not call.failed for call in self.turn.calls)

    @property
    def is_bare(self) -> bool:
        """Whether it has too few words for a wish of its own, or is only a pasted error."""
        return self.words <= _BARE or not self.said or self.is_an_error

    @property
    def is_an_error(self) -> bool:
        """Whether it opens with an error that the owner pasted."""
        return bool(cues.PASTED_ERROR.match(self.text))

    @property
    def is_ping(self) -> bool:
        """Whether it is only a greeting or a call for attention. A message with no text is an attachment."""
        return bool(self.text and cues.PING.fullmatch(self.text))

    @property
    def is_unfinished(self) -> bool:
        """Whether there is no reply, or the agent stopped in the middle of its work."""
        answer = self.answer
        has_stopped = answer.cut_short and not (answer.calls and _restarts_the_host(answer.calls[-1]))
        return answer.model_error is not None or has_stopped or not (answer.reply or answer.calls)


def requests_in(turns: Iterable[Turn]) -> list[Request]:
    """Return one agent's requests, given its turns in time order."""
    requests: list[Request] = []
    latest: dict[str, Request] = {}  # by session
    said, answered = list[list[str]](), list[list[str]]()
    for turn in turns:
        if turn.speaker is Speaker.OWNER and not turn.continued:
            terms, length = terms_of(turn.text[:_READ_OF_TEXT])
            if requests:
                requests[-1].is_followed = (turn.time - requests[-1].turn.time).total_seconds() < _SOON
            latest[turn.session] = Request(turn, folded(turn.text[:_READ_OF_TEXT]).strip(), length)
            requests.append(latest[turn.session])
            said.append(terms)
            answered.append(terms_of(turn.reply[:_READ_OF_REPLY])[0])
        elif (request := latest.get(turn.session)) and _reports_on(turn, request):
            request.reports.append(turn)
    subjects = [Counter(words + words + reply) for words, reply in zip(said, answered, strict=True)]
    rarity = _rarity(subjects)
    for request, words, reply, subject in zip(requests, said, answered, subjects, strict=True):
        request.said, request.subject = _weighted(Counter(words), rarity), _weighted(subject, rarity)
        request.answered = _weighted(Counter(reply), rarity)
    worked = [
        Counter([term for call in request.calls[:_CALLS_READ] for term in _terms_of_call(call.tool, call.target)])
        for request in requests
    ]
    rarity = _rarity(worked)
    for request, work in zip(requests, worked, strict=True):
        request.worked = _weighted(work, rarity)
    return requests


def verdict_in(sentence: str) -> Status | None:
    """Return what a folded sentence says first: that something worked, or that it did not."""
    if sentence.endswith(("?", "？")):
        return None
    success, trouble = cues.SUCCESS.search(sentence), cues.TROUBLE.search(sentence)
    if success and cues.FUTURE.search(sentence, 0, success.start()):
        success = None
    if success and not (trouble and trouble.start() < success.start()):
        return Status.DONE
    return Status.FAILED if trouble else None


def thread_from(first: Request, requests: Sequence[Request]) -> list[Request]:
    """Return a request with those of the later ones that repeat it, or that only help it along."""
    thread, steps = [first], 0
    for previous, request in pairwise(requests[requests.index(first) :] if first in requests else ()):
        if closeness(first.said, request.said) > _REPEATS:
            thread.append(request)
            steps = 0
        elif previous is thread[-1] and steps < _MOST_STEPS and _helps_along(request, previous):
            thread.append(request)
            steps += not request.is_bare
    return thread


def _helps_along(request: Request, previous: Request) -> bool:
    """After finished work, anything but a complaint or a nudge is a new wish."""
    if not request.said or request.is_ping or cues.COMPLAINS.search(request.text[:60]):
        return True
    if previous.verdict is Status.DONE:
        return False
    is_about_it = closeness(request.said, previous.subject) > SAME_MATTER
    return request.is_bare or (is_about_it and not (previous.calls and previous.ends_well))


def closeness(left: Terms, right: Terms) -> float:
    """Return how alike two subjects are, from 0 to 1. The root spreads the many small values."""
    return math.sqrt(math.fsum([left[term] * right[term] for term in left.keys() & right.keys()]))


def together(parts: Sequence[Terms], sizes: Sequence[int] = ()) -> Terms:
    """Return the subject of several texts. A part may stand for a number of them, which `sizes` gives."""
    if len(parts) <= 1:
        return parts[0] if parts else {}
    if sizes:
        parts = [_times(part, math.sqrt(size)) if size > 1 else part for part, size in zip(parts, sizes, strict=True)]
    return _scaled(added_up(parts))


def added_up(parts: Iterable[Terms]) -> Terms:
    total: Terms = {}
    for part in parts:
        sums = {term: total[term] + part[term] for term in total.keys() & part.keys()}
        total |= part
        total |= sums
    return total


def shared(said: Terms, answered: Terms) -> Terms:
    """Return the few terms that both sides used most."""
    both = {
        term: math.sqrt(weight * answered[term]) for term, weight in said.items() if term in answered and len(term) > 1
    }
    return _scaled(dict(Counter(both).most_common(_KEY_TERMS)))


def _restarts_the_host(call: Call) -> bool:
    """Such a call cuts off its own turn."""
    return not call.failed and (call.tool == "gateway" or "gateway restart" in call.target)


def _reports_on(turn: Turn, request: Request) -> bool:
    return turn.speaker is Speaker.SUBAGENT and (turn.time - request.turn.time).total_seconds() < _REPORT_WITHIN


@lru_cache(maxsize=1024)  # agents run the same commands all day
def _terms_of_call(tool: str, target: str) -> set[str]:
    return {tool, *terms_of(target[:_READ_OF_TARGET])[0]}


def _rarity(messages: Sequence[Iterable[str]]) -> Terms:
    """Return the worth of each term. A lone Chinese character has half, and a lone letter or digit none."""
    holders, total = Counter(chain.from_iterable(messages)), len(messages) + _FEWEST_MESSAGES
    by_count = {count: math.log(total / (count + 0.5)) for count in set(holders.values())}
    return {
        term: by_count[count] if len(term) > 1 else 0 if term.isascii() else by_count[count] / 2
        for term, count in holders.items()
    }


def _weighted(counts: Counter[str], rarity: Terms) -> Terms:
    return _scaled(
        {term: (1 + math.log(count)) * rarity[term] if count > 1 else rarity[term] for term, count in counts.items()}
    )


def _times(terms: Terms, factor: float) -> Terms:
    return {term: weight * factor for term, weight in terms.items()}


def _scaled(terms: Terms) -> Terms:
    length = math.hypot(*terms.values())
    return {term: weight / length for term, weight in terms.items() if weight}
