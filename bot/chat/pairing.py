"""Becoming an owner by sending the bot a code from the terminal."""

import hashlib
import hmac
import sqlite3
import unicodedata
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from adapters.chat.messages import Address
from core.store.database import read_note, transaction, write_note
from core.store.proposals import easy_code

LIFETIME = timedelta(minutes=10)
TRIES = 5  # for each sender, so that strangers cannot use up the owner's
_SENDERS = 200  # who may try one code; with eight characters, that is one chance in 850 million
_NOTE = "pairing"


class _Pairing(Struct):
    digest: str
    expires: float
    tries: dict[str, int] = {}


def paired(db: sqlite3.Connection) -> list[Address]:
    return [Address(*row) for row in db.execute("SELECT platform, id FROM owners ORDER BY rowid")]


def new_code(db: sqlite3.Connection, now: datetime) -> str:
    """It replaces any earlier one."""
    code = easy_code(8)
    write_note(db, _NOTE, msgspec.json.encode(_Pairing(_digest(code), (now + LIFETIME).timestamp())).decode())
    return code


def redeem(db: sqlite3.Connection, sender: Address, code: str, now: datetime) -> bool:
    if read_note(db, _NOTE) is None:
        return False
    with transaction(db):
        note = read_note(db, _NOTE)
        pairing = msgspec.json.decode(note, type=_Pairing) if note else None
        if pairing is None or now.timestamp() >= pairing.expires or len(pairing.tries) >= _SENDERS:
            write_note(db, _NOTE, None)
            return False
        tries = pairing.tries[str(sender)] = pairing.tries.get(str(sender), 0) + 1
        if tries > TRIES:
            return False
        if not hmac.compare_digest(pairing.digest, _digest(code)):
            write_note(db, _NOTE, msgspec.json.encode(pairing).decode())
            return False
        write_note(db, _NOTE, None)
        db.execute("INSERT OR IGNORE INTO owners VALUES (?, ?)", (sender.platform, sender.id))
        return True


def unpair(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("DELETE FROM owners WHERE ? IN (id, platform || ':' || id)", (name,)).rowcount > 0


def _digest(code: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFKC", code).lower().encode(errors="replace")).hexdigest()
