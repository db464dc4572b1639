"""How much a task mattered: what the owner put into it, and what it changed."""

import math
from collections.abc import Sequence
from itertools import pairwise

from core.diary.tasks.requests import Request
from core.store.tasks import Status
from core.text.evidence import Signals
from core.text.patterns import lazy
from core.transcripts.turns import Action

_CHANGES_THINGS = lazy(r"\b(?:install|push|commit|deploy|restart)\b")
_MOST_WORDS, _MOST_MINUTES = 60, 10  # counted for one message, so that a paste or a lunch break adds little


def importance_signals(requests: Sequence[Request]) -> Signals:
    calls = [call for request in requests for call in request.calls if not call.failed]
    written = {call.target for call in calls if call.action is Action.WRITE}
    acts = [call for call in calls if call.action is Action.SEND or _CHANGES_THINGS.search(call.target)]
    gaps = (later.turn.time - earlier.turn.time for earlier, later in pairwise(requests))
    return {
        "always": 1,
        "messages": math.log1p(len(requests)),
        "words": math.log1p(sum(min(request.words, _MOST_WORDS) for request in requests)),
        "minutes": math.log1p(sum(min(abs(gap.total_seconds()) / 60, _MOST_MINUTES) for gap in gaps)),
        "changes": math.log1p(len(written) + len(acts)),
        "success": any(request.verdict is Status.DONE for request in requests),
    }
