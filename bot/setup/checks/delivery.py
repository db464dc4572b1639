"""Whether a diary would be made on time, and would reach its owner."""

import asyncio
import os
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from adapters.chat.messages import Address, Outgoing
from adapters.chat.platform import REQUEST_SECONDS, Denied, Platform, SendFailed
from adapters.openclaw.cli import HostChannel
from adapters.openclaw.plugins import NAME
from bot.agents import plugin
from bot.chat import outbox, pairing
from bot.chat.channels import Channels, read_channels
from bot.chat.log import cause, start_logging
from bot.chat.supervisor import close, denial
from bot.context import Context
from bot.jobs import runners
from bot.jobs import schedule as jobs
from bot.setup.checks import Check, Level
from bot.wording import chat, search
from bot.wording import doctor as says
from bot.wording import jobs as schedule
from core.wording import Message, files

_ID_SHAPES = {"qq": r"[0-9A-F]{32}", "feishu": r"ou_[0-9a-z_]+", "discord": r"\d+"}


def check_jobs(context: Context, db: sqlite3.Connection) -> Iterator[Check]:
    last_runs = jobs.last_runs(db)
    bookings = [(job, runners.bookings(context, job)) for job in jobs.jobs_on(context.settings)]
    for phrase, names in (
        (schedule.NOT_SCHEDULED, [job.name for job, booked in bookings if not booked]),
        (schedule.TWO_RUNNERS, [job.name for job, booked in bookings if len(booked) > 1]),
    ):
        if names:
            yield Level.WARNING, files.NAMED(what=", ".join(names), name=phrase())
    for job, booked in bookings:
        for one in booked:
            runner = schedule.RUNNERS[one.runner]()
            yield (
                (Level.OK, says.BOOKED(name=job.name, runner=runner))
                if one.agrees
                else (Level.WARNING, says.BOOKED_OTHERWISE(name=job.name))
            )
        if (last := last_runs.get(job.name)) and last.status == "failed":
            at = f"{datetime.fromtimestamp(last.at, context.world.zone):%m-%d %H:%M}"
            yield Level.WARNING, says.LAST_FAILED(name=job.name, at=at)


def check_plugin(context: Context) -> Iterator[Check]:
    world = context.world
    if NAME not in world.installation.plugins:
        unseen = [world.shelf(world.shared_workspace).main, *(world.shelf(one).companion for one in world.workspaces)]
        yield Level.WARNING if any(os.path.lexists(file.path) for file in unseen) else Level.OK, search.PLUGIN_OFF()
    else:
        yield (
            (Level.OK, search.PLUGIN_ON())
            if plugin.is_current(context.settings.home, runners.launcher_path(context))
            else (Level.WARNING, search.PLUGIN_OUTDATED())
        )


def check_chats(context: Context, db: sqlite3.Connection, *, send: bool) -> Iterator[Check]:
    channels, paired = read_channels(context.settings), pairing.paired(db)
    connection = runners.read_connection(context)
    if connection:
        yield Level.OK, says.THROUGH_HOST(to=connection.to)
        if send:
            to = [Address(HostChannel.name, connection.to)]
            yield from asyncio.run(_send_tests(context, HostChannel(context.programs), to))
    elif not channels.names:
        yield Level.OK, chat.NO_CHAT()
    if send and not connection and not channels.recipients(paired):
        yield Level.ERROR, says.NOBODY_TO_TEST()
    if channels.names:
        start_logging()
    for name in channels.names:
        owners = [owner for owner in channels.all_owners(paired) if owner.platform == name]
        to = [target.address for target in channels.recipients(paired) if target.address.platform == name]
        checks = asyncio.run(_try(context, channels, channels.platform(name), to if send else []))
        if context.world.installation.uses_bot(channels.identity(name)):
            checks.append((Level.WARNING, chat.SAME_BOT()))
        checks.append(
            (Level.OK, chat.OWNERS(owners=", ".join(one.id for one in owners)))
            if owners
            else (Level.WARNING, chat.NO_OWNER())
        )
        checks += [
            (Level.WARNING, says.ODD_ID(id=one.id))
            for one in owners
            if one not in paired and not re.fullmatch(_ID_SHAPES[name], one.id)
        ]
        yield from ((level, _about(name, message)) for level, message in checks)
    for name in dict.fromkeys(owner.platform for owner in channels.owners if owner.platform not in channels.names):
        yield Level.WARNING, _about(name, says.OWNERS_WITHOUT_BOT(names=channels.credential_names(name)))
    stuck = Counter(part.to for part in outbox.parts(db) if part.attempts or part.state is outbox.State.PARKED)
    yield from ((Level.WARNING, chat.BACKLOG(count=count, to=to)) for to, count in stuck.items())


async def _try(context: Context, channels: Channels, platform: Platform, to: list[Address]) -> list[Check]:
    """Opens no socket, so a running bot loses no events."""
    try:
        await asyncio.wait_for(platform.connect(), REQUEST_SECONDS)
        return [(Level.OK, says.CREDENTIALS_WORK()), *await _send_tests(context, platform, to)]
    except Denied as denied:
        return [(Level.ERROR, denial(channels, platform.name, denied))]
    except Exception as error:
        return [(Level.ERROR, says.UNREACHABLE(cause=cause(error)))]
    finally:
        await close(platform)


async def _send_tests(context: Context, platform: Platform, addresses: list[Address]) -> list[Check]:
    checks: list[Check] = []
    for to in addresses:
        try:
            await platform.send(Outgoing(to, context.say(chat.TEST_MESSAGE), outbox.new_key()))
        except SendFailed as failure:
            checks.append((Level.ERROR, says.TEST_FAILED(to=to.id, code=failure.code)))
        else:
            checks.append((Level.OK, says.TEST_SENT(to=to.id)))
    return checks


def _about(platform: str, message: Message) -> Message:
    return files.NAMED(what=chat.PLATFORMS[platform](), name=message)
