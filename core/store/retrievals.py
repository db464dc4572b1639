"""The day on which a search or a context last returned each entry."""

import sqlite3
from collections.abc import Iterable
from datetime import date

from core.store.database import read_note, transaction, write_note

WATCHING_SINCE = "retrievals since"  # a note: before that day, the lack of a record says nothing

Key = tuple[str, str]  # a workspace and a fingerprint


def retrieved_on(db: sqlite3.Connection, key: Key) -> date | None:
    row = db.execute("SELECT day FROM retrievals WHERE workspace = ? AND fingerprint = ?", key).fetchone()
    return date.fromisoformat(row[0]) if row else None


def save_retrievals(db: sqlite3.Connection, keys: Iterable[Key], today: date) -> None:
    new = {(*key, str(today)) for key in keys if retrieved_on(db, key) != today}
    if new or not read_note(db, WATCHING_SINCE):  # most calls need no write
        with transaction(db):
            write_note(db, WATCHING_SINCE, read_note(db, WATCHING_SINCE) or str(today))
            db.executemany("INSERT OR REPLACE INTO retrievals VALUES (?, ?, ?)", new)
