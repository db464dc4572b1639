"""Who is really going to run the jobs: a running `serve`, OpenClaw's scheduler, or system cron."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from adapters.openclaw.cli import HostCron
from adapters.system.crontab import Crontab
from adapters.system.files import Busy, locked
from adapters.system.files import write_file as write_file
from bot.context import Context
from bot.jobs.schedule import jobs_on
from bot.setup.launcher import write_launcher as write_launcher
from bot.wording import jobs as says
from core.store.jobs import Runner, read_connection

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


def owners_chat(context: Context) -> str | None:
    """The private chat of the host's owner, if it has exactly one."""
    owners = context.world.installation.owner_chats
    if len(owners) != 1:
        return None
    channel, _, owner = owners[0].partition(":")
    return owners[0] if ":" in owner else f"{channel}:{_PRIVATE_FORMS.get(channel, '')}{owner}"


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
