"""The tasks of the last few days, as runs found them. They only save reading those days again."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

import msgspec
from msgspec import Struct

from core.store.tasks import Task


class TaskDay(Struct, frozen=True):
    """One agent's tasks of one day."""

    agent: str
    day: date
    read_at: float
    stamp: str  # of the settings under which it was read
    sessions: list[str]  # in which the owner spoke
    tasks: list[Task]


def load_task_days(db: sqlite3.Connection, agent: str, first: date, last: date) -> list[TaskDay]:
    query = "SELECT tasks FROM task_days WHERE agent = ? AND day BETWEEN ? AND ? ORDER BY day"
    days = []
    for (stored,) in db.execute(query, (agent, str(first), str(last))):
        with suppress(msgspec.DecodeError):  # another release stored it, so the day is read again
            days.append(msgspec.json.decode(stored, type=TaskDay))
    return days


def replace_task_days(db: sqlite3.Connection, agent: str, days: Iterable[TaskDay]) -> None:
    """Where they are stored already, no byte of the database changes."""
    rows = {(agent, str(day.day), msgspec.json.encode(day).decode()) for day in days}
    if rows != set(db.execute("SELECT agent, day, tasks FROM task_days WHERE agent = ?", (agent,))):
        db.execute("DELETE FROM task_days WHERE agent = ?", (agent,))
        db.executemany("INSERT INTO task_days VALUES (?, ?, ?)", sorted(rows))


def drop_task_days_before(db: sqlite3.Connection, first: date) -> None:
    db.execute("DELETE FROM task_days WHERE day < ?", (str(first),))
