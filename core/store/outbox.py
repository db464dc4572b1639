"""Messages that wait in `state.db` until their platform has taken them."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec

from core.store.choices import Shown
from core.store.database import open_state, read_note, write_note

_LATE_SECONDS = 3600


@dataclass(frozen=True)
class Address:
    platform: str
    id: str  # exactly as the platform gave it
    group: bool = False

    def __str__(self) -> str:
        return f"{self.platform}:group:{self.id}" if self.group else f"{self.platform}:{self.id}"


class State(StrEnum):
    QUEUED = "queued"
    PARKED = "parked"  # refused; it goes with the owner's next message, or the next push
    HELD = "held"  # the rest of an answer, beyond the platform's allowance; it goes on request
    WITHHELD = "withheld"  # the platform refused its words; `more` shows them in a terminal


def new_key() -> str:
    import secrets

    return secrets.token_hex(12)  # Discord's nonce holds 25 characters


class Trouble(msgspec.Struct, frozen=True):
    """Why a platform has not taken a part, in its own terms."""

    cause: str
    since: float
    at: float  # the last attempt


class Part(msgspec.Struct, kw_only=True):
    """One message on the platform. It is stored as JSON, so a new field needs a default."""

    key: str = msgspec.field(default_factory=new_key)
    position: float = 0
    to: Address
    text: str
    made_at: float
    release_at: float = 0
    batch: str = ""  # the same in all parts of one reply
    page: dict[str, Any] | None = None  # the text's title and sections
    label: str = ""  # such as "(1/3)"
    limit: int = 1900  # that the text was cut to
    buttons: tuple[dict[str, Any], ...] = ()  # the fields of each `Button`
    shown: Shown = Shown()  # what the chat can answer once this has arrived
    picture: str = ""  # the path of a PNG, in a part with no text
    inset: str = ""  # the same path in the page before it, for a platform that draws it there
    clicked: str = ""  # the message to redraw; the text is sent only if that fails
    is_push: bool = False
    is_lasting: bool = False  # it never expires
    private: bool = True  # or else it holds only counts
    state: State = State.QUEUED
    handle: str = ""  # of the message that it replies to
    number: int = 0  # among those replies
    footer: str = ""
    retry_at: float = 0
    attempts: int = 0
    trouble: Trouble | None = None
    is_stuck: bool = False  # so that later replies may pass it
    rejections: int = 0  # for its content


def parts(db: sqlite3.Connection, to: Address | None = None, platform: str | None = None) -> list[Part]:
    query = "SELECT part FROM outbox WHERE address = coalesce(?, address) AND platform = coalesce(?, platform)"
    rows = db.execute(f"{query} ORDER BY position", (str(to) if to else None, platform))
    return [msgspec.json.decode(part, type=Part) for (part,) in rows]


def read_parts(home: Path, to: Address | None = None) -> list[Part]:
    with open_state(home, writing=False) as db:
        return parts(db, to)


def append(db: sqlite3.Connection, new: Sequence[Part]) -> None:
    """Save new parts, behind all that is waiting."""
    (last,) = db.execute("SELECT coalesce(max(position), 0) FROM outbox").fetchone()
    for place, part in enumerate(new, 1):
        part.position = last + place
    save(db, new)


def save(db: sqlite3.Connection, changed: Iterable[Part]) -> None:
    for part in changed:
        row = part.key, part.position, part.to.platform, str(part.to), msgspec.json.encode(part).decode()
        db.execute("INSERT OR REPLACE INTO outbox VALUES (?, ?, ?, ?, ?)", row)


def remove(db: sqlite3.Connection, gone: Iterable[Part]) -> None:
    db.executemany("DELETE FROM outbox WHERE key = ?", [(part.key,) for part in gone])


def note_more(db: sqlite3.Connection, to: Address, command: str | None) -> None:
    """Note the command that `more` stands for in a chat, or that there is none."""
    write_note(db, f"more {to}", command)


def read_more(home: Path, to: Address) -> str:
    with open_state(home, writing=False) as db:
        return read_note(db, f"more {to}") or ""


def note_route(db: sqlite3.Connection, to: Address, route: str) -> None:
    """Note the platform's own id of a private chat."""
    write_note(db, f"route {to}", route)


def read_route(db: sqlite3.Connection, to: Address) -> str:
    return read_note(db, f"route {to}") or ""


def note_facts(db: sqlite3.Connection, platform: str, facts: dict[str, str]) -> None:
    write_note(db, f"facts {platform}", msgspec.json.encode(facts).decode())


def read_facts(db: sqlite3.Connection, platform: str) -> dict[str, str]:
    return msgspec.json.decode(read_note(db, f"facts {platform}") or "{}", type=dict[str, str])


def undelivered(home: Path, now: float) -> list[Part]:
    """Return the parts that a platform has failed to take, and pushes that nothing has even tried in time."""
    return [
        part
        for part in read_parts(home)
        if part.state in (State.QUEUED, State.PARKED)
        and (part.attempts or part.state is State.PARKED or (part.is_push and now - part.release_at > _LATE_SECONDS))
    ]


def withheld(home: Path) -> list[Part]:
    return [part for part in read_parts(home) if part.state is State.WITHHELD]
