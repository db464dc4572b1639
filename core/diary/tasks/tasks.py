"""The tasks of one agent's day."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from core.diary.causes import cause_in_words, model_cause
from core.diary.quotes import Quoter
from core.diary.tasks import cues, weights
from core.diary.tasks.grouping import group
from core.diary.tasks.importance import importance_signals
from core.diary.tasks.outcomes import Outcome
from core.diary.tasks.requests import Request, requests_in
from core.diary.tasks.status import is_given_up, is_overtaken, last_word, status_of
from core.diary.tasks.telling import Line, Teller
from core.judge.patterns import TASK
from core.judge.wishes import is_asking
from core.store.items import Item, Verdict
from core.store.tasks import Status, Task
from core.text.evidence import weigh
from core.transcripts.turns import Action, Turn
from core.wording import Lang, Phrase, files

_LONG_ANSWER = 200  # characters
_PASSING = 4  # messages
_UNSURE = -5.0  # the clarity of an open task that may not need the owner


class _Part(NamedTuple):
    requests: Sequence[Request]
    wanted: Sequence[Request]  # those that are more than a rule or a fact
    importance: float


def tasks_of(agent: str, turns: Sequence[Turn], items: Iterable[Item], quoter: Quoter, lang: Lang) -> Iterator[Task]:
    """Yield the things that the owner wanted, the most important first, given one day's turns in time order."""
    remembered = {item.entry for item in items if item.verdict is not Verdict.NOTE}
    day, parts = requests_in(turns), []
    for part in group(day):
        wanted = [request for request in part.requests if not _only_states(request, remembered)]
        if _is_work(wanted):
            parts.append(_Part(part.requests, wanted, weigh(weights.IMPORTANCE, importance_signals(wanted))))
    parts.sort(key=lambda part: (-part.importance, part.requests[0].turn.time))
    return filter(None, (_task_of(agent, part, day, quoter, lang) for part in parts))


def _task_of(agent: str, part: _Part, day: Sequence[Request], quoter: Quoter, lang: Lang) -> Task | None:
    """Return the task of some of the day's requests, unless it cannot be named."""
    requests, wanted, importance = part
    status, teller = status_of(wanted), Teller(wanted, quoter, lang)
    line = teller.line(status)
    cause = _cause(wanted, last_word(wanted), line.outcome) if line and status is Status.FAILED else None
    is_dropped = is_given_up(wanted)
    if line and status is not Status.DONE and not is_dropped:
        later = day[day.index(wanted[-1]) + 1 :]
        if not (cause or line.outcome) or _was_answered(wanted, line) or is_overtaken(wanted, status, later):
            line = replace(line, clarity=_UNSURE)
            if (done := teller.line(Status.DONE)) and done.clarity >= 0:
                status, line, cause = Status.DONE, done, None
    if not line:
        return None
    outcome, answer = (line.outcome.text, line.outcome.request.turn.entry) if line.outcome else ("", "")
    if cause:
        outcome, answer = cause.say(lang), ""
    return Task(
        agent,
        requests[0].turn.time,
        requests[-1].turn.time,
        line.request.turn.session,
        line.request.turn.entry,
        line.title,
        outcome,
        status,
        tuple(dict.fromkeys(request.turn.entry for request in requests)),
        importance,
        is_small=len(wanted) == 1 and not wanted[0].calls and status is Status.DONE,
        answer=answer,
        clarity=line.clarity,
        is_given_up=is_dropped,
    )


def _only_states(request: Request, remembered: Set[str]) -> bool:
    """Whether it gave a rule or a fact, which the diary shows as a memory, and the agent at most wrote that down."""
    if request.turn.entry not in remembered:
        return False
    only_noted = all(
        call.action in (Action.READ, Action.WRITE) and call.target.endswith(".md") for call in request.calls
    )
    return only_noted and not TASK.search(request.text)


def took_work(turn: Turn) -> bool:
    """Whether the agent worked, or could not. Small talk gets no tool call and no long answer."""
    return bool(turn.calls) or turn.reply_size >= _LONG_ANSWER or turn.model_error is not None


def _is_work(requests: Sequence[Request]) -> bool:
    """Whether something was wanted."""
    meant = [request for request in requests if not request.is_ping]
    return len(meant) > 2 or any(
        request.calls
        or took_work(request.answer)
        or (request.is_unfinished and request.said and is_asking(request.text))
        or TASK.search(request.text)
        or cues.ASKS.search(request.text)
        for request in meant
    )


def _was_answered(requests: Sequence[Request], line: Line) -> bool:
    """Whether it was a passing question, to which "I found nothing" is an answer too."""
    last, is_a_question = last_word(requests), len(requests) <= _PASSING and line.title.endswith(("?", "？"))
    return is_a_question and last.verdict is Status.FAILED and not (last.calls and last.calls[-1].failed)


def _cause(requests: Sequence[Request], last: Request, told: Outcome | None) -> Phrase | None:
    """Return why the task failed, where the agent's own words do not say."""
    if last.answer.model_error is not None:
        return model_cause(last.answer.model_error)
    if told and (told.request is last or not last.is_unfinished):
        return None
    calls = next((request.calls for request in reversed(requests) if request.calls), [])
    if calls and calls[-1].failed and (cause := cause_in_words(calls[-1].error)):
        return cause
    if last.is_unfinished:
        return files.STOPPED if last.answer.steps else files.NO_REPLY
    return None
