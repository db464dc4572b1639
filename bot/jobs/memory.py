"""The jobs on memory."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from adapters.chat.reply import Button, Reply, Section
from adapters.system.files import write_file
from bot.commands import diary, heartbeat, week
from bot.commands.questions import shown
from bot.commands.task_lines import clipped
from bot.context import Context
from bot.jobs.schedule import JobResult
from bot.wording import jobs, learning, replies, workspace
from bot.wording.week import CAN_TIDY, TIDY
from core.cleanup.proposal import scan_all
from core.learning.rules import MARKS
from core.nightly.heartbeat import make_round
from core.nightly.scheduled_run import run_night
from core.nightly.upkeep import archive_state, review_rules
from core.nightly.week import read_week
from core.text.days import ONE_DAY
from core.wording import Problem
from core.workspace.old_logs import archive_logs

_LOG_LINES = 2000
_COUNTS_SHOWN = 80  # characters


def nightly(context: Context, due: datetime | None) -> JobResult:
    tonight, log = run_night(context.world, due, context.on_progress)
    _log(context, "nightly-reflection", log)
    return JobResult(diary.one_message(context, tonight), diary.group_reply(context, tonight).text)


def inbox(context: Context, due: datetime | None) -> JobResult:
    made = make_round(context.world, context.world.installation.agents, context.on_progress)
    reply = Reply(sections=[Section(lines=heartbeat.round_lines(context, made))], status=int(bool(made.problems)))
    return JobResult(
        reply, context.say(jobs.JOB_FAILED, name="inbox", title=jobs.NAMES["inbox"]()), quiet=not made.problems
    )


def state(context: Context, due: datetime | None) -> JobResult:
    return JobResult(Reply(context.say(jobs.STATE_ARCHIVED, count=archive_state(context.world))), quiet=True)


def weekly(context: Context, due: datetime | None) -> JobResult:
    """Archive old logs, look for what could be cleaned up, and tell both under the report of the week."""
    world, say = context.world, context.say
    archived = archive_logs(world)
    moved = [f"archived {file.path}" for files in archived.moved.values() for file in files]
    _log(context, "memory-gc", moved + context.warnings(archived.problems))
    scan = scan_all(world, partial(context.on_progress, 0, 1))
    lines, buttons = [], []
    if moved:
        counts = ", ".join(f"{agent.id} {len(files)}" for agent, files in archived.moved.items())
        counts = clipped(counts, _COUNTS_SHOWN)
        lines.append(say(workspace.LOGS_ARCHIVED, days=world.ages.log, counts=counts, id=archived.operation))
    if scan.findings:
        lines.append(say(CAN_TIDY, count=len(scan.findings)))
        buttons.append(Button(say(TIDY), "cleanup"))
    last = due.date() - ONE_DAY if due else world.today  # it is due at the midnight that ends the week
    seven_days = read_week(world, world.installation.agents, last, context.on_progress)
    reply = week.private_reply(context, seven_days, [*archived.problems, *scan.problems], lines)
    return JobResult(replace(reply, buttons=tuple(buttons)), week.group_reply(context, seven_days).text)


def rules(context: Context, due: datetime | None) -> JobResult:
    say, reviewed = context.say, review_rules(context.world)
    lines = [
        say(learning.MOVED, mark=MARKS[move.to], agent=move.agent, text=shown(move.rule.text), why=move.why())
        for move in reviewed.moves
    ]
    lines += context.warnings(reviewed.problems)
    if reviewed.moves:
        lines.append(say(replies.TAKE_BACK, id=reviewed.operation))
    title = say(learning.RULES_REVIEWED, count=len(reviewed.moves))
    reply = Reply(sections=[Section(title, lines)], status=int(bool(reviewed.problems)))
    return JobResult(reply, title, quiet=not lines)


def _log(context: Context, name: str, lines: list[str]) -> None:
    """Add to a log in clawdiary's folder. No job fails for want of its log."""
    path, stamp = context.settings.home / f"logs/{name}.log", f"{context.world.local_now:%Y-%m-%d %H:%M}"
    with suppress(OSError, Problem):
        held = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []
        kept = [*held, *(f"{stamp} {line}" for line in lines or ["nothing to do"])][-_LOG_LINES:]
        write_file(path, "".join(f"{line}\n" for line in kept).encode(errors="replace"))
