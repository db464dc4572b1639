"""On which day each entry was last retrieved, by us or by the host."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from core.openclaw.recalls import host_recalls
from core.store.attribution import said_in
from core.store.draft import MemoryFile
from core.store.retrievals import Key, retrieved_on, save_retrievals
from core.text.words import fingerprint, spaced
from core.world import World


def note_retrieved(db: sqlite3.Connection, entries: Sequence[tuple[MemoryFile, str]], today: date) -> None:
    save_retrievals(db, [_key(file, text) for file, text in entries], today)


def last_retrieved(
    db: sqlite3.Connection, world: World, entries: Sequence[tuple[MemoryFile, str]]
) -> list[date | None]:
    paths, snippets = {file.path for file, _ in entries}, defaultdict(list)
    for recall in host_recalls(world.installation) if entries else ():
        if recall.path in paths:
            snippets[recall.path].append((spaced(recall.snippet), recall.at.astimezone(world.zone).date()))
    days = []
    for file, text in entries:
        wanted = spaced(text)
        by_host = (day for snippet, day in snippets[file.path] if wanted in snippet)
        days.append(max(filter(None, [retrieved_on(db, _key(file, text)), *by_host]), default=None))
    return days


def _key(file: MemoryFile, text: str) -> Key:
    """Know an entry by its words, so that the record follows it to another file."""
    return str(file.workspace), fingerprint(said_in(text))
