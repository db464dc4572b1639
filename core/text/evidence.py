"""Adding up named signals with a table of fitted weights."""

import math
from collections.abc import Mapping
from itertools import repeat
from operator import mul

Signals = Mapping[str, float]


def weigh(table: Signals, signals: Signals) -> float:
    """Return the sum of the evidence, as log odds."""
    return float(sum(map(mul, signals.values(), map(table.get, signals, repeat(0)))))


def chance(table: Signals, signals: Signals) -> float:
    """Return the sum of the evidence, from 0 to 1."""
    return (1 + math.tanh(weigh(table, signals) / 2)) / 2
