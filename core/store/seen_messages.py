"""The chat messages that have been answered, since platforms send some twice."""

import sqlite3
from pathlib import Path

from core.store.database import open_state

_KEEP_SECONDS = 24 * 3600  # Feishu repeats an event for up to seven hours


def was_seen(home: Path, message: str) -> bool:
    with open_state(home, writing=False) as db:
        return db.execute("SELECT 1 FROM seen WHERE message = ?", (message,)).fetchone() is not None


def note_seen(db: sqlite3.Connection, message: str, now: float) -> None:
    db.execute("DELETE FROM seen WHERE at < ?", (now - _KEEP_SECONDS,))
    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (message, now))
