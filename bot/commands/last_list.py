"""Rules and learnings in a chat: a page of numbered lines, and what a typed number stands for."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from adapters.chat.reply import Item, Reply, Section
from bot.context import Context
from bot.wording import answers
from bot.wording import learning as says
from core.store.choices import Act, Choice
from core.store.shown import read_last
from core.wording import Phrase, UsageProblem

_PAGE = 8
_LONGEST_NUMBER = 3  # an id has more digits


class Row(NamedTuple):
    item: Item
    agent: str
    id: str


def page(context: Context, rows: Sequence[Row], acts: Mapping[Act, str], how: Phrase, more: str) -> Reply:
    """Number the first rows, or all of them where there is no `more` to give the rest."""
    shown = rows[:_PAGE] if more else rows
    choices = tuple(
        Choice(number, row.item.text, {act: f"{name} --agent {row.agent} {row.id}" for act, name in acts.items()})
        for number, row in enumerate(shown, 1)
    )
    rest = [context.say(answers.HOW_TO_SEE_MORE, count=len(rows) - len(shown))] if rows[len(shown) :] else []
    sections = [Section(items=[row.item for row in shown], numbered=True), Section(lines=[*rest, context.say(how)])]
    return Reply(sections=sections, choices=choices, more=more if rest else "")


def named(context: Context, kind: str, agent: str | None, query: str) -> tuple[str | None, str]:
    """Return the agent and id behind a number of the chat's last list, which must be of this kind of command."""
    number = unicodedata.normalize("NFKC", query)
    if not context.by_number or not number.isdecimal() or len(number) > _LONGEST_NUMBER:
        return agent, query
    last = context.world.look(lambda draft: read_last(draft.db, str(context.chat), context.now.timestamp()))
    choice = next((choice for choice in last.choices if choice.number == int(number)), None)
    words = choice.commands.get(Act.DONE, "").split() if choice else []
    if words[:1] != [kind]:
        raise UsageProblem(says.NOT_IN_THE_LIST(number=number, program=context.program, kind=kind))
    return words[-2], words[-1]
