"""The jobs on memory."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from adapters.chat.reply import Reply, Section
from adapters.system.files import write_file
from bot.commands import cleanup, diary, heartbeat
from bot.commands.questions import shown
from bot.context import Context
from bot.jobs.schedule import JobResult
from bot.wording import jobs, learning, replies, workspace
from bot.wording.cleanup import PUBLIC
from core.learning.rules import MARKS
from core.nightly.heartbeat import make_round
from core.nightly.scheduled_run import run_night
from core.nightly.upkeep import archive_state, review_rules
from core.wording import Problem
from core.workspace.old_logs import archive_logs

_LOG_LINES = 2000


def nightly(context: Context, due: datetime | None) -> JobResult:
    tonight, log = run_night(context.world, due, context.on_progress)
    _log(context, "nightly-reflection", log)
    return JobResult(diary.one_message(context, tonight), diary.group_reply(context, tonight).text)


def inbox(context: Context, due: datetime | None) -> JobResult:
    made = make_round(context.world, context.world.installation.agents, context.on_progress)
    reply = Reply(sections=[Section(lines=heartbeat.round_lines(context, made))], status=int(bool(made.problems)))
    return JobResult(reply, context.say(jobs.JOB_FAILED, name="inbox"), quiet=not made.problems)


def state(context: Context, due: datetime | None) -> JobResult:
    return JobResult(Reply(context.say(jobs.STATE_ARCHIVED, count=archive_state(context.world))), quiet=True)


def weekly(context: Context, due: datetime | None) -> JobResult:
    archived = archive_logs(context.world)
    lines = context.warnings(archived.problems)
    _log(context, "memory-gc", [f"archived {file.path}" for files in archived.moved.values() for file in files] + lines)
    if counts := ", ".join(f"{agent.label} {len(files)}" for agent, files in archived.moved.items()):
        days = context.world.ages.log
        lines.insert(0, context.say(workspace.LOGS_ARCHIVED, days=days, counts=counts, id=archived.operation))
    report = cleanup.report(context, None, cleanup.MOST_IN_A_CHAT)
    findings, status = report.data["findings"], 1 if archived.problems else report.status
    public = context.say(PUBLIC, count=len(findings) if isinstance(findings, list) else 0)
    sections = [Section(lines=lines), Section(report.title), *report.sections]
    reply = replace(report, title="", sections=sections, status=status)
    return JobResult(reply, public, quiet=not (findings or status or lines))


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
