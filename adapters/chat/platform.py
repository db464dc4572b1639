"""What the bot asks of a chat platform, the messages in and out, and the ways in which a platform can say no."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import Any, Protocol, TypeVar

from adapters.chat.reply import Button, Reply
from core.store.outbox import Address
from core.wording import Lang

T = TypeVar("T")

REQUEST_SECONDS = 20
PICTURE_NAME = "clawdiary.png"


class Admission(Enum):
    ACCEPTED = auto()
    DUPLICATE = auto()
    DENIED = auto()


@dataclass(frozen=True, repr=False)
class Incoming:
    id: str  # the same in a duplicate
    sender: Address
    chat: Address  # where the answer goes
    text: str = ""
    words: tuple[str, ...] = ()  # in place of text, from a button or a native command
    handle: str = ""  # what the platform needs to send a reply to this very message
    acknowledge: Callable[[Admission], Awaitable[None]] | None = None  # awaited first, before any look-up
    written_at: float = 0  # by the platform's clock, where it says
    clicked: str = ""  # the id of the message whose button this is, as `send` returned it
    route: str = ""  # the platform's own id of a private chat, where that is not the sender's


@dataclass(frozen=True, repr=False)
class Outgoing:
    to: Address
    text: str  # all of the message as plain text, the footer included
    key: str  # the same on every attempt, for the platform's idempotency check
    page: Reply | None = None  # the same message, to be drawn natively; with none, the text goes as it is
    handle: str = ""  # empty for a push
    number: int = 0  # among the replies to that handle, from 1
    footer: str = ""  # small print under the page, such as "(1/3)"
    png: bytes = b""  # to be drawn inside the page, where the platform `draws_pictures`
    route: str = ""  # the latest `Incoming.route` of this chat

    @property
    def buttons(self) -> tuple[Button, ...]:
        return self.page.buttons if self.page else ()

    @property
    def button_rows(self) -> list[list[Button]]:
        return [list(row) for _, row in groupby(self.buttons, lambda button: button.row)]


@dataclass(frozen=True)
class Option:
    name: str
    about: str
    switch: bool
    positional: bool
    required: bool


@dataclass(frozen=True)
class NativeCommand:
    """A row of the command table, for a platform that has commands of its own."""

    words: tuple[str, ...]
    about: str
    options: Sequence[Option]
    menu: str = ""  # a group that it sits in, and that is no part of what is typed


class Inbox(Protocol):
    refusal: str  # what a stranger is told, where telling costs nothing
    commands: Sequence[NativeCommand]
    lang: Lang

    def is_owner(self, sender: Address) -> bool: ...

    def receive(self, incoming: Incoming) -> None:
        """Take a message, and return at once."""

    def note_unreadable(self, platform: str, kind: str) -> None:
        """Log that an event of this kind could not be read."""


class Fault(Enum):
    TRANSIENT = auto()  # the same request may work later
    REFUSED = auto()  # not until the owner writes
    EXPIRED = auto()  # too late to reply, but a push may work
    CONTENT = auto()  # the words themselves; the only fault that may change them
    TOO_LONG = auto()
    LAYOUT = auto()  # the card, the Markdown or the buttons, so plain text may work
    UNKNOWN = auto()  # the fault may lie with the recipient or with this message


class SendFailed(Exception):
    def __init__(self, fault: Fault, code: object, retry_after: float = 0, detail: str = "") -> None:
        """`detail` is the platform's own explanation, which `doctor` shows."""
        super().__init__(f"{fault.name.lower()} {code}")
        self.fault, self.code, self.retry_after, self.detail = fault, code, retry_after, detail


class Denied(Exception):
    """The platform will not have this bot, and trying again cannot help."""

    def __init__(self, code: object, allow_list: str = "") -> None:
        """`allow_list` is the site where the owner can allow this server's address, if that is the trouble."""
        super().__init__(str(code))
        self.code, self.allow_list = code, allow_list


class Platform:
    """Translates, and nothing more. An SDK's own exceptions may pass through: they count as transient."""

    name: str
    draws_pictures = False  # inside a page

    @cached_property
    def facts(self) -> dict[str, str]:
        """Small things learned about this bot's account. They are loaded before a send, and stored after it."""
        return {}

    async def connect(self) -> None:
        """Check the credentials, and get ready to send. Raises `Denied`."""

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        """Serve one connection until it is lost. Raises `Denied`."""
        await asyncio.Event().wait()

    async def send(self, message: Outgoing) -> str | None:
        """Send one message, and return its id if the platform can `redraw` it. Raises `SendFailed`."""

    async def redraw(self, message: Outgoing, clicked: str) -> None:
        """Put a page in the place of a clicked message. Its handle is the click's. Raises `SendFailed`."""

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        """Send a picture as a message with no text, if the platform has a way. Raises `SendFailed`."""

    async def wake(self, to: Address, text: str) -> None:
        """Get a short notice through to somebody who takes no pushes, if the platform has a way."""

    async def close(self) -> None:
        """Undo `connect`."""


def send_failure(
    faults: Mapping[Fault, Collection[int]], code: Any, status: int, wait: str | None, detail: str = ""
) -> SendFailed:
    """Classify an HTTP error by the platform's own code, or else by its status. `wait` is a Retry-After header."""
    unlisted = Fault.TRANSIENT if status == 429 or status >= 500 else Fault.UNKNOWN
    fault = next((fault for fault, codes in faults.items() if code in codes), unlisted)
    return SendFailed(fault, code or status, seconds_in(wait), detail)


def seconds_in(header: str | None) -> float:
    """Return the seconds of a Retry-After header or its like, or 0 where there is none."""
    try:
        return max(0, min(float(header or 0), 3600))
    except ValueError:
        return 0


def in_thread(function: Callable[[], T]) -> Awaitable[T]:
    """Like `asyncio.to_thread`, but a call that never returns takes no pooled thread and cannot hold up the exit."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def work() -> None:
        try:
            future.set_result(function())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(future)
