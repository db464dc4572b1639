"""Reading QQ's events. The SDK's models insist on fields that QQ may leave out, so these ask only who and what."""

from datetime import datetime

from nonebot.adapters.qq.models import Dispatch

from adapters.chat.platform import Incoming
from core.openclaw.config import lookup, lookup_text
from core.store.outbox import Address

CLICK = "INTERACTION_CREATE"
_PRIVATE_MESSAGE = "C2C_MESSAGE_CREATE"
_GROUP_MESSAGES = ("GROUP_AT_MESSAGE_CREATE", "GROUP_MESSAGE_CREATE")
_ANSWERED = (CLICK, _PRIVATE_MESSAGE, *_GROUP_MESSAGES)
_NO_CLICKS = (13, 14, 15, 16, 18, 19, 20)  # feedback, a cleared chat, a changed setting: they expect no answer


def expects_answer(event: Dispatch) -> bool:
    return event.type in _ANSWERED and not (event.type == CLICK and lookup(event.data, "type") in _NO_CLICKS)


def read(event: Dispatch) -> Incoming | None:
    """Return a message or a click, or None if it does not say who sent what, and where."""
    data = event.data
    name, group = lookup_text(data, "id"), lookup_text(data, "group_openid")
    if event.type == CLICK:
        in_group = bool(group or lookup_text(data, "group_member_openid"))
        user = lookup_text(data, "group_member_openid") or lookup_text(data, "user_openid")
    else:
        in_group = event.type in _GROUP_MESSAGES
        user = lookup_text(data, "author", "member_openid" if in_group else "user_openid") or lookup_text(
            data, "author", "id"
        )
    if not name or not user or (in_group and not group):
        return None
    sender = Address("qq", user)
    chat = Address("qq", group, group=True) if in_group else sender
    if event.type != CLICK:
        text, written_at = lookup_text(data, "content"), _seconds(lookup_text(data, "timestamp"))
        return Incoming(name, sender, chat, text, handle=f"msg_id {name}", written_at=written_at)
    words = tuple(lookup_text(data, "data", "resolved", "button_data").split())
    # The reply names the outer event, and the acknowledgement the interaction.
    return Incoming(name, sender, chat, words=words, handle=f"event_id {event.id}" if event.id else "")


def _seconds(timestamp: str) -> float:
    try:
        written = datetime.fromisoformat(timestamp)
    except ValueError:
        return 0
    return written.timestamp() if written.tzinfo else 0
