"""Taking words out of `state.db`: what the owner has had forgotten, and secrets."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from datetime import datetime, timedelta
from functools import partial
from math import inf
from typing import Any

import msgspec

from core.store import forgotten, journal, shown
from core.store.draft import Effects
from core.store.items import decoded
from core.store.ledger import Record, Standing
from core.store.sealed_lines import seal, secret_lines
from core.text.secrets import Secrets, digest_of
from core.text.strings import decode
from core.text.words import words

# Fields of JSON.
_WORDED = frozenset("text pointer original old quote rules diff lines failed fix title outcome".split())
# A table, its column with words, and the columns of its key.
_ROWS = (
    ("sayings", "item", "agent, fingerprint, day"),
    ("occurrences", "json_object('text', text)", "agent, kind, signature, day, session"),
    ("answers", "item", "fingerprint"),
    ("opinions", "opinion", "message"),
    ("task_days", "tasks", "agent, day"),
)

Goes = Callable[[str], bool]


def erase(db: sqlite3.Connection, goes: Goes, agents: Collection[str] | None = None) -> None:
    """Erase from what was noted about recent days. The ledger and the journal are left to the write path and undo."""
    for table, column, key in _ROWS:
        rows = db.execute(f"SELECT {column}, {key} FROM {table}").fetchall()
        if agents is not None and key.startswith("agent"):
            rows = [row for row in rows if row[1] in agents]
        delete = f"DELETE FROM {table} WHERE ({key}) = ({', '.join('?' * len(key.split(',')))})"
        db.executemany(delete, [row[1:] for row in rows if _holds(row[0], goes)])
    waiting = db.execute("SELECT id, intent FROM proposals").fetchall()
    gone = [(name,) for name, intent in waiting if _holds(intent, goes)]
    db.executemany("UPDATE proposals SET answer = 'rejected', intent = '' WHERE id = ?", gone)
    shown.erase_words(db)
    _drop_buttons_with_words(db)
    db.execute("DELETE FROM pages")  # all of them, since a clipped line cannot be told from another
    _rewrite_waiting(db, lambda line: "…" if goes(f"“{line}”") else line, "json_type(part, '$.page') = 'object'")


def _drop_buttons_with_words(db: sqlite3.Connection) -> None:
    with_words = "SELECT 1 FROM json_each(part, '$.buttons') WHERE json_extract(value, '$.command') LIKE '% -- %'"
    db.execute(f"UPDATE outbox SET part = json_remove(part, '$.buttons') WHERE EXISTS ({with_words})")


def _rewrite_waiting(db: sqlite3.Connection, change: Callable[[str], str], which: str = "1") -> None:
    """Change the lines of the outbox's parts. One that has changed loses its layout, which holds the same words."""
    for key, stored in db.execute(f"SELECT key, part FROM outbox WHERE {which}").fetchall():
        part = msgspec.json.decode(stored)
        if (text := "\n".join(map(change, part["text"].split("\n")))) != part["text"]:
            part |= {"text": text, "page": part.get("page") and {"title": text}}
            db.execute("UPDATE outbox SET part = ? WHERE key = ?", (msgspec.json.encode(part).decode(), key))


def expire_forgets(db: sqlite3.Connection, now: datetime) -> None:
    """Once a `forget` is too old to undo, what it removed leaves the journal's earlier copies of the files too."""
    limit = (now - timedelta(days=journal.KEEP_DAYS)).timestamp()
    for (number,) in db.execute("SELECT id FROM operations WHERE command = 'forget' AND at < ?", (limit,)).fetchall():
        edits = [step.edit for step in journal.steps(db, journal.Status.DONE, operation=number)]
        removed = (line for edit in edits for line in edit.removed_lines)
        lines = {line for line in removed if words(decode(line)) and not line.startswith(b"#")}
        earlier = db.execute("SELECT id, before, after FROM edits WHERE operation < ?", (number,))
        for step, *contents in earlier.fetchall():
            _seal_step(db, step, contents, lines)
        marks = {record.fingerprint for edit in edits for record in edit.effects.put if record.shelf == forgotten.SHELF}
        journal.drop_operation(db, number)
        _revise_effects(db, partial(_unless_among, marks), before=number)


def _unless_among(marks: Collection[str], record: Record) -> Record | None:
    return None if record.fingerprint in marks else record


