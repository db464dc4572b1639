"""Putting a question to the owner before acting."""

import sqlite3

from adapters.messages import Button, Reply
from bot.context import Context
from bot.wording import replies
from core.memory import proposals
from core.memory.proposals import Intent
from core.secrets import Secrets
from core.text import shorten

_LONGEST_SHOWN = 400


def ask(context: Context, db: sqlite3.Connection, intent: Intent, question: str) -> Reply:
    name = proposals.propose(db, intent, context.now)
    buttons = Button(context.say(replies.YES), f"confirm {name}"), Button(context.say(replies.NO), f"reject {name}")
    text = f"{question}\n\n{context.say(replies.HOW_TO_ANSWER, id=name)}"
    return Reply(text, {"proposal": name}, buttons=buttons)


def shown(text: str) -> str:
    """A line that somebody wrote by hand may hold a credential, which must not travel to a chat."""
    return "***" if Secrets().within(text) else shorten(text, _LONGEST_SHOWN)
