"""Wording that the commands which ask the owner have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adapters.chat.reply import Button, Reply, Section
from bot.commands.lists import (
    Numbering,
    in_chat,
    memory_commands,
)
from bot.context import Context
from bot.wording import answers, replies
from core.store.choices import Act, yes_or_no
from core.store.items import ID_LENGTH
from core.text.secrets import holds_secret
from core.text.strings import shorten

_LONGEST_SHOWN = 400
_CHOICES_SHOWN = 10


def ask(context: Context, reply: Reply, question: Section, proposal: str) -> Reply:
    """Add a question to a reply, with the buttons and commands that answer its proposal."""
    say = context.say
    buttons = Button(say(replies.YES), f"confirm {proposal}"), Button(say(replies.NO), f"reject {proposal}")
    choice = yes_or_no(buttons[0].command, buttons[1].command, is_pending=not reply.text)
    reply = replace(reply, data={**reply.data, "proposal": proposal}, buttons=buttons, choices=(choice,))
    how = say(answers.YES_OR_NO if in_chat(context) else replies.HOW_TO_ANSWER, id=proposal)
    return reply.followed_by(question, Section(lines=[how]))


def shown(text: str) -> str:
    """Return a text as a chat may see it. A line that somebody wrote by hand may hold a credential."""
    return "***" if holds_secret(text) else shorten(text, _LONGEST_SHOWN)


def first_few(context: Context, title: str, items: Sequence[str], most: int) -> Section:
    """List the first items, and say how many more there are."""
    more = [context.say(replies.AND_MORE, count=len(items) - most)] if len(items) > most else []
    return Section(title, items=items[:most], sections=[Section(lines=more)])


def which_one(context: Context, command: str, choices: Mapping[str, str], words: str = "") -> Reply:
    """Ask which entry was meant. `choices` gives each one's fingerprint with what may be shown of it.

    `words` follow the id in the command.
    """
    length = ID_LENGTH if len({mark[:ID_LENGTH] for mark in choices}) == len(choices) else 2 * ID_LENGTH
    numbering, items = Numbering(context), []
    for mark, text in list(choices.items())[:_CHOICES_SHOWN]:
        name = mark[:length]
        picked = f"{command} {name} -- {words}" if words else f"{command} {name}"
        items.append(numbering.add(text, name, memory_commands(name) | {Act.PICK: picked}))
    title = context.say(answers.WHICH if in_chat(context) else replies.WHICH_ENTRY, count=len(choices), command=command)
    section = Section(title, items=items, numbered=context.by_number)
    reply = Reply(status=2, sections=[section], choices=tuple(numbering.choices))
    return replace(reply, data={"error": reply.text})
