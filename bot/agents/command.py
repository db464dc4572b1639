"""`/memory` in a chat of OpenClaw's own, typed or clicked."""

import re
from contextlib import suppress
from dataclasses import replace

import msgspec

from adapters.chat.platform import PICTURE_NAME
from adapters.chat.reply import Reply, Section
from adapters.openclaw.cli import HostChannel
from adapters.openclaw.payload import attachable, payload
from bot.chat.answers import answer, note_delivered
from bot.chat.clicks import run_words
from bot.context import Context, Place
from bot.dispatch import dispatch_line
from bot.jobs.runners import private_chat
from bot.wording import jobs as says
from core.openclaw.chats import Envelope, id_in, with_recipient
from core.store.database import open_state
from core.store.jobs import read_connection
from core.store.outbox import Address, note_more, read_more
from core.wording import Problem

_CLICK = re.compile(r"/memory (confirm|reject) ([a-z0-9.-]{4,12})")
_CLICK_WITH_TEXT = re.compile(r"/memory (remember(?: --agent \S+)?|edit [0-9a-f]+) -- (.+)")


class Command(Envelope):
    text: str = ""
    written_at: float = 0  # milliseconds


def answer_command(context: Context, line: bytes) -> dict[str, object]:
    """Return the `reply` for the host to send. A guest's is empty."""
    command, connected = msgspec.json.decode(line, type=Command), ""
    with suppress(Problem):  # the command meets it again, and mends or reports it
        connected = connection.to if (connection := read_connection(context.settings.home)) else ""
    installation = context.world.installation
    is_owner = command.is_owners(with_recipient(installation.owners, connected))
    if is_owner is False:
        return {"reply": {}}
    context = _in_its_chat(context, command, _chat(command, connected, is_private=bool(is_owner) and command.is_direct))
    reply = _run(command.text, context)
    if is_owner is None and command.is_direct:
        reply = reply.followed_by(Section(context.say(says.WHO_ARE_YOU, id=f"{command.channel}:{command.sender_id}")))
    with suppress(Problem):  # the next command's reply names the trouble
        _note(context, reply)
    message = payload(command.channel, reply.text, reply.buttons if context.place is Place.PRIVATE else ())
    if reply.picture:
        with suppress(OSError, Problem):
            message["mediaUrl"] = attachable(installation.state, PICTURE_NAME, reply.picture.read_bytes())
    return {"reply": message}


def _chat(command: Command, connected: str, *, is_private: bool) -> Address:
    """The chat that gets the diary keeps the address that its pushes have, so that a number answers those too."""
    if not is_private:
        return Address(HostChannel.name, f"{command.channel}:{command.to}", group=True)
    channel, _, recipient = connected.partition(":")
    is_connected = channel == command.channel and id_in(channel, recipient) == command.sender
    return Address(HostChannel.name, connected if is_connected else private_chat(f"{command.channel}:{command.sender}"))


def _in_its_chat(context: Context, command: Command, chat: Address) -> Context:
    more = ""
    with suppress(Problem):
        more = read_more(context.settings.home, chat)
    written_at = min(command.written_at / 1000, context.now.timestamp())
    place = Place.GROUP if chat.group else Place.PRIVATE
    return replace(context, place=place, is_relayed=True, chat=chat, more=more, written_at=written_at)


def _run(text: str, context: Context) -> Reply:
    """A click arrives as the line that its button types, and is never read as plain words."""
    if context.place is Place.PRIVATE and (click := _CLICK.fullmatch(text)):
        return answer(text, context) or run_words(click.groups(), context)
    if click := _CLICK_WITH_TEXT.fullmatch(text):
        return run_words([*click[1].split(), "--", click[2]], context)
    return dispatch_line(text, context) or Reply()


def _note(context: Context, reply: Reply) -> None:
    note_delivered(context, reply)
    if context.chat and reply.resets_more:
        with open_state(context.settings.home, writing=True) as db:
            note_more(db, context.chat, reply.more or None)
