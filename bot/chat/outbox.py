"""Which of the outbox's parts goes when. Callers supply the transaction."""

import sqlite3
from collections.abc import Collection

from adapters.chat.registry import registration
from bot.wording import chat
from core.store.outbox import Address, Part, State, parts, remove, save
from core.store.pages import prune_pages
from core.wording import Lang

_KEEP_DAYS = 14  # after that, `day` still shows the diary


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


def due(db: sqlite3.Connection, platform: str, now: float, lang: Lang, busy: Collection[Address] = ()) -> Part | None:
    """Return the first part that nothing holds up, for a chat that is not busy.

    The parts of one reply keep their order. Answers do not wait behind pushes, and no text waits behind a picture.
    A later reply passes one that is stuck, but only once that has had another try.
    """
    _expire(db, [part for part in parts(db, platform=platform) if part.to not in busy], now, lang)
    parked: list[Part] = []
    resting: list[Part] = []
    pictures: list[Part] = []
    for part in parts(db, platform=platform):
        if part.state is State.PARKED:
            parked.append(part)
        if part.state is not State.QUEUED or part.release_at > now or part.to in busy:
            continue
        ahead = [other for other in resting if _lane(other) == _lane(part)]
        if any(other.batch == part.batch or not other.is_stuck for other in ahead):
            continue
        if part.picture:
            pictures.append(part)
            continue
        if part.retry_at > now:
            resting.append(part)
            continue
        for other in ahead:
            if other.trouble and other.trouble.at < max(part.release_at, part.retry_at):
                return other
        refused = [earlier for earlier in parked if earlier.to == part.to]
        if not (refused and part.is_push and not part.handle):
            return part
        for earlier in refused:  # what was refused is tried again first, so that diaries arrive in order
            _requeue(earlier, "", 0)
        save(db, refused)
        return refused[0]
    return next((picture for picture in pictures if picture.retry_at <= now), None)


def _lane(part: Part) -> tuple[Address, bool, bool]:
    return part.to, part.is_push, part.is_push and bool(part.handle)


def _expire(db: sqlite3.Connection, stored: list[Part], now: float, lang: Lang) -> None:
    """Drop what is too old to be news. One notice for each chat stays in the place of its pushes."""
    prune_pages(db, now)
    told = {part.to for part in stored if part.is_lasting}
    for part in stored:
        if part.is_lasting or now - part.made_at <= _KEEP_DAYS * 24 * 3600:
            continue
        if part.is_push and part.text and part.state is not State.WITHHELD and part.to not in told:
            told.add(part.to)
            notice = Part(to=part.to, text=chat.TOO_OLD.say(lang, days=_KEEP_DAYS), made_at=now, is_push=True)
            notice.position, notice.state, notice.private = part.position, part.state, part.private
            notice.batch, notice.release_at, notice.is_lasting = notice.key, part.release_at, True
            save(db, [notice])
        remove(db, [part])


def _requeue(part: Part, handle: str, number: int) -> None:
    part.state, part.handle, part.number, part.footer, part.retry_at = State.QUEUED, handle, number, "", 0
