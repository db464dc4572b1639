"""How a reply is cut into the outbox's parts, and which part goes when. Callers supply the transaction."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, replace

from adapters.chat.escape import inert
from adapters.chat.registry import registration
from adapters.chat.reply import Reply
from adapters.chat.splitter import length, split
from bot.chat.channels import Target
from bot.wording import chat
from core.store.outbox import Address, Part, State, parts, remove, save
from core.store.shown import Shown
from core.wording import Lang

_KEEP_SECONDS = 14 * 24 * 3600  # after that, `day` still shows the diary
_FOOTER_ROOM = max(length(f"\n{chat.MORE_WAITING.say(lang, count=999)}") for lang in ("zh", "en"))


def pushes(
    targets: Iterable[Target], reply: Reply, public: str, release_at: float, *, holds_memory: bool = True
) -> list[Part]:
    """Return the parts that take a reply to its targets. One that may not read memory gets `public` in its place."""
    made = []
    for target in targets:
        buttons = () if target.address.group else reply.buttons
        shown = replace(reply, buttons=buttons) if target.full else Reply(public, buttons=buttons)
        for part in compose(target.address, shown, target.limit, release_at):
            part.is_push, part.private = True, target.full and holds_memory
            made.append(part)
    return made


def compose(to: Address, reply: Reply, limit: int, at: float) -> list[Part]:
    """Cut a reply into parts, with its buttons on the last of the text. Its picture follows as a part of its own."""
    if registration(to.platform).replies_allowed:  # any part may have to end with the footer
        limit -= _FOOTER_ROOM
    texts = split(inert(reply.text), limit)
    made = [Part(to=to, text=text, made_at=at, release_at=at, private=not to.group) for text in texts]
    if made:
        made[-1].buttons = tuple(map(asdict, reply.buttons))
    if made and not to.group:  # the first part ends the list before it, and the last opens this one
        made[0].shown = Shown(has_numbers=len(made) > 1 and (reply.has_numbers or bool(reply.choices)))
        made[-1].shown = Shown(reply.choices, reply.has_numbers)
    if reply.picture:
        made.append(Part(to=to, text="", picture=str(reply.picture), made_at=at, release_at=at, private=not to.group))
    return made


def held(db: sqlite3.Connection, to: Address) -> list[Part]:
    return [part for part in parts(db, to) if part.state is State.HELD]


def stranded(db: sqlite3.Connection, to: Address, now: float) -> list[Part]:
    """Return what goes with the owner's message: refused parts, and pushes that are stuck where replies are not."""
    waiting = parts(db, to)
    pushed = [part for part in waiting if part.state is State.QUEUED and not part.handle and part.release_at <= now]
    are_stuck = registration(to.platform).replies_allowed and any(part.attempts for part in pushed)
    return [part for part in waiting if part.state is State.PARKED or (are_stuck and part in pushed)]


def allot(db: sqlite3.Connection, wanted: list[Part], handle: str, lang: Lang, first_number: int = 1) -> None:
    """Give the replies that a message allows to the first of these parts. The rest wait for the owner's next one.

    A picture gets only a reply that no text needs, and is dropped without one.
    """
    if not wanted:
        return
    to = wanted[0].to
    allowed = registration(to.platform).replies_allowed
    room = allowed - first_number + 1 if allowed else len(wanted)
    wanted = sorted(wanted, key=lambda part: bool(part.picture))
    going, rest = sorted(wanted[:room], key=lambda part: part.position), wanted[room:]
    remove(db, [part for part in rest if part.picture])
    rest = [part for part in rest if not part.picture]
    for number, part in enumerate(going, first_number):
        _requeue(part, handle, number)
    if any(not part.is_push and part.state is State.QUEUED for part in rest):
        remove(db, held(db, to))  # "more" means more of this answer
    for part in rest:
        part.state = State.PARKED if part.is_push or part.state is State.PARKED else State.HELD
    if going and rest:
        going[-1].footer = f"\n{chat.MORE_WAITING.say(lang, count=len(rest))}"
    save(db, [*going, *rest])


def due(db: sqlite3.Connection, platform: str, now: float) -> Part | None:
    """Return the first part that nothing holds up.

    Replies do not wait behind pushes, which have their own limits, and no text waits behind a picture.
    """
    stored, blocked = parts(db, platform=platform), set()
    remove(db, [part for part in stored if now - part.made_at > _KEEP_SECONDS])
    parked: list[Part] = []
    pictures: list[Part] = []
    for part in (part for part in stored if now - part.made_at <= _KEEP_SECONDS):
        lane = part.to, bool(part.handle)
        if part.state is State.PARKED:
            parked.append(part)
        if part.state is not State.QUEUED or part.release_at > now or lane in blocked:
            continue
        if part.picture:
            pictures.append(part)
            continue
        if part.retry_at > now:
            blocked.add(lane)
            continue
        refused = [earlier for earlier in parked if earlier.to == part.to]
        if not (refused and part.is_push and not part.handle):
            return part
        for earlier in refused:  # what was refused is tried again first, so that diaries arrive in order
            _requeue(earlier, "", 0)
        save(db, refused)
        return refused[0]
    return next((picture for picture in pictures if picture.retry_at <= now), None)


def _requeue(part: Part, handle: str, number: int) -> None:
    part.state, part.handle, part.number, part.footer, part.retry_at = State.QUEUED, handle, number, "", 0
