"""What the owner's last answer did and what their last undo took back, which the journal alone does not tell."""

import sqlite3
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from core.store import journal
from core.store.database import read_note, write_note
from core.store.undo import choose

Kind = Literal["answer", "undo"]


class LastChange(Struct, frozen=True):
    operations: list[int] = []  # the newest first
    dropped: list[str] = []  # the ids of questions
    newest: int = 0  # the journal's latest operation at the time


def note_change(db: sqlite3.Connection, kind: Kind, operations: Sequence[int], dropped: Sequence[str] = ()) -> None:
    change = LastChange(list(operations), list(dropped), journal.newest(db))
    write_note(db, "last undo", None)
    write_note(db, f"last {kind}", msgspec.json.encode(change).decode())


def last_change(db: sqlite3.Connection, kind: Kind) -> LastChange:
    """Return an empty change if there was none, or if the owner has made another since."""
    change = msgspec.json.decode(read_note(db, f"last {kind}") or "{}", type=LastChange)
    latest = choose(db, None)
    return LastChange() if latest and latest.id > change.newest else change
