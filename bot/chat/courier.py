"""Delivering one platform's share of the outbox, in order."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import structs

from adapters.chat.escape import without_links_and_numbers
from adapters.chat.messages import Address
from adapters.chat.platform import Fault, Platform, SendFailed
from adapters.chat.splitter import MIN_LENGTH, length, pieces
from bot.chat import outbox
from bot.chat.database import Store
from bot.chat.log import Log, cause
from bot.chat.outbox import Part, State
from bot.wording import chat
from core.wording import Lang, Problem

POLL_SECONDS = 1  # for what another process has queued
_GAP_SECONDS = 0.25  # every platform allows five messages a second
_LONGEST_WAIT = 60
_OWN_PACE = "pace"
_COMPLAINTS = dict.fromkeys(Fault, chat.LOG_REJECTED) | {
    Fault.TRANSIENT: chat.LOG_WILL_RETRY,
    Fault.EXPIRED: chat.LOG_WILL_RETRY,
    Fault.REFUSED: chat.LOG_PARKED,
}


class Courier:
    def __init__(self, platform: Platform, store: Store, may_read: Callable[[Address], bool], lang: Lang) -> None:
        self.platform = platform
        self.sending = asyncio.Lock()  # held from a request until its result is on disk
        self._store, self._may_read, self._lang, self._log = store, may_read, lang, Log(lang, platform.name)
        self._work = asyncio.Event()
        self._pushes: deque[float] = deque(maxlen=platform.pushes_a_minute or 0)
        self._rests_until = 0.0

    def nudge(self) -> None:
        self._work.set()

    async def run(self) -> None:
        while True:
            self._work.clear()
            try:
                await self.drain()
            except Problem as problem:
                self._log.once(problem.message)
                await asyncio.sleep(_LONGEST_WAIT)  # or a part that we cannot strike off would be sent every second
            with suppress(TimeoutError):
                await asyncio.wait_for(self._work.wait(), POLL_SECONDS)

    async def drain(self) -> None:
        """Until nothing is due."""
        while part := await self._store.use(lambda db: outbox.due(db, self.platform.name, time.time())):
            await asyncio.sleep(self._rests_until - time.monotonic())
            async with self.sending:
                await self._deliver(part)

    async def _deliver(self, part: Part) -> None:
        if part.private and not self._may_read(part.to):  # no longer an owner, or no longer a target
            await self._store.change(lambda db: outbox.remove(db, [part]))
            return
        try:
            await self._send(part)
        except SendFailed as failure:
            failure.fault = _likeliest(part, failure.fault)
            if failure.code != _OWN_PACE:
                self._log.once(_COMPLAINTS[failure.fault](to=part.to, code=failure.code))
            await self._store.change(partial(self._recover, part, failure))
            if failure.fault is Fault.REFUSED and part.is_push and not part.handle:
                with suppress(Exception):
                    await self.platform.wake(part.to, chat.WAKE_UP.say(self._lang))
        else:
            await self._store.change(lambda db: outbox.remove(db, [part]))

    async def _send(self, part: Part) -> None:
        if not part.handle:
            spent = self._pushes and len(self._pushes) == self._pushes.maxlen
            if spent and (wait := self._pushes[0] + 61 - time.monotonic()) > 0:
                raise SendFailed(Fault.TRANSIENT, _OWN_PACE, wait)
            self._pushes.append(time.monotonic())
        try:
            await self.platform.send(part.outgoing)
        except SendFailed:
            raise
        except Exception as error:
            raise SendFailed(Fault.TRANSIENT, cause(error)) from None
        finally:
            self._rests_until = time.monotonic() + _GAP_SECONDS

    def _recover(self, part: Part, failure: SendFailed, db: sqlite3.Connection) -> None:
        now, everything = time.time(), outbox.parts(db, part.to)
        queued = [one for one in everything if one.state is State.QUEUED and one.release_at <= now]
        same_reply = [one for one in queued if one.handle == part.handle]
        fault, changed = failure.fault, [part]
        if fault is Fault.TRANSIENT:
            part.attempts += 1
            part.retry_at = now + max(failure.retry_after, min(_LONGEST_WAIT, 2 ** min(part.attempts - 1, 10)))
        elif fault is Fault.EXPIRED:
            changed = [structs.replace(one, handle="", number=0) for one in same_reply]
        elif fault is Fault.REFUSED:
            # Later pushes keep their place behind a refused one. An answer gets its own chance.
            behind = (one for one in same_reply if one.is_push or not part.is_push)
            changed = [structs.replace(one, state=State.PARKED, refusals=one.refusals + 1) for one in behind]
        elif fault is Fault.BUTTONS:
            part.buttons = ()  # the text says what to type instead
        elif fault is Fault.TOO_LONG:
            changed = _halved(part, everything)
            if part.handle:
                later = [one for one in same_reply if one.position > part.position]
                numbers = self.platform.reply_numbers(part.number)
                outbox.allot(db, [*changed, *later], part.handle, numbers, self._lang)
        elif not part.rejections and (plain := without_links_and_numbers(part.text)) != part.text:
            part.text, part.rejections = plain, 1
        elif part.rejections < 2:
            part.text, part.rejections = chat.PART_REJECTED.say(self._lang, code=failure.code), 2
            part.buttons = ()  # nobody should confirm what they could not read
        else:
            outbox.remove(db, changed)
            return
        outbox.save(db, changed)


def _likeliest(part: Part, fault: Fault) -> Fault:
    """What to act on. Every way ends with the part sent, parked or dropped, so none can block the outbox for good."""
    if fault is Fault.UNKNOWN:
        if part.buttons:
            return Fault.BUTTONS
        return Fault.REFUSED if part.is_push and not part.refusals else Fault.CONTENT
    if fault is Fault.EXPIRED and not part.handle:
        return Fault.REFUSED
    spent = (fault is Fault.BUTTONS and not part.buttons) or (
        fault is Fault.TOO_LONG and length(part.text) <= MIN_LENGTH
    )
    return Fault.CONTENT if spent else fault


def _halved(part: Part, everything: list[Part]) -> list[Part]:
    texts = [piece.text for piece in pieces(part.text, length(part.text) * 3 // 5) if piece.body.strip()]
    following = min((one.position for one in everything if one.position > part.position), default=part.position + 1)
    step = min(1, following - part.position) / len(texts)
    halves = [
        structs.replace(
            part,
            key=outbox.new_key() if place else part.key,
            position=part.position + place * step,
            text=text,
            buttons=(),
        )
        for place, text in enumerate(texts)
    ]
    halves[-1].buttons = part.buttons
    return halves
