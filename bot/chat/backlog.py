"""What has not reached its chat, and why, for `doctor` and `status`."""

from collections import Counter
from datetime import datetime

from adapters.chat.registry import registration
from bot.context import Context, Place
from bot.wording import chat
from core.store.outbox import undelivered
from core.wording import Message


def backlog(context: Context) -> list[Message]:
    """Return one line for each chat, with the platform's latest answer. Only a terminal is shown the chat's id."""
    stuck, lines = undelivered(context.world.home, context.now.timestamp()), []
    for to, count in Counter(part.to for part in stuck).items():
        name = to if context.place is Place.TERMINAL else registration(to.platform).title()
        if troubles := [part.trouble for part in stuck if part.to == to and part.trouble]:
            latest = max(troubles, key=lambda trouble: trouble.at)
            since = datetime.fromtimestamp(min(trouble.since for trouble in troubles), context.world.zone)
            lines.append(chat.NOT_TAKEN(count=count, to=name, since=since, cause=latest.cause))
        else:
            lines.append(chat.BACKLOG(count=count, to=name))
    return lines
