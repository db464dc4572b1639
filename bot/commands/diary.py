"""`today` and `day`: one day for a phone's screen, in lists, with what matters first."""

from collections.abc import Iterable, Sequence
from datetime import date

from adapters.chat.reply import Reply
from bot.arguments import Day, Today
from bot.commands import review
from bot.context import Context, Place
from bot.wording import learning, replies
from core.diary import pasted_secrets
from core.diary.pasted_secrets import Exposure
from core.diary.quotes import brief
from core.diary.summary import short_session
from core.memory.long_term import Fate, Outcome
from core.model import spent
from core.nightly.report import AgentReport, Report
from core.nightly.run import look
from core.store.database import open_state
from core.store.items import Item, best_first
from core.text.days import parse_day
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
    with open_state(context.world.home, writing=False) as db:
        agents = {one.agent.id for one in report.agents}
        exposed = [found for found in pasted_secrets.of_day(db, report.exposures, day) if found.agent in agents]
    text = counts(context, report, day) if context.place is Place.GROUP else render(context, report, day, exposed)
    if day == context.world.today and not (_active(report) or report.failed):
        text += f"\n{context.say(replies.SEE_YESTERDAY)}"
    reply = Reply(text, {"date": str(day), "agents": statuses}, int(report.failed))
    return (
        reply
        if context.place is Place.GROUP
        else review.with_questions(context, reply, review.of_day(context, report, day))
    )


def counts(context: Context, report: Report, day: date) -> str:
    """All that a group may see."""
    failed = sum(bool(one.problems) for one in report.agents)
    return "\n".join(
        [*_head(report, day, context.lang), *([context.say(replies.INCOMPLETE, count=failed)] if failed else [])]
    )


def added_on_other_days(report: Report, day: date) -> list[Item]:
    """From late last night or from missed nights; no other diary would list them."""
    return sorted((item for item in report.added if item.day != day), key=best_first)


def _active(report: Report) -> list[AgentReport]:
    """The agent with the best memory first."""
    active = [one for one in report.agents if one.digests or _listed(one.outcomes)]
    return sorted(active, key=lambda one: min((-kept.item.score for kept in _listed(one.outcomes)), default=0))


def _head(report: Report, day: date, lang: Lang) -> list[str]:
    head = [replies.DIARY.say(lang, day=day, weekday=replies.WEEKDAYS[day.weekday()]())]
    if active := _active(report):
        kept = sum(len(_listed(one.outcomes)) for one in active)
        head.append(replies.OVERVIEW.say(lang, agents=len(active), kept=kept))
    elif not report.failed:
        head.append(replies.QUIET_DAY.say(lang))
    return head


def render(
    context: Context, report: Report, day: date, exposed: Sequence[Exposure] = (), earlier: Sequence[Item] = ()
) -> str:
    lang, active = context.lang, _active(report)
    unread = [_named(one, problem, lang) for one in report.agents for problem in one.problems]
    floated = [_named(one, kept.item.text, lang) for one in report.agents for kept in _listed(one.floated)]
    notices = [warning.say(lang) for warning in (*context.world.warnings, *report.warnings)]
    notices += [_named(one, warning, lang) for one in report.agents for warning in one.warnings]
    idle = ", ".join(one.agent.label for one in report.agents if one not in active and not one.problems)
    blocks = [
        _head(report, day, lang),
        _list(replies.NOT_READ, unread, lang),
        _list(replies.EXPOSURES, _exposures(context, exposed), lang, NOTICES_SHOWN),
        *(_agent(one, lang) for one in active),
        _list(replies.EARLIER, [f"{item.day:%m-%d} {item.agent} {describe(item, lang)}" for item in earlier], lang),
        _list(replies.FLOATED, floated, lang),
        [replies.IDLE.say(lang, agents=idle)] if active and idle else [],
        _list(replies.NOTICES, notices, lang, NOTICES_SHOWN),
        _spending(context, day),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _exposures(context: Context, exposed: Sequence[Exposure]) -> list[str]:
    """One line for each sort of secret in a conversation."""
    lines: dict[object, str] = {}
    for found in exposed:
        line = context.say(
            replies.NOT_KEPT if found.was_to_be_kept else replies.EXPOSED,
            time=f"{found.time.astimezone(context.world.zone):%m-%d %H:%M}",
            agent=found.agent,
            sort=replies.SORTS_OF_SECRET[found.sort](),
            session=short_session(found.session),
        )
        lines.setdefault(line if found.was_to_be_kept else (found.agent, found.session, found.sort), line)
    return list(lines.values())


def _spending(context: Context, day: date) -> list[str]:
    world = context.world
    if not world.model:
        return []
    with open_state(world.home, writing=False) as db:
        day = world.today if spent(db, world.today) and not spent(db, day) else day  # a late run pays on its own day
        return [context.say(replies.SPENT, day=f"{day:%m-%d}", tokens=spent(db, day), limit=world.model.daily_tokens)]


def describe(item: Item, lang: Lang) -> str:
    return files.NAMED.say(lang, what=files.KINDS[item.kind](), name=f"{item.text} #{item.id}")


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
    held = one.learnt.retrospective
    causes = [
        learning.IN_THE_DIARY.say(lang, text=brief(each.text), cause=learning.CAUSES[each.cause]())
        for each in (held.mistakes if held else ())
    ]
    return [line for line in (*lines, *_list(learning.LOOKED_BACK, causes, lang)) if line]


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
