"""Every line that we have put in a workspace. One that is in the ledger and not in its file was removed on purpose."""

import sqlite3
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from msgspec import Struct, structs


class Standing(StrEnum):
    WRITTEN = "written"
    KNOWN = "known"  # the file already said so, in somebody else's words
    UNDONE = "undone"
    ARCHIVED = "archived"  # by a clean-up, where no other record keeps it from coming back
    FORGOTTEN = "forgotten"  # on a shelf of its own, which holds no words


class Record(Struct, frozen=True):
    shelf: str  # long-term memory, or one day's summary
    fingerprint: str
    standing: Standing
    agent: str
    session: str
    slot: str = ""  # what a summary line is about; its wording changes as the day goes on
    item: str = ""  # the item behind a long-term entry, as JSON
    entry: str = ""  # the owner's message that a summary line quotes or answers


def load_records(db: sqlite3.Connection, workspace: Path, shelf: str) -> dict[str, Record]:
    query = """
        SELECT fingerprint, standing, agent, session, slot, item, entry FROM ledger
        WHERE workspace = ? AND shelf = ?
    """
    rows = db.execute(query, (str(workspace), shelf))
    return {mark: Record(shelf, mark, Standing(standing), *rest) for mark, standing, *rest in rows}


def find_record(db: sqlite3.Connection, workspace: Path, shelf: str, mark: str) -> Record | None:
    query = """
        SELECT standing, agent, session, slot, item, entry FROM ledger
        WHERE workspace = ? AND shelf = ? AND fingerprint = ?
    """
    row = db.execute(query, (str(workspace), shelf, mark)).fetchone()
    return Record(shelf, mark, Standing(row[0]), *row[1:]) if row else None


def change_records(db: sqlite3.Connection, workspace: Path, put: Iterable[Record], drop: Iterable[Record]) -> None:
    db.executemany(
        "DELETE FROM ledger WHERE workspace = ? AND shelf = ? AND fingerprint = ?",
        [(str(workspace), record.shelf, record.fingerprint) for record in drop],
    )
    db.executemany(
        "INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(str(workspace), *structs.astuple(record)) for record in put],
    )
