"""Old names."""

import sqlite3

from core.store.outbox import Address


def paired(db: sqlite3.Connection) -> list[Address]:
    return [Address(*row) for row in db.execute("SELECT platform, id FROM owners ORDER BY rowid")]
