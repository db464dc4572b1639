"""The keys of the findings and offers that the owner has declined. They outlast the proposal, so none comes again."""

import sqlite3
from collections.abc import Iterable


def dismiss(db: sqlite3.Connection, keys: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO dismissals VALUES (?)", [(key,) for key in keys])


def dismissed(db: sqlite3.Connection) -> set[str]:
    return {key for (key,) in db.execute("SELECT finding FROM dismissals")}
