"""The journal: each operation, and each file as it was before and after."""

import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from itertools import accumulate
from pathlib import Path

import msgspec

from core.store.draft import Edit, Effects, MemoryFile
from core.store.ledger import change_records
from core.store.sealed_lines import is_sealed, lines_by_seal, seal, unseal

KEEP_DAYS = 90
KEEP_OPERATIONS = 500  # that can be undone
KEEP_LATEST = 10  # operations, however old
_WITNESSES = 5
KEEP_BYTES = 100_000_000  # of earlier operations' files
_KEEP_HOUSEKEEPING = timedelta(days=1)


class Status(StrEnum):
    PLANNED = "planned"  # its temporary file may be incomplete
    STAGED = "staged"  # its temporary file is whole, so if that is gone, it was renamed into place
    DONE = "done"
    UNDONE = "undone"
    LEFT = "left"  # undo found the file guarded


@dataclass(frozen=True)
class Operation:
    """One command's worth of edits, which are undone together."""

    command: str
    at: datetime
    undoable: bool = True
    days: tuple[date, date] | None = None
    id: int = 0


@dataclass(frozen=True)
class Step:
    id: int
    status: Status
    edit: Edit
    temporary: Path


def add_operation(db: sqlite3.Connection, operation: Operation) -> int:
    """Also drops those that are too old to undo."""
    first, last = map(str, operation.days) if operation.days else (None, None)
    row = (operation.command, operation.at.timestamp(), operation.undoable, first, last)
    number = db.execute("INSERT INTO operations VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
    # Age is counted from a few operations back, so that one made under a wrong clock takes no other along.
    times = [
        at for (at,) in db.execute(f"SELECT at FROM operations WHERE undoable ORDER BY id DESC LIMIT {_WITNESSES}")
    ]
    query = """
        DELETE FROM operations WHERE undoable AND (
            id <= (SELECT id FROM operations WHERE undoable ORDER BY id DESC LIMIT 1 OFFSET ?)
            OR id <= (SELECT id FROM operations WHERE undoable ORDER BY id DESC LIMIT 1 OFFSET ?) AND at < ?
        ) OR NOT undoable AND at < ?
    """
    too_old = min(times, default=0) - timedelta(days=KEEP_DAYS).total_seconds()
    db.execute(query, (KEEP_OPERATIONS, KEEP_LATEST, too_old, (operation.at - _KEEP_HOUSEKEEPING).timestamp()))
    _trim(db)
    return number


def _trim(db: sqlite3.Connection) -> None:
    """Housekeeping goes first, and then the oldest. The last operation that can be undone always stays."""
    query = """
        SELECT operation, total(length(before)) + total(length(after))
        FROM edits JOIN operations ON operations.id = operation GROUP BY operation
        ORDER BY undoable DESC, operation DESC
    """
    rows = db.execute(query).fetchall()
    totals = accumulate(size for _, size in rows)
    surplus = [(number,) for (number, _), total in zip(rows, totals, strict=True) if total > KEEP_BYTES]
    db.executemany("DELETE FROM operations WHERE id = ?", [one for one in surplus if one != rows[0][:1]])


def add_step(db: sqlite3.Connection, operation: int, edit: Edit, temporary: Path, secret: Collection[bytes]) -> Step:
    """`secret` are the lines that are not to be stored."""
    effects = msgspec.json.encode(edit.effects).decode()
    place = (str(edit.file.workspace), edit.file.relative)
    row = (
        operation,
        Status.PLANNED,
        *place,
        seal(edit.before, secret),
        seal(edit.after, secret),
        str(temporary),
        effects,
    )
    number = db.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    return Step(number, Status.PLANNED, edit, temporary)


def set_status(db: sqlite3.Connection, step: int, status: str) -> None:
    db.execute("UPDATE edits SET status = ? WHERE id = ?", (status, step))


def drop_step(db: sqlite3.Connection, step: int) -> None:
    db.execute("DELETE FROM edits WHERE id = ?", (step,))


def apply_effects(db: sqlite3.Connection, edit: Edit) -> None:
    change_records(db, edit.file.workspace, edit.effects.put, edit.effects.drop)
    for step, status in edit.effects.marks.items():
        set_status(db, step, status)


def steps(db: sqlite3.Connection, *statuses: Status, operation: int | None = None) -> list[Step]:
    query = f"""
        SELECT id, status, workspace, relative, before, after, temporary, effects FROM edits
        WHERE status IN ({_marks(statuses)}) AND operation = coalesce(?, operation) ORDER BY id
    """
    rows, found = db.execute(query, (*statuses, operation)).fetchall(), []
    lines = lines_by_seal({MemoryFile(Path(row[2]), row[3]) for row in rows if is_sealed(row[4]) or is_sealed(row[5])})
    for number, status, workspace, relative, *contents, temporary, effects in rows:
        file = MemoryFile(Path(workspace), relative)
        before, after = (unseal(content, lines) for content in contents)
        edit = Edit(file, before, after, msgspec.json.decode(effects, type=Effects))
        found.append(Step(number, Status(status), edit, Path(temporary)))
    return found


def operations(db: sqlite3.Connection, *statuses: Status) -> list[Operation]:
    """The undoable operations that have an edit in one of these states, newest first."""
    query = f"""
        SELECT id, command, at, first_day, last_day FROM operations
        WHERE undoable AND id IN (SELECT operation FROM edits WHERE status IN ({_marks(statuses)})) ORDER BY id DESC
    """
    return [
        Operation(
            command,
            datetime.fromtimestamp(at, UTC),
            days=(date.fromisoformat(first), date.fromisoformat(last)) if first else None,
            id=number,
        )
        for number, command, at, first, last in db.execute(query, statuses)
    ]


def _marks(values: tuple[Status, ...]) -> str:
    return ", ".join("?" * len(values))


def content_at(db: sqlite3.Connection, file: MemoryFile, seconds: float) -> bytes:
    """As our first edit after that time found it, or else as it is now. What others changed in between is not known."""
    query = """
        SELECT before FROM edits JOIN operations ON operations.id = operation
        WHERE workspace = ? AND relative = ? AND at > ? ORDER BY edits.id LIMIT 1
    """
    row = db.execute(query, (str(file.workspace), file.relative, seconds)).fetchone()
    return (row[0] if row else file.read()) or b""
