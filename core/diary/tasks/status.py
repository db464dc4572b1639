"""How a task stood at the end of the day."""

import math
from collections.abc import Sequence
from datetime import timedelta

from core.diary.tasks import cues, weights
from core.diary.tasks.requests import SAME_MATTER, Request, closeness
from core.store.tasks import Status
from core.text.evidence import Signals, weigh
from core.transcripts.turns import Action

OPEN_ABOVE = -0.3
_LATEST = 3  # requests
_SOON = timedelta(minutes=10)


def last_word(requests: Sequence[Request]) -> Request:
    """Return the request whose reply tells how the task ended. The reply to thanks or a greeting does not."""
    for request in reversed(requests):
        is_courtesy = request.is_ping or cues.THANKS.match(request.text) or cues.GIVES_UP.search(request.text)
        if request.calls or not is_courtesy or (request.is_ping and request.verdict):
            return request
    return requests[-1]


def status_of(requests: Sequence[Request]) -> Status:
    last = last_word(requests)
    after = requests[requests.index(last) + 1 :]
    if is_given_up(requests):
        return Status.FAILED
    if any(cues.THANKS.match(request.text) for request in after):
        return Status.DONE
    if last.is_unfinished:
        return Status.FAILED
    if last.verdict is None and not last.asks_the_owner and not _is_under_way(last):
        is_open = weigh(weights.NOT_DONE, status_signals(requests)) > OPEN_ABOVE
    else:
        is_open = last.verdict is not Status.DONE or last.asks_the_owner
    if not is_open:
        return Status.DONE
    if last.verdict is not Status.FAILED and (last.asks_the_owner or _is_under_way(last)):
        return Status.WAITING
    return Status.WAITING if _first_step_is_the_owners(last) else Status.FAILED


def is_given_up(requests: Sequence[Request]) -> bool:
    return any(cues.GIVES_UP.search(request.text) for request in requests[requests.index(last_word(requests)) + 1 :])


def is_overtaken(requests: Sequence[Request], status: Status, later: Sequence[Request]) -> bool:
    """Whether the rest of the day shows that an open task no longer needs the owner."""
    last = last_word(requests)
    answered = [request for request in later if request.ends_well]
    soon = [request for request in answered if request.turn.time - requests[-1].turn.time < _SOON]
    if last.has_helpers_out:
        return False
    resumed = [request for request in answered if closeness(request.subject, last.subject) > SAME_MATTER]
    if last.is_unfinished:
        return bool(soon or resumed or (answered and last.answer.model_error is not None))
    if any(request.verdict is Status.DONE for request in resumed):
        return True
    if status is Status.WAITING or last.verdict is None or last.asks_the_owner:
        return bool(later) and later[0].turn.time - requests[-1].turn.time < _SOON
    broken = {call.tool for call in last.calls if call.failed and call.action is Action.OTHER}
    mended = {call.tool for request in answered for call in request.calls if call.failed is False}
    return bool(broken & mended) or any(request.calls for request in soon if request in later[:2])


def status_signals(requests: Sequence[Request]) -> Signals:
    """Return the evidence on whether the task was left failed or waiting, where its last reply does not say."""
    last, latest = last_word(requests), requests[-_LATEST:]
    whole = " ".join(last.sentences)
    worked = next((request for request in reversed(requests) if request.calls), None)
    verdict = next((request.verdict for request in reversed(requests) if request.verdict), None)
    calls = worked.calls if worked else []
    return {
        "always": 1,
        "tools": bool(calls),
        "trouble": math.log1p(len(cues.TROUBLE.findall(whole))) if calls else 0,
        "needs_the_owner": bool(calls and cues.NEEDS_OWNER.search(whole)),
        "apology": bool(cues.APOLOGY.search(whole)),
        "latest_verdict_good": verdict is Status.DONE,
        "latest_verdict_bad": verdict is Status.FAILED,
        "work_stopped": bool(worked and worked.is_unfinished),
        "failed_calls": sum(bool(call.failed) for call in calls[-5:]) / 5,
        "complaints": sum(bool(cues.COMPLAINS.search(request.text[:80])) for request in latest) / _LATEST,
        "owner_says_it_works": bool(cues.WORKS.search(last.text)),
        "owner_went_on": last.is_followed,
        "length": math.log(len(requests)),
    }


def _first_step_is_the_owners(request: Request) -> bool:
    return request.verdict is None and bool(cues.NEEDS_OWNER.search(" ".join(request.sentences)))


def _is_under_way(request: Request) -> bool:
    closing = request.sentences[-1:]
    return request.has_helpers_out or any(cues.UNDER_WAY.search(line) for line in closing)
