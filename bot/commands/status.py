"""`status`."""

import sqlite3
from dataclasses import asdict
from datetime import date, datetime, timedelta

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.context import Context
from bot.jobs import schedule
from bot.wording import learning, replies
from bot.wording import workspace as says
from core.learning import occurrences
from core.learning.occurrences import Sort
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state
from core.store.draft import Draft
from core.workspace.health import health_of
from core.workspace.tree import branches

_WEEKS = 8

_Block = tuple[list[str], dict[str, object]]


def status(context: Context, arguments: takes.Today) -> Reply:
    with open_state(context.world.home, writing=False) as db:
        agents = [_agent(context, db, agent) for agent in context.agents(arguments.agent)]
        runs = [_job(context, db, job) for job in schedule.jobs_on(context.settings)]
        waiting = len(questions.open_questions(db, context.now))
    blocks = [
        *(lines for lines, _ in agents),
        [context.say(says.JOBS), *(line for lines, _ in runs for line in lines)],
        [context.say(says.WAITING, count=waiting)] * bool(waiting),
    ]
    data = {"agents": [row for _, row in agents], "jobs": [row for _, row in runs], "waiting": waiting}
    return Reply("\n\n".join("\n".join(block) for block in blocks if block), data)


def _agent(context: Context, db: sqlite3.Connection, agent: Agent) -> _Block:
    world = context.world
    draft, shelf = Draft(db, world.guard), world.shelf(agent.workspace)
    health, guarded = health_of(draft, world, shelf, branches(draft, world, shelf)), draft.is_guarded(shelf.main)
    lines = [context.say(replies.AGENT, agent=agent.label)]
    lines += [f"- {'⚠️ ' * (not is_well)}{line.say(context.lang)}" for line, is_well in health.lines()]
    lines += [f"- {context.say(says.IS_GUARDED)}"] * guarded + [f"- {context.say(says.RUN_INIT)}"] * (
        not shelf.is_layered
    )
    weeks = _corrections(context, db, agent)
    told = [
        context.say(learning.A_WEEK, week=f"{monday:%m-%d}", repeats=again, count=count)
        for monday, count, again in weeks
    ]
    lines += [f"- {context.say(learning.WEEK_BY_WEEK)}", *(f"  {line}" for line in told)] if weeks else []
    by_week = [{"week": str(monday), "corrections": count, "repeated": again} for monday, count, again in weeks]
    return lines, {
        "corrections": by_week,
        "id": agent.id,
        "layered": shelf.is_layered,
        "guarded": guarded,
        **asdict(health),
        "archive_rate": health.archive_rate,
    }


def _corrections(context: Context, db: sqlite3.Connection, agent: Agent) -> list[tuple[date, int, int]]:
    """For each week from the first that had any: its Monday, all corrections, and those that were repeats."""
    today = context.world.today
    mondays = [today - timedelta(days=today.weekday(), weeks=back) for back in reversed(range(_WEEKS))]
    new, again = (occurrences.load(db, agent.id, sort, mondays[0], today) for sort in (Sort.CORRECTION, Sort.REPEAT))
    weeks: list[tuple[date, int, int]] = []
    for monday in mondays:
        first, repeats = (sum(one.count for one in own if 0 <= (one.day - monday).days < 7) for own in (new, again))
        weeks += [(monday, first + repeats, repeats)] * bool(weeks or first or repeats)
    return weeks


def _job(context: Context, db: sqlite3.Connection, job: schedule.Job) -> _Block:
    last, seconds = schedule.last_runs(db).get(job.name), schedule.last_success(db, job)
    at = datetime.fromtimestamp(seconds, context.world.zone) if seconds else None
    failing = bool(last and last.status == "failed")
    line = (
        context.say(says.SUCCEEDED, name=job.name, at=f"{at:%m-%d %H:%M}")
        if at
        else context.say(says.NEVER, name=job.name)
    )
    row: dict[str, object] = {
        "name": job.name,
        "last_success": at and at.isoformat(timespec="seconds"),
        "failing": failing,
    }
    return [line + context.say(says.FAILING) * failing], row
