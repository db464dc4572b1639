"""What a model said about each message, item and task, so that it is asked only once."""

import sqlite3
from collections.abc import Collection, Mapping
from datetime import datetime

import msgspec
from msgspec import Struct

from core.store.items import Item, Kind, decoded
from core.store.ledger import LONG_TERM
from core.store.tasks import Status
from core.text.overlap import share, subjects

_TOUCHES = 0.3  # of a forgotten text's subjects


class Found(Struct, frozen=True):
    """A memory that only the model saw."""

    text: str
    kind: Kind
    quote: str  # the owner's words that it rests on


class Opinion(Struct, frozen=True, omit_defaults=True):
    """Every part has been checked against its source. An empty one changes nothing."""

    entries: tuple[str, ...] = ()  # the owner's messages that it is about
    keep: bool | None = None  # an item, or a task
    text: str = ""  # an item's new wording
    original: str = ""  # and the one that it replaces
    found: tuple[Found, ...] = ()  # in a message
    title: str = ""
    outcome: str = ""
    status: Status | None = None
    joins: tuple[str, ...] = ()  # the keys of tasks that are part of this one


def load_opinions(db: sqlite3.Connection) -> dict[str, Opinion]:
    rows = db.execute("SELECT message, opinion FROM opinions ORDER BY rowid")
    return {key: msgspec.json.decode(stored, type=Opinion | None) or Opinion() for key, stored in rows}


def save_opinions(db: sqlite3.Connection, opinions: Mapping[str, Opinion], now: datetime) -> None:
    rows = [(key, now.timestamp(), msgspec.json.encode(opinion).decode()) for key, opinion in opinions.items()]
    db.executemany("INSERT OR REPLACE INTO opinions VALUES (?, ?, ?)", rows)


def delete_opinions(db: sqlite3.Connection, before: datetime) -> None:
    db.execute("DELETE FROM opinions WHERE at < ?", (before.timestamp(),))


def forget_opinions(db: sqlite3.Connection, entries: Collection[str], text: str) -> None:
    """Delete what may hold a forgotten text in other words: tasks on its subject, and those of its messages."""
    for key, opinion in load_opinions(db).items():
        is_alike = share(subjects(text), subjects(f"{opinion.title} {opinion.outcome}")) >= _TOUCHES
        if opinion.title and (is_alike or any(entry in entries for entry in opinion.entries)):
            db.execute("DELETE FROM opinions WHERE message = ?", (key,))


def reworded_memories(db: sqlite3.Connection) -> list[Item]:
    """Return the items that went to long-term memory in a model's words. They outlast its opinions."""
    query = "SELECT item FROM ledger WHERE shelf = ? AND json_extract(nullif(item, ''), '$.original') != ''"
    return [decoded(stored) for (stored,) in db.execute(query, (LONG_TERM,))]


def originals_of(db: sqlite3.Connection, text: str) -> list[str]:
    """Return the local wordings that a model replaced by this text."""
    reworded: list[Item | Opinion] = [*reworded_memories(db), *load_opinions(db).values()]
    return list(dict.fromkeys(line.original for line in reworded if line.text == text and line.original))


def was_asked_about(db: sqlite3.Connection, item: Item) -> bool:
    """Whether a run has raised these words, or the owner has answered about them."""
    tables = (f"SELECT 1 FROM {table} WHERE fingerprint = :mark" for table in ("sayings", "answers"))
    return db.execute(" UNION ALL ".join(tables), {"mark": item.fingerprint}).fetchone() is not None
