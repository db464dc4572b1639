"""`todo` and `done`."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.arguments import Done, Today
from bot.commands.questions import shown
from bot.commands.task_lines import since_note, task_line
from bot.context import Context
from bot.wording import replies
from bot.wording import todo as says
from core.diary.open_items import OpenItem
from core.nightly.todo import close_item, open_items


def todo(context: Context, arguments: Today) -> Reply:
    say, world = context.say, context.world
    items, problems = open_items(world, context.agents(arguments.agent), world.today, context.on_progress)
    sections = []
    if items:
        sections.append(Section(say(says.OPEN, count=len(items)), items=_lines(context, items)))
        sections.append(Section(lines=[say(says.HOW_TO_CLOSE, id=items[0].id)]))
    if problems:
        sections.append(Section(say(says.NOT_ALL_READ), context.warnings(problems)))
    title = "" if sections else say(says.NOTHING_OPEN)
    return Reply(title, {"open": list(map(open_row, items))}, int(bool(problems)), sections=sections)


def done(context: Context, arguments: Done) -> Reply:
    say = context.say
    named, (items, problems), operation = close_item(
        context.world, context.agents(arguments.agent), arguments.id, context.on_progress
    )
    warnings = Section(lines=context.warnings(problems))
    if len(named) == 1:
        rest = say(says.OPEN, count=len(items)) if items else say(says.NOT_ALL_READ if problems else says.NOTHING_OPEN)
        lines = [rest, say(replies.TAKE_BACK, id=operation)]
        data = {"done": open_row(named[0]), "open": list(map(open_row, items)), "operation": operation}
        return Reply(say(says.CLOSED, title=named[0].text), data, sections=[Section(lines=lines), warnings])
    if named:
        question = Section(say(says.WHICH_ITEM, count=len(named)), items=_lines(context, named))
    else:
        question = Section(say(says.NO_SUCH_ITEM, query=shown(arguments.id)[:40]))
    reply = Reply(status=2, sections=[question, warnings])
    return replace(reply, data={"error": reply.text})


def open_row(item: OpenItem) -> dict[str, object]:
    task = item.task
    return {
        "id": item.id,
        "agent": task.agent,
        "title": task.title,
        "outcome": task.outcome,
        "status": task.status.value,
        "since": str(item.since),
    }


def _lines(context: Context, items: Sequence[OpenItem]) -> list[str]:
    world, lang, lines = context.world, context.lang, []
    for item in items:
        agent = item.task.agent if len(world.installation.agents) > 1 else ""
        lines.append(f"{task_line(item.task, lang, [agent, since_note(item.since, world.today, lang)])} #{item.id}")
    return lines
