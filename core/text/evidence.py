"""Adding up named signals with a table of fitted weights."""

import math
from collections.abc import Mapping

Signals = Mapping[str, float]


def weigh(table: Signals, signals: Signals) -> float:
    """Return the sum of the evidence, as log odds."""
    return sum([weight * signals.get(name, 0) for name, weight in table.items()])


def chance(table: Signals, signals: Signals) -> float:
    """Return the sum of the evidence, from 0 to 1."""
    return (1 + math.tanh(weigh(table, signals) / 2)) / 2
