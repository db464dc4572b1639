"""`heartbeat`."""

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.context import Context
from bot.wording import workspace as says
from core.nightly.heartbeat import Round, make_round
from core.store.database import open_state
from core.store.journal import Operation
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.wording import UsageProblem
from core.workspace import heartbeat_checks


def heartbeat(context: Context, arguments: takes.Heartbeat) -> Reply:
    world, say, agent, done = context.world, context.say, context.agent(arguments.agent), one_line(arguments.done or "")
    if arguments.every and not done:
        raise UsageProblem(says.EVERY_WHAT())
    refuse_secrets(done)
    world.check_workspace(agent)
    made = Round() if done else make_round(world, [agent], context.on_progress)
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("heartbeat", context.now, undoable=False))
        state = writer.apply(
            lambda draft: heartbeat_checks.look_over(draft, agent.workspace, world.local_now, done, arguments.every)
        )
    due = [one.name for one in state.checks if one.due]
    lines = [say(says.CHECK_NOTED, name=done) if done else describe(context, made)]
    lines += [say(says.SET_ASIDE, path=state.set_aside.relative)] if state.set_aside else []
    lines.append(say(says.DUE if due else says.NONE_DUE if state.checks else says.NO_CHECKS, names=", ".join(due)))
    rows = [
        {"name": one.name, "last": one.last and one.last.isoformat(), "minutes": one.minutes, "due": one.due}
        for one in state.checks
    ]
    data = {"agent": agent.id, "moved": made.moved, "filled": made.filled, "due": due, "checks": rows}
    return Reply("\n".join(lines), data, int(bool(made.problems)))


def describe(context: Context, made: Round) -> str:
    lines = [context.say(says.ROUND, moved=made.moved, filled=made.filled)]
    lines += [context.say(says.OFFERED, count=made.offered)] * bool(made.offered)
    return "\n".join([*lines, *(f"⚠️ {problem.say(context.lang)}" for problem in made.problems)])
