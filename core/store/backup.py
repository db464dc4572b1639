"""A spare copy of `state.db`, which takes its place if it is damaged.

Starting afresh instead would bring back every line that the owner has deleted.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.text.strings import cause_of
from core.wording import Message, Problem, problems

if TYPE_CHECKING:
    import filelock


STATE, SPARE, DAMAGED, _TEMPORARY = "state.db", "state-spare.db", "state-damaged.db", "state.tmp"
BUSY_SECONDS = 30
RESTORED = "restored"  # a note that waits until the owner has been told

# The journal is large, and the others would send or confirm something a second time.
_LEFT_EMPTY = ("operations", "edits", "outbox", "pages", "proposals")


def keep_spare(home: Path) -> None:
    """Bring the spare copy up to date. Nothing fails for want of one: after a failure the earlier copy stays."""
    with suppress(OSError, sqlite3.Error), _lock(home):
        temporary = _emptied(home / _TEMPORARY)
        try:
            with closing(sqlite3.connect(temporary, timeout=BUSY_SECONDS, isolation_level=None)) as copy:
                _fill(copy, home / STATE)
            temporary.replace(home / SPARE)
        finally:
            temporary.unlink(missing_ok=True)


def restore_if_damaged(home: Path) -> bool:
    """Put the spare copy in place of a damaged file, and return whether it was. Without a sound copy, do nothing.

    It reads the whole file, since damage in its middle may go unnoticed until it has done harm.
    """
    path, spare = home / STATE, home / SPARE
    try:
        if not (path.exists() and spare.exists() and _is_damaged(path)) or _is_damaged(spare):
            return False
        import shutil

        with _lock(home):
            if _is_damaged(path):  # unless another process got here first
                shutil.copyfile(path, _emptied(home / DAMAGED))
                shutil.copyfile(spare, temporary := _emptied(home / _TEMPORARY))
                with closing(sqlite3.connect(temporary)) as db, db:
                    db.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", (RESTORED,))
                Path(f"{path}-journal").unlink(missing_ok=True)
                temporary.replace(path)
    except (sqlite3.Error, OSError) as error:
        raise Problem(problems.STATE_UNUSABLE(path=path, cause=cause_of(error))) from error
    return True


def damage_to(home: Path) -> Message | None:
    """Look for damage as `restore_if_damaged` does, but only report it."""
    path, spare = home / STATE, home / SPARE
    if not (path.exists() and (spare.exists() or path.stat().st_size) and _is_damaged(path)):
        return None
    takes_over = spare.exists() and not _is_damaged(spare)
    return problems.SPARE_WILL_TAKE_OVER(path=path) if takes_over else problems.STATE_DAMAGED(path=path)


def restored_warning(home: Path) -> Message:
    return problems.STATE_RESTORED(path=home / DAMAGED)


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


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db:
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


def _lock(home: Path) -> "filelock.FileLock":
    import filelock

    return filelock.FileLock(home / "state.lock", timeout=BUSY_SECONDS, mode=0o600)
