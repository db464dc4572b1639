"""Who is really going to run the jobs: a running `serve`, OpenClaw's scheduler, or system cron."""

import asyncio
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from adapters.openclaw.cli import HostChannel, HostCron
from adapters.system.crontab import Crontab
from adapters.system.files import Busy, locked
from bot.chat.channels import Target
from bot.chat.courier import Courier
from bot.context import Context
from bot.jobs.schedule import Job, JobResult, finish, jobs_on, perform, run_if_due
from bot.wording import jobs as says
from core.store.jobs import Runner, last_run, read_connection
from core.store.outbox import Address, Part, read_parts
from core.wording import Problem, UsageProblem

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


def run_for_host(context: Context, job: Job) -> JobResult:
    """Run a job for OpenClaw's scheduler. That delivers what is printed, so even a failure is a result."""
    due = None
    with suppress(Problem):  # `perform` meets it again, and reports it
        due = job.last_due(context.world.zone, context.now)
        due = None if last_run(context.settings.home, job.name).covers(due, context.now) else due
    result = perform(context, job, due)
    with suppress(Problem):
        finish(context, job, due, result, [])
    return result


def run_for_cron(context: Context, job: Job) -> tuple[bool, list[Part]]:
    """Run a job if it is due, and send what waits. Returns whether it failed, and the parts that could not be sent.

    Cron calls this often, since it knows neither the owner's zone nor what was missed.
    """
    home = context.settings.home
    if not (connection := read_connection(home)):
        raise UsageProblem(says.NOT_CONNECTED())
    to = Address(HostChannel.name, connection.to)
    with locked(home / f"{job.name}.lock", 0, says.STILL_RUNNING(name=job.name)):
        result = run_if_due(context, job, job.last_due(context.world.zone, context.now), [Target(to)])
        asyncio.run(Courier(HostChannel(context.programs), home, to.__eq__, context.lang).drain())
    return bool(result and result.reply.status), [part for part in read_parts(home, to) if part.attempts]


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
