"""Messages that wait in `state.db` until their platform has taken them. Callers supply the transaction."""

import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from enum import StrEnum

import msgspec
from msgspec import Struct, structs

from adapters.inert import inert
from adapters.messages import Address, Button, Outgoing
from adapters.splitter import length, split
from bot.wording import chat
from core.wording import Lang

KEEP_SECONDS = 14 * 24 * 3600  # after that, `day` still shows the diary
_FOOTER_ROOM = max(length(f"\n{chat.MORE_WAITING.say(lang, count=999)}") for lang in ("zh", "en"))
_RATIONED = {"qq"}  # platforms where a part may have to end with that footer


class State(StrEnum):
    QUEUED = "queued"
    PARKED = "parked"  # refused; it goes with the owner's next message, or the next push
    HELD = "held"  # the rest of an answer, beyond the platform's allowance; it goes on request


class Part(Struct, kw_only=True):
    """Stored as JSON, so a new field needs a default."""

    key: str
    position: float
    to: Address
    text: str
    made_at: float
    release_at: float = 0
    buttons: tuple[Button, ...] = ()
    is_push: bool = False
    state: State = State.QUEUED
    handle: str = ""
    number: int = 0
    footer: str = ""
    retry_at: float = 0
    attempts: int = 0
    rejections: int = 0  # for its content

    @property
    def outgoing(self) -> Outgoing:
        return Outgoing(self.to, self.text + self.footer, self.key, self.buttons, self.handle, self.number)


def new_key() -> str:
    return secrets.token_hex(12)  # Discord's nonce holds 25 characters


def parts(db: sqlite3.Connection, to: Address | None = None, platform: str | None = None) -> list[Part]:
    query = "SELECT part FROM outbox WHERE address = coalesce(?, address) AND platform = coalesce(?, platform)"
    rows = db.execute(f"{query} ORDER BY position", (str(to) if to else None, platform))
    return [msgspec.json.decode(part, type=Part) for (part,) in rows]


def save(db: sqlite3.Connection, changed: Iterable[Part]) -> None:
    rows = [(one.key, one.position, one.to.platform, str(one.to), msgspec.json.encode(one).decode()) for one in changed]
    db.executemany("INSERT OR REPLACE INTO outbox VALUES (?, ?, ?, ?, ?)", rows)


def remove(db: sqlite3.Connection, gone: Iterable[Part]) -> None:
    db.executemany("DELETE FROM outbox WHERE key = ?", [(part.key,) for part in gone])


def push(db: sqlite3.Connection, to: Address, text: str, limit: int, release_at: float) -> None:
    """What was refused earlier is tried again first, so that diaries arrive in order."""
    parked = [part for part in parts(db, to) if part.state is State.PARKED]
    for part in parked:
        _requeue(part, "", 0)
        part.release_at = release_at
    new = [structs.replace(part, is_push=True) for part in compose(db, to, text, (), limit, release_at)]
    save(db, [*parked, *new])


def waiting(db: sqlite3.Connection, to: Address, state: State) -> list[Part]:
    return [part for part in parts(db, to) if part.state is state]


def answer(
    db: sqlite3.Connection, to: Address, handle: str, own: list[Part], allowance: int | None, lang: Lang
) -> None:
    """Spend one incoming message's replies: on its own answer first, then on pushes that were refused."""
    wanted = [*own, *waiting(db, to, State.PARKED)]
    going = sorted(wanted[:allowance], key=lambda part: part.position)
    for number, part in enumerate(going, 1):
        _requeue(part, handle, number)
    if rest := own[len(going) :]:
        remove(db, waiting(db, to, State.HELD))  # "more" means more of this answer
        for part in rest:
            part.state = State.HELD
    if left := len(wanted) - len(going):
        going[-1].footer = f"\n{chat.MORE_WAITING.say(lang, count=left)}"
    save(db, wanted)


def due(db: sqlite3.Connection, platform: str, now: float) -> Part | None:
    """The first part of the first address that is not waiting to try again."""
    blocked = set()
    for part in parts(db, platform=platform):
        if now - part.made_at > KEEP_SECONDS:
            remove(db, [part])
        elif part.state is State.QUEUED and part.release_at <= now and part.to not in blocked:
            if part.retry_at <= now:
                return part
            blocked.add(part.to)
    return None


def _requeue(part: Part, handle: str, number: int) -> None:
    part.state, part.handle, part.number, part.footer, part.retry_at = State.QUEUED, handle, number, "", 0


def compose(
    db: sqlite3.Connection, to: Address, text: str, buttons: Sequence[Button], limit: int, at: float
) -> list[Part]:
    (last,) = db.execute("SELECT coalesce(max(position), 0) FROM outbox").fetchone()
    texts = split(inert(text), limit - _FOOTER_ROOM * (to.platform in _RATIONED))
    cut = [
        Part(key=new_key(), position=last + place, to=to, text=one, made_at=at, release_at=at)
        for place, one in enumerate(texts, 1)
    ]
    if cut:
        cut[-1].buttons = tuple(buttons)
    return cut
