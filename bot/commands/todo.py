"""`todo` and `done`."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.arguments import Done, Todo
from bot.commands.lists import (
    Numbering,
    answer_by_number,
    how_to_close,
    how_to_undo,
    in_chat,
    next_page,
    open_item_commands,
    singled_out,
)
from bot.commands.now import own_to_dos
from bot.commands.questions import shown
from bot.commands.task_lines import since_note, task_line
from bot.context import Context
from bot.wording import answers
from bot.wording import todo as says
from core.diary.open_items import OpenItem
from core.nightly.todo import close_item, open_items
from core.store.choices import Act
from core.wording import files

_A_PAGE = 10


def todo(context: Context, arguments: Todo) -> Reply:
    say, world = context.say, context.world
    agents = context.agents(arguments.agent)
    items, problems = open_items(world, agents, world.today, context.on_progress)
    numbering, sections, more = Numbering(context, min(arguments.first, len(items) or 1)), [], ""
    page = items[numbering.first - 1 :][: _A_PAGE if in_chat(context) else None]
    if page:
        sections.append(_listed(numbering, say(says.OPEN, count=len(items)), page))
    if in_chat(context) and numbering.next > len(items) and (own := own_to_dos(numbering, agents)).items:
        sections.append(own)
    if sections:
        hints = [how_to_close(context, numbering.first, page[0].id if page else "")]
        if numbering.next <= len(items):
            more = next_page("todo", numbering.next, arguments.agent)
            hints.append(say(answers.HOW_TO_SEE_MORE, count=len(items) - numbering.next + 1))
        sections.append(Section(lines=hints))
    if problems:
        sections.append(Section(say(says.NOT_ALL_READ), context.warnings(problems)))
    title = "" if sections else say(says.NOTHING_OPEN)
    if title and (names := singled_out(context, agents)):
        title = say(files.NAMED, what=names[0], name=title)
    data = {"open": list(map(open_row, items))}
    return Reply(title, data, int(bool(problems)), sections=sections, more=more, choices=tuple(numbering.choices))


def done(context: Context, arguments: Done) -> Reply:
    if reply := answer_by_number(context, Act.DONE, arguments.id):
        return reply
    say, numbering = context.say, Numbering(context)
    named, (items, problems), operation = close_item(
        context.world, context.agents(arguments.agent), arguments.id, context.on_progress
    )
    warnings = Section(lines=context.warnings(problems))
    if len(named) == 1:
        rest = say(says.OPEN, count=len(items)) if items else say(says.NOT_ALL_READ if problems else says.NOTHING_OPEN)
        lines = [rest, how_to_undo(context, operation)]
        data = {"done": open_row(named[0]), "open": list(map(open_row, items)), "operation": operation}
        return Reply(say(says.CLOSED, title=named[0].text), data, sections=[Section(lines=lines), warnings])
    if named:
        question = _listed(
            numbering, say(answers.WHICH if in_chat(context) else says.WHICH_ITEM, count=len(named)), named, Act.PICK
        )
    else:
        question = Section(say(says.NO_SUCH_ITEM, query=shown(arguments.id)[:40]))
    reply = Reply(status=2, sections=[question, warnings], choices=tuple(numbering.choices))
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


def _listed(numbering: Numbering, title: str, items: Sequence[OpenItem], closed_by: Act = Act.DONE) -> Section:
    context = numbering.context
    world, lang, lines = context.world, context.lang, []
    for item in items:
        agent = item.task.agent if len(world.installation.agents) > 1 else ""
        line = task_line(item.task, lang, [agent, since_note(item.since, world.today, lang)])
        lines.append(numbering.add(line, item.id, open_item_commands(item.id) | {closed_by: f"done {item.id}"}))
    return Section(title, items=lines, numbered=context.by_number, first_number=numbering.first)
