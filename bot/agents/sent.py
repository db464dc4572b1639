"""A push that OpenClaw refused may still arrive, since the host tries again by itself. It must not come twice."""

import msgspec

from adapters.openclaw.cli import HostChannel
from adapters.openclaw.payload import as_text
from bot.chat.parts import outgoing
from bot.context import Context
from core.openclaw.chats import id_in
from core.store.database import open_state, transaction
from core.store.outbox import Part, read_parts, remove
from core.store.shown import note_shown


class Sent(msgspec.Struct):
    """Any message that the host has delivered."""

    channel: str
    to: str
    text: str

    def carries(self, part: Part) -> bool:
        channel, _, recipient = part.to.id.partition(":")
        if (part.to.platform, channel) != (HostChannel.name, self.channel) or not part.text:
            return False
        words = as_text(outgoing(part).text).split()
        return id_in(channel, recipient) == id_in(channel, self.to) and self.text.split()[: len(words)] == words


def note_sent(context: Context, line: bytes) -> dict[str, object]:
    sent, home = msgspec.json.decode(line, type=Sent), context.settings.home
    if part := next((part for part in read_parts(home) if part.attempts and sent.carries(part)), None):
        with open_state(home, writing=True) as db, transaction(db):
            remove(db, [part])
            if not part.to.group:
                note_shown(db, str(part.to), part.shown, context.now.timestamp(), is_push=True)
    return {}
