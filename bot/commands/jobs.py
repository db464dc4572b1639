"""`job list` and `job run`."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from adapters.chat.reply import Reply, Section
from adapters.openclaw.payload import as_text
from adapters.system.files import Busy
from bot.arguments import Arguments, JobRun
from bot.chat import host_chat
from bot.chat.channels import Target, read_channels
from bot.context import Context, Place, no_progress
from bot.jobs import runners, schedule
from bot.jobs.schedule import Job
from bot.wording import chat
from bot.wording import jobs as says
from core.store.jobs import Runner, last_run, read_connection
from core.store.outbox import Part
from core.store.pairing import paired
from core.wording import Problem, UsageProblem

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
    if arguments.deliver != "outbox":
        return _as_registered(replace(context, on_progress=no_progress), job, prints=arguments.deliver == "print")
    targets = read_channels(context.settings).recipients(paired(home), of_news=job.of_news)
    if not targets and (connection := read_connection(home)):
        return _to_the_hosts_chat(context, job, host_chat.host_target(context, connection.to))
    reading = replace(context, place=Place.PRIVATE, is_relayed=False) if targets else context
    result = schedule.perform(reading, job, None)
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


def _to_the_hosts_chat(context: Context, job: Job, target: Target) -> Reply:
    result = schedule.perform(host_chat.as_read_in(context, target), job, None)
    schedule.finish(context, job, None, result, [target])
    stuck = host_chat.deliver(context, target)
    data = {"job": job.name, "queued": _chats(stuck)}
    if stuck or result.quiet:
        return _backlog(context, job, stuck) if stuck else Reply(result.reply.text, data, result.reply.status)
    note = Section(context.say(says.SENT, to=target.address.id))
    shown = result.reply.sections if context.place is Place.TERMINAL else ()  # in a chat the result arrives anyway
    return Reply(result.reply.title if shown else "", data, result.reply.status, sections=[*shown, note])


def _as_registered(context: Context, job: Job, *, prints: bool) -> Reply:
    """Run a job that `connect` registered, and send all that waits for OpenClaw's chat."""
    home, connection = context.settings.home, None
    try:
        connection = read_connection(home)
    except Problem:  # the job reports it, and only printing can deliver that
        prints = True
    if not (connection or prints):
        raise UsageProblem(says.NOT_CONNECTED())
    target = host_chat.host_target(context, connection.to) if connection else None
    reading = host_chat.as_read_in(context, target) if target else replace(context, is_relayed=True, chat=None)
    by_cron = not prints and connection and connection.runner is Runner.CRONTAB
    printed, failed = Reply(), False
    if not runners.is_left_to_serve(context, job):
        with suppress(Busy), runners.running(home, job):
            if target and by_cron:  # it calls often, since it knows neither the owner's zone nor what was missed
                result = schedule.run_if_due(reading, job, job.last_due(context.world.zone, context.now), [target])
                failed = bool(result and result.reply.status)
            else:
                printed = runners.run_for_host(reading, job, target, prints=prints)
    stuck = host_chat.deliver(context, target) if target else []
    data = {"job": job.name, "queued": _chats(stuck)}
    if by_cron:
        return _backlog(context, job, stuck) if stuck else Reply(context.say(says.UP_TO_DATE), data, int(failed))
    return Reply(as_text(printed.text) or _SILENCE, data, printed.status)


def _backlog(context: Context, job: Job, stuck: list[Part]) -> Reply:
    text = context.say(chat.BACKLOG, count=len(stuck), to=stuck[0].to)
    return Reply(text, {"job": job.name, "queued": _chats(stuck)}, 1)


def _chats(parts: list[Part]) -> list[str]:
    return [str(part.to) for part in parts[:1]]
