"""The tasks of one agent's day."""

from collections.abc import Iterable, Iterator

from core.diary.quotes import Quoter, brief
from core.diary.tasks import weights
from core.diary.tasks.grouping import group
from core.diary.tasks.requests import requests_in
from core.diary.tasks.status import importance_signals, last_word, status_of
from core.judge.clauses import split
from core.store.tasks import Task
from core.text.evidence import weigh
from core.transcripts.turns import Turn


def tasks_of(agent: str, turns: Iterable[Turn], quoter: Quoter) -> list[Task]:
    """Return the things that the owner wanted, the most important first, given one day's turns in time order."""
    return sorted(_tasks(agent, turns, quoter), key=lambda task: (-task.importance, task.time))


def _tasks(agent: str, turns: Iterable[Turn], quoter: Quoter) -> Iterator[Task]:
    for part in group(requests_in(turns)):
        requests = part.requests
        for request in requests:
            turn = request.turn
            if not request.is_ping and (title := brief(quoter.request(turn, split(turn.text, quoter.secrets)))):
                yield Task(
                    agent,
                    requests[0].turn.time,
                    requests[-1].turn.time,
                    turn.session,
                    turn.entry,
                    title,
                    quoter.reply(last_word(requests).answer),
                    status_of(requests),
                    tuple(dict.fromkeys(request.turn.entry for request in requests)),
                    weigh(weights.IMPORTANCE, importance_signals(requests)),
                    is_small=len(requests) == 1 and not request.calls,
                )
                break
