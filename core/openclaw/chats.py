"""Whose chat one of the host's addresses is. Where that is in doubt, it counts as a group."""

import re

from msgspec import Struct

from core.openclaw.owners import OPERATOR_CLIENTS, Owners, addresses
from core.openclaw.speakers import Session

_ROOM = re.compile(r"(?:^|:)(?:group|guild|channel|chat|room|conversation|topic|thread):|@g\.us$", re.IGNORECASE)
_SAYS_PERSON = re.compile(r"(?:^|:)(?:user|c2c|direct|dm):[^:]+$", re.IGNORECASE)
_PERSONS_IDS = {
    "telegram": r"\d+",
    "whatsapp": r"\+?\d+",
    "signal": r"\+\d+",
    "imessage": r"\+\d+|[^:]+@[^:]+",
    "feishu": r"ou_\w+",
    "slack": r"[uw][0-9a-z]{8,}",
    "qqbot": r"[0-9a-f]{32}",
    "openclaw-weixin": r"[^:]+@im\.wechat",
}
# Elsewhere, as on Feishu, a message is from its sender even in a group, and only its `to` names the chat.
_FROM_NAMES_THE_CHAT = frozenset({"telegram", "discord", "slack", "whatsapp", "signal", "imessage", "qqbot"})
_WEB_CHAT = "webchat"


class Envelope(Struct, rename="camel"):
    """What the host says about a message."""

    channel: str = ""
    sender_id: str = ""
    source: str = ""  # the host's `from`
    to: str = ""
    session_key: str = ""
    is_group: bool = False
    is_authorized: bool = False
    by_program: bool = False  # through the gateway's own interface or from another session, as an agent can write

    @property
    def sender(self) -> str:
        return id_in(self.channel, self.sender_id)

    @property
    def is_direct(self) -> bool:
        """Whether it was typed in a chat that only its sender reads."""
        if self.by_program or self.channel == _WEB_CHAT or self.sender in OPERATOR_CLIENTS or not self.sender:
            return False
        if self.is_group or Session("", self.session_key).is_group or any(map(_ROOM.search, (self.source, self.to))):
            return False
        return id_in(self.channel, self.source if self.channel in _FROM_NAMES_THE_CHAT else self.to) == self.sender

    def is_owners(self, owners: Owners) -> bool | None:
        """Whether the owner sent it. None where the host has let its sender in, and nothing says who that is."""
        if self.channel == _WEB_CHAT:
            return None
        if not self.sender or self.sender in OPERATOR_CLIENTS:  # in a channel, anybody may take such a name
            return False
        known = owners.knows(self.sender, self.channel)
        return known if self.is_authorized else bool(known)


def id_in(channel: str, address: str) -> str:
    """Return the id in an address such as `qqbot:c2c:ID`, in lower case."""
    bare = address.lower().removeprefix(f"{channel}:").removesuffix("@s.whatsapp.net")
    found = next((name for _, name in addresses([f"{channel}:{bare}"])), "")
    return f"+{found}" if channel == "whatsapp" and found.isdecimal() else found


def with_recipient(owners: Owners, chat: str) -> Owners:
    """Count the person who was chosen to get the diary as the owner, on a channel where nobody else is named."""
    channel, _, address = chat.partition(":")
    person = id_in(channel, address)
    is_person = _SAYS_PERSON.search(address) or re.fullmatch(_PERSONS_IDS.get(channel, ""), person)
    return owners.vouching_for([(channel, person)]) if is_person and not owners.has_owner_on(channel) else owners


def is_owners_chat(owners: Owners, chat: str) -> bool:
    """Whether a `channel:recipient` is the owner's private chat."""
    channel, _, address = chat.partition(":")
    person = id_in(channel, address)
    if _ROOM.search(address) or person in OPERATOR_CLIENTS:
        return False
    return bool(with_recipient(owners, chat).knows(person, channel))
