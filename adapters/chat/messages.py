"""Messages in and out, in no platform's terms."""

from dataclasses import dataclass

from adapters.chat.reply import Button


@dataclass(frozen=True)
class Address:
    platform: str
    id: str  # exactly as the platform gave it
    group: bool = False

    def __str__(self) -> str:
        return f"{self.platform}:{'group:' * self.group}{self.id}"


@dataclass(frozen=True, repr=False)
class Incoming:
    id: str  # the same in a duplicate
    sender: Address
    chat: Address  # where the answer goes
    text: str = ""
    words: tuple[str, ...] = ()  # in place of text, from a button or a native command
    handle: str = ""  # what the platform needs to send a reply to this very message


@dataclass(frozen=True, repr=False)
class Outgoing:
    to: Address
    text: str
    key: str  # the same on every attempt, for the platform's idempotency check
    buttons: tuple[Button, ...] = ()
    handle: str = ""  # empty for a push
    number: int = 0  # among the replies to that handle, from 1
