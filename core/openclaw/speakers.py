"""Who wrote a `user` message: the owner, a guest, or one of many machines."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from core.openclaw.owners import OPERATOR_CLIENTS, Owners
from core.openclaw.wrappers import Peeled
from core.text.patterns import lazy
from core.text.strings import one_line
from core.transcripts.turns import STRANGERS, Speaker

_OPENINGS = {
    Speaker.HEARTBEAT: r"Read HEARTBEAT\.md|\[OpenClaw heartbeat|Follow the heartbeat monitor scratch",
    Speaker.CRON: r"\[cron:|\[OpenClaw cron wake\]|A scheduled reminder has been triggered",
    Speaker.SUBAGENT: r"\[Subagent (?:Context|Task)\]|A (?:subagent|background) task \"|OpenClaw runtime context",
    Speaker.PEER: r"\[Inter-session message\]|Agent-to-agent ",
    Speaker.WEBHOOK: r"Task: .{0,200}\| Job ID:|SECURITY NOTICE",
    Speaker.SYSTEM: (
        r"A new session was started via|Pre-compaction|\[System Message\]|\[OpenClaw [a-z -]+\]|\[Post-compaction"
        r"|Continue where you left off|Continue the OpenClaw runtime event|An async command|A cron job \""
        r"|\[Queued announce|GatewayRestart|You are running a boot check|\[Startup context|/[a-z_]+(?:@\w+)?(?:\s|$)"
        r"|/记忆|Write a dream diary entry from these memory fragments"
    ),
}
_OPENING = lazy("|".join(f"(?P<{speaker}>{pattern})" for speaker, pattern in _OPENINGS.items()))
_OWN_HEARTBEAT = lazy(r"\b(?:reply|respond|回复)\b.{0,20}HEARTBEAT_OK", re.IGNORECASE)
_PROMPT_COMPARED = 150  # characters
_MACHINE_KEYS = {
    Speaker.HEARTBEAT: lazy(r":heartbeat$"),
    Speaker.CRON: lazy(r"^(?:agent:[^:]+:)?cron:"),
    Speaker.SUBAGENT: lazy(r"^(?:agent:[^:]+:)?(?:subagent|acp):"),
    Speaker.WEBHOOK: lazy(r"(?:^|:)hook:"),
    Speaker.SYSTEM: lazy(r"dreaming-narrative-"),
}


class Session(Struct, frozen=True, dict=True):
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
        """The channel in its key. Empty for the main session, which the direct chats of every channel share."""
        match = re.match(r"agent:[^:]+:([^:]+):(?:[^:]+:)?(?:direct|dm|group|channel):", self.key)
        return match[1] if match else ""

    @property
    def peers(self) -> list[str]:
        """The other side of a direct chat, where the key names it."""
        return re.findall(r"^agent:[^:]+:(?:[^:]+:){0,2}?(?:direct|dm):([^:]+)", self.key)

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


class Part(NamedTuple):
    """One message, or one of a queue's messages, with who sent it."""

    message: Peeled
    speaker: Speaker
    channel: str
    senders: list[str]  # the first is the one that the host or the channel gave

    @property
    def is_owners_words(self) -> bool:
        return self.speaker is Speaker.OWNER and not self.message.forwarded


def identify(messages: Iterable[Peeled], origin: Origin, session: Session, owners: Owners) -> list[Part]:
    """Say who sent each message of a queue. A guest can type the queue's divider and an envelope after it."""
    parts, after_stranger = [], False
    for message in messages:
        channel = origin.channel or session.channel or message.channel
        senders = [sender for sender in (origin.sender, *message.senders) if sender] or session.peers
        speaker = _machine(message, origin, session, owners)
        if not speaker:
            is_owner = not after_stranger and _is_the_owner(message, origin, session, owners, channel, senders)
            speaker = Speaker.OWNER if is_owner else Speaker.GUEST
        parts.append(Part(message, speaker, channel, senders))
        after_stranger |= speaker in STRANGERS
    return parts


def _is_the_owner(
    message: Peeled, origin: Origin, session: Session, owners: Owners, channel: str, senders: list[str]
) -> bool:
    if senders and all(owners.vouches(sender, channel) for sender in senders):
        return True
    if origin.is_owner is False:
        return False
    in_group = message.group or session.is_group
    if origin.is_owner and not (owners.flags_everybody and senders):
        # The flag speaks for one sender, and a group's queue can hold the messages of several.
        others = set(message.senders) - {origin.sender}
        stranger = any(owners.knows(sender, channel) is False for sender in others)
        renamed = in_group and message.name and not (origin.name and message.name.startswith(origin.name))
        return not (stranger or renamed or len(others) > 1)
    known = [owners.knows(sender, channel) for sender in senders]
    if False in known or (not senders and channel and owners.is_open(channel)):
        return False
    return not in_group or bool(known and all(known) and OPERATOR_CLIENTS.isdisjoint(senders))


def _machine(message: Peeled, origin: Origin, session: Session, owners: Owners) -> Speaker | None:
    if session.external or message.external:
        return Speaker.WEBHOOK
    for text in message.lead, message.opening:
        if opening := _OPENING.match(text):
            return Speaker(str(opening.lastgroup))
    for speaker, pattern in _MACHINE_KEYS.items():
        if pattern.search(session.key):
            return speaker
    if origin.provenance not in ("", "external_user"):
        return Speaker.PEER if origin.provenance == "inter_session" else Speaker.SYSTEM
    if _is_a_custom_heartbeat(message, origin, owners):
        return Speaker.HEARTBEAT
    return None if message.opening or message.quote or message.wrapped or origin.is_owner else Speaker.SYSTEM


def _is_a_custom_heartbeat(message: Peeled, origin: Origin, owners: Owners) -> bool:
    """Whether it is a heartbeat prompt in the owner's own wording."""
    if message.scheduled and not origin.is_owner:
        return True
    if owners.heartbeat_prompts:
        opening = one_line(message.opening)
        if any(opening.startswith(prompt[:_PROMPT_COMPARED]) for prompt in owners.heartbeat_prompts):
            return True
    return "_" in message.text and bool(_OWN_HEARTBEAT.search(message.text))
