"""What the jobs on memory do."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from adapters.chat.reply import Reply, Section
from adapters.system.files import write_file
from bot.commands import cleanup, diary, heartbeat, review
from bot.commands.questions import shown
from bot.context import Context
from bot.jobs.schedule import JobResult
from bot.wording import cleanup as says
from bot.wording import jobs, learning, replies
from bot.wording import workspace as layers
from core.diary import pasted_secrets
from core.learning.rule_review import review_rules
from core.learning.rules import MARKS
from core.memory import session_state
from core.nightly.agenda import tonight
from core.nightly.heartbeat import make_round
from core.nightly.run import Request, one_day, run
from core.nightly.upkeep import reflect
from core.nightly.wipes import awaiting_restore
from core.search.indexer import catch_up
from core.store.database import open_state
from core.store.journal import Operation
from core.store.undo import ARCHIVING, RULE_REVIEW
from core.text.days import ONE_DAY
from core.wording import Problem
from core.workspace.old_logs import archive_cold

_LOG_LINES = 2000


def nightly(context: Context, due: datetime | None) -> JobResult:
    """The day comes from the schedule, since a late run crosses midnight. One set before noon is about yesterday."""
    world = context.world
    day = max(due.date() - (due.hour < 12) * ONE_DAY, world.today - ONE_DAY) if due else world.today
    report = run(world, Request(world.installation.agents, consult=True), context.on_progress)
    with open_state(world.home, writing=True) as db:
        report.warnings += (needs := reflect(db, world, report, day))
        untold = pasted_secrets.take_untold(db, day)
    _log(context, "nightly-reflection", [f"{day}: {len(report.added)} added", *(one.say("en") for one in needs)])
    today = one_day(world, report, day)
    text = diary.render(context, today, day, untold, earlier=diary.added_on_other_days(report, day))
    post = review.with_questions(context, Reply(text), tonight(world))
    catch_up(world, lambda doing: context.on_progress(0, 1, doing))
    return JobResult(replace(post, status=int(today.failed)), diary.counts(context, today, day))


def inbox(context: Context, due: datetime | None) -> JobResult:
    made = make_round(context.world, context.world.installation.agents, context.on_progress)
    public = context.say(jobs.JOB_FAILED, name="inbox")
    return JobResult(
        Reply(heartbeat.describe(context, made), status=int(bool(made.problems))), public, quiet=not made.problems
    )


def state(context: Context, due: datetime | None) -> JobResult:
    """One workspace that cannot be written does not hold up the others."""
    world, moved, problems = context.world, 0, []
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("state", context.now, undoable=False))
        for workspace in world.own_workspaces:
            try:
                moved += writer.apply(partial(session_state.archive, shelf=world.shelf(workspace), today=world.today))
            except Problem as problem:
                problems.append(problem)
    if problems:
        raise problems[0]
    text = context.say(jobs.STATE_ARCHIVED, count=moved)
    return JobResult(Reply(text), text, quiet=True)


def weekly(context: Context, due: datetime | None) -> JobResult:
    archived = _archive_logs(context)
    reply = cleanup.report(context, None, cleanup.MOST_IN_A_CHAT)
    found, failed = reply.data["findings"], bool(reply.status or archived.status)
    public = context.say(says.PUBLIC, count=len(found) if isinstance(found, list) else 0)
    text = "\n\n".join(filter(None, [archived.text, reply.text]))
    return JobResult(Reply(text, {}, int(failed), reply.buttons), public, quiet=not (found or failed or archived.text))


def rules(context: Context, due: datetime | None) -> JobResult:
    world, say, lines, problems = context.world, context.say, [], []
    with open_state(world.home, writing=True) as db:
        writer, spared = world.writer(db, Operation(RULE_REVIEW, context.now)), awaiting_restore(db, world)
        for agent in world.own_workspaces.values():
            try:
                moves = writer.apply(partial(review_rules, world=world, agent=agent, spared=spared))
            except Problem as problem:
                problems.append(f"⚠️ {problem.message.say(context.lang)}")
            else:
                lines += [
                    say(learning.MOVED, mark=MARKS[one.to], agent=agent.id, text=shown(one.rule.text), why=one.why())
                    for one in moves
                ]
    context.world.changed()
    title = say(learning.RULES_REVIEWED, count=len(lines))
    closing = [say(replies.TAKE_BACK, id=writer.operation_id)] * bool(lines)
    reply = Reply(sections=[Section(title, [*lines, *problems, *closing])], status=int(bool(problems)))
    return JobResult(reply, title, quiet=not (lines or problems))


def _archive_logs(context: Context) -> Reply:
    world, say = context.world, context.say
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation(ARCHIVING, context.now))
        results = {agent: archive_cold(world, writer, workspace) for workspace, agent in world.own_workspaces.items()}
    context.world.changed()
    moved = {agent.label: result.moved for agent, result in results.items() if result.moved}
    problems = [f"⚠️ {problem.say(context.lang)}" for result in results.values() for problem in result.problems]
    _log(context, "memory-gc", [*(f"archived {file.path}" for own in moved.values() for file in own), *problems])
    counts = ", ".join(f"{label} {len(own)}" for label, own in moved.items())
    lines = [say(layers.LOGS_ARCHIVED, days=world.ages.log, counts=counts, id=writer.operation_id)] * bool(moved)
    return Reply("\n".join([*lines, *problems]), status=int(bool(problems)))


def _log(context: Context, name: str, lines: list[str]) -> None:
    """For whoever wants to look back. No job fails for want of its log."""
    path, stamp = context.settings.home / f"logs/{name}.log", f"{context.world.local_now:%Y-%m-%d %H:%M}"
    with suppress(OSError, Problem):
        held = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []
        kept = [*held, *(f"{stamp} {line}" for line in lines or ["nothing to do"])][-_LOG_LINES:]
        write_file(path, "".join(f"{line}\n" for line in kept).encode(errors="replace"))
