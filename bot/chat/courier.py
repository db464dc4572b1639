"""Delivering one platform's share of the outbox: each chat's in order, and no chat behind another."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from msgspec import structs

from adapters.chat.platform import Fault, Outgoing, Platform, SendFailed
from adapters.chat.registry import registration
from bot.chat.log import Log, cause, explanation
from bot.chat.outbox import due
from bot.chat.parts import outgoing
from bot.chat.recovery import OWN_PACE, STUCK_AFTER, likeliest, recover
from bot.wording import chat
from core.store import outbox
from core.store.choices import Shown
from core.store.database import open_state, transaction
from core.store.outbox import Address, Part
from core.store.pages import keep_page, read_page
from core.store.shown import note_shown
from core.wording import Lang, Problem

T = TypeVar("T")

POLL_SECONDS = 1  # for what another process has queued
_GAP_SECONDS = 0.25  # every platform allows five messages a second
_PAUSE_SECONDS = 60
_SEND_SECONDS = 150  # for a request that outlasts its adapter's own limit
_PICTURE_SECONDS = 15  # an upload that hangs holds up the next answer no longer than this
_PICTURE_ATTEMPTS = 4
_TIMEOUT = "timeout"
_COMPLAINTS = {Fault.REFUSED: chat.LOG_PARKED, Fault.CONTENT: chat.LOG_REJECTED, Fault.TOO_LONG: chat.LOG_REJECTED}


class Courier:
    """It uses `state.db` in threads, because the event loop must never wait for a disk or a lock."""

    def __init__(self, platform: Platform, home: Path, may_read: Callable[[Address], bool], lang: Lang) -> None:
        self.platform, self.log = platform, Log(lang, platform.name)
        self._home, self._may_read, self._lang = home, may_read, lang
        self._work = asyncio.Event()
        self._sending: dict[Address, asyncio.Task[None]] = {}  # each from a request until its result is on disk
        self._pushes: deque[float] = deque(maxlen=registration(platform.name).pushes_a_minute or 0)
        self._rests_until = 0.0
        self._stored_facts: dict[str, str] | None = None
        self._is_stopping = False

    def nudge(self) -> None:
        self._work.set()

    async def run(self) -> None:
        try:
            while True:
                try:
                    await self.drain()
                except Exception as error:
                    self.log.once(error.message if isinstance(error, Problem) else chat.UNEXPECTED(cause=cause(error)))
                    await asyncio.sleep(_PAUSE_SECONDS)  # or a part that we cannot strike off would be sent on and on
                await self._wait_for_work()
        finally:
            for task in self._sending.values():
                task.cancel()

    async def drain(self) -> None:
        """Deliver until nothing is due."""
        while True:
            self._work.clear()
            for to in [to for to, task in self._sending.items() if task.done()]:
                self._sending.pop(to).result()
            part = await asyncio.to_thread(self._next_part, set(self._sending))
            if part and not self._is_stopping:
                self._sending[part.to] = asyncio.create_task(self._deliver(part))
                self._sending[part.to].add_done_callback(lambda _: self.nudge())
            elif self._sending:
                await self._wait_for_work()
            else:
                return

    async def finish(self, to: Address, seconds: float) -> None:
        """Wait for the message that is on its way to a chat."""
        if task := self._sending.get(to):
            await asyncio.wait([task], timeout=seconds)

    async def stop(self, seconds: float) -> None:
        """Start nothing new, and let what is on its way be struck off, or it might arrive twice."""
        self._is_stopping = True
        await asyncio.gather(*(self.finish(to, seconds) for to in self._sending))

    async def _wait_for_work(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._work.wait(), POLL_SECONDS)

    async def _deliver(self, part: Part) -> None:
        if part.private and not self._may_read(part.to):  # no longer an owner, or no longer a target
            await self._change(lambda db: outbox.remove(db, [part]))
            return
        route, clicked = await asyncio.to_thread(self._look_up, part)
        sent_at, message, name, has_inset = time.time(), outgoing(part, route), None, False
        try:
            if part.picture:
                await self._send_picture(message, part.picture)
            elif not (clicked and await self._redraw(message, clicked, part.clicked)) and part.text:
                name, has_inset = await self._send(message, part)
        except SendFailed as failure:
            await self._fail(part, failure)
        else:
            await self._change(partial(_note_delivery, part, name, has_inset, sent_at))

    async def _send(self, message: Outgoing, part: Part) -> tuple[str | None, bool]:
        """Try ever plainer forms of the same words. Returns the id of a page, and whether its picture is in it."""
        png = b"" if part.attempts else await self._inset(part)
        for form in [replace(message, png=png), message] if png else [message]:
            try:
                seconds = _PICTURE_SECONDS if form.png else _SEND_SECONDS
                return await self._ask(form, self.platform.send, seconds), bool(form.png)
            except SendFailed as failure:
                if not _may_lie_with_the_form(failure, form, part):
                    raise
                if failure.fault is Fault.LAYOUT and not form.png:
                    self.log.once(chat.LOG_PLAIN(to=part.to, code=explanation(failure)))
        await self._ask(replace(message, page=None), self.platform.send)
        return None, False

    async def _redraw(self, answer: Outgoing, clicked: Part, name: str) -> bool:
        message = replace(outgoing(clicked, answer.route), key=answer.key, handle=answer.handle, number=answer.number)
        message = replace(message, png=await self._inset(clicked))
        try:
            await self._ask(message, partial(self.platform.redraw, clicked=name), _PICTURE_SECONDS)
        except SendFailed:
            return False
        return True

    async def _inset(self, part: Part) -> bytes:
        with suppress(OSError):
            if part.inset and self.platform.draws_pictures:
                return await asyncio.to_thread(Path(part.inset).read_bytes)
        return b""

    async def _send_picture(self, message: Outgoing, path: str) -> None:
        try:
            png = await asyncio.to_thread(Path(path).read_bytes)
        except OSError as error:
            raise SendFailed(Fault.CONTENT, cause(error)) from None
        await self._ask(replace(message, page=None), partial(self.platform.send_picture, png=png), _PICTURE_SECONDS)

    async def _ask(
        self, message: Outgoing, request: Callable[[Outgoing], Awaitable[T]], seconds: float = _SEND_SECONDS
    ) -> T:
        """Make one request, at the platform's pace. Raises `SendFailed`."""
        now = time.monotonic()
        if not message.handle:
            spent = self._pushes and len(self._pushes) == self._pushes.maxlen
            if spent and (wait := self._pushes[0] + 61 - now) > 0:
                raise SendFailed(Fault.TRANSIENT, OWN_PACE, wait)
            self._pushes.append(now)
        turn = max(now, self._rests_until)
        self._rests_until = turn + _GAP_SECONDS
        await asyncio.sleep(turn - now)
        try:
            return await asyncio.wait_for(request(message), seconds)
        except SendFailed:
            self._rests_until = max(self._rests_until, time.monotonic()) + _GAP_SECONDS  # it may have made two requests
            raise
        except Exception as error:
            raise SendFailed(Fault.TRANSIENT, _TIMEOUT if isinstance(error, TimeoutError) else cause(error)) from None
        finally:
            self._rests_until = max(self._rests_until, time.monotonic() + _GAP_SECONDS)

    async def _fail(self, part: Part, failure: SendFailed) -> None:
        may_pass = failure.fault is Fault.TRANSIENT and failure.code != _TIMEOUT  # a late picture may have arrived
        if part.picture and not (may_pass and part.attempts + 1 < _PICTURE_ATTEMPTS):
            self.log.once(chat.LOG_NO_PICTURE(to=part.to, code=explanation(failure)))
            await self._change(lambda db: outbox.remove(db, [part]))
            return
        failure.fault = likeliest(part, failure.fault)
        if failure.code != OWN_PACE:
            self.log.once(_COMPLAINTS.get(failure.fault, chat.LOG_WILL_RETRY)(to=part.to, code=explanation(failure)))
        await self._change(lambda db: recover(db, part, failure, time.time(), self._lang))
        if failure.fault is Fault.REFUSED and part.is_push and not part.handle:
            with suppress(Exception):
                await self.platform.wake(part.to, chat.WAKE_UP.say(self._lang))

    def _next_part(self, busy: Collection[Address]) -> Part | None:
        with open_state(self._home, writing=True) as db:
            if self._stored_facts is None:
                self._stored_facts = outbox.read_facts(db, self.platform.name)
                self.platform.facts.update(self._stored_facts | self.platform.facts)
            return due(db, self.platform.name, time.time(), self._lang, busy)

    def _look_up(self, part: Part) -> tuple[str, Part | None]:
        """Return the chat's route, and the page that this part redraws."""
        with open_state(self._home, writing=False) as db:
            return outbox.read_route(db, part.to), read_page(db, part.to, part.clicked)

    async def _change(self, change: Callable[[Connection], None]) -> None:
        """Store the result of a request, and what the platform has learned by it."""
        facts = dict(self.platform.facts)

        def store() -> None:
            with open_state(self._home, writing=True) as db, transaction(db):
                change(db)
                if facts != self._stored_facts:
                    outbox.note_facts(db, self.platform.name, facts)
            self._stored_facts = facts

        await asyncio.to_thread(store)


def _may_lie_with_the_form(failure: SendFailed, form: Outgoing, part: Part) -> bool:
    if failure.fault is Fault.TRANSIENT:
        return part.attempts >= STUCK_AFTER and not failure.retry_after and failure.code != _TIMEOUT
    if failure.fault is Fault.TOO_LONG:  # halves keep their layout
        return likeliest(part, failure.fault) is not Fault.TOO_LONG
    return bool(form.png) or failure.fault in (Fault.LAYOUT, Fault.UNKNOWN, Fault.CONTENT)


def _note_delivery(part: Part, name: str | None, has_inset: bool, at: float, db: Connection) -> None:
    waiting = outbox.parts(db, part.to)
    drawn = [other for other in waiting if has_inset and other.picture and other.batch == part.batch]
    outbox.remove(db, [part, *drawn])
    if part.text and not part.to.group:
        note_shown(db, str(part.to), part.shown, at, is_push=part.is_push)
    is_as_sent = any(other.key == part.key and other.text == part.text for other in waiting)  # nothing was forgotten
    if name and part.buttons and is_as_sent:
        kept = structs.replace(part, shown=Shown(), footer="", inset=part.inset if has_inset else "", made_at=at)
        keep_page(db, name, kept, at)
