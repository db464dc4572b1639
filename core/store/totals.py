"""Each day's tokens and how its scheduled jobs ended, for later days to be compared with. It holds no text."""

import sqlite3
from collections.abc import Mapping
from datetime import date

from core.text.days import ONE_DAY


def save_tokens(db: sqlite3.Connection, agent: str, day: date, by_source: Mapping[str, int]) -> None:
    db.execute("DELETE FROM usage WHERE day = ? AND agent = ?", (str(day), agent))
    rows = [(str(day), agent, source, tokens) for source, tokens in by_source.items()]
    db.executemany("INSERT INTO usage VALUES (?, ?, ?, ?)", rows)


def tokens_between(db: sqlite3.Connection, first: date, last: date) -> list[tuple[str, str, str, int]]:
    """Rows of a day, an agent, a source and its tokens."""
    query = "SELECT day, agent, source, tokens FROM usage WHERE day BETWEEN ? AND ?"
    return db.execute(query, (str(first), str(last))).fetchall()


def save_job(db: sqlite3.Connection, agent: str, day: date, job: str, *, failed: bool) -> None:
    db.execute("INSERT OR REPLACE INTO job_days VALUES (?, ?, ?, ?)", (str(day), agent, job, failed))


def days_failing_before(db: sqlite3.Connection, agent: str, day: date, job: str) -> int:
    """On how many days in a row, up to the one before this, the job failed."""
    query = "SELECT 1 FROM job_days WHERE day = ? AND agent = ? AND job = ? AND failed"
    days = 0
    while db.execute(query, (str(day - (days + 1) * ONE_DAY), agent, job)).fetchone():
        days += 1
    return days
