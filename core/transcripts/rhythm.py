"""Prompts that a scheduler sends under no marker. They show by being the same, again and again, on the minute."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from core.text.patterns import lazy
from core.transcripts.turns import Utterance

_SHORTEST_PERIOD, _A_DAY = 5, 24 * 60  # minutes
_JITTER = 30  # seconds
_BEATS = 3  # equal gaps
_BEATS_AGAINST_THE_FLAG = 8  # where the host says that the owner sent them
_SHORTEST_TEXT = 12  # bytes
_DIGITS = lazy(r"\d+")


def scheduled_wordings(messages: Iterable[Utterance]) -> set[str]:
    """The wordings, as `wording_of` gives them, that arrive at regular times."""
    times: dict[tuple[str, bool], set[float]] = defaultdict(set)
    for message in messages:
        if len(message.text.encode()) >= _SHORTEST_TEXT:
            times[wording_of(message.text), message.flagged].add(message.seconds)
    return {wording for (wording, flagged), seconds in times.items() if _is_regular(seconds, flagged=flagged)}


def wording_of(text: str) -> str:
    """The text to compare. A long prompt may hold the time or a counter, so its numbers are left out."""
    return _DIGITS.sub("0", text[:300]) if len(text) > 60 else text


def _is_regular(times: Iterable[float], *, flagged: bool) -> bool:
    gaps = [later - earlier for earlier, later in pairwise(sorted(times))]
    if len(gaps) < _BEATS:
        return False
    period, _ = Counter(round(gap / 60) for gap in gaps).most_common(1)[0]
    beats = sum(abs(gap - 60 * period) <= _JITTER for gap in gaps)
    if period < _SHORTEST_PERIOD or 2 * beats < len(gaps):
        return False
    # People too ask for the same thing each morning.
    if flagged:
        return beats >= _BEATS_AGAINST_THE_FLAG and period < _A_DAY / 2
    return beats > _BEATS if period >= _A_DAY else beats >= _BEATS
