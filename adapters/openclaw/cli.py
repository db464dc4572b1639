"""OpenClaw's command line: its scheduler, and its own chat channels."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from adapters.chat.platform import PICTURE_NAME, Fault, Outgoing, Platform, SendFailed, in_thread
from adapters.openclaw.payload import attachable, payload
from adapters.system.programs import Programs
from core.openclaw.config import lookup, lookup_text
from core.wording import Problem, problems

JOB_PREFIX = "clawdiary-"
_TURN_SECONDS = 660  # the host itself gives up after 600


@dataclass(frozen=True)
class HostJob:
    id: str
    name: str  # ours, without the prefix
    enabled: bool
    cron: str
    zone: str
    next_run: datetime | None


@dataclass(frozen=True)
class HostCron:
    programs: Programs

    def has_command_jobs(self) -> bool:
        return "--command-argv" in self.programs.run("openclaw", "cron", "add", "--help")

    def add(self, name: str, cron: str, zone: str, argv: Sequence[str], seconds: int, *, agent: str, to: str) -> None:
        """Schedule a command. What it prints is delivered `to` a `channel:recipient`."""
        command = ("--command-argv", json.dumps(list(argv)), "--timeout-seconds", str(seconds))
        self._add(JOB_PREFIX + name, cron, zone, command, agent, to)

    def add_request(self, name: str, cron: str, zone: str, text: str, *, agent: str, to: str | None) -> None:
        """Schedule a model turn in a session of its own."""
        message = f" {text}" if text.startswith("-") else text  # or it would be taken for a flag
        self._add(name, cron, zone, ("--session", "isolated", "--message", message), agent, to)

    def _add(self, name: str, cron: str, zone: str, work: Sequence[str], agent: str, to: str | None) -> None:
        channel, _, recipient = (to or "").partition(":")
        schedule = ("--name", name, "--agent", agent, "--cron", cron, "--tz", zone)
        delivery = ("--announce", "--channel", channel, "--to", recipient) if to else ("--no-deliver",)
        self.programs.run("openclaw", "cron", "add", *schedule, *work, *delivery, "--json")

    def remove(self, jobs: Sequence[HostJob]) -> None:
        for job in jobs:
            self.programs.run("openclaw", "cron", "rm", job.id)

    def jobs(self, prefix: str = JOB_PREFIX) -> list[HostJob]:
        listed = _json_in(self.programs.run("openclaw", "cron", "list", "--all", "--json")).get("jobs")
        if not isinstance(listed, list):
            raise Problem(problems.PROGRAM_FAILED(command="openclaw cron list", cause="no JSON"))
        return [_job(job) for job in listed if lookup_text(job, "name").startswith(prefix)]


class HostChannel(Platform):
    """Sends through `openclaw message send`. An address is a channel and a recipient, with a colon between."""

    name = "openclaw"

    def __init__(self, programs: Programs, state: Path | None = None, has_commands: bool = False) -> None:
        """A picture needs the host's `state` folder, and a button needs the plugin's commands."""
        self._programs, self._state, self._has_commands = programs, state, has_commands

    async def send(self, message: Outgoing) -> None:
        buttons = message.buttons if self._has_commands else ()
        made = payload(message.to.id.partition(":")[0], message.text, buttons, is_push=True)
        drawn = ("--presentation", json.dumps(made["presentation"])) if "presentation" in made else ()
        await self._send(message, "--message", str(made["text"]), *drawn)

    async def send_picture(self, message: Outgoing, png: bytes) -> None:
        if self._state:
            await self._send(message, "--media", attachable(self._state, PICTURE_NAME, png))

    async def _send(self, message: Outgoing, *content: str) -> None:
        channel, _, recipient = message.to.id.partition(":")
        words = ("message", "send", "--channel", channel, "--target", recipient, *content, "--json")
        try:
            done = await in_thread(lambda: self._programs.attempt("openclaw", *words))
        except Problem as problem:
            raise SendFailed(Fault.TRANSIENT, "openclaw", detail=str(problem)) from None
        result = _json_in(done.stdout)
        if done.returncode or result.get("ok") is False:
            fault = Fault.LAYOUT if "unknown option '--presentation'" in done.stderr else Fault.TRANSIENT
            raise SendFailed(fault, f"exit {done.returncode}", detail=lookup_text(result, "error", "message"))


def ask_agent(programs: Programs, agent: str, message: str) -> None:
    """Run one model turn. Where the host allows, it gets a session of its own, which is short and in nobody's chat."""
    apart = "--session-key" in programs.attempt("openclaw", "agent", "--help").stdout
    session = ("--session-key", f"agent:{agent}:clawdiary-{secrets.token_hex(4)}") if apart else ()
    done = programs.attempt("openclaw", "agent", "--agent", agent, *session, "-m", message, seconds=_TURN_SECONDS)
    if done.returncode:  # what it printed may quote the message
        raise Problem(problems.PROGRAM_FAILED(command="openclaw agent", cause=f"exit {done.returncode}"))


def _json_in(output: str) -> dict[str, Any]:
    """The first object that starts a line. Plugins print their own lines around it."""
    for brace in re.finditer(r"(?m)^\{", output):
        with suppress(ValueError):
            return dict(json.JSONDecoder().raw_decode(output, brace.start())[0])
    return {}


def _job(job: object) -> HostJob:
    due = lookup(job, "state", "nextRunAtMs")
    return HostJob(
        id=lookup_text(job, "id"),
        name=lookup_text(job, "name").removeprefix(JOB_PREFIX),
        enabled=lookup(job, "enabled") is not False,
        cron=lookup_text(job, "schedule", "expr"),
        zone=lookup_text(job, "schedule", "tz"),
        next_run=datetime.fromtimestamp(due / 1000, UTC) if isinstance(due, int | float) else None,
    )
