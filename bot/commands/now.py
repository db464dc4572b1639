"""`now`."""

from collections.abc import Sequence

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import workspace as says
from core.memory.lookup import named_by
from core.openclaw.trust import read_trust
from core.store.draft import Draft
from core.text.secrets import refuse_secrets
from core.text.strings import one_line, tokens, words
from core.wording import UsageProblem
from core.workspace import now as current
from core.workspace.now import Point

_CROWDED = 500  # tokens


def now(context: Context, arguments: takes.Now) -> Reply:
    world, agent, text = context.world, context.agent(arguments.agent), one_line(arguments.text)
    if arguments.action != "show" and not words(text):
        raise UsageProblem(says.NOW_WHAT(program=context.program, action=arguments.action))
    refuse_secrets(text)

    def open_points(draft: Draft) -> list[Point]:
        trust = read_trust(world.installation)
        listed = (point for point in current.points(draft, agent.workspace) if not point.done)
        return [one for one in listed if not (context.caller and trust.distrusts(agent.workspace, one.file.relative))]

    def plan(draft: Draft) -> str:
        if arguments.action == "done":
            point = _chosen(context, open_points(draft), text)
            current.finish(draft, point, world.local_now, world.lang)
            return context.say(says.TICKED, text=shown(point.text))
        added = current.add(
            draft, agent.workspace, text, world.local_now, world.lang, priority=arguments.action == "priority"
        )
        return context.say(says.ADDED if added else says.THERE_ALREADY)

    outcome = (
        ""
        if arguments.action == "show"
        else context.world.change("now", agent, plan, "" if arguments.action == "done" else text)
    )
    listed = context.world.look(open_points)
    lines = [context.say(says.NOW if listed else says.NOTHING_NOW, agent=agent.label)]
    for title, is_priority in (says.PRIORITIES, True), (says.TO_DOS, False):
        own = [f"{number}. {shown(one.text)}" for number, one in enumerate(listed, 1) if one.is_priority == is_priority]
        lines += [context.say(title), *own] if own else []
    crowded = context.say(says.CROWDED) * (tokens("\n".join(lines)) > _CROWDED)
    data = {
        "agent": agent.id,
        "priorities": [shown(one.text) for one in listed if one.is_priority],
        "todos": [shown(one.text) for one in listed if not one.is_priority],
    }
    return Reply("\n\n".join(filter(None, [outcome, "\n".join(lines), crowded])), data)


def _chosen(context: Context, listed: Sequence[Point], query: str) -> Point:
    number = "".join(words(query))
    if number.isdecimal() and 1 <= int(number) <= len(listed):
        return listed[int(number) - 1]
    found = [] if number.isdecimal() else named_by(query, listed)
    found = [point for point in found if words(point.text) == words(query)] or found
    if len(found) != 1:
        raise UsageProblem(says.WHICH_POINT(query=query[:40], count=len(found), program=context.program))
    return found[0]
