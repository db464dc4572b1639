"""The pages with buttons that chats were sent, so that a click can change the message that it was made in."""

import sqlite3
from collections.abc import Callable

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
    db.execute("DELETE FROM pages WHERE at < ?", (now - _KEEP_SECONDS,))


def erase_words(db: sqlite3.Connection, goes: Callable[[str], bool]) -> None:
    """Drop every sent page, since a clipped line cannot be told from another, and the waiting lines that must go."""
    db.execute("DELETE FROM pages")
    rewrite_waiting(db, lambda line: "…" if goes(f"“{line}”") else line, "json_type(part, '$.page') = 'object'")


def rewrite_waiting(db: sqlite3.Connection, change: Callable[[str], str], which: str = "1") -> None:
    """Change the lines of the outbox's parts. One that has changed loses its layout, which holds the same words."""
    for key, stored in db.execute(f"SELECT key, part FROM outbox WHERE {which}").fetchall():
        part = msgspec.json.decode(stored)
        if (text := "\n".join(map(change, part["text"].split("\n")))) != part["text"]:
            part |= {"text": text, "page": part.get("page") and {"title": text}}
            db.execute("UPDATE outbox SET part = ? WHERE key = ?", (msgspec.json.encode(part).decode(), key))
