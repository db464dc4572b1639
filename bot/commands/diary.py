"""`today` and `day`: one day for a phone's screen, in lists, with what matters first."""

from collections.abc import Iterable, Sequence
from datetime import date

from adapters.messages import Reply
from bot.arguments import Day, Today
from bot.context import Context
from bot.wording import replies
from core.days import parse_day
from core.memory.items import Item, best_first
from core.memory.longterm import Fate, Outcome
from core.nightly.report import AgentReport, Report
from core.nightly.run import look
from core.wording import Lang, Message, Phrase, files

TASKS_SHOWN = 3
FAILURES_SHOWN = 3
NOTICES_SHOWN = 5


def today(context: Context, arguments: Today) -> Reply:
    return diary(context, context.world.today, arguments.agent)


def day(context: Context, arguments: Day) -> Reply:
    return diary(context, parse_day(arguments.date, context.world.today), arguments.agent)


def diary(context: Context, day: date, agent: str | None = None) -> Reply:
    report = look(context.world, context.agents(agent), day, context.on_progress)
    statuses = [{"id": one.agent.id, "status": one.status, "skipped": one.skipped} for one in report.agents]
    text = render(report, day, context.lang, context.world.warnings)
    return Reply(text, {"date": str(day), "agents": statuses}, int(report.failed))


def render(report: Report, day: date, lang: Lang, warnings: Sequence[Message] = ()) -> str:
    active = [one for one in report.agents if one.digests or _listed(one.outcomes)]
    active.sort(key=lambda one: min((best_first(kept.item)[0] for kept in _listed(one.outcomes)), default=0))
    head = [replies.DIARY.say(lang, day=day, weekday=replies.WEEKDAYS[day.weekday()]())]
    if active:
        kept = sum(len(_listed(one.outcomes)) for one in active)
        head.append(replies.OVERVIEW.say(lang, agents=len(active), kept=kept))
    elif not report.failed:
        head.append(replies.QUIET_DAY.say(lang))

    unread = [_named(one, problem, lang) for one in report.agents for problem in one.problems]
    floated = [_named(one, kept.item.text, lang) for one in report.agents for kept in _listed(one.floated)]
    notices = [warning.say(lang) for warning in warnings]
    notices += [_named(one, warning, lang) for one in report.agents for warning in one.warnings]
    idle = ", ".join(one.agent.label for one in report.agents if one not in active and not one.problems)
    blocks = [
        head,
        _list(replies.NOT_READ, unread, lang),
        *(_agent(one, lang) for one in active),
        _list(replies.FLOATED, floated, lang),
        [replies.IDLE.say(lang, agents=idle)] if active and idle else [],
        _list(replies.NOTICES, notices, lang, NOTICES_SHOWN),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def describe(item: Item, lang: Lang) -> str:
    return files.NAMED.say(lang, what=files.KINDS[item.kind](), name=item.text)


def _agent(one: AgentReport, lang: Lang) -> list[str]:
    kept = _listed(one.outcomes)
    waiting = all(outcome.fate is Fate.ADDED for outcome in kept)
    marks = {} if waiting else {fate: mark.say(lang) for fate, mark in replies.MARKS.items()}
    memories = [describe(outcome.item, lang) + marks.get(outcome.fate, "") for outcome in kept]
    lines = [replies.AGENT.say(lang, agent=one.agent.label), *(digest.counts.say(lang) for digest in one.digests)]
    lines += _list(replies.TO_REMEMBER if waiting else replies.REMEMBERED, memories, lang)
    for digest in one.digests:
        tasks = [
            files.ANSWERED(request=task.request, reply=task.reply) if task.reply else task.request
            for task in digest.tasks
        ]
        lines += _list(replies.DONE, [task.say(lang) for task in tasks], lang, TASKS_SHOWN)
        # What is still broken matters more here than what the agent mended.
        failures = sorted(digest.failures, key=lambda failure: (bool(failure.fix), not failure.is_lesson))
        lines += _list(replies.WENT_WRONG, [failure.describe().say(lang) for failure in failures], lang, FAILURES_SHOWN)
    return [line for line in lines if line]


def _listed(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Each kept item once, the best first, without those that the owner took out."""
    listed: dict[str, Outcome] = {}
    for outcome in sorted(outcomes, key=lambda outcome: best_first(outcome.item)):
        if outcome.fate not in (Fate.REMOVED, Fate.UNDONE):
            listed.setdefault(outcome.item.fingerprint, outcome)
    return list(listed.values())


def _named(one: AgentReport, what: Message | str, lang: Lang) -> str:
    return files.NAMED.say(lang, what=one.agent.label, name=what)


def _list(title: Phrase, lines: Sequence[str], lang: Lang, most: int | None = None) -> list[str]:
    shown = list(lines if most is None or len(lines) == most + 1 else lines[:most])
    if len(shown) < len(lines):
        shown.append(replies.AND_MORE.say(lang, count=len(lines) - len(shown)))
    return [title.say(lang), *(f"- {line}" for line in shown)] if lines else []
