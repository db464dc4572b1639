"""The tasks of some days: from a report, else from `state.db`, else from the transcripts."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from core.diary.digest import DETAILED
from core.diary.open_items import CARRIED_FOR
from core.nightly.consultation import reword_tasks
from core.nightly.report import AgentReport, Report
from core.nightly.workers import OnProgress, survey_all
from core.openclaw.installation import Agent
from core.store.database import open_state, transaction
from core.store.task_days import TaskDay, drop_task_days_before, replace_task_days
from core.store.tasks import Status
from core.text.days import ONE_DAY, Days
from core.todo import stamp_of, stored_days
from core.transcripts.spans import Span, load_spans
from core.wording import Message
from core.world import World

_KEPT = CARRIED_FOR + ONE_DAY  # so that yesterday's diary is served too
_LATE_REPLY = 3600  # seconds

_ByAgent = dict[str, dict[date, TaskDay]]


def task_days(
    world: World, agents: Sequence[Agent], days: Days, on_progress: OnProgress, report: Report | None
) -> tuple[list[TaskDay], list[Message]]:
    """Return these days of these agents, and why some could not be read. Nothing is written."""
    reports = {part.agent.id: part for part in report.agents} if report else {}
    known: _ByAgent = {}
    gaps = []
    with open_state(world.home, writing=False) as db:  # closed again before the workers are forked
        for agent in agents:
            part = reports.get(agent.id)
            held = known[agent.id] = _known(db, world, agent, days, part)
            missing = [day for day in _each(days.first, days.last) if not _is_whole(world, held.get(day), part)]
            if missing and not (part and part.problems):  # the report tells those
                gaps.append(AgentReport(agent, Days(missing[0], missing[-1], world.zone)))
    unread = Report(gaps)
    if gaps:
        spans = load_spans(world.home) | {name: part.spans for name, part in reports.items()}
        survey_all(world, unread, spans, on_progress)
        with open_state(world.home, writing=False) as db:
            reword_tasks(db, world, unread)
            for part in unread.agents:
                known[part.agent.id] |= _reported(db, world, part, days)
    problems = [problem for part in unread.agents for problem in part.problems]
    return [day for of_agent in known.values() for day in of_agent.values()], problems


def store_recent(
    world: World, agents: Sequence[Agent], on_progress: OnProgress, report: Report | None
) -> tuple[list[TaskDay], list[Message]]:
    """Store the agents' recent days, and return them. Older ones leave, and so do those of a deleted session."""
    first = world.today - _KEPT
    days, problems = task_days(world, agents, Days(first, world.today, world.zone), on_progress, report)
    with open_state(world.home, writing=True) as db, transaction(db):
        drop_task_days_before(db, first)
        for agent in agents:
            replace_task_days(db, agent.id, [day for day in days if day.agent == agent.id])
    return days, problems


def _known(
    db: sqlite3.Connection, world: World, agent: Agent, days: Days, part: AgentReport | None
) -> dict[date, TaskDay]:
    """Return the days that need no reading: those stored or reported, and those that no transcript reaches."""
    known = {stored.day: stored for stored in stored_days(db, world, agent, days.first, days.last)}
    if part and not part.problems:
        stamp = stamp_of(db, world, agent)
        for day in _each(days.first, days.last):
            whole = Days(day, day, world.zone)
            if not _reaches(part.spans, whole.start, whole.end):
                known[day] = TaskDay(agent.id, day, world.now.timestamp(), stamp, [], [])
    return known | _reported(db, world, part, days) if part else known


def _reported(db: sqlite3.Connection, world: World, part: AgentReport, days: Days) -> dict[date, TaskDay]:
    """Where a transcript could not be read, a day counts as read at no time, and so is read again."""
    stamp, digests = stamp_of(db, world, part.agent), {digest.day: digest for digest in part.digests}
    read_at = 0 if part.problems else world.now.timestamp()
    found = {}
    for day in _each(max(part.days.first, part.days.last - DETAILED, days.first), min(part.days.last, days.last)):
        if digest := digests.get(day):
            sessions = [talk.session for talk in digest.conversations if talk.counts.owner]
            found[day] = TaskDay(part.agent.id, day, read_at, stamp, sessions, digest.tasks)
        elif not part.problems:
            found[day] = TaskDay(part.agent.id, day, read_at, stamp, [], [])
    return found


def _is_whole(world: World, known: TaskDay | None, part: AgentReport | None) -> bool:
    """Whether nothing can have been added to the day since it was read."""
    if known is None or known.read_at > world.now.timestamp():  # the clock was wrong
        return False
    if part and known.read_at == world.now.timestamp():
        return True
    end = Days(known.day, known.day, world.zone).end
    unfinished = (task for task in known.tasks if task.status is not Status.DONE)
    if any(known.read_at - task.end.timestamp() < _LATE_REPLY for task in unfinished):
        return known.read_at >= end + _LATE_REPLY
    is_silent_since = part is not None and known.day < part.days.first and part.last_before <= known.read_at
    return known.read_at >= end or is_silent_since


def _reaches(spans: Mapping[str, Span], start: float, end: float) -> bool:
    return any(span.last >= start and span.first < end for span in spans.values())


def _each(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(days=number) for number in range((last - first).days + 1))
