"""Who is really going to run the jobs: a running `serve`, OpenClaw's scheduler, or system cron."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from adapters.chat.reply import Reply
from adapters.openclaw.cli import HostCron
from adapters.system.crontab import Crontab
from adapters.system.files import Busy, locked
from bot.chat.answers import note_delivered
from bot.chat.channels import Target, read_channels
from bot.context import Context
from bot.jobs.schedule import Job, finish, jobs_on, perform
from bot.wording import jobs as says
from core.store.jobs import Runner, last_run, read_connection
from core.store.pairing import paired
from core.wording import Problem

# A bare id means a room to these channels.
_PRIVATE_FORMS = {"discord": "user:", "slack": "user:", "feishu": "user:", "qqbot": "qqbot:c2c:"}


@dataclass(frozen=True)
class Booking:
    runner: Runner
    next_run: datetime | None
    agrees: bool = True  # with the settings


def bookings(context: Context) -> dict[str, list[Booking]]:
    """Who will run each job that is on. The schedulers are asked, since having registered a job proves nothing."""
    home, zone = context.settings.home, context.world.zone
    connection, served = read_connection(home), is_serving(home)
    runner = connection.runner if connection else None
    host_jobs = HostCron(context.programs).jobs() if runner is Runner.OPENCLAW else []
    in_crontab = Crontab(context.programs).jobs() if runner is Runner.CRONTAB else []
    booked = {}
    for job in jobs_on(context.settings):
        due = job.next_due(zone, context.now)
        booked[job.name] = [Booking(Runner.SERVE, due)] if served else []
        if job.name in in_crontab:
            booked[job.name].append(Booking(Runner.CRONTAB, due))
        for listed in host_jobs:
            if listed.name == job.name and listed.enabled:
                agrees = listed.cron == job.cron and listed.zone == str(zone)
                booked[job.name].append(Booking(Runner.OPENCLAW, listed.next_run, agrees))
    return booked


def own_bots_recipients(context: Context, job: Job) -> list[Target]:
    try:
        return read_channels(context.settings).recipients(paired(context.settings.home), of_news=job.of_news)
    except Problem:  # then `serve` cannot start either
        return []


def is_left_to_serve(context: Context, job: Job) -> bool:
    """While a bot of our own is running it alone runs the job, so that the owner gets one diary."""
    return is_serving(context.settings.home) and bool(own_bots_recipients(context, job))


@contextmanager
def running(home: Path, job: Job) -> Iterator[None]:
    """Hold the lock that any scheduler takes to run a job. Raises `Busy`."""
    with ExitStack() as held:
        with suppress(OSError):  # a full disk, which the job itself reports
            held.enter_context(locked(home / f"job-{job.name}.lock", 0, says.STILL_RUNNING(name=job.name)))
        yield


def run_for_host(context: Context, job: Job, target: Target | None, *, prints: bool) -> Reply:
    """Run a job for OpenClaw's scheduler, and return what that is to deliver itself.

    Unless the job `prints`, that is only what the outbox could not take.
    """
    due, is_covered = None, False
    with suppress(Problem):  # `perform` meets it again, and reports it
        due = job.last_due(context.world.zone, context.now)
        is_covered = last_run(context.settings.home, job.name).covers(due, context.now)
    if is_covered and own_bots_recipients(context, job):  # otherwise the owner has started it by hand
        return Reply()
    due = None if is_covered else due
    result = perform(context, job, due)
    with suppress(Problem):
        finish(context, job, due, result, [target] if target and not prints else [])
        if not prints:
            return Reply()
        if not result.quiet:
            note_delivered(context, result.reply, is_push=True)
    text = result.public if target and not target.full else result.reply.text
    return Reply("" if result.quiet else text, status=result.reply.status)


def owners_chat(context: Context) -> str | None:
    """The private chat of the host's owner, if it has exactly one."""
    owners = context.world.installation.owner_chats
    return private_chat(owners[0]) if len(owners) == 1 else None


def private_chat(person: str) -> str:
    """The host's address for the private chat with a `channel:id`."""
    channel, _, owner = person.partition(":")
    return person if ":" in owner else f"{channel}:{_PRIVATE_FORMS.get(channel, '')}{owner}"


def serving(home: Path, seconds: float = 2) -> AbstractContextManager[None]:
    """The lock that `serve` holds. Two would each get half of Feishu's events, and send every part twice."""
    return locked(home / "serve.lock", seconds, says.ALREADY_SERVING())


def is_serving(home: Path) -> bool:
    if not (home / "serve.lock").exists():
        return False
    try:
        with serving(home, seconds=0):
            return False
    except Busy:
        return True
