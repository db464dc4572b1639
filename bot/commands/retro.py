"""`retro`."""

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Today
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies
from core.nightly import last_week
from core.store.questions import A_DAY


def retro(context: Context, arguments: Today) -> Reply:
    report, held = last_week.retro(context.world, context.agents(arguments.agent), context.on_progress)
    sections, rows = [], []
    for part in report.agents:
        sections += [Section(f"⚠️ {part.agent.label}: {problem.say(context.lang)}") for problem in part.problems]
    for agent, retrospective in held.items():
        if items := [Item(mistake.lines[0], mistake.lines[1:]) for mistake in retrospective.mistakes]:
            sections.append(Section(context.say(replies.AGENT, agent=agent.label), items=items))
        for mistake in retrospective.mistakes:
            rows.append({"agent": agent.id, "text": mistake.text, "cause": mistake.cause, "rule": mistake.rule or None})
    title = context.say(says.RETRO_TITLE if rows else says.NO_MISTAKES)
    asked = [question for retrospective in held.values() for question in retrospective.questions]
    reply = Reply(title, {"mistakes": rows}, int(report.failed), sections=sections)
    return with_questions(context, reply, asked[:A_DAY])
