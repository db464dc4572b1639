"""Who is really going to run the jobs: a running `serve`, OpenClaw's scheduler, or system cron."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import filelock
import msgspec
from msgspec import Struct

from adapters.openclaw.cli import HostCron
from adapters.system.crontab import Crontab
from bot.context import Context
from bot.environment import PREFIX
from bot.jobs.schedule import Job
from bot.wording import jobs
from core.store.database import open_state, read_note, write_note
from core.text.strings import cause_of
from core.wording import Problem, problems

_NOTE = "connection"
# A bare id means a room to these channels.
_PRIVATE_FORMS = {"discord": "user:", "slack": "user:", "feishu": "user:", "qqbot": "qqbot:c2c:"}
_PASSED_ON = ("HOME", "PATH", "PYTHONPATH", "TZ", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


class Runner(StrEnum):
    SERVE = "serve"
    OPENCLAW = "openclaw"
    CRONTAB = "crontab"


class Connection(Struct):
    """What `connect` set up."""

    runner: Runner
    to: str  # `channel:recipient`


@dataclass(frozen=True)
class Booking:
    runner: Runner
    next_run: datetime | None
    agrees: bool = True  # with the settings


def bookings(context: Context, job: Job) -> list[Booking]:
    """Asked of the schedulers themselves, since having registered a job once proves nothing."""
    expected = job.next_due(context, context.now)
    found = [Booking(Runner.SERVE, expected)] if is_serving(context.settings.home) else []
    connection = read_connection(context)
    if connection and connection.runner is Runner.OPENCLAW:
        wanted = job.cron(context.settings), str(context.world.zone)
        listed = (one for one in HostCron(context.programs).jobs() if one.name == job.name and one.enabled)
        found += [Booking(Runner.OPENCLAW, one.next_run, (one.cron, one.zone) == wanted) for one in listed]
    elif connection and job.name in Crontab(context.programs).jobs():
        found.append(Booking(Runner.CRONTAB, expected))
    return found


def owners_chat(context: Context) -> str | None:
    """The private chat of the host's owner, if it has exactly one."""
    owners = context.world.installation.owner_chats
    if len(owners) != 1:
        return None
    channel, _, owner = owners[0].partition(":")
    return f"{channel}:{_PRIVATE_FORMS.get(channel, '') * (':' not in owner)}{owner}"


def read_connection(context: Context) -> Connection | None:
    with open_state(context.settings.home, writing=False) as db:
        note = read_note(db, _NOTE)
    return msgspec.json.decode(note, type=Connection) if note else None


def write_connection(context: Context, connection: Connection | None) -> None:
    with open_state(context.settings.home, writing=True) as db:
        write_note(db, _NOTE, msgspec.json.encode(connection).decode() if connection else None)


@contextmanager
def serving(home: Path) -> Iterator[None]:
    """Two would each get half of Feishu's events, and send every part twice."""
    lock = filelock.FileLock(home / "serve.lock", timeout=2, mode=0o600)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Problem(jobs.ALREADY_SERVING()) from None
    try:
        yield
    finally:
        lock.release()


def is_serving(home: Path) -> bool:
    path = home / "serve.lock"
    if not path.exists():
        return False
    try:
        with filelock.FileLock(path, timeout=0, mode=0o600):
            return False
    except filelock.Timeout:
        return True


def launcher_path(context: Context) -> Path:
    return context.settings.home / "launch.sh"


def write_launcher(context: Context) -> Path:
    """A script that starts clawdiary as it was started now. Credentials stay in it, and out of units and job lists."""
    inherited = context.environment.inherited
    names = (name for name in inherited if name.isidentifier() and name.isascii())
    variables = {
        name: inherited[name] for name in names if name.upper() in _PASSED_ON or name.startswith((PREFIX, "OPENCLAW_"))
    }
    variables[f"{PREFIX}HOME"] = str(context.settings.home)
    lines = [
        "#!/bin/sh",
        "# Written by `clawdiary service` and `clawdiary connect`; run either again to renew it.",
        f"cd {shlex.quote(str(Path.cwd()))} || cd /",
        *(f"export {name}={shlex.quote(value)}" for name, value in sorted(variables.items())),
        f'exec {shlex.quote(sys.executable)} -P -m bot "$@"',
    ]
    path = launcher_path(context)
    write_file(path, os.fsencode("\n".join(lines) + "\n"), 0o700)
    return path


def write_file(path: Path, content: bytes, mode: int) -> None:
    temporary = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        temporary.touch(mode)
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError as error:
        raise Problem(problems.CANNOT_WRITE(path=path, cause=cause_of(error))) from error
