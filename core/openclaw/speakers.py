"""Who wrote a `user` message: the owner, a guest, or one of many machines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from msgspec import Struct

from core.openclaw.config import channel_accounts, lookup
from core.openclaw.wrappers import Peeled
from core.patterns import lazy


class Speaker(StrEnum):
    OWNER = "owner"
    GUEST = "guest"
    CRON = "cron"
    SUBAGENT = "subagent"  # a helper's brief, or its result coming back
    PEER = "peer"  # another agent
    WEBHOOK = "webhook"
    HEARTBEAT = "heartbeat"
    SYSTEM = "system"


# For these, the agent's reply and commands can carry the stranger's own words.
STRANGERS = (Speaker.GUEST, Speaker.WEBHOOK)


_OPENINGS = {
    Speaker.HEARTBEAT: r"Read HEARTBEAT\.md|\[OpenClaw heartbeat",
    Speaker.CRON: r"\[cron:|\[OpenClaw cron wake\]|A scheduled reminder has been triggered",
    Speaker.SUBAGENT: r"\[Subagent (?:Context|Task)\]|A (?:subagent|background) task \"|OpenClaw runtime context",
    Speaker.PEER: r"\[Inter-session message\]|Agent-to-agent ",
    Speaker.WEBHOOK: r"Task: .{0,200}\| Job ID:|SECURITY NOTICE",
    Speaker.SYSTEM: (
        r"A new session was started via|Pre-compaction|\[System Message\]|\[OpenClaw [a-z -]+\]|\[Post-compaction"
        r"|Continue where you left off|Continue the OpenClaw runtime event|An async command|A cron job \""
        r"|\[Queued announce|GatewayRestart|You are running a boot check|\[Startup context|/[a-z_]+(?:@\w+)?(?:\s|$)"
        r"|/记忆"
    ),
}
_OPENING = lazy("|".join(f"(?P<{speaker}>{pattern})" for speaker, pattern in _OPENINGS.items()))
_OWN_HEARTBEAT = lazy(r"\b(?:reply|respond|回复)\b.{0,20}HEARTBEAT_OK", re.IGNORECASE)
_MACHINE_KEYS = {
    Speaker.HEARTBEAT: lazy(r":heartbeat$"),
    Speaker.CRON: lazy(r"^(?:agent:[^:]+:)?cron:"),
    Speaker.SUBAGENT: lazy(r"^(?:agent:[^:]+:)?(?:subagent|acp):"),
    Speaker.WEBHOOK: lazy(r"(?:^|:)hook:"),
}
# The host's own terminal and web page, which only its operator can reach.
_OPERATOR_CLIENTS = frozenset(
    {"cli", "webchat", "webchat-ui", "gateway-client", "openclaw-control-ui", "openclaw-tui"}
    | {f"openclaw-{system}" for system in ("macos", "ios", "android")}
)
_ADDRESS_KINDS = frozenset({"user", "c2c", "direct", "dm"})
_CHANNEL_ALIASES = {"tg": "telegram", "lark": "feishu", "qq": "qqbot"}


@dataclass(frozen=True)
class Session:
    """What the host's index says about a transcript. An archive has only its id."""

    id: str
    key: str = ""
    chat_type: str = ""
    external: bool = False  # opened by e-mail or a webhook

    @cached_property
    def is_group(self) -> bool:
        return self.chat_type in ("group", "channel") or bool(re.search(":(?:group|channel):", self.key))

    @cached_property
    def channel(self) -> str:
        """Empty for the main session, which the direct chats of every channel share."""
        found = re.match(r"agent:[^:]+:([^:]+):(?:[^:]+:)?(?:direct|dm|group|channel):", self.key)
        return found[1] if found else ""

    @property
    def peers(self) -> list[str]:
        """The other side of a direct chat, where the key names it."""
        return re.findall(r":(?:direct|dm):([^:]+)", self.key)[:1] if self.channel else []

    @property
    def agent(self) -> str:
        return self.key.split(":")[1] if self.key.startswith("agent:") else ""


class Origin(Struct, frozen=True):
    """What newer releases record beside a message."""

    is_owner: bool | None = None  # absent in older releases and on the command line
    sender: str = ""
    name: str = ""
    channel: str = ""
    provenance: str = ""


_Address = tuple[str, str]  # a channel, or "" for any, and an id


