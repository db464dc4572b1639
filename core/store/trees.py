"""Whose workspace grows a memory tree by itself, as there is something to file. The guided `init` turns that on."""

import sqlite3
from collections.abc import Iterable

import msgspec

from core.store.database import read_note, write_note

EVERYBODY = "*"  # agents that are added later too

_NOTE = "growing trees"


def growing(db: sqlite3.Connection, agents: Iterable[str]) -> frozenset[str]:
    """Return those of the agents for which it is on."""
    choices = _choices(db)
    return frozenset(agent for agent in agents if choices.get(agent, choices.get(EVERYBODY)))


def set_growing(db: sqlite3.Connection, changes: dict[str, bool]) -> None:
    """What is set for an agent outranks what is set for `EVERYBODY`."""
    write_note(db, _NOTE, msgspec.json.encode(_choices(db) | changes).decode())


def _choices(db: sqlite3.Connection) -> dict[str, bool]:
    return msgspec.json.decode(read_note(db, _NOTE) or "{}", type=dict[str, bool])
