"""A task's line: a title and an outcome that belong together, and whether the owner can trust and understand it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from core.diary.quotes import Quoter
from core.diary.tasks import cues
from core.diary.tasks.lines import fitted, terms_in
from core.diary.tasks.outcomes import Outcome, outcomes_in
from core.diary.tasks.requests import SAME_MATTER, Request, closeness, thread_from, verdict_in
from core.diary.tasks.status import last_word
from core.diary.tasks.subjects import coverage, subject_of
from core.diary.tasks.titles import LONGEST, Title, titles_for
from core.store.tasks import Status
from core.text.claims import is_light
from core.text.words import folded
from core.transcripts.turns import Action
from core.wording import Lang

_TITLES_TRIED = 3  # each from another message
_REPLIES_READ, _REASONS_READ = 3, 2  # the latest ones
_FEWEST_WORDS = 5  # of a verdict that stands alone; a name counts twice
_SAME_THING = 0.7  # of the subject, in the names that two lines share
_WORTH_SAYING = -0.3

# What adds to a line's clarity, which is 0 where the line is barely worth showing.
_BEST_TITLE, _BEST_OUTCOME = 2.5, 2.5  # more of the one does not make up for a lack of the other
_SUBJECT = 5.0
_REMARK = -1.2  # the title neither asks nor orders
_CHAT = -3.0  # nor did it get a verdict or a command
_ONLY_TALK = -0.6  # no tool was used
_NO_OUTCOME, _UNTOLD, _UNTRUE = -0.5, -3.5, -5.0  # for an order carried out, for other words, and for no work seen
_SAME_THREAD, _SAME_MATTER, _APART = 2.3, 1.7, -2.0  # of an open task's title and its ending
_BASE = -3.6


class Line(Struct, frozen=True):
    title: str
    request: Request  # that gave the title
    outcome: Outcome | None
    clarity: float


class Teller:
    """Finds the clearest line for one task's requests."""

    def __init__(self, requests: Sequence[Request], quoter: Quoter, lang: Lang) -> None:
        self._quoter, self._lang, self._subject = quoter, lang, subject_of(requests)
        self._told = requests[: requests.index(last_word(requests)) + 1]
        self._outcomes: dict[tuple[Request, Status], list[Outcome]] = {}
        self._titles: dict[Request, Title] = {}
        for title in sorted(titles_for(requests, self._subject, quoter, lang), key=_promise, reverse=True):
            self._titles.setdefault(title.request, title)

    def line(self, status: Status) -> Line | None:
        titles = list(self._titles.values())[:_TITLES_TRIED]
        if status is Status.DONE:
            lines = [*map(self._done, titles), *self._verdicts()]
        else:
            titles += [title for request, title in self._titles.items() if request in self._told[-_TITLES_TRIED:]]
            lines = [self._open(title, status) for title in titles]
        return max(lines, key=lambda line: line.clarity, default=None)

    def _open(self, title: Title, status: Status) -> Line:
        reasons = self._latest(self._told[-_REASONS_READ:], status)
        reason = max((pair for pair in reasons if pair[1].says_why), key=lambda pair: pair[0], default=(0, None))[1]
        if self._told[-1] in thread_from(title.request, self._told):
            return self._line(title, reason, _SAME_THREAD)
        is_near = closeness(title.request.subject, self._told[-1].subject) > SAME_MATTER
        is_borne_out = is_near or (reason and _names_in(title.text) & _names_in(reason.text))
        return self._line(title, reason, _SAME_MATTER if is_borne_out else _APART)

    def _done(self, title: Title) -> Line:
        thread = thread_from(title.request, self._told)
        has_worked = any(request.calls for request in thread)
        is_done, fitting = thread[-1].verdict is Status.DONE, []
        if is_done or thread[-1].ends_well:
            fitting = [pair for pair in self._latest(thread, Status.DONE) if _goes_with(title, pair[1])]
        if not is_done and self._name_the_thing(_names_in(title.text)):
            later = [request for request in self._told if request.turn.time > thread[-1].turn.time]
            fitting += [pair for pair in self._latest(later, Status.DONE) if self._settles(title, pair[1])]
        score, outcome = max(fitting, key=lambda pair: pair[0], default=(_WORTH_SAYING, None))
        if not outcome or score <= _WORTH_SAYING:
            is_seen_done = has_worked and thread[-1].ends_well
            return self._line(title, None, (_NO_OUTCOME if title.is_an_order else _UNTOLD) if is_seen_done else _UNTRUE)
        gain = min(score, _BEST_OUTCOME) + (0 if has_worked or outcome.request.calls else _ONLY_TALK)
        has_looked = any(call.action is Action.RUN for call in outcome.request.calls)
        is_chat = title.is_a_remark and not (outcome.is_a_verdict or has_looked)
        return self._line(title, outcome, gain + (_CHAT if is_chat else 0))

    def _settles(self, title: Title, outcome: Outcome) -> bool:
        """Whether a verdict on some later request is about the very thing that the title names."""
        return outcome.is_a_verdict and self._name_the_thing(_names_in(title.text) & _names_in(outcome.text))

    def _name_the_thing(self, names: frozenset[str]) -> bool:
        return sum(self._subject.get(name, 0) for name in names) >= _SAME_THING

    def _verdicts(self) -> Iterator[Line]:
        """Yield the agent's verdicts that say what was done, and so need no title."""
        worked = [request for request in self._told if request.calls and request.verdict is Status.DONE]
        for score, outcome in self._latest(worked, Status.DONE):
            text = fitted(outcome.text, LONGEST[self._lang], self._lang)
            plain = folded(text)
            words = terms_in(text)[1] + bool(cues.NAME.search(text))
            leans_on_the_chat = text.endswith("…") or cues.POINTS.search(plain) or cues.GOES_ON.match(plain)
            if words >= _FEWEST_WORDS and verdict_in(plain) is Status.DONE and not leans_on_the_chat:
                clarity = _BASE + min(score, _BEST_OUTCOME) * 0.8 + (_SUBJECT + 1) * coverage(text, self._subject)
                yield Line(text, outcome.request, None, clarity)

    def _line(self, title: Title, outcome: Outcome | None, gain: float) -> Line:
        named = coverage(f"{title.text} {outcome.text if outcome else ''}", self._subject)
        is_our_only_name = title.request.is_bare and title.signals.get("heading")
        score = _BEST_TITLE if is_our_only_name else min(title.score, _BEST_TITLE)
        clarity = _BASE + score + _REMARK * title.is_a_remark + _SUBJECT * named + gain
        return Line(title.text, title.request, outcome, clarity)

    def _latest(self, requests: Sequence[Request], status: Status) -> Iterator[tuple[float, Outcome]]:
        """Yield the sentences of the last few replies that can stand beside this status, each with its score."""
        answered = [request for request in reversed(requests) if request.answer.reply]
        for age, request in enumerate(answered[:_REPLIES_READ]):
            if (request, status) not in self._outcomes:
                outcomes = outcomes_in(request, status, self._subject, self._quoter, self._lang)
                if status is Status.DONE:
                    outcomes = (outcome for outcome in (outcomes if request.ends_well else ()) if outcome.is_good_news)
                self._outcomes[request, status] = list(outcomes)
            yield from ((outcome.score(age), outcome) for outcome in self._outcomes[request, status])


def _goes_with(title: Title, outcome: Outcome) -> bool:
    """Whether a sentence from the title's own thread tells what came of it."""
    if outcome.source.text == title.source:
        return False
    shares_a_name = bool(_names_in(title.text) & _names_in(outcome.text))
    if outcome.request is not title.request:
        was_only_nudged = outcome.request.is_bare and not title.is_a_question
        return (shares_a_name or was_only_nudged) and outcome.is_a_verdict
    if outcome.is_a_verdict:
        return True
    is_first = bool(outcome.signals["first_sentence"])
    if title.is_a_question:
        return is_first or shares_a_name
    is_to_the_point = shares_a_name or (is_first and bool(outcome.request.calls))
    return is_to_the_point and not cues.DENIES.search(folded(outcome.text))


def _promise(title: Title) -> float:
    """How likely a title is to make a good line, before the replies are read."""
    return title.score + _REMARK * title.is_a_remark + (title.request.verdict is Status.DONE)


@lru_cache(maxsize=256)
def _names_in(text: str) -> frozenset[str]:
    return frozenset(term for term in terms_in(text)[0] if len(term) > 1 + term.isascii() and not is_light(term))