def erase_secrets(db: sqlite3.Connection) -> None:
    """Erase secrets from everywhere, the journal included."""
    secrets = Secrets()
    for name, content in db.execute("SELECT relative, coalesce(after, before, x'') FROM edits"):
        secrets.clean_lines(decode(content).splitlines(), name)
    known = known_passwords(db) | frozenset(map(digest_of, secrets.new_passwords()))
    add_passwords(db, known)
    goes = Secrets(known).within
    _rewrite_waiting(db, Secrets(known).without)
    erase(db, goes)
    rows = db.execute("SELECT workspace, shelf, fingerprint, slot, item FROM ledger WHERE item != '' OR slot LIKE '{%'")
    gone = [key for *key, slot, item in rows.fetchall() if _holds(item or slot, goes)]
    db.executemany("DELETE FROM ledger WHERE workspace = ? AND shelf = ? AND fingerprint = ?", gone)
    for (number,) in db.execute("SELECT id FROM edits").fetchall():
        name, *contents = db.execute("SELECT relative, before, after FROM edits WHERE id = ?", (number,)).fetchone()
        if secret := {line for content in contents if content for line in secret_lines(content, name, known)}:
            _seal_step(db, number, contents, secret)
    _revise_effects(db, lambda record: None if _holds(record.item or record.slot, goes) else record)


def known_passwords(db: sqlite3.Connection) -> frozenset[bytes]:
    """Return the digests of the passwords that we have seen."""
    return frozenset(digest for (digest,) in db.execute("SELECT digest FROM passwords"))


def add_passwords(db: sqlite3.Connection, digests: Collection[bytes]) -> None:
    db.executemany("INSERT OR IGNORE INTO passwords VALUES (?)", [(digest,) for digest in digests])


def upgrade_to_format_8(db: sqlite3.Connection) -> None:
    """Up to format 7, the ledger held the words of forgotten entries, and no time for an undo."""
    query = "SELECT workspace, fingerprint, agent, item FROM ledger WHERE standing = 'forgotten'"
    for workspace, mark, agent, item in db.execute(query).fetchall():
        record = _without_words(Record("", mark, Standing.FORGOTTEN, agent, "", item=item))
        row = (record.shelf, record.slot, workspace, mark)
        where = "standing = 'forgotten' AND workspace = ? AND fingerprint = ?"
        db.execute(f"UPDATE ledger SET shelf = ?, slot = ?, item = '' WHERE {where}", row)
        erase(db, forgotten.WordDigests.of(decoded(item).text).is_in, [agent])
    _revise_effects(db, _without_words)
    db.execute("UPDATE ledger SET slot = strftime('%s', 'now') WHERE standing = 'undone' AND shelf = 'long-term'")
    erase_secrets(db)


def _without_words(record: Record) -> Record:
    if record.standing is not Standing.FORGOTTEN:
        return record
    item = decoded(record.item)
    return forgotten.Forgotten.of(item.text, item.time.timestamp()).as_record(record.fingerprint, record.agent)


def _seal_step(db: sqlite3.Connection, step: int, contents: list[bytes | None], lines: set[bytes]) -> None:
    before, after = (seal(content, lines) for content in contents)
    db.execute("UPDATE edits SET before = ?, after = ? WHERE id = ?", (before, after, step))


def _revise_effects(db: sqlite3.Connection, revised: Callable[[Record], Record | None], before: float = inf) -> None:
    for number, stored in db.execute("SELECT id, effects FROM edits WHERE operation < ?", (before,)).fetchall():
        effects = msgspec.json.decode(stored, type=Effects)
        effects.put, effects.drop = (list(filter(None, map(revised, old))) for old in (effects.put, effects.drop))
        if (changed := msgspec.json.encode(effects).decode()) != stored:
            db.execute("UPDATE edits SET effects = ? WHERE id = ?", (changed, number))


def _holds(stored: str, goes: Goes) -> bool:
    """Whether stored JSON has words that must go."""
    return stored.startswith("{") and any(goes(f"“{text}”") for text in _texts(msgspec.json.decode(stored)))


def _texts(value: Any, *, worded: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _texts(member, worded=name in _WORDED)
    elif isinstance(value, list):
        for member in value:
            yield from _texts(member, worded=worded)
    elif worded and isinstance(value, str) and value:
        yield value
