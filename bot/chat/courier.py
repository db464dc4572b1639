"""Delivering one platform's share of the outbox, in order."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from adapters.chat.escape import without_links_and_numbers
from adapters.chat.platform import Fault, Outgoing, Platform, SendFailed
from adapters.chat.registry import registration
from adapters.chat.reply import Button, Reply
from adapters.chat.splitter import MIN_LENGTH, length, pieces
from bot.chat.log import Log, cause
from bot.chat.outbox import allot, due
from bot.wording import chat
from core.store import outbox
from core.store.database import open_state, transaction
from core.store.outbox import Address, Part, State
from core.store.shown import Shown, note_shown
from core.wording import Lang, Problem

POLL_SECONDS = 1  # for what another process has queued
_GAP_SECONDS = 0.25  # every platform allows five messages a second
_LONGEST_WAIT = 60
_PICTURE_SECONDS = 15  # an upload that hangs holds up the next answer no longer than this
_PICTURE_ATTEMPTS = 4
_OWN_PACE = "pace"
_COMPLAINTS = {Fault.TRANSIENT: chat.LOG_WILL_RETRY, Fault.EXPIRED: chat.LOG_WILL_RETRY, Fault.REFUSED: chat.LOG_PARKED}


class Courier:
    """It uses `state.db` in threads, because the event loop must never wait for a disk or a lock."""

    def __init__(self, platform: Platform, home: Path, may_read: Callable[[Address], bool], lang: Lang) -> None:
        self.platform, self.log = platform, Log(lang, platform.name)
        self.sending = asyncio.Lock()  # held from a request until its result is on disk
        self._home, self._may_read, self._lang = home, may_read, lang
        self._work = asyncio.Event()
        self._pushes: deque[float] = deque(maxlen=registration(platform.name).pushes_a_minute or 0)
        self._rests_until = 0.0

    def nudge(self) -> None:
        self._work.set()

    async def run(self) -> None:
        while True:
            self._work.clear()
            try:
                await self.drain()
            except Problem as problem:
                self.log.once(problem.message)
                await asyncio.sleep(_LONGEST_WAIT)  # or a part that we cannot strike off would be sent every second
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.wait(), POLL_SECONDS)

    async def drain(self) -> None:
        """Deliver until nothing is due."""
        while part := await asyncio.to_thread(self._next_part):
            await asyncio.sleep(self._rests_until - time.monotonic())
            async with self.sending:
                await self._deliver(part)

    async def _deliver(self, part: Part) -> None:
        if part.private and not self._may_read(part.to):  # no longer an owner, or no longer a target
            await asyncio.to_thread(self._strike_off, part)
            return
        sent_at = time.time()
        try:
            await self._send(part)
        except SendFailed as failure:
            if part.picture and (failure.fault is not Fault.TRANSIENT or part.attempts + 1 >= _PICTURE_ATTEMPTS):
                self.log.once(chat.LOG_NO_PICTURE(to=part.to, code=failure.code))
                await asyncio.to_thread(self._strike_off, part)
                return
            failure.fault = _likeliest(part, failure.fault)
            if failure.code != _OWN_PACE:
                self.log.once(_COMPLAINTS.get(failure.fault, chat.LOG_REJECTED)(to=part.to, code=failure.code))
            await asyncio.to_thread(self._recover, part, failure)
            if failure.fault is Fault.REFUSED and part.is_push and not part.handle:
                with suppress(Exception):
                    await self.platform.wake(part.to, chat.WAKE_UP.say(self._lang))
        else:
            await asyncio.to_thread(self._note_delivery, part, sent_at)

    async def _send(self, part: Part) -> None:
        if not part.handle:
            spent = self._pushes and len(self._pushes) == self._pushes.maxlen
            if spent and (wait := self._pushes[0] + 61 - time.monotonic()) > 0:
                raise SendFailed(Fault.TRANSIENT, _OWN_PACE, wait)
            self._pushes.append(time.monotonic())
        buttons = tuple(Button(**fields) for fields in part.buttons)
        page = Reply(part.text + part.footer, buttons=buttons) if buttons else None
        message = Outgoing(part.to, part.text + part.footer, part.key, page, part.handle, part.number)
        try:
            await (self._send_picture(message, Path(part.picture)) if part.picture else self.platform.send(message))
        except SendFailed:
            raise
        except Exception as error:
            raise SendFailed(Fault.TRANSIENT, cause(error)) from None
        finally:
            self._rests_until = time.monotonic() + _GAP_SECONDS

    async def _send_picture(self, message: Outgoing, path: Path) -> None:
        try:
            png = await asyncio.to_thread(path.read_bytes)
        except OSError as error:
            raise SendFailed(Fault.CONTENT, cause(error)) from None
        try:
            await asyncio.wait_for(self.platform.send_picture(message, png), _PICTURE_SECONDS)
        except TimeoutError:  # it may have arrived, and another try would hold things up again
            raise SendFailed(Fault.UNKNOWN, "timeout") from None

    def _next_part(self) -> Part | None:
        with open_state(self._home, writing=True) as db:
            return due(db, self.platform.name, time.time())

    def _strike_off(self, part: Part) -> None:
        with open_state(self._home, writing=True) as db:
            outbox.remove(db, [part])

    def _note_delivery(self, part: Part, at: float) -> None:
        with open_state(self._home, writing=True) as db, transaction(db):
            outbox.remove(db, [part])
            if part.text and not part.to.group:
                note_shown(db, str(part.to), part.shown, at, is_push=part.is_push)

    def _recover(self, part: Part, failure: SendFailed) -> None:
        """Change a part that failed, and those that share its fate, so that the next attempt can do better."""
        with open_state(self._home, writing=True) as db, transaction(db):
            now, waiting = time.time(), outbox.parts(db, part.to)
            queued = [other for other in waiting if other.state is State.QUEUED and other.release_at <= now]
            same_reply = [other for other in queued if other.handle == part.handle]
            fault, changed = failure.fault, [part]
            if fault is Fault.TRANSIENT:
                part.attempts += 1
                part.retry_at = now + max(failure.retry_after, min(_LONGEST_WAIT, 2 ** min(part.attempts - 1, 10)))
            elif fault is Fault.EXPIRED:
                changed = [structs.replace(other, handle="", number=0) for other in same_reply]
            elif fault is Fault.REFUSED:
                # Later pushes keep their place behind a refused one. An answer gets its own chance.
                behind = (other for other in same_reply if other.is_push or not part.is_push)
                changed = [structs.replace(other, state=State.PARKED, refusals=other.refusals + 1) for other in behind]
            elif fault is Fault.BUTTONS:
                part.buttons = ()  # the text says what to type instead
            elif fault is Fault.TOO_LONG:
                changed = _halved(part, waiting)
                if part.handle:
                    later = [other for other in same_reply if other.position > part.position]
                    allot(db, [*changed, *later], part.handle, self._lang, part.number)
            elif not part.rejections and (plain := without_links_and_numbers(part.text)) != part.text:
                part.text, part.rejections = plain, 1
            elif part.rejections < 2:
                part.text, part.rejections = chat.PART_REJECTED.say(self._lang, code=failure.code), 2
                part.buttons = ()  # nobody should confirm what they could not read
                part.shown = Shown(has_numbers=part.shown.has_numbers)
            else:
                outbox.remove(db, changed)
                return
            outbox.save(db, changed)


def _likeliest(part: Part, fault: Fault) -> Fault:
    """Return the fault to act on. Every way ends with the part sent, parked or dropped, so none blocks the outbox."""
    if fault is Fault.UNKNOWN:
        if part.buttons:
            return Fault.BUTTONS
        return Fault.REFUSED if part.is_push and not part.refusals else Fault.CONTENT
    if fault is Fault.EXPIRED and not part.handle:
        return Fault.REFUSED
    if (fault is Fault.BUTTONS and not part.buttons) or (fault is Fault.TOO_LONG and length(part.text) <= MIN_LENGTH):
        return Fault.CONTENT
    return fault


def _halved(part: Part, waiting: list[Part]) -> list[Part]:
    """Return a part in smaller pieces, which fit in before the next that is waiting."""
    texts = [piece.text for piece in pieces(part.text, length(part.text) * 3 // 5) if piece.body.strip()]
    gaps = [other.position - part.position for other in waiting if other.position > part.position]
    step = min([1, *gaps]) / len(texts)
    halves = [
        structs.replace(part, key=outbox.new_key(), position=part.position + place * step, text=text, buttons=())
        for place, text in enumerate(texts)
    ]
    for half in halves[:-1]:
        half.shown = Shown(has_numbers=part.shown.has_numbers)
    halves[0].key, halves[-1].buttons = part.key, part.buttons
    return halves
