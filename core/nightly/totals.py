"""A day's changes, scheduled jobs and usage, set against the totals that earlier runs stored."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from msgspec import Struct

from core.diary.changes import net_changes
from core.diary.jobs import Job
from core.diary.spikes import Rise, Totals, job_key, rise_of, totals_of
from core.diary.usage import Usage
from core.nightly.report import Report
from core.store import totals
from core.store.tasks import Task
from core.text.days import ONE_DAY
from core.transcripts.changes import Change

_USUAL_FROM = timedelta(days=14)


class Routine(Struct, frozen=True):
    """What a diary tells of a day besides its tasks."""

    changes: Sequence[Change] = ()
    good_runs: int = 0  # of scheduled jobs
    failing: Sequence[tuple[Job, int]] = ()  # with the days in a row; the newest failure first
    usage: Sequence[Usage] = ()
    rise: Rise | None = None

    @property
    def is_notable(self) -> bool:
        return bool(self.changes or self.failing or (self.rise and self.rise.is_spike))


def save_totals(db: sqlite3.Connection, report: Report) -> None:
    """Store the days' totals. Those of an agent that could not be read whole would be too low."""
    for agent in (agent for agent in report.agents if not agent.problems):
        for usage in agent.usage:
            by_source = {source: tokens for (_, source), tokens in totals_of([usage]).items()}
            totals.save_tokens(db, usage.agent, usage.day, by_source)
        for job in agent.jobs:
            totals.save_job(db, job.agent, job.day, job_key(job.name), failed=job.is_failing)


def routine_of(db: sqlite3.Connection, report: Report, day: date, tasks: Sequence[Task], now: datetime) -> Routine:
    usage = [usage for usage in report.usage if usage.day == day]
    jobs = [job.ended_by(now) for agent in report.agents for job in agent.jobs if job.day == day]
    failing = [
        (job, 1 + totals.days_failing_before(db, job.agent, day, job_key(job.name))) for job in jobs if job.is_failing
    ]
    named = [(job, days) for job, days in failing if job.name]  # the host reports a failure in a reminder of its own
    return Routine(
        changes=net_changes(change for agent in report.agents for change in agent.changes.get(day, ())),
        good_runs=sum(not run.failed for job in jobs for run in job.runs),
        failing=sorted(named or failing, key=lambda pair: pair[1]),
        usage=usage,
        rise=rise_of(usage, _earlier(db, report, day), tasks),
    )


def _earlier(db: sqlite3.Connection, report: Report, day: date) -> list[Totals]:
    """The totals of the recent days on which the report's agents spent anything."""
    agents = {agent.agent.id for agent in report.agents}
    days: dict[str, dict[tuple[str, str], int]] = defaultdict(dict)
    for earlier, agent, source, tokens in totals.tokens_between(db, day - _USUAL_FROM, day - ONE_DAY):
        if agent in agents:
            days[earlier][agent, source] = tokens
    return list(days.values())
