"""Every line that we have put in a workspace. One that is in the ledger and not in its file was removed on purpose."""

import sqlite3
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from msgspec import Struct, structs

LONG_TERM = "long-term"  # the shelf of long-term memory's entries

_SELECT = (
    "SELECT fingerprint, standing, agent, session, slot, item, entry FROM ledger WHERE workspace = ? AND shelf = ?"
)


class Standing(StrEnum):
    WRITTEN = "written"
    KNOWN = "known"  # the file already said so, in somebody else's words
    UNDONE = "undone"
    ARCHIVED = "archived"  # by a clean-up, where no other record keeps it from coming back
    FORGOTTEN = "forgotten"  # on a shelf of its own, which holds no words


class Record(Struct, frozen=True):
    shelf: str  # which part of the ledger: that of long-term memory, of one day's summary, and so on
    fingerprint: str
    standing: Standing
    agent: str
    session: str
    slot: str = ""  # what a summary line is about; its wording changes as the day goes on
    item: str = ""  # the item behind a long-term entry, as JSON
    entry: str = ""  # the owner's message that a summary line quotes or answers


def load_records(db: sqlite3.Connection, workspace: Path, shelf: str) -> dict[str, Record]:
    rows = db.execute(_SELECT, (str(workspace), shelf))
    return {mark: Record(shelf, mark, Standing(standing), *rest) for mark, standing, *rest in rows}


def find_record(db: sqlite3.Connection, workspace: Path, shelf: str, mark: str) -> Record | None:
    row = db.execute(f"{_SELECT} AND fingerprint = ?", (str(workspace), shelf, mark)).fetchone()
    return Record(shelf, mark, Standing(row[1]), *row[2:]) if row else None


def count_standings(db: sqlite3.Connection, workspace: Path, shelves: tuple[str, str]) -> list[tuple[str, int]]:
    """Count the records of each standing: a cheap way to tell that these shelves have changed."""
    query = "SELECT standing, count(*) FROM ledger WHERE workspace = ? AND shelf IN (?, ?) GROUP BY standing"
    return db.execute(query, (str(workspace), *shelves)).fetchall()


def change_records(db: sqlite3.Connection, workspace: Path, put: Iterable[Record], drop: Iterable[Record]) -> None:
    db.executemany(
        "DELETE FROM ledger WHERE workspace = ? AND shelf = ? AND fingerprint = ?",
        [(str(workspace), record.shelf, record.fingerprint) for record in drop],
    )
    db.executemany(
        "INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(str(workspace), *structs.astuple(record)) for record in put],
    )
