"""How far each agent's days have been consolidated, so that missed ones are caught up."""

import sqlite3
from datetime import date

from core.days import ONE_DAY, Days


def last_days(db: sqlite3.Connection) -> dict[str, date]:
    return {agent: date.fromisoformat(day) for agent, day in db.execute("SELECT agent, day FROM progress")}


def first_due(last: date | None, today: date) -> date:
    """Yesterday at the latest: a run at 23:45 leaves a quarter of an hour unread."""
    return min(last or today, today - ONE_DAY)


def advance(db: sqlite3.Connection, agent: str, days: Days, today: date, *, succeeded: bool) -> None:
    """A run over days that do not join on to the last leaves the gap still due."""
    last = last_days(db).get(agent)
    reached = min(days.last if succeeded else days.first, today)
    if last is None or (succeeded and days.first <= last + ONE_DAY and reached > last):
        db.execute("INSERT OR REPLACE INTO progress VALUES (?, ?)", (agent, str(reached)))
