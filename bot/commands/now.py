"""`now`."""

from collections.abc import Sequence
from typing import NamedTuple

from adapters.chat.reply import Reply, Section
from bot.arguments import Now
from bot.commands.lists import Numbering
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import replies
from bot.wording import workspace as says
from core.openclaw.installation import Agent
from core.store.choices import Act, Choice
from core.store.items import ID_LENGTH
from core.text.strings import one_line, shorten, tokens
from core.text.words import fingerprint, words
from core.wording import UsageProblem
from core.workspace.now import Point, add, finish, open_points

_CROWDED = 500  # tokens
_MOST_BESIDE, _LONGEST_BESIDE = 5, 60  # the to-dos that follow the open items


class ToDo(NamedTuple):
    id: str
    text: str
    done: str  # the command that ticks it


def now(context: Context, arguments: Now) -> Reply:
    world, say, agent, text = context.world, context.say, context.agent(arguments.agent), one_line(arguments.text)
    if arguments.action == "show":
        outcome = ""
    elif not words(text):
        raise UsageProblem(says.NOW_WHAT(program=context.program, action=arguments.action))
    elif arguments.action == "done":
        outcome = say(says.TICKED, text=shown(finish(world, agent, text).text))
    else:
        added = add(world, agent, text, priority=arguments.action == "priority")
        outcome = say(says.ADDED if added else says.THERE_ALREADY)
    points = open_points(world, agent)
    priorities = [shown(point.text) for point in points if point.is_priority]
    to_dos = [shown(point.text) for point in points if not point.is_priority]
    # The numbers run on through both lists, since `now done` takes one.
    lines = [f"{number}. {text}" for number, text in enumerate(priorities + to_dos, 1)]
    lists = {says.PRIORITIES: lines[: len(priorities)], says.TO_DOS: lines[len(priorities) :]}
    parts = [Section(say(title), listed) for title, listed in lists.items() if listed]
    sections = [Section(say(says.NOW if points else says.NOTHING_NOW, agent=agent.label), sections=parts)]
    if tokens(Reply(sections=sections).text) > _CROWDED:
        sections.append(Section(say(says.CROWDED)))
    ordered = sorted(points, key=lambda point: not point.is_priority)
    choices = tuple(
        Choice(number, shown(point.text), {Act.DONE: _to_do(agent, point).done})
        for number, point in enumerate(ordered, 1)
    )
    data = {"agent": agent.id, "priorities": priorities, "todos": to_dos}
    return Reply(outcome, data, sections=sections, choices=choices)


def own_to_dos(numbering: Numbering, agents: Sequence[Agent]) -> Section:
    """Return the first to-dos of `NOW.md`, for the end of another list."""
    context, first = numbering.context, numbering.next
    to_dos = to_dos_of(context, agents)
    items = [
        numbering.add(shorten(to_do.text, _LONGEST_BESIDE), to_do.id, {Act.DONE: to_do.done})
        for to_do in to_dos[:_MOST_BESIDE]
    ]
    rest = [context.say(replies.AND_MORE, count=len(to_dos) - len(items))] if len(to_dos) > len(items) else []
    title = context.say(says.TO_DOS) if items else ""
    return Section(title, items=items, numbered=True, first_number=first, sections=[Section(lines=rest)])


def to_dos_of(context: Context, agents: Sequence[Agent]) -> list[ToDo]:
    """Agents that share a workspace have one list."""
    firsts = [agent for at, agent in enumerate(agents) if all(agent.workspace != one.workspace for one in agents[:at])]
    points = [(agent, point) for agent in firsts for point in open_points(context.world, agent)]
    return [_to_do(agent, point) for agent, point in points if not point.is_priority]


def _to_do(agent: Agent, point: Point) -> ToDo:
    name = fingerprint(point.text)[:ID_LENGTH]
    return ToDo(name, shown(point.text), f"now done --agent {agent.id} {name}")
