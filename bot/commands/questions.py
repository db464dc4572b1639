"""Putting a question to the owner before acting."""

import sqlite3
from collections.abc import Mapping
from itertools import islice

from adapters.chat.reply import Button, Reply
from bot.context import Context
from bot.wording import replies
from core.store import proposals
from core.store.items import ID_LENGTH
from core.store.proposals import Intent
from core.text.secrets import holds_secret
from core.text.strings import shorten

_LONGEST_SHOWN = 400
_CHOICES_SHOWN = 10


def ask(context: Context, db: sqlite3.Connection, intent: Intent, question: str) -> Reply:
    name = proposals.propose(db, intent, context.now)
    buttons = Button(context.say(replies.YES), f"confirm {name}"), Button(context.say(replies.NO), f"reject {name}")
    text = f"{question}\n\n{context.say(replies.HOW_TO_ANSWER, id=name)}"
    return Reply(text, {"proposal": name}, buttons=buttons)


def shown(text: str) -> str:
    """A line that somebody wrote by hand may hold a credential, which must not travel to a chat."""
    return "***" if holds_secret(text) else shorten(text, _LONGEST_SHOWN)


def which_one(context: Context, command: str, choices: Mapping[str, str]) -> Reply:
    """`choices` gives each entry's fingerprint with what may be shown of it."""
    length = ID_LENGTH if len({mark[:ID_LENGTH] for mark in choices}) == len(choices) else 2 * ID_LENGTH
    lines = [f"- {text} #{mark[:length]}" for mark, text in islice(choices.items(), _CHOICES_SHOWN)]
    text = "\n".join([context.say(replies.WHICH_ENTRY, count=len(choices), command=command), *lines])
    return Reply(text, {"error": text}, status=2)
