"""The tasks of one agent's day."""

from collections.abc import Iterable, Iterator, Sequence

from core.diary.quotes import Quoter
from core.diary.tasks import weights
from core.diary.tasks.grouping import group
from core.diary.tasks.importance import importance_signals
from core.diary.tasks.outcomes import outcome_of
from core.diary.tasks.requests import Request, Terms, requests_in
from core.diary.tasks.status import last_word, status_of
from core.diary.tasks.subjects import subject_of
from core.diary.tasks.titles import title_of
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
        yield Task(
            agent,
            requests[0].turn.time,
            requests[-1].turn.time,
            title.request.turn.session,
            title.request.turn.entry,
            title.text,
            _outcome(requests, status, subject, quoter, lang),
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


def _outcome(requests: Sequence[Request], status: Status, subject: Terms, quoter: Quoter, lang: Lang) -> str:
    last = last_word(requests)
    if status is Status.FAILED and last.is_unfinished:
        return (files.STOPPED if last.answer.steps else files.NO_REPLY).say(lang)
    return outcome_of(requests[: requests.index(last) + 1], status, subject, quoter, lang)
