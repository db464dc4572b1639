"""Prompts that a scheduler sends under no marker. They show by being the same, again and again, on the minute."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

_SHORTEST_PERIOD, _A_DAY = 5, 24 * 60  # minutes
_JITTER = 30  # seconds
_BEATS = 3  # equal gaps
_BEATS_AGAINST_THE_FLAG = 8  # where the host says that the owner sent them
_SHORTEST_TEXT = 12  # bytes
_DIGITS = re.compile(r"\d+")


class Rhythms:
    def __init__(self) -> None:
        self._times: dict[tuple[str, bool], set[float]] = defaultdict(set)

    def note(self, text: str, seconds: float, *, flagged: bool) -> None:
        if len(text.encode()) >= _SHORTEST_TEXT:
            self._times[wording_of(text), flagged].add(seconds)

    def scheduled(self) -> set[str]:
        """As `wording_of` gives them."""
        return {wording for (wording, flagged), times in self._times.items() if _keeps_time(times, flagged=flagged)}


def wording_of(text: str) -> str:
    """A long prompt may hold the time or a counter. In a short message, another number makes another message."""
    return _DIGITS.sub("0", text[:300]) if len(text) > 60 else text


def _keeps_time(times: Iterable[float], *, flagged: bool) -> bool:
    gaps = [later - earlier for earlier, later in pairwise(sorted(times))]
    if len(gaps) < _BEATS:
        return False
    period, _ = Counter(round(gap / 60) for gap in gaps).most_common(1)[0]
    beats = sum(abs(gap - 60 * period) <= _JITTER for gap in gaps)
    if period < _SHORTEST_PERIOD or 2 * beats < len(gaps):
        return False
    # People too ask for the same thing each morning.
    return beats >= _BEATS_AGAINST_THE_FLAG and period < _A_DAY / 2 if flagged else beats >= _BEATS + (period >= _A_DAY)
