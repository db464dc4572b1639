"""The journal: each operation, and each file as it was before and after."""

import sqlite3
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from core.store.draft import Edit, Effects, MemoryFile
from core.store.ledger import change_records
from core.store.sealed_lines import is_sealed, lines_by_seal, seal, unseal

KEEP_DAYS = 90
KEEP_OPERATIONS = 500  # that can be undone
KEEP_LATEST = 10  # operations, however old
_LATEST_CLOCKS = 5  # operations; ages are counted from the earliest of their times
KEEP_BYTES = 100_000_000  # of earlier operations' files
_KEEP_HOUSEKEEPING = timedelta(days=1)


class Status(StrEnum):
    PLANNED = "planned"  # its temporary file may be incomplete
    STAGED = "staged"  # its temporary file is whole, so if that is gone, it was renamed into place
    DONE = "done"
    UNDONE = "undone"
    LEFT = "left"  # undo found the file guarded


class Operation(Struct, frozen=True):
    """One command's worth of edits, which are undone together."""

    command: str
    at: datetime
    undoable: bool = True
    days: tuple[date, date] | None = None
    id: int = 0


class Step(Struct, frozen=True, eq=False):
    """One file's edit, as the journal holds it."""

    id: int
    edit: Edit
    temporary: Path


def add_operation(db: sqlite3.Connection, operation: Operation) -> int:
    """Add an operation and return its number. Those that are too old to undo are dropped."""
    first, last = map(str, operation.days) if operation.days else (None, None)
    row = (operation.command, operation.at.timestamp(), operation.undoable, first, last)
    number = db.execute("INSERT INTO operations VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
    # Several times count, so that an operation made under a wrong clock takes no other along.
    times = db.execute("SELECT at FROM operations WHERE undoable ORDER BY id DESC LIMIT ?", (_LATEST_CLOCKS,))
    too_old = min((at for (at,) in times), default=0) - timedelta(days=KEEP_DAYS).total_seconds()
    query = """
        DELETE FROM operations WHERE undoable AND (
            id <= (SELECT id FROM operations WHERE undoable ORDER BY id DESC LIMIT 1 OFFSET ?)
            OR id <= (SELECT id FROM operations WHERE undoable ORDER BY id DESC LIMIT 1 OFFSET ?) AND at < ?
        ) OR NOT undoable AND at < ?
    """
    db.execute(query, (KEEP_OPERATIONS, KEEP_LATEST, too_old, (operation.at - _KEEP_HOUSEKEEPING).timestamp()))
    _trim(db)
    return number


def _trim(db: sqlite3.Connection) -> None:
    """Keep to the size limit. Housekeeping goes first, then the oldest. The last that can be undone always stays."""
    query = """
        SELECT operation, total(length(before)) + total(length(after))
        FROM edits JOIN operations ON operations.id = operation GROUP BY operation
        ORDER BY undoable DESC, operation DESC
    """
    total = 0
    for place, (number, size) in enumerate(db.execute(query).fetchall()):
        total += size
        if place and total > KEEP_BYTES:
            drop_operation(db, number)


def newest(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM operations WHERE undoable").fetchone()[0])


def drop_operation(db: sqlite3.Connection, number: int | None) -> None:
    db.execute("DELETE FROM operations WHERE id = ?", (number,))


def add_step(db: sqlite3.Connection, operation: int, edit: Edit, temporary: Path, secret: Collection[bytes]) -> Step:
    """Add an edit as planned. The `secret` lines are sealed."""
    place, effects = (str(edit.file.workspace), edit.file.relative), msgspec.json.encode(edit.effects).decode()
    contents = seal(edit.before, secret), seal(edit.after, secret)
    row = (operation, Status.PLANNED, *place, *contents, str(temporary), effects)
    number = db.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    return Step(number, edit, temporary)


def set_status(db: sqlite3.Connection, step: int, status: str) -> None:
    db.execute("UPDATE edits SET status = ? WHERE id = ?", (status, step))


def drop_steps(db: sqlite3.Connection, dropped: Collection[Step]) -> None:
    db.executemany("DELETE FROM edits WHERE id = ?", [(step.id,) for step in dropped])


def apply_effects(db: sqlite3.Connection, edit: Edit) -> None:
    change_records(db, edit.file.workspace, edit.effects.put, edit.effects.drop)
    for step, status in edit.effects.marks.items():
        set_status(db, step, status)


def steps(db: sqlite3.Connection, *statuses: Status, operation: int | None = None) -> list[Step]:
    """Return the edits in these states, oldest first. Sealed lines are filled in from the files as they are now."""
    query = f"""
        SELECT id, workspace, relative, before, after, temporary, effects FROM edits
        WHERE status IN ({", ".join("?" * len(statuses))}) AND operation = coalesce(?, operation) ORDER BY id
    """
    rows, result = db.execute(query, (*statuses, operation)).fetchall(), []
    lines = lines_by_seal({MemoryFile(Path(row[1]), row[2]) for row in rows if is_sealed(row[3]) or is_sealed(row[4])})
    for number, workspace, relative, before, after, temporary, stored in rows:
        file, effects = MemoryFile(Path(workspace), relative), msgspec.json.decode(stored, type=Effects)
        result.append(Step(number, Edit(file, unseal(before, lines), unseal(after, lines), effects), Path(temporary)))
    return result


def operations(db: sqlite3.Connection, *statuses: Status) -> list[Operation]:
    """Return the undoable operations that have an edit in one of these states, newest first."""
    query = f"""
        SELECT id, command, at, first_day, last_day FROM operations WHERE undoable
        AND id IN (SELECT operation FROM edits WHERE status IN ({", ".join("?" * len(statuses))})) ORDER BY id DESC
    """
    result = []
    for number, command, at, first, last in db.execute(query, statuses):
        days = (date.fromisoformat(first), date.fromisoformat(last)) if first else None
        result.append(Operation(command, datetime.fromtimestamp(at, UTC), days=days, id=number))
    return result


def content_at(db: sqlite3.Connection, file: MemoryFile, seconds: float) -> bytes:
    """Return a file as our first edit after that time found it, or else as it is now. Others' edits are not known."""
    query = """
        SELECT before FROM edits JOIN operations ON operations.id = operation
        WHERE workspace = ? AND relative = ? AND at > ? ORDER BY edits.id LIMIT 1
    """
    row = db.execute(query, (str(file.workspace), file.relative, seconds)).fetchone()
    return (row[0] if row else file.read()) or b""
