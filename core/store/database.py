"""`state.db`: what Markdown cannot rebuild."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.store import backup
from core.store.backup import BUSY_SECONDS, keep_spare, restore_if_damaged, restored_warning
from core.text.strings import cause_of
from core.wording import Message, Problem, problems

# Released migrations never change; a new format is a new member. `user_version` counts those applied.
MIGRATIONS = (
    """
    CREATE TABLE operations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        command TEXT NOT NULL,
        at REAL NOT NULL,
        undoable INTEGER NOT NULL,
        first_day TEXT,
        last_day TEXT
    );
    CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        operation INTEGER NOT NULL REFERENCES operations ON DELETE CASCADE,
        status TEXT NOT NULL,
        workspace TEXT NOT NULL,
        relative TEXT NOT NULL,
        before BLOB,
        after BLOB,
        temporary TEXT NOT NULL,
        effects TEXT NOT NULL
    );
    CREATE INDEX edits_by_operation ON edits (operation);
    CREATE INDEX edits_by_status ON edits (status);
    CREATE TABLE ledger (
        workspace TEXT NOT NULL,
        shelf TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        standing TEXT NOT NULL,
        agent TEXT NOT NULL,
        session TEXT NOT NULL,
        slot TEXT NOT NULL,
        item TEXT NOT NULL,
        PRIMARY KEY (workspace, shelf, fingerprint)
    ) WITHOUT ROWID;
    CREATE TABLE progress (agent TEXT PRIMARY KEY, day TEXT NOT NULL);
    """,
    """
    CREATE TABLE proposals (id TEXT PRIMARY KEY, intent TEXT NOT NULL, expires REAL NOT NULL, answer TEXT);
    CREATE TABLE outbox (
        key TEXT PRIMARY KEY,
        position REAL NOT NULL,
        platform TEXT NOT NULL,
        address TEXT NOT NULL,
        part TEXT NOT NULL
    );
    CREATE TABLE seen (message TEXT PRIMARY KEY, at REAL NOT NULL);
    CREATE TABLE owners (platform TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (platform, id));
    CREATE TABLE job_runs (name TEXT PRIMARY KEY, at REAL NOT NULL, status TEXT NOT NULL);
    CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    ALTER TABLE proposals ADD COLUMN rank REAL;
    ALTER TABLE proposals ADD COLUMN put_on TEXT;
    CREATE TABLE sayings (
        agent TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        noted REAL NOT NULL,
        item TEXT NOT NULL,
        PRIMARY KEY (agent, fingerprint, day)
    ) WITHOUT ROWID;
    CREATE TABLE answers (fingerprint TEXT PRIMARY KEY, kept INTEGER NOT NULL, item TEXT NOT NULL);
    CREATE TABLE opinions (message TEXT PRIMARY KEY, at REAL NOT NULL, opinion TEXT NOT NULL);
    CREATE TABLE spending (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL);
    """,
    """
    CREATE TABLE retrievals (
        workspace TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (workspace, fingerprint)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE dismissals (finding TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE sightings (
        workspace TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (workspace, fingerprint)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE occurrences (
        agent TEXT NOT NULL,
        kind TEXT NOT NULL,
        signature TEXT NOT NULL,
        day TEXT NOT NULL,
        session TEXT NOT NULL,
        at REAL NOT NULL,
        count INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (agent, kind, signature, day, session)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE news (id TEXT PRIMARY KEY, day TEXT NOT NULL, score REAL NOT NULL, vote INTEGER, story TEXT NOT NULL);
    CREATE INDEX news_by_day ON news (day, score);
    CREATE TABLE news_seen (key TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;
    """,
    """
    ALTER TABLE ledger ADD COLUMN entry TEXT NOT NULL DEFAULT '';
    CREATE TABLE senders (channel TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (channel, id)) WITHOUT ROWID;
    CREATE TABLE passwords (digest BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE exposures (key TEXT PRIMARY KEY, exposure TEXT NOT NULL, told_on TEXT);
    CREATE TABLE workspaces (agent TEXT PRIMARY KEY, path TEXT NOT NULL);
    INSERT OR IGNORE INTO workspaces
        SELECT agent, workspace FROM ledger WHERE agent != '' GROUP BY agent, workspace ORDER BY count(*) DESC;
    """,
    """
    CREATE TABLE task_days (agent TEXT NOT NULL, day TEXT NOT NULL, tasks TEXT NOT NULL, PRIMARY KEY (agent, day));
    CREATE TABLE usage (
        day TEXT NOT NULL,
        agent TEXT NOT NULL,
        source TEXT NOT NULL,
        tokens INTEGER NOT NULL,
        PRIMARY KEY (day, agent, source)
    ) WITHOUT ROWID;
    CREATE TABLE job_days (
        day TEXT NOT NULL,
        agent TEXT NOT NULL,
        job TEXT NOT NULL,
        failed INTEGER NOT NULL,
        PRIMARY KEY (day, agent, job)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE shown (chat TEXT PRIMARY KEY, at REAL NOT NULL, last TEXT NOT NULL);
    """,
    """
    CREATE TABLE pages (
        chat TEXT NOT NULL,
        message TEXT NOT NULL,
        at REAL NOT NULL,
        part TEXT NOT NULL,
        PRIMARY KEY (chat, message)
    );
    """,
)
_WORDS_ERASED_IN = 8  # earlier formats could hold secrets, and what was forgotten


@contextmanager
def open_state(home: Path, *, writing: bool, restoring: bool = True) -> Iterator[sqlite3.Connection]:
    """Open the database, in the latest format. Without `writing` nothing is created: a missing file reads as empty."""
    path = home / backup.STATE
    try:
        if writing:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if restoring and path.exists() and not _opens(path):
            restore_if_damaged(home)
        is_new = not path.exists()
        if writing and is_new:
            (home / backup.SPARE).unlink(missing_ok=True)  # whoever took the records away wants a fresh start
            path.touch(mode=0o600)
        place = ":memory:" if is_new and not writing else path
        with closing(sqlite3.connect(place, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            if restoring or is_new or _opens(path):
                _migrate(db, path)
            yield db
    except (sqlite3.Error, OSError) as error:
        if not (isinstance(error, sqlite3.Error) and backup.is_damage(error)):
            raise Problem(problems.STATE_UNUSABLE(path=path, cause=cause_of(error))) from error
        is_restored = restoring and restore_if_damaged(home)
        raise Problem(problems.STATE_JUST_RESTORED() if is_restored else problems.STATE_DAMAGED(path=path)) from error


def take_warnings(db: sqlite3.Connection, home: Path, *, once: bool) -> list[Message]:
    """Warn that the spare copy was put in place. With `once`, no later call does."""
    if read_note(db, backup.RESTORED) is None:
        return []
    if once:
        write_note(db, backup.RESTORED, None)
    return [restored_warning(home)]


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def read_note(db: sqlite3.Connection, name: str) -> str | None:
    """Read a note: a single value that needs no table of its own."""
    row = db.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def write_note(db: sqlite3.Connection, name: str, value: str | None) -> None:
    if value is None:
        db.execute("DELETE FROM notes WHERE name = ?", (name,))
    else:
        db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


def _opens(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db:
            return bool(db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0])
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    if _version(db) > len(MIGRATIONS):
        raise Problem(problems.STATE_TOO_NEW(path=path))
    if _version(db) == len(MIGRATIONS):
        return
    with transaction(db):
        version = _version(db)  # read again, in case another process got here first
        for script in MIGRATIONS[version:]:
            for statement in script.split(";"):
                db.execute(statement)
        if holds_words := 0 < version < _WORDS_ERASED_IN:
            from core.store.erasure import upgrade_to_format_8

            upgrade_to_format_8(db)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    if holds_words:  # they also lie in freed pages, and in the other databases
        db.execute("VACUUM")
        keep_spare(path.parent)
        for other in "index.db", backup.DAMAGED:
            path.with_name(other).unlink(missing_ok=True)


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
