"""Messages in and out, in no platform's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Button:
    label: str
    command: str  # what a click types, such as "confirm k3x9"; it holds no state, so it outlives the process
    row: int = 0  # platforms allow five rows of five


@dataclass(frozen=True)
class Reply:
    text: str
    data: Mapping[str, object] = field(default_factory=dict)
    status: int = 0  # 0 done, 1 failed or partly failed, 2 bad usage or settings
    buttons: tuple[Button, ...] = ()  # the first one confirms

    def as_json(self) -> dict[str, object]:
        buttons = (
            {"buttons": [{"label": one.label, "command": one.command} for one in self.buttons]} if self.buttons else {}
        )
        return {"ok": not self.status, "text": self.text, **buttons, **self.data}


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
