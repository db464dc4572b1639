"""Requests, failures and corrections by day. They outlast their transcripts, so that what recurs can be seen."""

import sqlite3
from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum

from msgspec import Struct, structs

KEPT_FOR = timedelta(days=60)


class Sort(StrEnum):
    REQUEST = "request"
    FAILURE = "failure"
    # The signature of these is a rule's fingerprint.
    CORRECTION = "correction"
    REPEAT = "repeat"  # the owner had to say it again
    BREACH = "breach"  # a check found it broken
    KEPT = "kept"  # it was followed; never stored


class Occurrence(Struct, frozen=True):
    agent: str
    sort: Sort
    signature: str
    day: date
    session: str
    at: float
    count: int
    text: str


def merged(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """Join the like ones of one conversation and day into the earliest, and add up their counts."""
    groups: dict[object, Occurrence] = {}
    for later in sorted(occurrences, key=lambda occurrence: occurrence.at):
        key = later.sort, later.signature, later.day, later.session
        first = groups.get(key)
        groups[key] = structs.replace(first, count=first.count + later.count) if first else later
    return list(groups.values())


def save(db: sqlite3.Connection, occurrences: Iterable[Occurrence], today: date) -> None:
    query = """
        INSERT INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (agent, kind, signature, day, session)
        DO UPDATE SET count = excluded.count WHERE count < excluded.count
    """
    rows = (
        (new.agent, new.sort, new.signature, str(new.day), new.session, new.at, new.count, new.text)
        for new in occurrences
        if new.day >= today - KEPT_FOR
    )
    db.executemany(query, rows)
    db.execute("DELETE FROM occurrences WHERE day < ?", (str(today - KEPT_FOR),))


def load(
    db: sqlite3.Connection, agent: str, sort: Sort, first: date, last: date, unsaved: Iterable[Occurrence] = ()
) -> list[Occurrence]:
    """Return those of these days, the oldest first. `unsaved` are from a run that has not written yet."""
    query = """
        SELECT signature, day, session, at, count, text FROM occurrences
        WHERE agent = ? AND kind = ? AND day BETWEEN ? AND ?
    """
    rows = db.execute(query, (agent, sort, str(first), str(last)))
    wanted = [Occurrence(agent, sort, signature, date.fromisoformat(day), *rest) for signature, day, *rest in rows]
    wanted += (new for new in unsaved if new.sort is sort and first <= new.day <= last)
    latest = {(occurrence.signature, occurrence.day, occurrence.session): occurrence for occurrence in wanted}
    return sorted(latest.values(), key=lambda occurrence: (occurrence.at, occurrence.signature))
