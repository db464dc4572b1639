"""Each message of the owner's as a request: with all that came of it, and the terms that tell its subject."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from core.diary.tasks import cues
from core.text.words import folded, terms_of
from core.transcripts.turns import Call, Speaker, Turn

Terms = dict[str, float]  # each term's weight; their squares add up to 1

_READ_OF_TEXT, _READ_OF_REPLY = 400, 600  # characters
_REPORT_WITHIN = 2 * 3600  # seconds
_FEWEST_MESSAGES = 6  # on a short day, a term is not rare merely because there are few messages to hold it


@dataclass(eq=False, slots=True)
class Request:
    turn: Turn
    text: str  # folded
    words: int
    reports: list[Turn] = field(default_factory=list)  # in which its sub-agents and background commands came back
    said: Terms = field(default_factory=dict)
    answered: Terms = field(default_factory=dict)
    subject: Terms = field(default_factory=dict)  # of both

    @property
    def answer(self) -> Turn:
        """The turn with the agent's last word on it."""
        return next((report for report in reversed(self.reports) if report.reply), self.turn)

    @property
    def calls(self) -> list[Call]:
        return [call for turn in (self.turn, *self.reports) for call in turn.calls]

    @property
    def is_ping(self) -> bool:
        """Whether it is only a greeting or a call for attention. A message with no text is an attachment."""
        return bool(self.text and cues.PING.fullmatch(self.text))

    @property
    def is_unfinished(self) -> bool:
        """Whether there is no reply, or the agent stopped in the middle of its work."""
        answer = self.answer
        return answer.model_error is not None or answer.cut_short or not (answer.reply or answer.calls)


def requests_in(turns: Iterable[Turn]) -> list[Request]:
    """Return one agent's requests, given its turns in time order."""
    requests: list[Request] = []
    counts: list[tuple[Counter[str], Counter[str]]] = []
    latest: dict[str, Request] = {}  # by session
    for turn in turns:
        if turn.speaker is Speaker.OWNER and not turn.continued:
            said, words = terms_of(turn.text[:_READ_OF_TEXT])
            latest[turn.session] = Request(turn, folded(turn.text[:_READ_OF_TEXT]).strip(), words)
            requests.append(latest[turn.session])
            counts.append((Counter(said), Counter(terms_of(turn.reply[:_READ_OF_REPLY])[0])))
        elif (request := latest.get(turn.session)) and _reports_on(turn, request):
            request.reports.append(turn)
    holders = Counter(term for said, answered in counts for term in {*said, *answered})
    total = len(requests) + _FEWEST_MESSAGES
    rarity = {term: _worth(term) * math.log(total / (count + 0.5)) for term, count in holders.items()}
    for request, (said_counts, answered_counts) in zip(requests, counts, strict=True):
        request.said, request.answered = _weighted(said_counts, rarity), _weighted(answered_counts, rarity)
        request.subject = _weighted(said_counts + said_counts + answered_counts, rarity)
    return requests


def closeness(left: Terms, right: Terms) -> float:
    """Return how alike two subjects are, from 0 to 1. The root spreads the many small values."""
    return math.sqrt(sum(left[term] * right[term] for term in left.keys() & right.keys()))


def together(parts: Sequence[Terms]) -> Terms:
    """Return the subject of several texts."""
    if len(parts) == 1:
        return parts[0]
    total: Terms = {}
    for part in parts:
        for term, weight in part.items():
            total[term] = total.get(term, 0) + weight
    return _scaled(total)


def _reports_on(turn: Turn, request: Request) -> bool:
    return turn.speaker is Speaker.SUBAGENT and (turn.time - request.turn.time).total_seconds() < _REPORT_WITHIN


def _worth(term: str) -> float:
    if len(term) > 1:
        return 1
    return 0 if term.isascii() else 0.5


def _weighted(counts: Counter[str], rarity: Terms) -> Terms:
    return _scaled({term: (1 + math.log(count)) * rarity[term] for term, count in counts.items()})


def _scaled(terms: Terms) -> Terms:
    length = math.hypot(*terms.values())
    return {term: weight / length for term, weight in terms.items() if weight}
