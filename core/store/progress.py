"""How far each agent's days have been consolidated, so that missed ones are caught up."""

import sqlite3
from datetime import date, timedelta

from core.text.days import ONE_DAY, Days

_AFTER_A_WRONG_CLOCK = timedelta(days=7)


def last_days(db: sqlite3.Connection) -> dict[str, date]:
    return {agent: date.fromisoformat(day) for agent, day in db.execute("SELECT agent, day FROM progress")}


def first_due(last: date | None, today: date) -> date:
    """The first day to read. It is yesterday at the latest: a run at 23:45 leaves a quarter of an hour unread."""
    if last and last > today + ONE_DAY:  # the clock was wrong, so how far the runs really got is unknown
        return today - _AFTER_A_WRONG_CLOCK
    return min(last or today, today - ONE_DAY)


def begin(db: sqlite3.Connection, agent: str, first: date) -> None:
    """Note an agent's first day before its first run, so that its days stay due if that run fails."""
    if agent not in last_days(db):
        db.execute("INSERT OR IGNORE INTO progress VALUES (?, ?)", (agent, str(first)))


def rewind(db: sqlite3.Connection, agent: str, day: date) -> None:
    query = "INSERT INTO progress VALUES (?, ?) ON CONFLICT (agent) DO UPDATE SET day = min(day, excluded.day)"
    db.execute(query, (agent, str(day)))


def advance(db: sqlite3.Connection, agent: str, days: Days, today: date) -> None:
    """Note these days as done, unless they leave a gap after the last one: that stays due."""
    last, reached = last_days(db)[agent], min(days.last, today)
    if (days.first <= last + ONE_DAY and reached > last) or last > reached == today:
        db.execute("UPDATE progress SET day = ? WHERE agent = ?", (str(reached), agent))
