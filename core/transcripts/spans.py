"""Which times each transcript covers, kept in `index.db` so that an unchanged one is not opened again.

This only saves time. The file may be deleted or damaged at any moment, so no failure here is an error.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from core.text.days import Days

_TABLE = """
    CREATE TABLE IF NOT EXISTS spans (
        agent TEXT, place TEXT, stamp TEXT, first REAL, last REAL, PRIMARY KEY (agent, place)
    ) WITHOUT ROWID
"""


class Span(NamedTuple):
    stamp: str
    first: float
    last: float


def load_spans(home: Path) -> dict[str, dict[str, Span]]:
    """By agent, then by transcript."""
    spans: dict[str, dict[str, Span]] = {}
    uri = f"{(home / 'index.db').absolute().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as db:
        for agent, place, *span in db.execute("SELECT agent, place, stamp, first, last FROM spans"):
            spans.setdefault(agent, {})[place] = Span(*span)
    return spans


def by_transcript(spans: Mapping[str, Mapping[str, Span]]) -> dict[str, Span]:
    """Every agent's spans together, as a `Reader` takes them."""
    return {place: span for places in spans.values() for place, span in places.items()}


def first_covered(spans: Mapping[str, Mapping[str, Span]], days: Days) -> date | None:
    """The first of these days that any transcript reaches."""
    start, end = days.start, days.end
    every = (span for places in spans.values() for span in places.values())
    firsts = [span.first for span in every if span.last >= start and span.first < end]
    return datetime.fromtimestamp(max(start, min(firsts)), days.zone).date() if firsts else None


def save_spans(home: Path, spans: Mapping[str, Mapping[str, Span]]) -> None:
    path = home / "index.db"
    with suppress(OSError, UnicodeError):
        try:
            path.touch(mode=0o600)
            with closing(sqlite3.connect(path)) as db, db:
                db.execute(_TABLE)
                for agent, places in spans.items():
                    db.execute("DELETE FROM spans WHERE agent = ?", (agent,))
                    rows = [(agent, place, *span) for place, span in places.items()]
                    db.executemany("INSERT INTO spans VALUES (?, ?, ?, ?, ?)", rows)
        except sqlite3.OperationalError:
            pass  # busy, or the disk is full
        except sqlite3.DatabaseError:
            path.unlink()
