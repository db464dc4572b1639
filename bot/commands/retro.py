"""`retro`."""

from dataclasses import replace

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Listing
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import answers, replies
from bot.wording import learning as says
from core.learning.retrospective import Mistake
from core.nightly import last_week
from core.store.questions import A_DAY
from core.text.strings import shorten

_IN_A_CHAT = 4
_LONGEST_LINE = 100


def retro(context: Context, arguments: Listing) -> Reply:
    report, held = last_week.retro(context.world, context.agents(arguments.agent), context.on_progress)
    sections, is_brief = [], context.by_number and not arguments.all
    rows: list[dict[str, object]] = []
    for part in report.agents:
        sections += [Section(f"⚠️ {part.agent.label}: {problem.say(context.lang)}") for problem in part.problems]
    for agent, retrospective in held.items():
        shown = retrospective.mistakes[: max(_IN_A_CHAT - len(rows), 0)] if is_brief else retrospective.mistakes
        if items := [_item(context, mistake, is_brief) for mistake in shown]:
            sections.append(Section(context.say(replies.AGENT, agent=agent.label), items=items))
        for mistake in retrospective.mistakes:
            rows.append({"agent": agent.id, "text": mistake.text, "cause": mistake.cause, "rule": mistake.rule or None})
    if is_brief and rows:
        sections.append(Section(context.say(answers.HOW_TO_SEE_ALL)))
    title = context.say(says.RETRO_TITLE if rows else says.NO_MISTAKES)
    asked = [question for retrospective in held.values() for question in retrospective.questions]
    reply = Reply(title, {"mistakes": rows}, int(report.failed), sections=sections)
    reply = with_questions(context, reply, asked[:A_DAY])
    more = f"retro --all --agent {arguments.agent}" if arguments.agent else "retro --all"
    return replace(reply, more=more) if is_brief and rows else reply


def _item(context: Context, mistake: Mistake, is_brief: bool) -> Item:
    if is_brief:
        return Item(shorten(mistake.lines[0], _LONGEST_LINE), [context.say(says.CAUSES[mistake.cause])])
    return Item(mistake.lines[0], mistake.lines[1:])
