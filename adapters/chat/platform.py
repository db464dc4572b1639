"""What the bot asks of a chat platform, and the ways in which one can say no."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from typing import Protocol, TypeVar

from adapters.chat.messages import Address, Incoming, Outgoing

T = TypeVar("T")

REQUEST_SECONDS = 20


class Admission(Enum):
    ACCEPTED = auto()
    DUPLICATE = auto()
    DENIED = auto()


Acknowledge = Callable[[Admission], Awaitable[None]]


class Inbox(Protocol):
    refusal: str  # what a stranger is told, where telling costs nothing

    def is_owner(self, sender: Address) -> bool: ...

    def receive(self, incoming: Incoming, acknowledge: Acknowledge | None = None) -> None:
        """Returns at once. `acknowledge` is awaited within the platform's deadline, and before any answer."""


class Fault(Enum):
    TRANSIENT = auto()  # the same request may work later
    REFUSED = auto()  # not until the owner writes
    EXPIRED = auto()  # too late to reply, but a push may work
    CONTENT = auto()
    TOO_LONG = auto()
    BUTTONS = auto()
    UNKNOWN = auto()  # the fault may lie with the recipient or with this message


class SendFailed(Exception):
    def __init__(self, fault: Fault, code: object, retry_after: float = 0) -> None:
        super().__init__(f"{fault.name.lower()} {code}")
        self.fault, self.code, self.retry_after = fault, code, retry_after


class Denied(Exception):
    """The platform will not have this bot, and trying again cannot help."""

    def __init__(self, code: object, *, by_address: bool = False) -> None:
        super().__init__(str(code))
        self.code, self.by_address = code, by_address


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


class Platform:
    """Translates, and nothing more. An SDK's own exceptions may pass through: they count as transient."""

    name: str
    replies_allowed: int | None = None  # to one incoming message
    pushes_a_minute: int | None = None

    def reply_numbers(self, first: int = 1) -> Iterable[int]:
        return count(first) if self.replies_allowed is None else range(first, self.replies_allowed + 1)

    async def connect(self) -> None:
        """Check the credentials, and get ready to send. Raises `Denied`."""

    async def listen(self, inbox: Inbox, on_ready: Callable[[], None]) -> None:
        """Serve one connection until it is lost. Raises `Denied`."""
        await asyncio.Event().wait()

    async def send(self, message: Outgoing) -> None:
        """Raises `SendFailed`."""

    async def wake(self, to: Address, text: str) -> None:
        """Get a short notice through to somebody who takes no pushes, if the platform has a way."""

    async def close(self) -> None:
        """Undo `connect`."""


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


def seconds_in(header: str | None) -> float:
    """Of a Retry-After header or its like; 0 where there is none."""
    try:
        return max(0, min(float(header or 0), 3600))
    except ValueError:
        return 0
