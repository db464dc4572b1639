"""Opening the host's databases read-only, beside a live gateway."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from core.text.strings import cause_of
from core.wording import Problem, problems

BUSY_SECONDS = 3
FIRST_TRANSCRIPT_SCHEMA = 4


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    with translated(path):
        path = path.resolve()
        at_rest = _stamp_at_rest(path)
        # A plain read-only connection to a closed database leaves -wal and -shm files in the host's folder, and
        # fails where that folder is read-only. `immutable` does neither, but it skips the log of an open one.
        uri = f"{path.as_uri()}?mode=ro{'&immutable=1' if at_rest else ''}"
        with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            yield db
        if at_rest and at_rest != _stamp(path):
            raise Problem(problems.DATABASE_LOCKED(path=path))


def optional_rows(path: Path, query: str, *parameters: object) -> list[Any]:
    """The rows of a query, or none where the database or the table is missing or cannot be read."""
    with suppress(Problem, OSError):
        if path.is_file():
            with read_only(path) as db:
                return db.execute(query, parameters).fetchall()
    return []


def registered_databases(shared_database: Path, agent: str) -> list[Path]:
    """Where the host says that this agent's transcripts are. The usual places are read whatever it says."""
    query = "SELECT path FROM agent_databases WHERE agent_id = ? AND schema_version >= ?"
    rows = optional_rows(shared_database, query, agent, FIRST_TRANSCRIPT_SCHEMA)
    return [shared_database.parent.parent / str(path) for (path,) in rows]


@contextmanager
def translated(path: Path) -> Iterator[None]:
    """Any database error inside the block becomes a `Problem`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise Problem(problems.DATABASE_LOCKED(path=path)) from error
        raise Problem(problems.DATABASE_DAMAGED(path=path, cause=cause_of(error))) from error


def columns(db: sqlite3.Connection, table: str) -> set[str]:
    """A table's columns, or none without the table. The host's schema changes monthly, so readers probe it."""
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def _stamp_at_rest(path: Path) -> tuple[int, int] | None:
    """The size and time of a write-ahead-log database that nobody has open; otherwise None."""
    if path.with_name(f"{path.name}-wal").exists():
        return None
    with path.open("rb") as file:
        return _stamp(path) if file.read(20)[18:] == b"\2\2" else None


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
