"""Adding up named signals with a table of fitted weights."""

from collections.abc import Mapping

Signals = Mapping[str, float]


def weigh(table: Signals, signals: Signals) -> float:
    """Return the sum of the evidence, as log odds."""
    return sum(weight * signals.get(name, 0) for name, weight in table.items())
