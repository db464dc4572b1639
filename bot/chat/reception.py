"""What becomes of an incoming message: the checks for an owner and for a duplicate, the command, and its answer."""

import asyncio
import time
from collections import deque
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from adapters.chat.platform import Admission, Incoming, NativeCommand, Option, in_thread
from adapters.chat.reply import Reply
from bot.arguments import POSITIONAL, TERMINAL_ONLY
from bot.chat import outbox
from bot.chat.channels import Channels
from bot.chat.clicks import run_words, with_redrawing
from bot.chat.command_line import words_in
from bot.chat.courier import Courier
from bot.chat.log import Log, cause
from bot.chat.parts import compose
from bot.context import Context, Place
from bot.dispatch import dispatch_line
from bot.table import COMMANDS, Access, find_command
from bot.wording import chat
from core.store import pairing, seen_messages
from core.store.database import open_state, transaction
from core.store.outbox import Address, append, note_more, note_route, read_more, remove
from core.wording import Lang, Problem

_DELIVERY_SECONDS = 1.5  # for a message that is on its way, since the owner may be answering it already
_REMEMBERED = 100  # messages, since a click is acknowledged before there is time to look in `state.db`
_TURN_SECONDS = 5  # an owner's commands run in order, but a slow one holds up the next no longer than this
_COMMANDS_AT_ONCE = 4
_REFUSALS_A_MINUTE = 10
_PAIRINGS_AT_ONCE = 10


