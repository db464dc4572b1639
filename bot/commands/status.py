"""`status`."""

from dataclasses import asdict
from datetime import datetime

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Today
from bot.context import Context
from bot.jobs.schedule import jobs_on
from bot.wording import learning, replies
from bot.wording import workspace as says
from core.store.jobs import last_run
from core.workspace.status import Status, status_of


def status(context: Context, arguments: Today) -> Reply:
    say, items, jobs = context.say, [], []
    agents, waiting = status_of(context.world, context.agents(arguments.agent))
    for job in jobs_on(context.settings):
        last = last_run(context.world.home, job.name)
        line, success = say(says.NEVER, name=job.name), None
        if last.succeeded_at:
            at = datetime.fromtimestamp(last.succeeded_at, context.world.zone)
            line, success = say(says.SUCCEEDED, name=job.name, at=f"{at:%m-%d %H:%M}"), at.isoformat(timespec="seconds")
        items.append(line + say(says.FAILING) if last.failed else line)
        jobs.append({"name": job.name, "last_success": success, "failing": last.failed})
    sections = [*(_section(context, agent) for agent in agents), Section(say(says.JOBS), items=items)]
    if waiting:
        sections.append(Section(say(says.WAITING, count=waiting)))
    return Reply("", {"agents": list(map(_data, agents)), "jobs": jobs, "waiting": waiting}, sections=sections)


def _section(context: Context, status: Status) -> Section:
    say = context.say
    items = [Item(("" if is_well else "⚠️ ") + line.say(context.lang)) for line, is_well in status.health.lines()]
    if status.is_guarded:
        items.append(Item(say(says.IS_GUARDED)))
    if not status.is_layered:
        items.append(Item(say(says.RUN_INIT)))
    weeks = [say(learning.A_WEEK, week=f"{day:%m-%d}", count=n, repeats=again) for day, n, again in status.weeks]
    if weeks:
        items.append(Item(say(learning.WEEK_BY_WEEK), weeks))
    return Section(say(replies.AGENT, agent=status.agent.label), items=items)


def _data(status: Status) -> dict[str, object]:
    weeks = [{"week": str(monday), "corrections": count, "repeated": again} for monday, count, again in status.weeks]
    return {
        "corrections": weeks,
        "id": status.agent.id,
        "layered": status.is_layered,
        "guarded": status.is_guarded,
        **asdict(status.health),
        "archive_rate": status.health.archive_rate,
    }
