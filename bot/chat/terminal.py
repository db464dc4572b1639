"""A person at a terminal answers its last list by number. Each terminal has a list of its own."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from adapters.chat.reply import Reply
from bot.context import Context
from bot.dispatch import dispatch
from core.store.outbox import Address
from core.wording import Problem


def dispatch_by_number(words: Sequence[str], context: Context) -> Reply:
    context = replace(context, chat=Address("terminal", os.ttyname(sys.stdout.fileno())))
    reply = dispatch(words, context)
    if reply.has_numbers or any(choice.number for choice in reply.choices):
        from bot.chat.answers import note_delivered

        with suppress(Problem):  # the reply is still worth showing
            note_delivered(context, reply)
    return reply
