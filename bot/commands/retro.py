"""`retro`."""

from functools import partial

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies
from core.learning.daily import adoption
from core.learning.retrospective import lines_of, look_back
from core.nightly.run import Request, run
from core.store import questions
from core.store.database import open_state, transaction
from core.store.journal import Operation


def retro(context: Context, arguments: takes.Today) -> Reply:
    """The days that no run has read yet are read first, since the mistake is usually today's."""
    world, agents = context.world, context.agents(arguments.agent)
    report = run(world, Request(agents), context.on_progress)
    blocks = [f"⚠️ {one.agent.label}: {problem.say(context.lang)}" for one in report.agents for problem in one.problems]
    rows, asked = [], []
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("retro", context.now))
        for agent in agents:
            held = writer.apply(
                partial(look_back, db=db, world=world, agent=agent.id, fresh=[], day=world.today, asked=True)
            )
            asked += adoption(agent.id, held, world.today)
            lines = ["- " + "\n  ".join(lines_of(one, world)) for one in held.mistakes]
            blocks += ["\n".join([context.say(replies.AGENT, agent=agent.label), *lines])] * bool(lines)
            rows += [
                {"agent": agent.id, "text": one.text, "cause": one.cause, "rule": one.rule or None}
                for one in held.mistakes
            ]
        with transaction(db):
            for one in asked:
                questions.ask_now(db, one, context.now)
    text = "\n\n".join([context.say(says.RETRO_TITLE if rows else says.NO_MISTAKES), *blocks])
    return with_questions(context, Reply(text, {"mistakes": rows}, int(report.failed)), asked[: questions.A_DAY])