class Reception:
    """The `Inbox` of every platform. It uses `state.db` in threads, so that the event loop never waits."""

    def __init__(self, context: Context, channels: Channels, couriers: Mapping[str, Courier]) -> None:
        self.refusal = context.say(chat.NOT_YOURS)
        self.commands: Sequence[NativeCommand] = _native_commands(context.lang)
        self.lang = context.lang
        self.paired: list[Address] = []
        self._context, self._channels, self._couriers = context, channels, couriers
        self._home = context.settings.home
        self._log, self._stranger_log = Log(context.lang), Log(context.lang)
        self._tasks: set[asyncio.Task[None]] = set()
        self._in_hand: dict[str, asyncio.Event] = {}
        self._answered: deque[str] = deque(maxlen=_REMEMBERED)
        self._latest: dict[Address, asyncio.Event] = {}
        self._commands = asyncio.Semaphore(_COMMANDS_AT_ONCE)
        self._pairings = asyncio.Semaphore(_PAIRINGS_AT_ONCE)
        self._refusals: deque[float] = deque(maxlen=_REFUSALS_A_MINUTE)

    def is_owner(self, sender: Address) -> bool:
        return sender in self._channels.owners or sender in self.paired

    async def refresh_owners(self) -> None:
        self.paired = await asyncio.to_thread(pairing.paired, self._home)

    async def finish(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def receive(self, incoming: Incoming) -> None:
        if self.is_owner(incoming.sender):
            self._spawn(self._serve(incoming))
        elif (code := _pairing_code(incoming)) and not self._pairings.locked():
            self._spawn(self._pair(incoming, code))
        else:
            self._turn_away(incoming)

    def note_unreadable(self, platform: str, kind: str) -> None:
        self._couriers[platform].log.once(chat.LOG_UNREADABLE(kind=kind[:60]))

    def _turn_away(self, incoming: Incoming) -> None:
        """Refuse a stranger. Nothing is stored, and no message is sent, since it would use up the owner's quota."""
        now = time.monotonic()
        if len(self._refusals) == _REFUSALS_A_MINUTE and now - self._refusals[0] < 60:
            return
        self._refusals.append(now)
        self._stranger_log.once(chat.LOG_STRANGER(sender=str(incoming.sender)[:80]))
        self._spawn(_acknowledge(incoming, Admission.DENIED))

    async def _pair(self, incoming: Incoming, code: str) -> None:
        async with self._pairings:
            redeemed = await asyncio.to_thread(pairing.redeem, self._home, incoming.sender, code, datetime.now(UTC))
        if not redeemed:
            self._turn_away(incoming)
            return
        await self.refresh_owners()
        self._log.say(chat.LOG_PAIRED(sender=incoming.sender))
        await self._serve(incoming)

    async def _serve(self, incoming: Incoming) -> None:
        """Answer an owner. A message counts as seen once its answer is on disk, so it can come again after a crash."""
        name, now = _name(incoming), time.time()
        incoming = replace(incoming, written_at=min(incoming.written_at or now, now))
        if name in self._in_hand:
            await _acknowledge(incoming, Admission.DUPLICATE)
            return
        done = self._in_hand[name] = asyncio.Event()
        before, self._latest[incoming.sender] = self._latest.get(incoming.sender), done
        try:
            await _acknowledge(incoming, Admission.DUPLICATE if name in self._answered else Admission.ACCEPTED)
            if await asyncio.to_thread(seen_messages.was_seen, self._home, name):
                return
            if before:
                with suppress(TimeoutError):
                    await asyncio.wait_for(before.wait(), _TURN_SECONDS)
            courier = self._couriers[incoming.chat.platform]
            await courier.finish(incoming.chat, _DELIVERY_SECONDS)
            async with self._commands:
                reply = await in_thread(partial(self._run, incoming))
            await asyncio.to_thread(self._answer, incoming, reply)
            self._answered.append(name)
            courier.nudge()
        finally:
            self._in_hand.pop(name).set()

    def _run(self, incoming: Incoming) -> Reply | None:
        place = Place.GROUP if incoming.chat.group else Place.PRIVATE
        context = replace(self._context, place=place, now=datetime.now(UTC), more=read_more(self._home, incoming.chat))
        context = replace(context, chat=incoming.chat, written_at=incoming.written_at)
        return run_words(incoming.words, context) if incoming.words else dispatch_line(incoming.text, context)

    def _answer(self, incoming: Incoming, reply: Reply | None) -> None:
        """Queue the replies that a message allows: its own answer first, and then what could not be pushed."""
        to, lang, now = incoming.chat, self._context.lang, time.time()
        with open_state(self._home, writing=True) as db, transaction(db):
            seen_messages.note_seen(db, _name(incoming), now)
            if incoming.route and not to.group:
                note_route(db, to, incoming.route)
            stranded, held = outbox.stranded(db, to, now), outbox.held(db, to)
            if reply and reply.data.get("more") and (held or stranded):
                answer = held
            else:
                answer = compose(to, reply, self._channels.limit(to), now) if reply else []
                if reply and incoming.clicked:
                    answer = with_redrawing(db, incoming, reply, answer)
                append(db, answer)
                if reply and reply.resets_more:
                    note_more(db, to, reply.more or None)
                    remove(db, held)
            outbox.allot(db, [*answer, *stranded], incoming.handle, lang)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._log.once(error.message if isinstance(error, Problem) else chat.UNEXPECTED(cause=cause(error)))


async def _acknowledge(incoming: Incoming, admission: Admission) -> None:
    """Tell the platform that a message has come. If this fails the client shows an error, but it is still answered."""
    if incoming.acknowledge:
        with suppress(Exception):
            await incoming.acknowledge(admission)


def _name(incoming: Incoming) -> str:
    return f"{incoming.chat.platform}:{incoming.id}"


def _pairing_code(incoming: Incoming) -> str:
    """Return the code of a private `pair` command. A group would read the code too, and its ids may differ."""
    try:
        words = incoming.words or words_in(incoming.text[:200]) or ()
    except Problem:
        return ""
    command, taken = find_command(words)
    is_pairing = command and command.name == "pair" and len(words) > taken and not incoming.chat.group
    return words[-1] if is_pairing else ""


def _native_commands(lang: Lang) -> list[NativeCommand]:
    commands = []
    for command in COMMANDS:
        if command.access is Access.TERMINAL:
            continue
        options = [
            Option(
                name=name.replace("_", "-"),
                about=field.phrase.say(lang),
                switch=field.annotation is bool,
                positional=POSITIONAL in field.metadata,
                required=field.is_required(),
            )
            for name, field in command.arguments.by_name().items()
            if TERMINAL_ONLY not in field.metadata
        ]
        commands.append(NativeCommand(tuple(command.name.split()), command.about.say(lang), options, command.menu))
    return commands
