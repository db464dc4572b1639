"""What becomes of an incoming message: the door, the duplicate check, the command, and its answer."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from adapters.chat.messages import Address, Incoming
from adapters.chat.platform import Acknowledge, Admission, in_thread
from adapters.chat.reply import Reply
from bot.chat import outbox, pairing
from bot.chat.channels import Channels
from bot.chat.command_line import words_in
from bot.chat.courier import Courier
from bot.chat.database import Store
from bot.chat.log import Log, cause
from bot.chat.outbox import State
from bot.context import Context, Place
from bot.dispatch import dispatch, dispatch_line
from bot.table import find_command
from bot.wording import chat
from core.wording import Problem

_SEEN_SECONDS = 24 * 3600  # Feishu repeats an event for up to seven hours
_DOOR_SECONDS = 1.5  # of a platform's three
_TURN_SECONDS = 5  # an owner's commands run in order, but a slow one holds up the next no longer than this
_COMMANDS_AT_ONCE = 4
_REFUSALS_A_MINUTE = 10
_PAIRINGS_AT_ONCE = 10


class Reception:
    def __init__(self, context: Context, channels: Channels, store: Store, couriers: Mapping[str, Courier]) -> None:
        self.refusal = context.say(chat.NOT_YOURS)
        self.paired: list[Address] = []
        self._context, self._channels, self._store, self._couriers = context, channels, store, couriers
        self._log, self._stranger_log = Log(context.lang), Log(context.lang)
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_hand: dict[str, asyncio.Event] = {}
        self._latest: dict[Address, asyncio.Event] = {}
        self._commands = asyncio.Semaphore(_COMMANDS_AT_ONCE)
        self._pairings = asyncio.Semaphore(_PAIRINGS_AT_ONCE)
        self._refusals: deque[float] = deque(maxlen=_REFUSALS_A_MINUTE)

    def is_owner(self, sender: Address) -> bool:
        return sender in self._channels.owners or sender in self.paired

    async def refresh_owners(self) -> None:
        self.paired = await self._store.use(pairing.paired)

    async def finish(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def receive(self, incoming: Incoming, acknowledge: Acknowledge | None = None) -> None:
        if self.is_owner(incoming.sender):
            self._spawn(self._serve(incoming, acknowledge))
        elif (code := _pairing_code(incoming)) and not self._pairings.locked():
            self._spawn(self._pair(incoming, code, acknowledge))
        else:
            self._turn_away(incoming, acknowledge)

    def _turn_away(self, incoming: Incoming, acknowledge: Acknowledge | None) -> None:
        """With no message, which would come out of the owner's quota, and with nothing stored."""
        now = time.monotonic()
        if len(self._refusals) == _REFUSALS_A_MINUTE and now - self._refusals[0] < 60:
            return
        self._refusals.append(now)
        self._stranger_log.once(chat.LOG_STRANGER(sender=str(incoming.sender)[:80]))
        self._spawn(_acknowledge(acknowledge, Admission.DENIED))

    async def _pair(self, incoming: Incoming, code: str, acknowledge: Acknowledge | None) -> None:
        async with self._pairings:
            redeemed = await self._store.use(lambda db: pairing.redeem(db, incoming.sender, code, datetime.now(UTC)))
        if not redeemed:
            self._turn_away(incoming, acknowledge)
            return
        await self.refresh_owners()
        self._log.say(chat.LOG_PAIRED(sender=incoming.sender))
        await self._serve(incoming, acknowledge)

    async def _serve(self, incoming: Incoming, acknowledge: Acknowledge | None) -> None:
        """A message counts as seen once its answer is on disk, so one that a restart cut short can come again."""
        name = _name(incoming)
        if name in self._in_hand:
            await _acknowledge(acknowledge, Admission.DUPLICATE)
            return
        done = self._in_hand[name] = asyncio.Event()
        before, self._latest[incoming.sender] = self._latest.get(incoming.sender), done
        try:
            seen = asyncio.create_task(self._store.use(partial(_was_seen, name)))
            await asyncio.wait([seen], timeout=_DOOR_SECONDS)
            repeated = seen.done() and not seen.exception() and seen.result()
            await _acknowledge(acknowledge, Admission.DUPLICATE if repeated else Admission.ACCEPTED)
            if await seen:
                return
            if before:
                with suppress(TimeoutError):
                    await asyncio.wait_for(before.wait(), _TURN_SECONDS)
            async with self._commands:
                reply = await in_thread(partial(self._run, incoming))
            await self._store.change(partial(self._answer, incoming, reply))
            self._couriers[incoming.chat.platform].nudge()
        finally:
            self._in_hand.pop(name).set()

    def _run(self, incoming: Incoming) -> Reply | None:
        place = Place.GROUP if incoming.chat.group else Place.PRIVATE
        context = replace(self._context, place=place, now=datetime.now(UTC))
        return dispatch(incoming.words, context) if incoming.words else dispatch_line(incoming.text, context)

    def _answer(self, incoming: Incoming, reply: Reply | None, db: sqlite3.Connection) -> None:
        """The message's replies go to its own answer first, and then to what could not be pushed."""
        to, lang, now = incoming.chat, self._context.lang, time.time()
        db.execute("DELETE FROM seen WHERE at < ?", (now - _SEEN_SECONDS,))
        db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (_name(incoming), now))
        platform = self._couriers[to.platform].platform
        stranded = outbox.stranded(db, to, now, rationed=platform.replies_allowed is not None)
        held = outbox.waiting(db, to, State.HELD)
        if reply and reply.data.get("more") and (held or stranded):
            own = held
        else:
            if reply is None and incoming.text.strip() and not to.group and not stranded:
                reply = Reply(chat.HINT.say(lang))
            own = outbox.compose(db, to, reply.text, reply.buttons, self._channels.limit(to), now) if reply else []
        outbox.allot(db, [*own, *stranded], incoming.handle, platform.reply_numbers(), lang)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._log.once(error.message if isinstance(error, Problem) else chat.UNEXPECTED(cause=cause(error)))


async def _acknowledge(acknowledge: Acknowledge | None, admission: Admission) -> None:
    """If this fails the client shows an error, but the answer can still be sent."""
    if acknowledge:
        with suppress(Exception):
            await acknowledge(admission)


def _name(incoming: Incoming) -> str:
    return f"{incoming.chat.platform}:{incoming.id}"


def _was_seen(name: str, db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM seen WHERE message = ?", (name,)).fetchone() is not None


def _pairing_code(incoming: Incoming) -> str:
    """Only in private: a group would read the code too, and QQ gives its members other ids."""
    try:
        words = incoming.words or words_in(incoming.text[:200]) or ()
    except Problem:
        return ""
    command, taken = find_command(words)
    is_pairing = command and command.name == "pair" and len(words) > taken and not incoming.chat.group
    return words[-1] if is_pairing else ""
