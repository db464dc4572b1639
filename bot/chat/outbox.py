"""Messages that wait in `state.db` until their platform has taken them. Callers supply the transaction."""

import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from enum import StrEnum

import msgspec
from msgspec import Struct, structs

from adapters.chat.escape import inert
from adapters.chat.messages import Address, Outgoing
from adapters.chat.reply import Button
from adapters.chat.splitter import length, split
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
    private: bool = True  # or else it holds only counts
    state: State = State.QUEUED
    handle: str = ""
    number: int = 0
    footer: str = ""
    retry_at: float = 0
    attempts: int = 0
    refusals: int = 0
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


def push(
    db: sqlite3.Connection,
    to: Address,
    text: str,
    limit: int,
    release_at: float,
    *,
    private: bool = True,
    buttons: Sequence[Button] = (),
) -> None:
    cut = compose(db, to, text, buttons, limit, release_at)
    save(db, [structs.replace(part, is_push=True, private=private) for part in cut])


def waiting(db: sqlite3.Connection, to: Address, state: State) -> list[Part]:
    return [part for part in parts(db, to) if part.state is state]


def stranded(db: sqlite3.Connection, to: Address, now: float, *, rationed: bool) -> list[Part]:
    """What goes with the owner's message: all that was refused, and pushes that are stuck where replies are not."""
    every = parts(db, to)
    pushes = [one for one in every if one.state is State.QUEUED and not one.handle and one.release_at <= now]
    stuck = pushes if rationed and any(one.attempts for one in pushes) else []
    return [part for part in every if part.state is State.PARKED or part in stuck]


def allot(db: sqlite3.Connection, wanted: list[Part], handle: str, numbers: Iterable[int], lang: Lang) -> None:
    """Give the replies that a message allows to the first of these parts. The rest wait for the owner's next one."""
    numbered = list(zip(numbers, wanted, strict=False))
    going = sorted((part for _, part in numbered), key=lambda part: part.position)
    for (number, _), part in zip(numbered, going, strict=True):
        _requeue(part, handle, number)
    rest = wanted[len(going) :]
    if any(not part.is_push and part.state is State.QUEUED for part in rest):
        remove(db, waiting(db, rest[0].to, State.HELD))  # "more" means more of this answer
    for part in rest:
        part.state = State.PARKED if part.is_push or part.state is State.PARKED else State.HELD
    if going and rest:
        going[-1].footer = f"\n{chat.MORE_WAITING.say(lang, count=len(rest))}"
    save(db, wanted)


def due(db: sqlite3.Connection, platform: str, now: float) -> Part | None:
    """The first part that nothing holds up. Replies do not wait behind pushes, which have limits of their own."""
    every, blocked = parts(db, platform=platform), set()
    remove(db, [part for part in every if now - part.made_at > KEEP_SECONDS])
    every = [part for part in every if now - part.made_at <= KEEP_SECONDS]
    for part in every:
        lane = part.to, bool(part.handle)
        if part.state is not State.QUEUED or part.release_at > now or lane in blocked:
            continue
        if part.retry_at > now:
            blocked.add(lane)
            continue
        earlier = [
            one for one in every if one.state is State.PARKED and one.to == part.to and one.position < part.position
        ]
        if not (earlier and part.is_push and not part.handle):
            return part
        for one in earlier:  # what was refused is tried again first, so that diaries arrive in order
            _requeue(one, "", 0)
        save(db, earlier)
        return earlier[0]
    return None


def _requeue(part: Part, handle: str, number: int) -> None:
    part.state, part.handle, part.number, part.footer, part.retry_at = State.QUEUED, handle, number, "", 0


def compose(
    db: sqlite3.Connection, to: Address, text: str, buttons: Sequence[Button], limit: int, at: float
) -> list[Part]:
    (last,) = db.execute("SELECT coalesce(max(position), 0) FROM outbox").fetchone()
    texts = split(inert(text), limit - _FOOTER_ROOM * (to.platform in _RATIONED))
    cut = [
        Part(key=new_key(), position=last + place, to=to, text=one, made_at=at, release_at=at, private=not to.group)
        for place, one in enumerate(texts, 1)
    ]
    if cut:
        cut[-1].buttons = tuple(buttons)
    return cut
