"""On which day each entry was last retrieved, by us or by the host."""

import sqlite3
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from core.memory.long_term import said_in
from core.openclaw.recalls import host_recalls
from core.store.database import read_note, transaction, write_note
from core.store.draft import MemoryFile
from core.text.strings import fingerprint, spaced
from core.world import World

WATCHING_SINCE = "retrievals since"  # before that day, the lack of a record says nothing

Retrieved = tuple[MemoryFile, str]  # with its text


def note_retrieved(db: sqlite3.Connection, entries: Sequence[Retrieved], today: date) -> None:
    """An entry is known by its words, so the record follows it to another file. Most calls need no write."""
    new = {(*_key(entry), str(today)) for entry in entries if _ours(db, entry) != today}
    if new or not read_note(db, WATCHING_SINCE):
        with transaction(db):
            write_note(db, WATCHING_SINCE, read_note(db, WATCHING_SINCE) or str(today))
            db.executemany("INSERT OR REPLACE INTO retrievals VALUES (?, ?, ?)", new)


def last_retrieved(db: sqlite3.Connection, world: World, entries: Sequence[Retrieved]) -> list[date | None]:
    paths = {file.path for file, _ in entries}
    snippets: dict[Path, list[tuple[str, date]]] = {}
    for recall in host_recalls(world.installation) if entries else ():
        if recall.path in paths:
            snippets.setdefault(recall.path, []).append(
                (spaced(recall.snippet), recall.at.astimezone(world.zone).date())
            )
    days = []
    for file, text in entries:
        wanted = spaced(text)
        by_host = (day for snippet, day in snippets.get(file.path, ()) if wanted in snippet)
        days.append(max(filter(None, [_ours(db, (file, text)), *by_host]), default=None))
    return days


def _ours(db: sqlite3.Connection, entry: Retrieved) -> date | None:
    row = db.execute("SELECT day FROM retrievals WHERE workspace = ? AND fingerprint = ?", _key(entry)).fetchone()
    return date.fromisoformat(row[0]) if row else None


def _key(entry: Retrieved) -> tuple[str, str]:
    return str(entry[0].workspace), fingerprint(said_in(entry[1]))
