"""The tokens spent on the language model, by day."""

import sqlite3
from datetime import date


def spent(db: sqlite3.Connection, day: date) -> int:
    row = db.execute("SELECT tokens FROM spending WHERE day = ?", (str(day),)).fetchone()
    return int(row[0]) if row else 0


def spend(db: sqlite3.Connection, day: date, amount: int) -> None:
    query = "INSERT INTO spending VALUES (?, ?) ON CONFLICT (day) DO UPDATE SET tokens = tokens + excluded.tokens"
    db.execute(query, (str(day), amount))
