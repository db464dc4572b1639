"""`status`: at most ten lines, with the figures one step further."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from adapters.chat.reply import Button, Item, Reply, Section
from bot import arguments as takes
from bot.chat.backlog import backlog
from bot.context import Context, Place
from bot.jobs.runners import is_serving
from bot.jobs.schedule import Job, find_job, jobs_on
from bot.wording import jobs, learning, replies, routine
from bot.wording import status as says
from core.memory.long_term import HEALTHY_BYTES
from core.store.jobs import LastRun, last_run, read_connection
from core.text.strings import shorten
from core.wording import Message
from core.workspace.status import Status, status_of

_FAULT_LINES = 3
_LONGEST_NAME = 20
_MOST_IN_DETAIL = 2  # agents, in a chat
_MOST_BUTTONS = 10
_GRACE = timedelta(hours=1)  # for a night's run to finish


def status(context: Context, arguments: takes.Status) -> Reply:
    agents, waiting = status_of(context.world, context.agents(arguments.agent))
    runs = {job.name: last_run(context.world.home, job.name) for job in jobs_on(context.settings)}
    rows = [
        {"name": name, "last_success": _iso(context, run.succeeded_at), "failing": run.failed}
        for name, run in runs.items()
    ]
    data = {"agents": list(map(_data, agents)), "jobs": rows, "waiting": waiting}
    if arguments.agent:
        return Reply("", data, sections=[_figures(context, agents[0])])
    if arguments.all:
        return _in_detail(context, agents, runs, data)
    return _in_brief(context, agents, waiting, runs, data)


def _in_brief(
    context: Context, agents: Sequence[Status], waiting: int, runs: Mapping[str, LastRun], data: Mapping[str, object]
) -> Reply:
    say, home, nightly = context.say, context.world.home, find_job(context.settings, "nightly")
    is_scheduled = is_serving(home) or read_connection(home) is not None
    faults = _faults(context, nightly, runs, is_scheduled)
    lines = [say(says.TO_LOOK_AT, count=len(faults)) if faults else say(says.ALL_WELL)]
    shown = faults if len(faults) <= _FAULT_LINES else faults[: _FAULT_LINES - 1]
    lines += [f"- {fault.say(context.lang)}" for fault in shown]
    if len(faults) > len(shown):
        lines.append(say(says.OTHER_FAULTS, count=len(faults) - len(shown)))
    lines.append(say(says.LAST_DIARY, when=_when(context, runs["nightly"].succeeded_at)))
    if is_scheduled:
        lines.append(say(says.NEXT_DIARY, when=_when(context, _next_diary(context, nightly).timestamp())))
    lines.append(say(says.WAITING, count=waiting) if waiting else say(says.NOTHING_WAITS))

    workspaces = list({status.agent.workspace: status for status in reversed(agents)}.values())
    size = _kilobytes(sum(status.stored_bytes for status in workspaces))
    lines.append(say(says.MEMORY_OF_SEVERAL if agents[1:] else says.MEMORY, agents=len(agents), size=size))
    large = [status.agent.label for status in workspaces if status.health.memory_bytes >= HEALTHY_BYTES]
    buttons = [Button(say(says.DETAILS), "status --all")]
    if waiting:
        buttons.append(Button(say(says.REVIEW), "review"))
    if large:
        who = routine.SOME_AGENTS(count=len(large)) if large[1:] else shorten(large[0], _LONGEST_NAME)
        lines.append(say(says.TOO_LARGE, agents=who))
        buttons.append(Button(say(says.TIDY), "cleanup"))
    lines.append(say(says.SEE_DETAILS))
    return Reply("", data, buttons=tuple(buttons), sections=[Section(lines=lines)], more="status --all")


def _faults(context: Context, nightly: Job, runs: Mapping[str, LastRun], is_scheduled: bool) -> list[Message]:
    faults = []
    due = nightly.last_due(context.world.zone, context.now - _GRACE)
    if not is_scheduled:
        faults.append(says.NOT_SCHEDULED())
    elif runs["nightly"].at and not runs["nightly"].covers(due, context.now):
        faults.append(says.OVERDUE(when=_when(context, due.timestamp())))
    faults += (says.JOB_FAILED(job=jobs.NAMES[name]()) for name, run in runs.items() if run.failed)
    return [*faults, *backlog(context), *context.world.warnings]


def _next_diary(context: Context, nightly: Job) -> datetime:
    """One that is written, and waits for the hour of its push, comes next."""
    zone = context.world.zone
    written = nightly.release_time(nightly.last_due(zone, context.now))
    return written if written > context.now else nightly.release_time(nightly.next_due(zone, context.now))


def _in_detail(
    context: Context, agents: Sequence[Status], runs: Mapping[str, LastRun], data: Mapping[str, object]
) -> Reply:
    say = context.say
    items = [
        ("⚠️ " if run.failed else "")
        + say(says.SUCCEEDED, job=jobs.NAMES[name](), when=_when(context, run.succeeded_at))
        for name, run in runs.items()
    ]
    of_jobs = Section(say(says.JOBS), items=items)
    if context.place is Place.TERMINAL or len(agents) <= _MOST_IN_DETAIL:
        return Reply("", data, sections=[*(_figures(context, status) for status in agents), of_jobs])
    largest = sorted(agents, key=lambda status: -status.stored_bytes)
    lines = [
        say(says.AGENT_IN_BRIEF, agent=status.agent.label, size=_kilobytes(status.stored_bytes))
        + next((f" ⚠️ {line.say(context.lang)}" for line, is_well in status.health.lines() if not is_well), "")
        for status in largest[:_MOST_BUTTONS]
    ]
    if rest := largest[_MOST_BUTTONS:]:
        lines.append(say(replies.AND_MORE, count=len(rest)))
    lines.append(say(says.ONE_AGENT, id=largest[0].agent.id))
    buttons = tuple(
        Button(shorten(status.agent.label, _LONGEST_NAME), f"status --agent {status.agent.id}", place // 3)
        for place, status in enumerate(largest[:_MOST_BUTTONS])
    )
    return Reply("", data, buttons=buttons, sections=[Section(lines=lines), of_jobs])


def _figures(context: Context, status: Status) -> Section:
    say = context.say
    items = [Item(("" if is_well else "⚠️ ") + line.say(context.lang)) for line, is_well in status.health.lines()]
    if status.is_guarded:
        items.append(Item(say(says.IS_GUARDED)))
    weeks = [say(learning.A_WEEK, week=f"{day:%m-%d}", count=n, repeats=again) for day, n, again in status.weeks]
    if weeks:
        items.append(Item(say(learning.WEEK_BY_WEEK), weeks))
    return Section(say(replies.AGENT, agent=status.agent.label), items=items)


def _when(context: Context, timestamp: float | None) -> Message:
    if not timestamp:
        return says.NONE_YET()
    at = datetime.fromtimestamp(timestamp, context.world.zone)
    return says.NEAR_DAYS.get((at.date() - context.world.today).days, says.OTHER_DAY)(at=at)


def _iso(context: Context, timestamp: float | None) -> str | None:
    return datetime.fromtimestamp(timestamp, context.world.zone).isoformat(timespec="seconds") if timestamp else None


def _kilobytes(size: int) -> str:
    return f"{size / 1024:.1f}"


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
