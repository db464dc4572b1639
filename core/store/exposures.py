"""Where the owner pasted a secret into a chat, and which diary said so. The secret itself is never stored."""

import sqlite3
from collections.abc import Iterable
from datetime import date, datetime

import msgspec

from core.text.secrets import Sort


class Exposure(msgspec.Struct, frozen=True):
    """`state.db` stores these as JSON, so a new field needs a default."""

    key: str  # the value's short digest; for one that was to be remembered, its message
    sort: Sort
    agent: str
    session: str
    time: datetime
    was_to_be_kept: bool = False


def save(db: sqlite3.Connection, exposures: Iterable[Exposure]) -> None:
    rows = [(exposure.key, msgspec.json.encode(exposure).decode()) for exposure in _firsts(exposures)]
    db.executemany("INSERT OR IGNORE INTO exposures VALUES (?, ?, NULL)", rows)


def of_day(db: sqlite3.Connection, unsaved: Iterable[Exposure], day: date) -> list[Exposure]:
    """The secrets that were first pasted on that day."""
    saved = _decoded(db.execute("SELECT exposure FROM exposures"))
    return [exposure for exposure in _firsts([*saved, *unsaved]) if exposure.time.date() == day]


def take_untold(db: sqlite3.Connection, day: date) -> list[Exposure]:
    """Give all that no diary has told to that day's diary, and return its share. It may be pushed more than once."""
    db.execute("UPDATE exposures SET told_on = ? WHERE told_on IS NULL", (str(day),))
    return _firsts(_decoded(db.execute("SELECT exposure FROM exposures WHERE told_on = ?", (str(day),))))


def _decoded(rows: sqlite3.Cursor) -> list[Exposure]:
    return [msgspec.json.decode(stored, type=Exposure) for (stored,) in rows]


def _firsts(exposures: Iterable[Exposure]) -> list[Exposure]:
    firsts: dict[str, Exposure] = {}
    for exposure in sorted(exposures, key=lambda exposure: exposure.time):
        firsts.setdefault(exposure.key, exposure)
    return list(firsts.values())
