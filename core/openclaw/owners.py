"""The evidence of who the owner is: the host's lists and pairings, and what the owner has told us."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, structs

from core.openclaw.config import agent_entries, channel_accounts, lookup, lookup_list, lookup_text, optional_json
from core.openclaw.sqlite import optional_rows
from core.text.strings import one_line

Address = tuple[str, str]  # a channel, or "" for any, and an id

CHANNELS = frozenset(
    """bluebubbles dingtalk discord feishu googlechat imessage irc line matrix mattermost msteams nextcloud-talk nostr
    openclaw-weixin qqbot signal slack synology-chat telegram twitch wecom whatsapp yuanbao zalo zalouser""".split()
)
# The host's own terminal and web page, which only its operator can reach.
OPERATOR_CLIENTS = frozenset(
    {"cli", "webchat", "webchat-ui", "gateway-client", "openclaw-control-ui", "openclaw-tui"}
    | {f"openclaw-{system}" for system in ("macos", "ios", "android")}
)
_ADDRESS_KINDS = frozenset({"user", "c2c", "direct", "dm"})
_CHANNEL_ALIASES = {"tg": "telegram", "lark": "feishu", "qq": "qqbot", "飞书": "feishu", "钉钉": "dingtalk"}
_NAMES_NOBODY = ("", "*", "openclaw:approval-disabled")  # the last fills QQ's list, which the host requires


class Owners(Struct, frozen=True):
    """Ids are compared without case, as the host's own allow-lists are."""

    listed: frozenset[Address] = frozenset()  # in `commands.ownerAllowFrom`
    allowed: frozenset[Address] = frozenset()  # in a channel's `allowFrom`
    paired: frozenset[Address] = frozenset()
    vouched: frozenset[Address] = frozenset()  # by our own settings or the owner's answer, which outrank the host
    channels: frozenset[str] = frozenset()  # those that the host is set up for
    open_channels: frozenset[str] = frozenset()  # where anybody may write
    flags_everybody: bool = False  # a `*` in the owner list makes the host's flag say nothing
    heartbeat_prompts: tuple[str, ...] = ()  # the owner wrote them, but it is the host that sends them

    @classmethod
    def from_config(cls, config: dict[str, Any], paired: Iterable[Address] = ()) -> Self:
        accounts = [(channel, _access(config, channel, account)) for channel, account in channel_accounts(config)]
        listed = lookup_list(config, "commands", "ownerAllowFrom")
        agents = [lookup(config, "agents", "defaults"), *(entry for _, entry in agent_entries(config))]
        prompts = (one_line(lookup_text(agent, "heartbeat", "prompt")) for agent in agents)
        return cls(
            listed=addresses(listed),
            allowed=frozenset((channel, sender) for channel, (_, ids) in accounts for _, sender in addresses(ids)),
            paired=frozenset(paired),
            channels=frozenset(channel for channel, _ in accounts),
            open_channels=frozenset(channel for channel, access in accounts if _is_open(channel, *access)),
            flags_everybody="*" in listed,
            heartbeat_prompts=tuple(filter(None, prompts)),
        )

    @property
    def stamp(self) -> str:
        """A text that changes whenever a message could be judged differently."""
        return str([sorted(value) if isinstance(value, frozenset) else value for value in structs.astuple(self)])

    def vouching_for(self, senders: Iterable[Address]) -> Self:
        return structs.replace(self, vouched=self.vouched | {(channel, sender.lower()) for channel, sender in senders})

    def vouches(self, sender: str, channel: str) -> bool:
        return sender.lower() in _ids_on(self.vouched, channel)

    def knows(self, sender: str, channel: str) -> bool | None:
        """Whether this sender is the owner. None where there is no evidence either way."""
        if sender in OPERATOR_CLIENTS or self.vouches(sender, channel):
            return True
        channel = channel or ("feishu" if sender.startswith("ou_") else "")
        if listed := _ids_on(self.listed, channel):
            return sender.lower() in listed
        allowed = _ids_on(self.allowed, channel)
        if sender.lower() in allowed | _ids_on(self.paired, channel):
            return True
        return False if allowed or self.is_open(channel) else None

    def is_open(self, channel: str) -> bool:
        """Whether anybody may write there. A message that names no channel may have come through any."""
        return channel in self.open_channels if channel else bool(self.open_channels)

    def has_owner_on(self, channel: str) -> bool:
        return bool(_ids_on(self.listed | self.allowed | self.paired | self.vouched, channel))


def addresses(entries: Iterable[object]) -> frozenset[Address]:
    """Parse entries of the form `id`, `channel:id`, `user:id` or `channel:user:id`."""
    parsed = set()
    for entry in (str(entry).strip().lower() for entry in entries):
        channel, _, sender = entry.partition(":")
        if not sender or channel in _ADDRESS_KINDS or channel.startswith("@") or entry in _NAMES_NOBODY:
            channel, sender = "", sender if channel in _ADDRESS_KINDS else entry
        kind, _, rest = sender.partition(":")
        parsed.add((_CHANNEL_ALIASES.get(channel, channel), rest if kind in _ADDRESS_KINDS else sender))
    return frozenset(address for address in parsed if address[1] not in _NAMES_NOBODY)


def read_paired(state: Path, shared_database: Path) -> Iterator[Address]:
    """The senders whom the owner approved with `openclaw pairing`. A store that cannot be read is no evidence."""
    for path in state.glob("credentials/*-allowFrom.json"):
        channel = re.sub("-.*", "", path.name)
        channel = next((name for name in CHANNELS if path.name.startswith(f"{name}-")), channel)
        yield from ((channel, sender) for _, sender in addresses(lookup_list(optional_json(path), "allowFrom")))
    for key, entry in optional_rows(shared_database, "SELECT channel_key, entry FROM channel_pairing_allow_entries"):
        yield from ((str(key), sender) for _, sender in addresses([entry]))


def _access(config: dict[str, Any], channel: str, account: object) -> tuple[str, list[object]]:
    """An account's policy for direct messages, and its list. What it does not set comes from its channel."""
    levels = account, lookup(config, "channels", channel)
    policies = (lookup_text(level, "dmPolicy") or lookup_text(level, "dm", "policy") for level in levels)
    lists = (lookup(level, "allowFrom") or lookup(level, "dm", "allowFrom") for level in levels)
    is_off = any(lookup(level, "enabled") is False for level in levels)
    return "disabled" if is_off else next(filter(None, policies), ""), lookup_list(next(filter(None, lists), None))


def _is_open(channel: str, policy: str, allowed: list[object]) -> bool:
    if "*" in allowed:
        return policy != "disabled"
    return policy == "open" or (channel == "qqbot" and not policy and not allowed)


def _ids_on(known: frozenset[Address], channel: str) -> set[str]:
    return {sender for named, sender in known if not named or not channel or named == channel}
