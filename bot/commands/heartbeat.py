"""`heartbeat`."""

from dataclasses import asdict

from adapters.chat.reply import Reply, Section
from bot.arguments import Heartbeat
from bot.context import Context
from bot.wording import workspace as says
from core.nightly.heartbeat import Round, beat
from core.text.strings import one_line
from core.wording import UsageProblem


def heartbeat(context: Context, arguments: Heartbeat) -> Reply:
    say, agent, done = context.say, context.agent(arguments.agent), one_line(arguments.done or "")
    if arguments.every and not done:
        raise UsageProblem(says.EVERY_WHAT())
    made, state = beat(context.world, agent, done, arguments.every, context.on_progress)
    lines = [say(says.CHECK_NOTED, name=done)] if done else round_lines(context, made)
    if state.set_aside:
        lines.append(say(says.SET_ASIDE, path=state.set_aside.relative))
    due = [check.name for check in state.checks if check.due]
    lines.append(say(says.DUE if due else says.NONE_DUE if state.checks else says.NO_CHECKS, names=", ".join(due)))
    rows = [asdict(check) | {"last": check.last.isoformat() if check.last else None} for check in state.checks]
    data = {"agent": agent.id, "moved": made.moved, "filled": made.filled, "due": due, "checks": rows}
    return Reply("", data, int(bool(made.problems)), sections=[Section(lines=lines)])


def round_lines(context: Context, made: Round) -> list[str]:
    lines = [context.say(says.ROUND, moved=made.moved, filled=made.filled)]
    if made.offered:
        lines.append(context.say(says.OFFERED, count=made.offered))
    return lines + context.warnings(made.problems)
