"""The items of recent runs, and the owner's answers about them. The judge weighs new items against both."""

import sqlite3
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from core.store.items import Item, decoded, encoded

SAYINGS_LAST = timedelta(days=60)


def save_sayings(db: sqlite3.Connection, items: Iterable[Item], now: datetime) -> None:
    db.execute("DELETE FROM sayings WHERE noted < ?", ((now - SAYINGS_LAST).timestamp(),))
    rows = [(item.agent, item.fingerprint, str(item.day), now.timestamp(), encoded(item)) for item in items]
    query = """
        INSERT INTO sayings VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (agent, fingerprint, day) DO UPDATE SET item = excluded.item WHERE item != excluded.item
    """
    db.executemany(query, {row[:3]: row for row in rows}.values())


def sayings(db: sqlite3.Connection) -> list[Item]:
    """Return every item of recent runs, whatever its verdict, the latest first."""
    return [decoded(stored) for (stored,) in db.execute("SELECT item FROM sayings ORDER BY day DESC, agent")]


def sayings_since(db: sqlite3.Connection, first: date) -> list[Item]:
    return [decoded(stored) for (stored,) in db.execute("SELECT item FROM sayings WHERE day >= ?", (str(first),))]


def save_answer(db: sqlite3.Connection, item: Item, *, kept: bool) -> None:
    db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", (item.fingerprint, kept, encoded(item)))


def drop_answer(db: sqlite3.Connection, item: Item) -> None:
    db.execute("DELETE FROM answers WHERE fingerprint = ?", (item.fingerprint,))


def load_answers(db: sqlite3.Connection) -> list[tuple[Item, bool]]:
    """Return each item that the owner answered about, and whether it was kept."""
    return [(decoded(stored), bool(kept)) for kept, stored in db.execute("SELECT kept, item FROM answers")]


def was_answered(db: sqlite3.Connection, item: Item) -> bool:
    return db.execute("SELECT 1 FROM answers WHERE fingerprint = ?", (item.fingerprint,)).fetchone() is not None
