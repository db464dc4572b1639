"""The scheduler inside `serve`."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from adapters.chat.platform import in_thread
from adapters.system.files import Busy
from bot.chat.channels import Target
from bot.chat.courier import Courier
from bot.chat.log import Log
from bot.chat.parts import outgoing, pushes
from bot.context import Context, Place
from bot.jobs.runners import running
from bot.jobs.schedule import Job, JobResult, failure, jobs_on, run_if_due
from bot.wording import jobs as says
from core.store.jobs import read_connection
from core.wording import Problem

_CATCH_UP_SECONDS = 60  # timers stand still while a machine sleeps


class Scheduler:
    def __init__(
        self, context: Context, recipients: Callable[[Job], list[Target]], couriers: Mapping[str, Courier]
    ) -> None:
        self._context, self._recipients, self._couriers = context, recipients, couriers
        self._zone = context.world.zone  # kept, so that a configuration that breaks later still gets its night reported
        self._log = Log(context.lang)
        self._one_at_a_time = asyncio.Lock()
        self._reported: set[tuple[str, datetime]] = set()
        # A job that is more than a second late is skipped unless told otherwise.
        self._timers = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    def start(self) -> datetime:
        """Returns when the first of the daily and weekly jobs is due."""
        jobs, now = jobs_on(self._context.settings), datetime.now(UTC)
        for job in jobs:
            self._timers.add_job(self._wake, job.trigger(self._zone), args=[job])
            self._timers.add_job(self._wake, "interval", seconds=_CATCH_UP_SECONDS, args=[job], next_run_time=now)
        self._timers.start()
        return min(job.next_due(self._zone, self._context.now) for job in jobs if job.at)

    def stop(self) -> None:
        self._timers.shutdown(wait=False)

    async def _wake(self, job: Job) -> None:
        async with self._one_at_a_time:
            context = replace(self._context.afresh(), place=Place.PRIVATE)  # its reply is read in a chat
            due = job.last_due(self._zone, context.now)
            if (job.name, due) in self._reported:
                return
            try:
                result = await in_thread(partial(_run, context, job, due, self._recipients(job)))
            except Problem as problem:
                self._reported.add((job.name, due))
                self._log.say(problem.message)
                await self._send_past_the_outbox(job, failure(context, job, problem.message))
                return
            if result:
                self._log.say((says.LOG_FAILED if result.reply.status else says.LOG_RAN)(name=job.name))
                for courier in self._couriers.values():
                    courier.nudge()

    async def _send_past_the_outbox(self, job: Job, result: JobResult) -> None:
        """With a full disk the outbox takes nothing, and that is when the owner most needs to hear."""
        for part in pushes(self._recipients(job), result.reply, result.public, 0):
            with suppress(Exception):
                await self._couriers[part.to.platform].platform.send(replace(outgoing(part), page=None))


def _run(context: Context, job: Job, due: datetime, targets: list[Target]) -> JobResult | None:
    """With nobody to tell, the job is left to the scheduler that `connect` gave it to."""
    if not targets and read_connection(context.settings.home):
        return None
    with suppress(Busy), running(context.settings.home, job):
        return run_if_due(context, job, due, targets)
    return None
