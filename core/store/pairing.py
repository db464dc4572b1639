"""Becoming an owner by sending the bot a code from the terminal."""

import hashlib
import hmac
import unicodedata
from datetime import datetime, timedelta
from pathlib import Path

import msgspec

from core.store.backup import keep_spare
from core.store.database import open_state, read_note, transaction, write_note
from core.store.outbox import Address
from core.store.proposals import easy_code
from core.store.senders import confirmed_senders, revoke_sender

LIFETIME = timedelta(minutes=10)
TRIES = 5  # for each sender, so that strangers cannot use up the owner's
_SENDERS = 200  # who may try one code; with eight characters, that is one chance in 850 million
_NOTE = "pairing"
_ADD_OWNER = "INSERT OR IGNORE INTO owners VALUES (?, ?)"


class _Pairing(msgspec.Struct):
    digest: str
    expires: float
    tries: dict[str, int] = {}


def paired(home: Path) -> list[Address]:
    with open_state(home, writing=False) as db:
        return [Address(*row) for row in db.execute("SELECT platform, id FROM owners ORDER BY rowid")]


def add_owner(home: Path, owner: Address) -> None:
    """Pair somebody without a code, since the platform says that they created the bot."""
    with open_state(home, writing=True) as db:
        db.execute(_ADD_OWNER, (owner.platform, owner.id))


def new_code(home: Path, now: datetime) -> str:
    """Return a code, which replaces any earlier one."""
    code = easy_code(8)
    with open_state(home, writing=True) as db:
        write_note(db, _NOTE, msgspec.json.encode(_Pairing(_digest(code), (now + LIFETIME).timestamp())).decode())
    return code


def redeem(home: Path, sender: Address, code: str, now: datetime) -> bool:
    """Make the sender an owner if the code is right, and return whether it was."""
    with open_state(home, writing=True) as db:
        if read_note(db, _NOTE) is None:  # so that strangers cannot make us take the write lock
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
            db.execute(_ADD_OWNER, (sender.platform, sender.id))
            return True


def unpair(home: Path, name: str) -> bool:
    """Remove a paired owner, or a sender in OpenClaw's chats whom the owner confirmed. Return whether there was one."""
    with open_state(home, writing=True) as db:
        was_paired = db.execute("DELETE FROM owners WHERE ? IN (id, platform || ':' || id)", (name,)).rowcount > 0
        if not (revoke_sender(db, name) or was_paired):
            return False
    keep_spare(home)  # or else restoring it would bring them back
    return True


def removable(home: Path) -> list[str]:
    """Return the names that `unpair` takes."""
    with open_state(home, writing=False) as db:
        return [*map(str, paired(home)), *(sender for _, sender in confirmed_senders(db))]


def _digest(code: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFKC", code).lower().encode(errors="replace")).hexdigest()
