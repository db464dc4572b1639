"""The scheduler inside `serve`."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from adapters.chat.escape import inert
from adapters.chat.messages import Outgoing
from adapters.chat.platform import in_thread
from adapters.chat.splitter import split
from bot.chat.channels import Target
from bot.chat.courier import Courier
from bot.chat.log import Log
from bot.chat.outbox import new_key
from bot.context import Context
from bot.jobs import schedule as jobs
from bot.jobs.schedule import Job, Post
from bot.wording import jobs as schedule
from core.wording import Problem

_CATCH_UP_SECONDS = 60  # timers stand still while a machine sleeps


class Scheduler:
    def __init__(
        self, context: Context, recipients: Callable[[Job], list[Target]], couriers: Mapping[str, Courier]
    ) -> None:
        self._context, self._recipients, self._couriers = context, recipients, couriers
        self._log = Log(context.lang)
        self._turn = asyncio.Lock()
        self._reported: set[tuple[str, datetime]] = set()
        # A job that is more than a second late is skipped unless told otherwise.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    def start(self) -> datetime:
        """Returns when the first of the daily and weekly jobs is due."""
        for job in jobs.jobs_on(self._context.settings):
            trigger = job.trigger(self._context.settings, self._context.world.zone)
            self._scheduler.add_job(self._run_if_due, trigger, args=[job])
            self._scheduler.add_job(
                self._run_if_due, "interval", seconds=_CATCH_UP_SECONDS, args=[job], next_run_time=datetime.now(UTC)
            )
        self._scheduler.start()
        context = self._context
        return min(job.next_due(context, context.now) for job in jobs.jobs_on(context.settings) if job.clock)

    def stop(self) -> None:
        self._scheduler.shutdown(wait=False)

    async def _run_if_due(self, job: Job) -> None:
        async with self._turn:
            context = replace(self._context, now=datetime.now(UTC))
            # The zone of start-up, so that a configuration that has broken since still gets its night reported.
            due = job.last_due(self._context, context.now)
            if (job.name, due) in self._reported:
                return
            try:
                if not await in_thread(partial(jobs.is_overdue, context, job, due)):
                    return
                post = await in_thread(partial(jobs.perform, context, job, due))
                await in_thread(partial(jobs.finish, context, job, due, post, self._recipients(job)))
            except Problem as problem:
                self._reported.add((job.name, due))
                self._log.say(problem.message)
                await self._send_past_the_outbox(job, jobs.failure(context, job, problem))
                return
            self._log.say((schedule.LOG_FAILED if post.failed else schedule.LOG_RAN)(name=job.name))
            for courier in self._couriers.values():
                courier.nudge()

    async def _send_past_the_outbox(self, job: Job, post: Post) -> None:
        """With a full disk the outbox takes nothing, and that is when the owner most needs to hear."""
        for target in self._recipients(job):
            for text in split(inert(post.text if target.full else post.public), target.limit):
                with suppress(Exception):
                    await self._couriers[target.address.platform].platform.send(
                        Outgoing(target.address, text, new_key())
                    )


Clock = Scheduler
