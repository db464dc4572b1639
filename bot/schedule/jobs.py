"""The job table. A job is a time of day and some work, whose result is posted to the owner."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import partial
from typing import Any

from adapters.messages import Button, Reply
from bot.chat import outbox
from bot.chat.channels import Target
from bot.chat.log import cause
from bot.commands import cleanup, diary, review
from bot.context import Context
from bot.settings import Settings
from bot.wording import chat, schedule
from bot.wording import cleanup as says
from core.days import ONE_DAY
from core.memory import working
from core.memory.journal import Operation
from core.memory.state import open_state, transaction
from core.nightly.run import Request, one_day, run
from core.recall.search import catch_up
from core.wording import Phrase, Problem, UsageProblem

NEVER_RAN = "waiting"


@dataclass(frozen=True)
class Post:
    text: str
    public: str  # for a group
    failed: bool
    buttons: tuple[Button, ...] = ()
    quiet: bool = False  # housekeeping that went well is nothing to tell


@dataclass(frozen=True)
class Job:
    name: str
    about: Phrase
    clock: Callable[[Settings], time]
    work: Callable[[Context, datetime | None], Post]  # given the time at which it was due, unless run by hand
    on_sundays: bool = False

    def cron(self, settings: Settings) -> str:
        return f"{self.clock(settings).minute} {self.clock(settings).hour} * * {'0' if self.on_sundays else '*'}"

    def trigger(self, settings: Settings, zone: tzinfo) -> Any:
        from apscheduler.triggers.cron import CronTrigger

        # Without its own zone, a trigger takes the machine's and not the scheduler's. And its day 0 is Monday.
        at, day = self.clock(settings), "sun" if self.on_sundays else "*"
        return CronTrigger(day_of_week=day, hour=at.hour, minute=at.minute, timezone=zone)

    def next_due(self, context: Context, after: datetime) -> datetime:
        trigger = self.trigger(context.settings, context.world.zone)
        due: datetime = trigger.get_next_fire_time(None, after.astimezone(UTC) + timedelta(seconds=1))
        return due

    def last_due(self, context: Context, now: datetime) -> datetime:
        """Where the clocks go back and show the time twice, the first counts."""
        due = last = self.next_due(context, now - (9 if self.on_sundays else 3) * ONE_DAY)
        while (last := self.next_due(context, last)).timestamp() <= now.timestamp():
            due = last if last.date() != due.date() else due
        return due


@dataclass(frozen=True)
class LastRun:
    at: float
    status: str


def nightly(context: Context, due: datetime | None) -> Post:
    """The day comes from the schedule, since a late run crosses midnight. One set before noon is about yesterday."""
    world = context.world
    day = max(due.date() - (due.hour < 12) * ONE_DAY, world.today - ONE_DAY) if due else world.today
    report = run(world, Request(world.installation.agents, consult=True), context.on_progress)
    today = one_day(world, report, day)
    text = diary.render(context, today, day, earlier=diary.added_on_other_days(report, day))
    post = review.with_questions(context, Reply(text), review.tonight(context))
    catch_up(world, lambda doing: context.on_progress(0, 1, doing))
    return Post(post.text, diary.counts(context, today, day), today.failed, post.buttons)


def archive_state(context: Context, due: datetime | None) -> Post:
    """One workspace that cannot be written does not hold up the others."""
    world, moved, problems = context.world, 0, []
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("state", context.now, undoable=False))
        for workspace in dict.fromkeys(agent.workspace for agent in world.installation.agents):
            try:
                moved += writer.apply(partial(working.archive, workspace=workspace, today=world.today, lang=world.lang))
            except Problem as problem:
                problems.append(problem)
    if problems:
        raise problems[0]
    text = context.say(schedule.STATE_ARCHIVED, count=moved)
    return Post(text, text, failed=False, quiet=True)


def weekly(context: Context, due: datetime | None) -> Post:
    reply = cleanup.report(context, None, cleanup.MOST_IN_A_CHAT)
    found = reply.data["findings"]
    public = context.say(says.PUBLIC, count=len(found) if isinstance(found, list) else 0)
    return Post(reply.text, public, bool(reply.status), reply.buttons, quiet=not (found or reply.status))


JOBS = (
    Job("nightly", schedule.NIGHTLY, lambda settings: settings.nightly_at, nightly),
    Job("state", schedule.STATE, lambda settings: time(22), archive_state),
    Job("weekly", schedule.WEEKLY, lambda settings: time(0), weekly, on_sundays=True),
)


def find_job(name: str) -> Job:
    for job in JOBS:
        if job.name == name.lower():
            return job
    raise UsageProblem(schedule.NO_SUCH_JOB(name=name[:40], known=", ".join(job.name for job in JOBS)))


def last_runs(db: sqlite3.Connection) -> dict[str, LastRun]:
    return {name: LastRun(at, status) for name, at, status in db.execute("SELECT name, at, status FROM job_runs")}


def start_counting(context: Context) -> None:
    """A night is missed only if something was meant to run it, so a first start pushes nothing."""
    with open_state(context.settings.home, writing=True) as db:
        rows = [(job.name, context.now.timestamp(), NEVER_RAN) for job in JOBS]
        db.executemany("INSERT OR IGNORE INTO job_runs VALUES (?, ?, ?)", rows)


def is_overdue(context: Context, job: Job, due: datetime) -> bool:
    """However many times were missed, one run makes up for them all."""
    with open_state(context.settings.home, writing=False) as db:
        last = last_runs(db).get(job.name)
    # A run that seems to lie more than a day ahead was made under a wrong clock.
    return not (last and due.timestamp() <= last.at <= (context.now + ONE_DAY).timestamp())


def perform(context: Context, job: Job, due: datetime | None) -> Post:
    """A failure becomes a post too, since the owner must hear of it."""
    try:
        return job.work(context, due)
    except Problem as problem:
        return failure(context, job, problem)
    except Exception as error:
        return failure(context, job, Problem(chat.UNEXPECTED(cause=cause(error))))


def failure(context: Context, job: Job, problem: Problem) -> Post:
    public = context.say(schedule.JOB_FAILED, name=job.name)
    return Post(f"{public}\n{problem.message.say(context.lang)}", public, failed=True)


def finish(context: Context, job: Job, due: datetime | None, post: Post, targets: Sequence[Target]) -> None:
    """The run is recorded and its post queued in one step, so a kill can neither lose the post nor double it."""
    release = context.now
    if due and (hour := context.settings.push_at):
        release = datetime.combine(due.date() + (hour < due.time()) * ONE_DAY, hour, due.tzinfo)
    release_at = max(release.timestamp(), context.now.timestamp())
    with open_state(context.settings.home, writing=True) as db, transaction(db):
        row = (job.name, context.now.timestamp(), "failed" if post.failed else "ok")
        db.execute("INSERT OR REPLACE INTO job_runs VALUES (?, ?, ?)", row)
        for target in () if post.quiet else targets:
            outbox.push(
                db,
                target.address,
                post.text if target.full else post.public,
                target.limit,
                release_at,
                private=target.full,
                buttons=() if target.address.group else post.buttons,
            )
