"""Moved to `core.store.occurrences`."""

import sqlite3
from collections.abc import Iterable
from datetime import date

from core.store.occurrences import Occurrence, Sort, load, save

__all__ = ["Occurrence", "Sort", "save", "with_stored"]


def with_stored(
    db: sqlite3.Connection, fresh: Iterable[Occurrence], agent: str, sort: Sort, days: tuple[date, date]
) -> list[Occurrence]:
    return load(db, agent, sort, *days, fresh)
