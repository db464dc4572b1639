"""Delivering one platform's share of the outbox, in order."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import structs

from adapters.inert import without_links_and_numbers
from adapters.messages import Address
from adapters.platform import Fault, Platform, SendFailed
from adapters.splitter import MIN_LENGTH, length, pieces
from bot.chat import outbox
from bot.chat.log import Log, cause
from bot.chat.outbox import Part, State
from bot.chat.store import Store
from bot.wording import chat
from core.wording import Lang, Problem

POLL_SECONDS = 1  # for what another process has queued
_GAP_SECONDS = 0.25  # every platform allows five messages a second
_LONGEST_WAIT = 60


class Courier:
    def __init__(self, platform: Platform, store: Store, may_receive: Callable[[Address], bool], lang: Lang) -> None:
        self.platform = platform
        self.sending = asyncio.Lock()  # held from a request until its result is on disk
        self._store, self._may_receive, self._lang, self._log = store, may_receive, lang, Log(lang, platform.name)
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
        # Somebody who has stopped being an owner or a target gets nothing more. An answer to a group holds only counts.
        if not self._may_receive(part.to) and (part.is_push or not part.to.group):
            await self._store.change(lambda db: outbox.remove(db, [part]))
            return
        try:
            await self._send(part)
        except SendFailed as failure:
            if failure.code != _OWN_PACE:
                self._log.once(_COMPLAINTS[failure.fault](to=part.to, code=failure.code))
            await self._store.change(partial(self._recover, part, failure))
            if failure.fault is Fault.REFUSED and not part.handle:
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
        alike = [
            one
            for one in everything
            if one.state is State.QUEUED and one.handle == part.handle and one.release_at <= now
        ]
        fault, changed = failure.fault, [part]
        if fault is Fault.TRANSIENT:
            part.attempts += 1
            part.retry_at = now + max(failure.retry_after, min(_LONGEST_WAIT, 2 ** min(part.attempts - 1, 10)))
        elif fault is Fault.EXPIRED and part.handle:
            changed = [structs.replace(one, handle="", number=0) for one in alike]
        elif fault in (Fault.REFUSED, Fault.EXPIRED):
            changed = [structs.replace(one, state=State.PARKED) for one in alike]
        elif fault is Fault.BUTTONS and part.buttons:
            part.buttons = ()  # the text says what to type instead
        elif fault is Fault.TOO_LONG and length(part.text) > MIN_LENGTH:
            changed = _halved(part, everything)
        elif not part.rejections and (plain := without_links_and_numbers(part.text)) != part.text:
            part.text, part.rejections = plain, 1
        elif part.rejections < 2:
            part.text, part.rejections = chat.PART_REJECTED.say(self._lang, code=failure.code), 2
        else:
            outbox.remove(db, changed)
            return
        outbox.save(db, changed)


_OWN_PACE = "pace"
_COMPLAINTS = dict.fromkeys(Fault, chat.LOG_REJECTED) | {
    Fault.TRANSIENT: chat.LOG_WILL_RETRY,
    Fault.EXPIRED: chat.LOG_WILL_RETRY,
    Fault.REFUSED: chat.LOG_PARKED,
}


def _halved(part: Part, everything: list[Part]) -> list[Part]:
    texts = [piece.text for piece in pieces(part.text, length(part.text) * 3 // 5) if piece.body.strip()]
    following = min((one.position for one in everything if one.position > part.position), default=part.position + 1)
    step = min(1, following - part.position) / len(texts)
    unused = max(one.number for one in everything if one.handle == part.handle)
    halves = [
        structs.replace(
            part,
            key=outbox.new_key() if place else part.key,
            position=part.position + place * step,
            number=unused + place if place else part.number,
            text=text,
            buttons=(),
            footer="",
        )
        for place, text in enumerate(texts)
    ]
    halves[-1].buttons, halves[-1].footer = part.buttons, part.footer
    return halves
