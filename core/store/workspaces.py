"""`state.db` knows a workspace by its path. When the folder moves, its records follow."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path

from core.store import forgotten
from core.store.database import transaction
from core.store.ledger import Standing

Workspaces = Mapping[str, Path]  # by agent; the shared one under ""

_TABLES = ("ledger", "edits", "retrievals", "sightings")


def note_workspaces(db: sqlite3.Connection, current: Workspaces) -> None:
    known = _known(db)
    new = [(agent, str(path)) for agent, path in current.items() if agent not in known]
    if new:
        with transaction(db):
            db.executemany("INSERT OR IGNORE INTO workspaces VALUES (?, ?)", new)


def follow_moves(db: sqlite3.Connection, current: Workspaces) -> None:
    """Move the records to each new path. It counts once a folder is there, so that a mistyped one takes nothing."""
    for agent, old in _known(db).items():
        new = current.get(agent, old)
        if new == old or not new.is_dir():
            continue
        # An agent that is given another, empty folder starts afresh there, but what was removed stays so.
        was_copied = old not in current.values() and any((new / name).exists() for name in ("MEMORY.md", "memory"))
        with transaction(db):
            if was_copied or not old.exists():
                for table in _TABLES:
                    db.execute(f"UPDATE OR IGNORE {table} SET workspace = ? WHERE workspace = ?", (str(new), str(old)))
            else:
                query = """
                    INSERT OR IGNORE INTO ledger
                    SELECT ?, shelf, fingerprint, standing, agent, session, slot, item, entry
                    FROM ledger WHERE workspace = ? AND (shelf = ? OR standing = ?)
                """
                db.execute(query, (str(new), str(old), forgotten.SHELF, Standing.UNDONE))
            db.execute("UPDATE workspaces SET path = ? WHERE agent = ?", (str(new), agent))


def _known(db: sqlite3.Connection) -> dict[str, Path]:
    return {agent: Path(path) for agent, path in db.execute("SELECT agent, path FROM workspaces")}
