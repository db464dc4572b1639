"""The job table. A job is a time and a command, whose reply is pushed to the owner."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from pkgutil import resolve_name
from typing import Any

from adapters.chat.reply import Reply, Section
from bot.chat.channels import Target
from bot.chat.log import cause
from bot.chat.parts import pushes
from bot.context import Context
from bot.settings import Settings
from bot.wording import chat, jobs, news
from core.store.jobs import last_run, record_run, start_waiting
from core.text.days import ONE_DAY
from core.wording import Message, Phrase, Problem, UsageProblem

_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")  # by cron's numbers


@dataclass(frozen=True)
class JobResult:
    reply: Reply
    public: str = ""  # all that a group gets
    quiet: bool = False  # nothing is pushed


@dataclass(frozen=True)
class Job:
    name: str
    about: Phrase
    handler: str  # `module:function` in `bot.jobs`; it is given the time when it was due, unless run by hand
    at: time | None = None  # without one, it runs every half hour
    weekday: int | None = None
    push_at: time | None = None  # the hour that its reply waits for
    is_on: bool = True
    of_news: bool = False  # its reply holds no memory, and goes to the news's own targets

    @property
    def cron(self) -> str:
        if not self.at:
            return "*/30 * * * *"
        return f"{self.at.minute} {self.at.hour} * * {'*' if self.weekday is None else self.weekday}"

    def trigger(self, zone: tzinfo) -> Any:
        from apscheduler.triggers.cron import CronTrigger

        # Without its own zone, a trigger takes the machine's and not the scheduler's. And its day 0 is Monday.
        minute, hour, *_ = self.cron.split()
        day = "*" if self.weekday is None else _WEEKDAYS[self.weekday]
        return CronTrigger(day_of_week=day, hour=hour, minute=minute, timezone=zone)

    def next_due(self, zone: tzinfo, after: datetime) -> datetime:
        due: datetime = self.trigger(zone).get_next_fire_time(None, after.astimezone(UTC) + timedelta(microseconds=1))
        return due

    def release_time(self, due: datetime) -> datetime:
        """When the reply of the run that is due then goes out."""
        if not self.push_at:
            return due
        day = due.date() + ONE_DAY if self.push_at < due.time() else due.date()
        return datetime.combine(day, self.push_at, due.tzinfo)

    def last_due(self, zone: tzinfo, now: datetime) -> datetime:
        """Where the clocks go back and show its time twice, the first counts."""
        if not self.at:
            return self.next_due(zone, now.astimezone(UTC) - timedelta(minutes=30))
        due = later = self.next_due(zone, now - timedelta(days=3 if self.weekday is None else 9))
        while (later := self.next_due(zone, later)).timestamp() <= now.timestamp():
            due = later if later.date() != due.date() else due
        return due


def all_jobs(settings: Settings) -> list[Job]:
    return [
        Job("nightly", jobs.NIGHTLY, "memory:nightly", settings.nightly_at, push_at=settings.push_at),
        Job("inbox", jobs.INBOX, "memory:inbox"),
        Job("state", jobs.STATE, "memory:state", time(22), push_at=settings.push_at),
        Job("weekly", jobs.WEEKLY, "memory:weekly", time(0), weekday=0, push_at=settings.push_at),
        Job("rules", jobs.RULES, "memory:rules", time(18), weekday=5),
        Job("news-logins", news.LOGINS, "news:check_logins", time(7), is_on=bool(settings.news_pages)),
        Job("news", news.FETCH, "news:fetch", settings.news_at, is_on=settings.has_news),
        Job("news-report", news.REPORT, "news:report", settings.news_report_at, is_on=settings.has_news, of_news=True),
    ]


def jobs_on(settings: Settings) -> list[Job]:
    return [job for job in all_jobs(settings) if job.is_on]


def find_job(settings: Settings, name: str) -> Job:
    by_name = {job.name: job for job in all_jobs(settings)}
    if name.lower() not in by_name:
        raise UsageProblem(jobs.NO_SUCH_JOB(name=name[:40], known=", ".join(by_name)))
    return by_name[name.lower()]


def start_counting(context: Context) -> None:
    """A night is missed only if something was meant to run it, so a first start pushes nothing."""
    start_waiting(context.settings.home, [job.name for job in jobs_on(context.settings)], context.now)


def run_if_due(context: Context, job: Job, due: datetime, targets: Sequence[Target]) -> JobResult | None:
    """However many times were missed, one run makes up for them all."""
    if last_run(context.settings.home, job.name).covers(due, context.now):
        return None
    result = perform(context, job, due)
    finish(context, job, due, result, targets)
    return result


def perform(context: Context, job: Job, due: datetime | None) -> JobResult:
    """Run the job. A failure is a result too, since the owner must hear of it; though not every half hour."""
    if not job.is_on:
        return JobResult(Reply(context.say(jobs.JOB_IS_OFF, name=job.name)), quiet=True)
    try:
        result: JobResult = resolve_name(f"bot.jobs.{job.handler}")(context, due)
    except Problem as problem:
        result = failure(context, job, problem.message)
    except Exception as error:
        result = failure(context, job, chat.UNEXPECTED(cause=cause(error)))
    if result.reply.status and not job.at:
        with suppress(Problem):
            return replace(result, quiet=last_run(context.settings.home, job.name).failed)
    return result


def failure(context: Context, job: Job, why: Message) -> JobResult:
    title = context.say(jobs.JOB_FAILED, name=job.name, title=jobs.NAMES[job.name]())
    return JobResult(Reply(sections=[Section(title, [why.say(context.lang)])], status=1), title)


def finish(context: Context, job: Job, due: datetime | None, result: JobResult, targets: Sequence[Target]) -> None:
    """Record the run and queue its reply."""
    release_at = context.now.timestamp()
    if due and job.push_at:
        release_at = max(release_at, job.release_time(due).timestamp())
    targets = [] if result.quiet else targets
    parts = pushes(targets, result.reply, result.public, release_at, holds_memory=not job.of_news)
    record_run(
        context.settings.home, job.name, context.now, parts, failed=bool(result.reply.status), more=result.reply.more
    )
