"""What a model said about each of the owner's messages, so that it is asked only once."""

import sqlite3
from collections.abc import Mapping
from datetime import datetime
from typing import Literal

import msgspec


class Opinion(msgspec.Struct, frozen=True):
    n: int  # the message's number in the request
    keep: bool
    quote: str
    kind: Literal["rule", "preference", "decision", "fact", "correction"] | None = None


def load_opinions(db: sqlite3.Connection) -> dict[str, Opinion | None]:
    """Return the opinions by message key. None means that the model gave no valid one."""
    rows = db.execute("SELECT message, opinion FROM opinions")
    return {key: msgspec.json.decode(stored, type=Opinion | None) for key, stored in rows}


def save_opinions(db: sqlite3.Connection, opinions: Mapping[str, Opinion | None], now: datetime) -> None:
    rows = [(key, now.timestamp(), msgspec.json.encode(opinion).decode()) for key, opinion in opinions.items()]
    db.executemany("INSERT OR REPLACE INTO opinions VALUES (?, ?, ?)", rows)


def delete_opinions(db: sqlite3.Connection, before: datetime) -> None:
    db.execute("DELETE FROM opinions WHERE at < ?", (before.timestamp(),))
