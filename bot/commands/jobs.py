"""`job list` and `job run`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import filelock

from adapters.chat.escape import inert
from adapters.chat.messages import Address
from adapters.chat.reply import Reply
from adapters.openclaw.cli import HostChannel
from bot.arguments import Arguments, JobRun
from bot.chat import outbox, pairing
from bot.chat.channels import Target, read_channels
from bot.chat.courier import Courier
from bot.chat.database import Store
from bot.context import Context, Place, no_progress
from bot.jobs import runners
from bot.jobs import schedule as jobs
from bot.jobs.schedule import JOBS, Job
from bot.wording import chat
from bot.wording import jobs as schedule
from core.store.database import open_state
from core.wording import Message, Problem, UsageProblem

_SILENCE = "NO_REPLY"  # printed alone, it makes the host deliver nothing


def job_list(context: Context, arguments: Arguments) -> Reply:
    zone = context.world.zone
    with open_state(context.settings.home, writing=False) as db:
        last_runs = jobs.last_runs(db)
    blocks, rows = [], []
    for job in JOBS:
        is_on = job.is_on(context.settings)
        booked = runners.bookings(context, job) if is_on else []
        last = last_runs.get(job.name)
        ran = datetime.fromtimestamp(last.at, zone) if last and last.status != jobs.NEVER_RAN else None
        coming = [(one.next_run.astimezone(zone), one.runner) for one in booked if one.next_run]
        lines = [context.say(schedule.JOB, name=job.name, about=job.about(), when=_when(context, job))]
        lines += [context.say(schedule.NEXT, at=_spelt(due), runner=schedule.RUNNERS[by]()) for due, by in coming]
        lines += [] if coming else [f"- {context.say(schedule.NOT_SCHEDULED)}"]
        status = last.status if last and ran else None
        lines.append(
            context.say(schedule.LAST, at=_spelt(ran), status=schedule.STATUSES[status]())
            if ran and status
            else context.say(schedule.NO_LAST)
        )
        blocks += ["\n".join(lines)] * is_on
        due = min(coming)[0] if coming else job.next_due(context, context.now)
        rows.append(
            {
                "name": job.name,
                "on": is_on,
                "schedule": job.cron(context.settings),
                "runners": [one.runner for one in booked],
                "next": due.isoformat(timespec="seconds"),
                "last": ran.isoformat(timespec="seconds") if ran else None,
                "status": status,
            }
        )
    return Reply("\n\n".join(blocks), {"jobs": rows})


def job_run(context: Context, arguments: JobRun) -> Reply:
    job = jobs.find_job(arguments.name)
    if arguments.deliver == "print":
        return _for_the_hosts_scheduler(replace(context, on_progress=no_progress), job)
    if arguments.deliver == "openclaw":
        return _for_system_cron(context, job)
    with open_state(context.settings.home, writing=False) as db:
        targets = read_channels(context.settings).recipients(pairing.paired(db), of_news=job.of_news)
    post = jobs.perform(context, job, None)
    jobs.finish(context, job, None, post, targets)
    if post.quiet:
        text, targets = post.text, []
    elif not targets:
        text = f"{post.text}\n\n{context.say(schedule.NOBODY_TO_TELL)}"
    else:
        queued = schedule.QUEUED if runners.is_serving(context.settings.home) else schedule.QUEUED_FOR_LATER
        text = context.say(queued, count=len(targets))
        text = f"{post.text}\n\n{text}" if context.place is Place.TERMINAL else text  # in a chat it arrives anyway
    return Reply(text, {"job": job.name, "queued": [str(target.address) for target in targets]}, int(post.failed))


def _for_the_hosts_scheduler(context: Context, job: Job) -> Reply:
    """OpenClaw delivers what is printed, so even a failure is printed as a post."""
    due = None
    with suppress(Problem):  # `perform` meets it again, and reports it
        due = job.last_due(context, context.now)
        due = due if jobs.is_overdue(context, job, due) else None
    post = jobs.perform(context, job, due)
    with suppress(Problem):
        jobs.finish(context, job, due, post, [])
    return Reply(_SILENCE if post.quiet else inert(post.text), {"job": job.name, "queued": []}, int(post.failed))


def _for_system_cron(context: Context, job: Job) -> Reply:
    """Cron calls this often: it knows neither the owner's zone nor what was missed."""
    connection = runners.read_connection(context)
    if connection is None:
        raise UsageProblem(schedule.NOT_CONNECTED())
    to, home, failed = Address(HostChannel.name, connection.to), context.settings.home, False
    try:
        with filelock.FileLock(home / f"{job.name}.lock", timeout=0, mode=0o600):
            due = job.last_due(context, context.now)
            if jobs.is_overdue(context, job, due):
                post = jobs.perform(context, job, due)
                jobs.finish(context, job, due, post, [Target(to)])
                failed = post.failed
            courier = Courier(HostChannel(context.programs), Store(home), to.__eq__, context.lang)
            asyncio.run(courier.drain())
    except filelock.Timeout:
        return Reply(context.say(schedule.STILL_RUNNING, name=job.name))
    with open_state(home, writing=False) as db:
        stuck = [part for part in outbox.parts(db, to) if part.attempts]
    text = context.say(chat.BACKLOG, count=len(stuck), to=to) if stuck else context.say(schedule.UP_TO_DATE)
    return Reply(text, {"job": job.name, "queued": [str(to)] * bool(stuck)}, int(failed or bool(stuck)))


def _when(context: Context, job: Job) -> Message:
    if not job.clock:
        return schedule.HALF_HOURLY()
    return schedule.AT(
        days=schedule.DAYS[job.weekday](), at=f"{job.clock(context.settings):%H:%M}", zone=context.world.zone
    )


def _spelt(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"
