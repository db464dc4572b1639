"""The tasks of one agent's day."""

from collections.abc import Iterable, Iterator, Sequence

from core.diary.causes import cause_in_words, model_cause
from core.diary.quotes import Quoter
from core.diary.tasks import weights
from core.diary.tasks.grouping import group
from core.diary.tasks.importance import importance_signals
from core.diary.tasks.outcomes import Outcome, outcome_of
from core.diary.tasks.requests import Request, Terms, requests_in
from core.diary.tasks.status import last_word, status_of
from core.diary.tasks.subjects import subject_of
from core.diary.tasks.titles import Title, title_of
from core.judge.patterns import TASK
from core.store.tasks import Status, Task
from core.text.evidence import weigh
from core.transcripts.turns import Turn
from core.wording import Lang, files

_LONG_ANSWER = 200


def tasks_of(agent: str, turns: Iterable[Turn], quoter: Quoter, lang: Lang) -> list[Task]:
    """Return the things that the owner wanted, the most important first, given one day's turns in time order."""
    return sorted(_tasks(agent, turns, quoter, lang), key=lambda task: (-task.importance, task.time))


def _tasks(agent: str, turns: Iterable[Turn], quoter: Quoter, lang: Lang) -> Iterator[Task]:
    for part in group(requests_in(turns)):
        requests, subject = part.requests, subject_of(part.requests)
        if not _is_work(requests) or not (title := title_of(requests, subject, quoter, lang)):
            continue
        status = status_of(requests)
        outcome = _outcome(requests, title, status, subject, quoter, lang)
        yield Task(
            agent,
            requests[0].turn.time,
            requests[-1].turn.time,
            title.request.turn.session,
            title.request.turn.entry,
            title.text,
            outcome.text,
            status,
            tuple(dict.fromkeys(request.turn.entry for request in requests)),
            weigh(weights.IMPORTANCE, importance_signals(requests)),
            is_small=len(requests) == 1 and not requests[0].calls and status is Status.DONE,
        )


def _is_work(requests: Sequence[Request]) -> bool:
    """Whether something was wanted. Small talk gets no tool call and no long answer."""
    meant = [request for request in requests if not request.is_ping]
    return len(meant) > 2 or any(
        request.calls or request.answer.reply_size >= _LONG_ANSWER or request.is_unfinished or TASK.search(request.text)
        for request in meant
    )


def _outcome(
    requests: Sequence[Request], title: Title, status: Status, subject: Terms, quoter: Quoter, lang: Lang
) -> Outcome:
    """Return the agent's own words on how it ended, or else ours on why it failed."""
    last = last_word(requests)
    if last.answer.model_error is not None:
        return Outcome(model_cause(last.answer.model_error).say(lang), "")
    told = outcome_of(requests[: requests.index(last) + 1], title, status, subject, quoter, lang)
    if status is not Status.FAILED or (told and (told.entry == last.turn.entry or not last.is_unfinished)):
        return told or Outcome("", "")
    calls = next((request.calls for request in reversed(requests) if request.calls), [])
    cause = cause_in_words(calls[-1].error) if calls and calls[-1].failed else None
    if last.is_unfinished and not cause:
        cause = files.STOPPED if last.answer.steps else files.NO_REPLY
    return Outcome(cause.say(lang) if cause else "", "")
