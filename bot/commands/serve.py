"""`serve`: the chats and the schedule, in one process."""

import asyncio
import os
import signal
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from adapters.chat.platform import Platform
from bot.arguments import Arguments
from bot.chat.channels import Channels, read_channels
from bot.chat.courier import POLL_SECONDS, Courier
from bot.chat.log import Log, start_logging
from bot.chat.reception import Reception
from bot.chat.supervisor import supervise
from bot.context import Context, no_progress
from bot.jobs.runners import serving
from bot.jobs.schedule import start_counting
from bot.jobs.scheduler import Scheduler
from bot.wording import chat
from core.nightly.pool import kept_warm
from core.wording import Problem

_GRACE_SECONDS = 2


def serve(context: Context, arguments: Arguments) -> NoReturn:
    for number in signal.SIGTERM, signal.SIGINT:  # until the loop takes over; the SDKs take seconds to load
        signal.signal(number, lambda *_: os._exit(0))
    context = replace(context, on_progress=no_progress)
    channels, home = read_channels(context.settings), context.world.home
    start_counting(context)
    with serving(home), kept_warm():
        start_logging()
        platforms = [channels.platform(name) for name in channels.names]
        status = asyncio.new_event_loop().run_until_complete(_serve(context, channels, platforms))
    # A thread may be stuck in an SDK or deep in a run. Every write is crash-safe, so none is waited for.
    os._exit(status)


async def _serve(context: Context, channels: Channels, platforms: list[Platform]) -> int:
    log, stop = Log(context.lang), asyncio.Event()
    for number in signal.SIGTERM, signal.SIGINT:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)

    couriers: dict[str, Courier] = {}
    reception = Reception(context, channels, couriers)
    await reception.refresh_owners()
    supervisors = []
    for platform in platforms:
        courier = couriers[platform.name] = Courier(
            platform, context.world.home, lambda to: channels.may_read_memory(to, reception.paired), context.lang
        )
        # Listening as OpenClaw's own bot would take its messages, and might replace its commands.
        borrowed = context.world.installation.uses_bot(channels.identity(platform.name))
        if borrowed:
            courier.log.say(chat.SAME_BOT())
        elif all(owner.platform != platform.name for owner in channels.all_owners(reception.paired)):
            courier.log.say(chat.NO_OWNER())
        supervisors.append(asyncio.create_task(supervise(courier, None if borrowed else reception, channels)))
    if not platforms:
        log.say(chat.NO_CHAT())
    scheduler = Scheduler(context, lambda job: channels.recipients(reception.paired, of_news=job.of_news), couriers)
    log.say(chat.LOG_STARTED(next=f"{scheduler.start():%Y-%m-%d %H:%M %Z}"))

    while not stop.is_set():
        if supervisors and all(task.done() for task in supervisors):
            return 2
        with suppress(Problem):  # the couriers report it
            await reception.refresh_owners()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), POLL_SECONDS)

    scheduler.stop()
    await reception.finish(_GRACE_SECONDS)
    await asyncio.gather(*(courier.stop(_GRACE_SECONDS) for courier in couriers.values()))
    for task in supervisors:
        task.cancel()
    if supervisors:
        await asyncio.wait(supervisors, timeout=_GRACE_SECONDS)
    return 0
