"""The job table. A job is a time and some work, whose result is posted to the owner."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from pkgutil import resolve_name
from typing import Any

from adapters.chat.reply import Button
from bot.chat import outbox
from bot.chat.channels import Target
from bot.chat.log import cause
from bot.context import Context
from bot.settings import Settings
from bot.wording import chat, jobs, news
from core.store.database import open_state, read_note, transaction, write_note
from core.text.days import ONE_DAY
from core.wording import Phrase, Problem, UsageProblem

_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")  # by cron's numbers
_AT_NIGHT = ("nightly", "state", "weekly")  # their posts can wait for the morning
_HALF_HOUR = timedelta(minutes=30)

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
    work: str  # `module:function` in `bot.jobs`, given the time at which it was due, unless run by hand
    clock: Callable[[Settings], time] | None = None  # without one, it runs every half hour
    weekday: int | None = None
    is_on: Callable[[Settings], bool] = lambda settings: True
    of_news: bool = False  # its post holds no memory, and goes to the news's own targets

    def cron(self, settings: Settings) -> str:
        if not self.clock:
            return "*/30 * * * *"
        at = self.clock(settings)
        return f"{at.minute} {at.hour} * * {'*' if self.weekday is None else self.weekday}"

    def trigger(self, settings: Settings, zone: tzinfo) -> Any:
        from apscheduler.triggers.cron import CronTrigger

        # Without its own zone, a trigger takes the machine's and not the scheduler's. And its day 0 is Monday.
        minute, hour, *_ = self.cron(settings).split()
        day = "*" if self.weekday is None else _WEEKDAYS[self.weekday]
        return CronTrigger(day_of_week=day, hour=hour, minute=minute, timezone=zone)

    def next_due(self, context: Context, after: datetime) -> datetime:
        trigger = self.trigger(context.settings, context.world.zone)
        due: datetime = trigger.get_next_fire_time(None, after.astimezone(UTC) + timedelta(microseconds=1))
        return due

    def last_due(self, context: Context, now: datetime) -> datetime:
        """Where the clocks go back and show the time twice, the first counts."""
        if not self.clock:
            return self.next_due(context, now.astimezone(UTC) - _HALF_HOUR)
        due = last = self.next_due(context, now - (3 if self.weekday is None else 9) * ONE_DAY)
        while (last := self.next_due(context, last)).timestamp() <= now.timestamp():
            due = last if last.date() != due.date() else due
        return due


@dataclass(frozen=True)
class LastRun:
    at: float
    status: str


JOBS = (
    Job("nightly", jobs.NIGHTLY, "memory:nightly", lambda settings: settings.nightly_at),
    Job("inbox", jobs.INBOX, "memory:inbox"),
    Job("state", jobs.STATE, "memory:archive_state", lambda settings: time(22)),
    Job("weekly", jobs.WEEKLY, "memory:weekly", lambda settings: time(0), weekday=0),
    Job("rules", jobs.RULES, "memory:rules", lambda settings: time(18), weekday=5),
    Job(
        "news-logins",
        news.LOGINS,
        "news:check_logins",
        lambda settings: time(7),
        is_on=lambda settings: bool(settings.news_pages),
    ),
    Job(
        "news",
        news.FETCH,
        "news:fetch",
        lambda settings: settings.news_at,
        is_on=lambda settings: settings.has_news,
    ),
    Job(
        "news-report",
        news.REPORT,
        "news:report",
        lambda settings: settings.news_report_at,
        is_on=lambda settings: settings.has_news,
        of_news=True,
    ),
)


def jobs_on(settings: Settings) -> list[Job]:
    return [job for job in JOBS if job.is_on(settings)]


def find_job(name: str) -> Job:
    for job in JOBS:
        if job.name == name.lower():
            return job
    raise UsageProblem(jobs.NO_SUCH_JOB(name=name[:40], known=", ".join(job.name for job in JOBS)))


def last_runs(db: sqlite3.Connection) -> dict[str, LastRun]:
    return {name: LastRun(at, status) for name, at, status in db.execute("SELECT name, at, status FROM job_runs")}


def last_success(db: sqlite3.Connection, job: Job) -> float | None:
    last = last_runs(db).get(job.name)
    return last.at if last and last.status == "ok" else float(read_note(db, f"succeeded {job.name}") or 0) or None


def start_counting(context: Context) -> None:
    """A night is missed only if something was meant to run it, so a first start pushes nothing."""
    with open_state(context.settings.home, writing=True) as db:
        rows = [(job.name, context.now.timestamp(), NEVER_RAN) for job in jobs_on(context.settings)]
        db.executemany("INSERT OR IGNORE INTO job_runs VALUES (?, ?, ?)", rows)


def is_overdue(context: Context, job: Job, due: datetime) -> bool:
    """However many times were missed, one run makes up for them all."""
    with open_state(context.settings.home, writing=False) as db:
        last = last_runs(db).get(job.name)
    # A run that seems to lie more than a day ahead was made under a wrong clock.
    return not (last and due.timestamp() <= last.at <= (context.now + ONE_DAY).timestamp())


def perform(context: Context, job: Job, due: datetime | None) -> Post:
    """A failure becomes a post too, since the owner must hear of it; though not every half hour."""
    if not job.is_on(context.settings):
        text = context.say(jobs.JOB_IS_OFF, name=job.name)
        return Post(text, text, failed=False, quiet=True)
    try:
        work: Callable[[Context, datetime | None], Post] = resolve_name(f"bot.jobs.{job.work}")
        post = work(context, due)
    except Problem as problem:
        post = failure(context, job, problem)
    except Exception as error:
        post = failure(context, job, Problem(chat.UNEXPECTED(cause=cause(error))))
    if post.failed and not job.clock:
        with suppress(Problem), open_state(context.settings.home, writing=False) as db:
            last = last_runs(db).get(job.name)
            return replace(post, quiet=bool(last and last.status == "failed"))
    return post


def failure(context: Context, job: Job, problem: Problem) -> Post:
    public = context.say(jobs.JOB_FAILED, name=job.name)
    return Post(f"{public}\n{problem.message.say(context.lang)}", public, failed=True)


def finish(context: Context, job: Job, due: datetime | None, post: Post, targets: Sequence[Target]) -> None:
    """The run is recorded and its post queued in one step, so a kill can neither lose the post nor double it."""
    release = context.now
    if due and job.name in _AT_NIGHT and (hour := context.settings.push_at):
        release = datetime.combine(due.date() + (hour < due.time()) * ONE_DAY, hour, due.tzinfo)
    release_at = max(release.timestamp(), context.now.timestamp())
    with open_state(context.settings.home, writing=True) as db, transaction(db):
        if post.failed and (succeeded := last_success(db, job)):
            write_note(db, f"succeeded {job.name}", str(succeeded))
        row = (job.name, context.now.timestamp(), "failed" if post.failed else "ok")
        db.execute("INSERT OR REPLACE INTO job_runs VALUES (?, ?, ?)", row)
        for target in () if post.quiet else targets:
            outbox.push(
                db,
                target.address,
                post.text if target.full else post.public,
                target.limit,
                release_at,
                private=target.full and not job.of_news,
                buttons=() if target.address.group else post.buttons,
            )
