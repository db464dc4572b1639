"""`job list` and `job run`."""

from dataclasses import replace
from datetime import datetime

from adapters.chat.escape import inert
from adapters.chat.reply import Reply, Section
from adapters.system.files import Busy
from bot.arguments import Arguments, JobRun
from bot.chat.channels import read_channels
from bot.context import Context, Place, no_progress
from bot.jobs import runners, schedule
from bot.jobs.schedule import Job
from bot.wording import chat
from bot.wording import jobs as says
from core.store.jobs import last_run
from core.store.pairing import paired

_SILENCE = "NO_REPLY"  # printed alone, it makes the host deliver nothing


def job_list(context: Context, arguments: Arguments) -> Reply:
    zone, say, bookings = context.world.zone, context.say, runners.bookings(context)
    sections, brief, rows = [], [], []
    for job in schedule.all_jobs(context.settings):
        booked, last = bookings.get(job.name, []), last_run(context.settings.home, job.name)
        ran = datetime.fromtimestamp(last.at, zone) if last.has_run else None
        coming = [(booking.next_run.astimezone(zone), booking.runner) for booking in booked if booking.next_run]
        when = says.AT(days=says.DAYS[job.weekday](), at=job.at, zone=zone) if job.at else says.HALF_HOURLY()
        items = [say(says.NEXT, at=due, runner=says.RUNNERS[runner]()) for due, runner in coming]
        items = items or [say(says.NOT_SCHEDULED)]
        items.append(say(says.LAST, at=ran, status=says.STATUSES[last.status]()) if ran else say(says.NO_LAST))
        if job.is_on:
            sections.append(Section(say(says.JOB, name=job.name, about=job.about(), when=when), items=items))
            brief.append(_in_brief(context, job) + (say(says.LAST_FAILED) if last.failed else ""))
        soonest = min((due for due, _ in coming), default=job.next_due(zone, context.now))
        rows.append(
            {
                "name": job.name,
                "on": job.is_on,
                "schedule": job.cron,
                "runners": [booking.runner for booking in booked],
                "next": soonest.isoformat(timespec="seconds"),
                "last": ran.isoformat(timespec="seconds") if ran else None,
                "status": last.status if ran else None,
            }
        )
    if context.place is not Place.TERMINAL:
        ending = says.HOW_TO_RUN if any(bookings.values()) else says.NONE_SCHEDULED
        sections = [Section(items=brief), Section(say(ending))]
    return Reply(data={"jobs": rows}, sections=sections)


def _in_brief(context: Context, job: Job) -> str:
    when = says.AT_IN_BRIEF(days=says.DAYS[job.weekday](), at=job.at) if job.at else says.HALF_HOURLY()
    return context.say(says.JOB_IN_BRIEF, title=says.NAMES[job.name](), name=job.name, when=when)


def job_run(context: Context, arguments: JobRun) -> Reply:
    job, home = schedule.find_job(context.settings, arguments.name), context.settings.home
    if arguments.deliver == "print":
        result = runners.run_for_host(replace(context, on_progress=no_progress, is_relayed=True), job)
        text = _SILENCE if result.quiet else inert(result.reply.text)
        return Reply(text, {"job": job.name, "queued": []}, result.reply.status)
    if arguments.deliver == "openclaw":
        return _for_system_cron(replace(context, chat=None), job)
    targets = read_channels(context.settings).recipients(paired(home), of_news=job.of_news)
    result = schedule.perform(replace(context, place=Place.PRIVATE) if targets else context, job, None)
    schedule.finish(context, job, None, result, targets)
    queued = [] if result.quiet else [str(target.address) for target in targets]
    reply = replace(result.reply, data={"job": job.name, "queued": queued}, buttons=())
    if result.quiet:
        return reply
    if not targets:
        return reply.followed_by(Section(context.say(says.NOBODY_TO_TELL)))
    note = context.say(says.QUEUED if runners.is_serving(home) else says.QUEUED_FOR_LATER, count=len(targets))
    if context.place is Place.TERMINAL:
        return reply.followed_by(Section(note))
    return Reply(note, reply.data, reply.status)  # in a chat the result arrives anyway


def _for_system_cron(context: Context, job: Job) -> Reply:
    try:
        failed, stuck = runners.run_for_cron(replace(context, is_relayed=True), job)
    except Busy as busy:
        return Reply(busy.message.say(context.lang))
    if not stuck:
        return Reply(context.say(says.UP_TO_DATE), {"job": job.name, "queued": []}, int(failed))
    to = str(stuck[0].to)
    return Reply(context.say(chat.BACKLOG, count=len(stuck), to=to), {"job": job.name, "queued": [to]}, 1)
