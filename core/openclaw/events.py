"""One transcript entry, which is the same JSON in both stores.

Most bytes are tool output. `Raw` fields are only skimmed, and decoded when someone asks.
"""

import codecs
import re
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from core.openclaw.config import lookup, lookup_text
from core.openclaw.speakers import Origin
from core.text.days import YEARS

UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

# Entries and roles that we know to hold nothing anybody said.
_OTHER_TYPES = {"session", "session_info", "model_change", "thinking_level_change", "custom", "custom_message"}
_OTHER_TYPES |= {"compaction", "reset", "leaf", "branch_summary", "label"}
_ROLES = {"user", "assistant", "toolResult", "custom", "system", "bashExecution", "branchSummary", "compactionSummary"}
_HEAD = 300
_ABSURD = 1e10  # tokens or dollars for one reply
NULL = Raw(b"null")
_SURROGATE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class Block(Struct, gc=False):
    type: str = ""
    text: str | None = None
    id: str | None = None
    name: str | None = None
    arguments: Any = None


class _Usage(Struct, rename="camel", gc=False):
    input: float | None = None
    output: float | None = None
    cache_read: float | None = None
    cache_write: float | None = None
    total_tokens: float | None = None
    cost: Any = None


class Message(Struct, rename="camel", gc=False):
    role: str
    content: Raw = NULL
    details: Raw = NULL
    usage: Raw = NULL
    timestamp: float | str | None = None
    provider: str | None = None
    model: str | None = None
    stop_reason: str | None = None
    error_message: str | None = None
    tool_call_id: str | None = None
    is_error: bool | None = None
    provenance: Any = None
    host: Any = field(default=None, name="__openclaw")

    def blocks(self) -> list[Block]:
        content = _CONTENT.decode(self.content)
        return [Block("text", content)] if isinstance(content, str) else content or []

    def text(self) -> str:
        return text_of(self.blocks())

    def spent(self) -> tuple[int, float | None]:
        """The tokens of a reply, and their cost. The host writes a cost of zero where it knows no price."""
        try:
            usage = _USAGE.decode(self.usage)
        except UNREADABLE:
            return 0, None
        counts = filter(None, (usage.input, usage.output, usage.cache_read, usage.cache_write))
        tokens = max(sum(counts), usage.total_tokens or 0)
        cost = lookup(usage.cost, "total")
        is_priced = isinstance(cost, int | float) and 0 < cost < _ABSURD
        return int(tokens) if 0 < tokens < _ABSURD else 0, cost if is_priced else None

    @property
    def is_echo(self) -> bool:
        """Whether it is a copy of something that the gateway delivered, which may be our own diary."""
        return self.provider == "openclaw" or self.model in ("delivery-mirror", "gateway-injected")

    @property
    def origin(self) -> Origin:
        flag = lookup(self.host, "senderIsOwner")
        return Origin(
            is_owner=flag if isinstance(flag, bool) else None,
            sender=str(lookup(self.host, "senderId") or ""),
            name=lookup_text(self.host, "senderName"),
            channel=lookup_text(self.host, "transport", "channel"),
            provenance=lookup_text(self.provenance, "kind"),
        )


class Event(Struct, gc=False):
    type: str
    id: str | int | None = None
    timestamp: float | str | None = None
    message: Message | None = None

    @property
    def is_known(self) -> bool:
        if self.type == "message":
            return self.message is not None and self.message.role in _ROLES
        return self.type in _OTHER_TYPES

    @property
    def seconds(self) -> float | None:
        """When it was written. A channel's own send time can lie days back, on a day that is already closed."""
        return _seconds(self.timestamp) or (_seconds(self.message.timestamp) if self.message else None)


_EVENT = msgspec.json.Decoder(Event)
_USAGE = msgspec.json.Decoder(_Usage)
_CONTENT: msgspec.json.Decoder[str | list[Block] | None] = msgspec.json.Decoder(str | list[Block] | None)


def decode_event(line: bytes) -> Event | None:
    try:
        return _EVENT.decode(line)
    except UNREADABLE:
        pass
    # JavaScript cuts strings through the middle of an emoji, and editors add a byte order mark.
    mended = _SURROGATE.sub(lambda match: b"" if match[1] else match[0], line.removeprefix(codecs.BOM_UTF8))
    try:
        return _EVENT.decode(mended)
    except UNREADABLE:
        return None


def salvage(line: bytes) -> tuple[float | None, bool]:
    """From the start of a line that cannot be decoded: its time, and whether it was somebody's message."""
    head = line[:_HEAD].decode(errors="replace")
    stamp = re.search(r'"timestamp": ?"([^"]+)"', head)
    return _seconds(stamp[1]) if stamp else None, bool(re.search(r'"role": ?"user"', head))


def text_of(blocks: list[Block]) -> str:
    return "\n".join([block.text for block in blocks if block.type == "text" and block.text])


def _seconds(stamp: float | str | None) -> float | None:
    if stamp is None:
        return None
    try:
        time = datetime.fromisoformat(stamp) if isinstance(stamp, str) else datetime.fromtimestamp(stamp / 1000, UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp() if time.year in YEARS else None
