"""The senders of whom the owner has said "that is me"."""

import sqlite3

from core.openclaw.owners import Address


def confirmed_senders(db: sqlite3.Connection) -> list[Address]:
    return db.execute("SELECT channel, id FROM senders").fetchall()


def confirm_sender(db: sqlite3.Connection, channel: str, sender: str) -> None:
    db.execute("INSERT OR IGNORE INTO senders VALUES (?, ?)", (channel, sender))


def revoke_sender(db: sqlite3.Connection, name: str) -> bool:
    """Remove a sender by id, with or without the channel. Return whether there was one."""
    return db.execute("DELETE FROM senders WHERE ? IN (id, channel || ':' || id)", (name.strip(),)).rowcount > 0
