"""Requests and failures by day, which outlast their transcripts so that what recurs can be seen."""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from enum import StrEnum

from msgspec import Struct

from core.diary.digest import Digest
from core.text.strings import fingerprint
from core.wording import Lang

KEPT_FOR = timedelta(days=60)
_LONGEST_REQUEST = 300


class Sort(StrEnum):
    REQUEST = "request"
    FAILURE = "failure"
    # These three bear a rule's fingerprint.
    CORRECTION = "correction"
    REPEAT = "repeat"  # the owner had to say it again
    BREACH = "breach"  # a check found it broken


class Occurrence(Struct, frozen=True):
    """All the like ones of one conversation on one day, at the time of the first."""

    agent: str
    sort: Sort
    signature: str
    day: date
    session: str
    at: float
    count: int
    text: str


def occurrences_in(digest: Digest, lang: Lang) -> Iterator[Occurrence]:
    found: dict[tuple[Sort, str, str], tuple[float, int, str]] = {}
    for asked in digest.requests:
        if len(asked.text) <= _LONGEST_REQUEST:
            found.setdefault(
                (Sort.REQUEST, fingerprint(asked.text), asked.session), (asked.time.timestamp(), 1, asked.text)
            )
    for failure in sorted(digest.failures, key=lambda failure: failure.time):
        if not failure.is_trivial:
            key, text = (Sort.FAILURE, failure.signature, failure.session), failure.describe(counted=False).say(lang)
            at, count, text = found.get(key, (failure.time.timestamp(), 0, text))
            found[key] = at, count + failure.count, text
    for (sort, signature, session), rest in found.items():
        yield Occurrence(digest.agent, sort, signature, digest.day, session, *rest)


def save(db: sqlite3.Connection, found: Iterable[Occurrence], today: date) -> None:
    query = """
        INSERT INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (agent, kind, signature, day, session)
        DO UPDATE SET count = excluded.count WHERE count < excluded.count
    """
    recent = (one for one in found if one.day >= today - KEPT_FOR)
    rows = [
        (one.agent, one.sort, one.signature, str(one.day), one.session, one.at, one.count, one.text) for one in recent
    ]
    db.executemany(query, rows)
    db.execute("DELETE FROM occurrences WHERE day < ?", (str(today - KEPT_FOR),))


def load(db: sqlite3.Connection, agent: str, sort: Sort, first: date, last: date) -> list[Occurrence]:
    """The oldest first."""
    query = """
        SELECT signature, day, session, at, count, text FROM occurrences
        WHERE agent = ? AND kind = ? AND day BETWEEN ? AND ? ORDER BY at, signature
    """
    rows = db.execute(query, (agent, sort, str(first), str(last)))
    return [Occurrence(agent, sort, signature, date.fromisoformat(day), *rest) for signature, day, *rest in rows]


def with_stored(
    db: sqlite3.Connection, fresh: Iterable[Occurrence], agent: str, sort: Sort, days: tuple[date, date]
) -> list[Occurrence]:
    """A run's own, which are not saved until it has written, together with the saved ones. The oldest first."""
    own = (one for one in fresh if one.sort is sort and days[0] <= one.day <= days[1])
    merged = {(one.signature, one.day, one.session): one for one in (*load(db, agent, sort, *days), *own)}
    return sorted(merged.values(), key=lambda one: (one.at, one.signature))
