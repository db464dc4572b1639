"""The pages with buttons that chats were sent, so that a click can change the message that it was made in."""

import sqlite3

import msgspec

from core.store.outbox import Address, Part

_KEEP_SECONDS = 14 * 24 * 3600  # no platform lets an older message be changed
_KEPT_A_CHAT = 100


def keep_page(db: sqlite3.Connection, message: str, part: Part, now: float) -> None:
    row = str(part.to), message, now, msgspec.json.encode(part).decode()
    db.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?)", row)
    newest = "SELECT message FROM pages WHERE chat = :chat ORDER BY at DESC LIMIT :most"
    limits = {"chat": str(part.to), "most": _KEPT_A_CHAT}
    db.execute(f"DELETE FROM pages WHERE chat = :chat AND message NOT IN ({newest})", limits)


def read_page(db: sqlite3.Connection, to: Address, message: str) -> Part | None:
    row = db.execute("SELECT part FROM pages WHERE chat = ? AND message = ?", (str(to), message)).fetchone()
    return msgspec.json.decode(row[0], type=Part) if row else None


def prune_pages(db: sqlite3.Connection, now: float) -> None:
    """Look before deleting, since this runs every second and a deletion waits for the lock."""
    if db.execute("SELECT 1 FROM pages WHERE at < ?", (oldest := now - _KEEP_SECONDS,)).fetchone():
        db.execute("DELETE FROM pages WHERE at < ?", (oldest,))