@dataclass(frozen=True)
class Owners:
    """Ids are compared without case, as the host's own allow-lists are."""

    listed: frozenset[_Address] = frozenset()
    allowed: frozenset[_Address] = frozenset()
    vouched: frozenset[_Address] = frozenset()  # named in our own settings, which outrank the host

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        allowed = {
            (channel, sender)
            for channel, account in channel_accounts(config)
            for _, sender in _addresses(lookup(account, "allowFrom") or lookup(account, "dm", "allowFrom"))
        }
        return cls(_addresses(lookup(config, "commands", "ownerAllowFrom")), frozenset(allowed))

    def vouching_for(self, senders: Iterable[str]) -> Self:
        return replace(self, vouched=_addresses(list(senders)))

    def vouches(self, sender: str, channel: str) -> bool:
        return sender.lower() in _ids_on(self.vouched, channel)

    def knows(self, sender: str, channel: str) -> bool | None:
        """None where no list speaks of this channel."""
        if sender in _OPERATOR_CLIENTS or self.vouches(sender, channel):
            return True
        channel = channel or ("feishu" if sender.startswith("ou_") else "")
        ids = _ids_on(self.listed, channel) or _ids_on(self.allowed, channel)
        return sender.lower() in ids if ids else None


def identify(message: Peeled, origin: Origin, session: Session, owners: Owners) -> Speaker:
    if machine := _machine(message, origin, session):
        return machine
    channel = origin.channel or session.channel or message.channel
    senders = [sender for sender in (origin.sender, *message.senders) if sender] or session.peers
    if senders and all(owners.vouches(sender, channel) for sender in senders):
        return Speaker.OWNER
    if origin.is_owner is False:
        return Speaker.GUEST
    in_group = message.group or session.is_group
    if origin.is_owner:
        # The flag speaks for one sender, and a group's queue can hold the messages of several.
        others = set(message.senders) - {origin.sender}
        stranger = any(owners.knows(sender, channel) is False for sender in others)
        renamed = in_group and message.name and not (origin.name and message.name.startswith(origin.name))
        return Speaker.GUEST if stranger or renamed or len(others) > 1 else Speaker.OWNER
    known = [owners.knows(sender, channel) for sender in senders]
    if False in known or (in_group and not (known and all(known) and _OPERATOR_CLIENTS.isdisjoint(senders))):
        return Speaker.GUEST
    return Speaker.OWNER


def identify_all(parts: Iterable[Peeled], origin: Origin, session: Session, owners: Owners) -> Iterator[Speaker]:
    """For the messages of one queue. A guest can type the queue's divider and an envelope after it."""
    after_stranger = False
    for part in parts:
        speaker = identify(part, origin, session, owners)
        yield Speaker.GUEST if speaker is Speaker.OWNER and after_stranger else speaker
        after_stranger |= speaker in STRANGERS


def _machine(message: Peeled, origin: Origin, session: Session) -> Speaker | None:
    if session.external or "EXTERNAL_UNTRUSTED" in message.text:
        return Speaker.WEBHOOK
    for text in message.lead, message.text:
        if opening := _OPENING.match(text):
            return Speaker(str(opening.lastgroup))
    for speaker, pattern in _MACHINE_KEYS.items():
        if pattern.search(session.key):
            return speaker
    if origin.provenance not in ("", "external_user"):
        return Speaker.PEER if origin.provenance == "inter_session" else Speaker.SYSTEM
    if "_" in message.text and _OWN_HEARTBEAT.search(message.text):
        return Speaker.HEARTBEAT  # a heartbeat prompt in the owner's own wording
    return None if message.text or message.wrapped or origin.is_owner else Speaker.SYSTEM


def _addresses(entries: object) -> frozenset[_Address]:
    found = set()
    for entry in entries if isinstance(entries, list) else []:
        channel, _, sender = str(entry).strip().lower().partition(":")
        if not sender or channel in _ADDRESS_KINDS or channel.startswith("@"):
            channel, sender = "", sender if channel in _ADDRESS_KINDS else str(entry).strip().lower()
        kind, _, rest = sender.partition(":")
        found.add((_CHANNEL_ALIASES.get(channel, channel), rest if kind in _ADDRESS_KINDS else sender))
    return frozenset(address for address in found if address[1] not in ("", "*"))


def _ids_on(addresses: frozenset[_Address], channel: str) -> set[str]:
    return {sender for named, sender in addresses if not named or not channel or named == channel}
