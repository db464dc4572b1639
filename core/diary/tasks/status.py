"""How a task stood at the end of the day, and how much it mattered."""

import math
from collections.abc import Sequence
from itertools import pairwise

from core.diary.tasks import cues, weights
from core.diary.tasks.requests import Request
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.text.patterns import lazy
from core.text.words import folded
from core.transcripts.turns import Action

OPEN_ABOVE = -0.9
_OPENING, _ENDING = 160, 200  # bytes of a reply
_CHANGES_THINGS = lazy(r"\b(?:install|push|commit|deploy|restart)\b")


def last_word(requests: Sequence[Request]) -> Request:
    """Return the request whose reply tells how the task ended. The reply to thanks or a greeting does not."""
    for request in reversed(requests):
        is_courtesy = request.is_ping or cues.THANKS.match(request.text) or cues.GIVES_UP.search(request.text)
        if request.calls or not is_courtesy or (request.is_ping and _gives_a_verdict(request)):
            return request
    return requests[-1]


def status_of(requests: Sequence[Request]) -> Status:
    last = last_word(requests)
    after = requests[requests.index(last) + 1 :]
    if any(cues.GIVES_UP.search(request.text) for request in after):
        return Status.FAILED
    if any(cues.THANKS.match(request.text) for request in after):
        return Status.DONE
    if last.is_unfinished:
        return Status.FAILED
    opening = _opening(last)
    if opening.lstrip("#* \n").startswith("❌"):
        return Status.FAILED
    if weigh(weights.NOT_DONE, status_signals(requests)) <= OPEN_ABOVE:
        return Status.DONE
    if cues.TROUBLE.search(opening):
        return Status.FAILED
    whole = _whole(last)
    return Status.WAITING if cues.NEEDS_OWNER.search(whole) or cues.UNDER_WAY.search(whole) else Status.FAILED


def status_signals(requests: Sequence[Request]) -> Signals:
    """Return the evidence on whether the task was left failed or waiting."""
    last = last_word(requests)
    opening, whole, ending = _opening(last), _whole(last), _bytes_of(last.answer.reply_end[::-1], _ENDING)[::-1]
    worked = next((request for request in reversed(requests) if request.calls), None)
    calls, latest = worked.calls if worked else [], requests[-3:]
    return {
        "always": 1,
        "opens_with_success": bool(cues.SUCCESS.search(opening)),
        "opens_with_trouble": bool(cues.TROUBLE.search(opening)),
        "trouble": math.log1p(len(cues.TROUBLE.findall(whole))),
        "needs_the_owner": bool(cues.NEEDS_OWNER.search(whole)),
        "under_way": bool(cues.UNDER_WAY.search(ending)),
        "apology": bool(cues.APOLOGY.search(whole)),
        "work_ended_in_success": bool(worked and cues.SUCCESS.search(_opening(worked))),
        "work_ended_in_trouble": bool(worked and (worked.is_unfinished or cues.TROUBLE.search(_opening(worked)))),
        "failed_calls": sum(bool(call.failed) for call in calls[-5:]) / 5,
        "complaints": sum(bool(cues.COMPLAINS.search(request.text[:80])) for request in latest) / 3,
        "tools": bool(calls),
        "length": math.log(len(requests)),
    }


def importance_signals(requests: Sequence[Request]) -> Signals:
    """Return what the owner put into a task and what it changed."""
    calls = [call for request in requests for call in request.calls if not call.failed]
    acts = [call for call in calls if call.action is Action.SEND or _CHANGES_THINGS.search(call.target)]
    gaps = (later.turn.time - earlier.turn.time for earlier, later in pairwise(requests))
    return {
        "always": 1,
        "messages": math.log1p(len(requests)),
        "words": math.log1p(sum(min(request.words, 60) for request in requests)),
        "minutes": math.log1p(sum(min(abs(gap.total_seconds()) / 60, 10) for gap in gaps)),
        "replies_with_work": math.log1p(sum(bool(request.calls) for request in requests)),
        "files_written": math.log1p(len({call.target for call in calls if call.action is Action.WRITE})),
        "installs_and_sends": math.log1p(len(acts)),
        "success": any(cues.SUCCESS.search(_opening(request)) for request in requests),
    }


def _gives_a_verdict(request: Request) -> bool:
    opening = _opening(request)
    return bool(cues.SUCCESS.search(opening) or cues.TROUBLE.search(opening))


def _opening(request: Request) -> str:
    return _bytes_of(request.answer.reply, _OPENING)


def _whole(request: Request) -> str:
    answer = request.answer
    return folded(answer.reply if answer.reply_size <= len(answer.reply) else f"{answer.reply}\n{answer.reply_end}")


def _bytes_of(text: str, size: int) -> str:
    """Return its start, folded. Counted in bytes, that says about as much in Chinese as in English."""
    return folded(text[:size].encode(errors="replace")[:size].decode(errors="ignore"))
