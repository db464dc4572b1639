"""A spare copy of `state.db`, which takes its place if it is damaged.

Starting afresh instead would bring back every line that the owner has deleted.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import filelock

RESTORED = "restored"  # a note that waits until the owner has been told

# The journal is large, and the others would send or confirm something a second time.
_LEFT_EMPTY = ("operations", "edits", "outbox", "proposals")
_PATIENCE = 30  # seconds


def spare_of(path: Path) -> Path:
    return path.with_name("state-spare.db")


def damaged_of(path: Path) -> Path:
    return path.with_name("state-damaged.db")


def keep_spare(path: Path) -> None:
    """Nothing fails for want of one: after a failure the earlier copy stays."""
    with suppress(OSError, sqlite3.Error), _lock(path):
        temporary = _emptied(path.with_name("state.tmp"))
        try:
            with closing(sqlite3.connect(temporary, timeout=_PATIENCE, isolation_level=None)) as copy:
                _fill(copy, path)
            temporary.replace(spare_of(path))
        finally:
            temporary.unlink(missing_ok=True)


def restore_if_damaged(path: Path) -> bool:
    """Reads the whole file. Without a sound copy it does nothing, and leaves the choice to the owner."""
    if not (path.exists() and spare_of(path).exists() and is_damaged(path)) or is_damaged(spare_of(path)):
        return False
    with _lock(path):
        if is_damaged(path):  # unless another process got here first
            shutil.copyfile(path, _emptied(damaged_of(path)))
            shutil.copyfile(spare_of(path), temporary := _emptied(path.with_name("state.tmp")))
            with closing(sqlite3.connect(temporary)) as db, db:
                db.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", (RESTORED,))
            Path(f"{path}-journal").unlink(missing_ok=True)
            temporary.replace(path)
    return True


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _fill(copy: sqlite3.Connection, path: Path) -> None:
    copy.execute("PRAGMA journal_mode = OFF")
    copy.execute("ATTACH ? AS live", (str(path),))
    copy.execute("BEGIN")
    schema = "SELECT type, name, sql FROM live.sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
    for kind, name, statement in copy.execute(schema).fetchall():
        copy.execute(statement)
        if kind == "table" and name not in _LEFT_EMPTY:
            copy.execute(f"INSERT INTO main.{name} SELECT * FROM live.{name}")
    copy.execute("DELETE FROM main.notes WHERE name = 'pairing'")
    copy.execute(f"PRAGMA main.user_version = {copy.execute('PRAGMA live.user_version').fetchone()[0]}")
    copy.execute("COMMIT")


def is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE)) as db:
            is_sound = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            return not (is_sound and db.execute("PRAGMA user_version").fetchone()[0])  # an emptied file has none
    except UnicodeDecodeError:  # of a message that quotes a damaged schema
        return True
    except sqlite3.Error as error:
        return is_damage(error)


def _emptied(path: Path) -> Path:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    return path


def _lock(path: Path) -> filelock.FileLock:
    return filelock.FileLock(path.with_name("state.lock"), timeout=_PATIENCE, mode=0o600)
