"""`init`."""

from adapters.chat import console
from adapters.chat.reply import Reply, Section
from bot.arguments import Confirm, Init
from bot.commands.confirm import confirm
from bot.commands.diary_page import describe
from bot.commands.review import question_lines, with_questions
from bot.context import Context
from bot.setup.questions import lead_through, next_steps
from bot.wording import replies
from bot.wording import workspace as says
from core.nightly.last_week import trial_run
from core.nightly.report import Report
from core.store.items import best_first
from core.wording import instructions
from core.workspace.init import Layout, lay_out, preview, take_down

_KEPT_SHOWN = 10


def init(context: Context, arguments: Init) -> Reply:
    if arguments.remove:
        return _remove(context, arguments.agent)
    asks = console.is_interactive() and not (arguments.yes or context.as_json)
    is_first = asks and not any(context.world.memory_of(place).is_layered for place in context.world.own_workspaces)
    if is_first:
        context = lead_through(context)
    if not arguments.yes:
        planned = _preview(context, arguments.agent)
        if not planned.data["files"]:
            return planned
        if not asks:
            return planned.followed_by(Section(context.say(says.ADD_YES)))
        console.tell(planned.text)
        if not console.agrees(context.say(says.GO_AHEAD)):
            return Reply(context.say(says.NOTHING_MADE))
    layouts, files, operation = lay_out(context.world, context.by_workspace(arguments.agent))
    failed = any(layout.problems for layout in layouts)
    sections = [_section(context, layout) for layout in layouts] if failed or not asks else []
    if files:
        sections.append(Section(context.say(says.LAID_OUT, id=operation)))
    report, guests = trial_run(context.world, context.agents(arguments.agent), context.on_progress)
    for question in guests if asks else ():  # without a yes it stays open, and the diary asks again
        console.tell("\n".join(question_lines(context, question.intent)))
        if console.agrees(context.say(says.IS_IT_YOU)):
            sections.append(Section(confirm(context, Confirm(id=question.id)).text))
    if is_first:
        sections += [_last_week(context, report), Section(next_steps(context))]
    data = {"files": list(map(str, files)), "dry_run": False, "operation": operation}
    reply = Reply("", data, int(failed), sections=sections)
    return reply if asks or not guests else with_questions(context, reply, guests)


def _preview(context: Context, agent: str | None) -> Reply:
    say, (layouts, files) = context.say, preview(context.world, context.by_workspace(agent))
    sections = [_section(context, layout) for layout in layouts]
    if any(file.name == "AGENTS.md" for file in files):
        agents, heartbeat = (say(block, now="memory/NOW.md") for block in (instructions.AGENTS, instructions.HEARTBEAT))
        sections.append(Section(say(says.THE_BLOCKS, agents=agents.strip(), heartbeat=heartbeat.strip())))
    data = {"files": list(map(str, files)), "dry_run": True}
    return Reply("", data, int(any(layout.problems for layout in layouts)), sections=sections)


def _remove(context: Context, agent: str | None) -> Reply:
    warnings, files, operation = take_down(context.world, context.by_workspace(agent))
    lines = [*(f"  {file}" for file in files), *context.warnings(warnings)]
    if files:
        lines.append(context.say(replies.TAKE_BACK, id=operation))
    section = Section(context.say(says.TAKEN_DOWN if files else says.NOTHING_TO_TAKE_DOWN), lines)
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


def _last_week(context: Context, report: Report) -> Section:
    kept = sorted(report.added, key=best_first)
    days = {digest.day for part in report.agents for digest in part.digests}
    closing = [context.say(replies.AND_MORE, count=len(kept) - _KEPT_SHOWN)] if len(kept) > _KEPT_SHOWN else []
    for part in report.agents:
        closing += (f"⚠️ {part.agent.label}: {told.say(context.lang)}" for told in (*part.problems, *part.warnings))
    if days:
        closing.append(context.say(says.FOR_REAL, day=report.days[0]))
    items = [f"{item.agent} {describe(item, context.lang)}" for item in kept[:_KEPT_SHOWN]]
    title = context.say(says.LAST_WEEK, days=len(days), count=len(kept))
    return Section(title, items=items, sections=[Section(lines=closing)])
