"""`--tokens`: what the agents spent on some days, and nothing else."""

from datetime import date

from adapters.chat.reply import Reply, Section
from bot.commands.task_lines import span_name
from bot.commands.usage import amount, total_line, usage_data
from bot.context import Context, Place
from bot.wording import plain_words as says
from core.diary.usage import tokens_by
from core.nightly.run import Request, run

_AGENTS_SHOWN = 6


def tokens_reply(context: Context, agent: str | None, first: date, last: date) -> Reply:
    """A group gets the total alone."""
    lang = context.lang
    report = run(context.world, Request(context.agents(agent), (first, last), dry_run=True), context.on_progress)
    days = span_name(first, last, context.world.today, lang)
    by_agent = tokens_by(report.usage, lambda usage, _: usage.agent)
    data: dict[str, object] = {"first": str(first), "last": str(last), "tokens": by_agent.total()}
    if context.place is Place.GROUP:
        return Reply(f"{days} · {amount(by_agent.total(), lang)} tokens", data, int(report.failed))
    total = total_line(report.usage, lang, name_agents=False) or context.say(says.NO_TOKENS)
    items = [f"{name} {amount(tokens, lang)}" for name, tokens in by_agent.most_common(_AGENTS_SHOWN)]
    problems = context.warnings(part.problems[0] for part in report.agents if part.problems)
    sections = [Section(items=items if len(items) > 1 else []), Section(lines=problems)]
    title = " · ".join(filter(None, [days, agent, total]))
    return Reply(title, data | {"usage": usage_data(report.usage)}, int(report.failed), sections=sections)
