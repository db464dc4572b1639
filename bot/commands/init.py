"""`init`."""

from adapters.chat import console
from adapters.chat.reply import Reply, Section
from bot.arguments import Init
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import replies
from bot.wording import workspace as says
from core.nightly.last_week import ask_about_guests
from core.wording import instructions
from core.workspace.init import Layout, lay_out, preview, take_down


def init(context: Context, arguments: Init) -> Reply:
    if arguments.remove:
        return _remove(context, arguments.agent)
    if arguments.yes:
        return _lay_out(context, arguments.agent)
    if not context.as_json and console.has_answers():
        from bot.setup.guide import lead_through  # it loads the chats and the schedule

        return lead_through(context, arguments.agent)
    planned = _preview(context, arguments.agent)
    return planned.followed_by(Section(context.say(says.ADD_YES))) if planned.data["files"] else planned


def the_blocks(context: Context) -> str:
    blocks = instructions.AGENTS, instructions.HEARTBEAT
    agents, heartbeat = (context.say(block, now="memory/NOW.md").strip() for block in blocks)
    return context.say(says.THE_BLOCKS, agents=agents, heartbeat=heartbeat)


def _lay_out(context: Context, agent: str | None) -> Reply:
    layouts, files, operation = lay_out(context.world, context.by_workspace(agent))
    sections = [_section(context, layout) for layout in layouts]
    if files:
        sections.append(Section(context.say(says.LAID_OUT, id=operation)))
    data = {"files": list(map(str, files)), "dry_run": False, "operation": operation}
    reply = Reply("", data, int(any(layout.problems for layout in layouts)), sections=sections)
    guests = ask_about_guests(context.world, context.agents(agent), context.on_progress)
    return with_questions(context, reply, guests) if guests else reply


def _preview(context: Context, agent: str | None) -> Reply:
    layouts, files = preview(context.world, context.by_workspace(agent))
    sections = [_section(context, layout) for layout in layouts]
    if any(file.name == "AGENTS.md" for file in files):
        sections.append(Section(the_blocks(context)))
    data = {"files": list(map(str, files)), "dry_run": True}
    return Reply("", data, int(any(layout.problems for layout in layouts)), sections=sections)


def _remove(context: Context, agent: str | None) -> Reply:
    warnings, files, operation = take_down(context.world, context.by_workspace(agent))
    lines = [*(f"  {file}" for file in files), *context.warnings(warnings)]
    if files:
        lines.append(context.say(replies.TAKE_BACK, id=operation))
    section = Section(
        context.say(says.TAKEN_DOWN if files or context.world.growing else says.NOTHING_TO_TAKE_DOWN), lines
    )
    return Reply("", {"files": list(map(str, files)), "operation": operation}, int(bool(warnings)), sections=[section])


def _section(context: Context, layout: Layout) -> Section:
    title = f"{context.say(replies.AGENT, agent=layout.agent.label)} {layout.agent.workspace}"
    if layout.problems:
        return Section(title, context.warnings(layout.problems))
    items = [context.say(says.ALL_THERE)]
    if layout.created or layout.changed:
        created, changed = sorted(layout.created), sorted(layout.changed)
        lists = {says.NEW_FILES: created, says.BLOCK_IN: changed, says.ADOPTED: layout.adopted}
        items = [context.say(phrase, names=", ".join(names)) for phrase, names in lists.items() if names]
    return Section(title, items=items, sections=[Section(lines=context.warnings(layout.warnings))])
