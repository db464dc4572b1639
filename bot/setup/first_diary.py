"""Sending the first diary during `init`. It goes through the outbox, so one that cannot be sent now is not lost."""

import asyncio
import re
from collections.abc import Sequence

from adapters.chat.platform import REQUEST_SECONDS, Denied, Platform
from adapters.openclaw.cli import HostChannel
from adapters.system.programs import wait_until
from bot.chat.channels import Target, read_channels
from bot.chat.courier import Courier
from bot.chat.host_chat import deliver
from bot.chat.log import cause, start_logging
from bot.chat.supervisor import close, denial
from bot.context import Context
from bot.jobs.runners import is_serving
from bot.jobs.schedule import Job, JobResult, finish
from bot.wording import doctor, jobs
from bot.wording import setup as says
from core.store.jobs import last_run
from core.store.outbox import Address, Part, read_parts
from core.store.pairing import paired
from core.wording import Problem

_SERVE_SECONDS = 30  # for a bot that has just started to log in and send
_RESTART_SECONDS = 60  # for a gateway that has just been given the plugin


def send_once(context: Context, diary: JobResult, targets: Sequence[Target]) -> bool:
    """Send it to each target that has not had a first diary. Return whether anything went out; raises `Problem`."""
    home, addresses = context.settings.home, [target.address for target in targets]
    is_new = False
    for target in targets:
        job = Job(f"first diary {target.address}", jobs.NIGHTLY, "")
        if not last_run(home, job.name).has_run:
            finish(context, job, None, diary, [target])
            is_new = True

    def waiting() -> list[Address]:
        due = (part for part in read_parts(home) if part.release_at <= context.now.timestamp() and part.is_push)
        return [part.to for part in due if part.to in addresses]

    had_any = is_new or bool(waiting())
    for name in dict.fromkeys(to.platform for to in waiting()):
        start_logging()  # the courier tells why a message was refused
        if name == HostChannel.name:
            wait_until(lambda: not any(map(_met_no_gateway, deliver(context, targets[0]))), _RESTART_SECONDS)
        elif is_serving(home):
            wait_until(lambda: not waiting(), _SERVE_SECONDS)
        else:
            asyncio.run(_deliver(context, read_channels(context.settings).platform(name), addresses))
    if stuck := waiting():
        raise Problem(says.NOT_SENT(to=stuck[0].id))
    return had_any


def _met_no_gateway(part: Part) -> bool:
    return bool(part.trouble and re.search("(?i)gateway (?:closed|not reachable|starting)", part.trouble.cause))


async def _deliver(context: Context, platform: Platform, addresses: Sequence[Address]) -> None:
    home, channels = context.settings.home, read_channels(context.settings)
    owners = paired(home)

    def may_read(to: Address) -> bool:
        return to in addresses or channels.may_read_memory(to, owners)

    try:
        await asyncio.wait_for(platform.connect(), REQUEST_SECONDS)
        await Courier(platform, home, may_read, context.lang).drain()
    except Denied as denied:
        raise Problem(denial(channels, platform.name, denied)) from None
    except Problem:
        raise
    except Exception as error:
        raise Problem(doctor.UNREACHABLE(cause=cause(error))) from None
    finally:
        await close(platform)
