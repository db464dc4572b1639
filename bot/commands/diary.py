"""`today` and `day`: one day for a phone's screen, in lists, with what matters first."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from adapters.chat.reply import Reply, Section
from bot.arguments import Day, Today
from bot.commands import review
from bot.commands.task_lines import task_data, task_line
from bot.context import Context, Place
from bot.wording import learning, replies
from core.diary.failures import open_first
from core.diary.quotes import brief
from core.diary.selection import shown_tasks
from core.diary.summary import short_session
from core.memory.long_term import AddStatus
from core.nightly.diary import Diary, read_diary
from core.nightly.report import AgentReport
from core.store.exposures import Exposure
from core.store.items import Item
from core.text.dates import parse_day
from core.wording import Lang, Message, Phrase, files

FAILURES_SHOWN = 3
NOTICES_SHOWN = 5


def today(context: Context, arguments: Today) -> Reply:
    return show_day(context, context.world.today, arguments.agent)


def day(context: Context, arguments: Day) -> Reply:
    return show_day(context, parse_day(arguments.date, context.world.today), arguments.agent)


def show_day(context: Context, day: date, agent: str | None = None) -> Reply:
    diary = read_diary(context.world, context.agents(agent), day, context.on_progress)
    reply = group_reply(context, diary) if context.place is Place.GROUP else private_reply(context, diary)
    if day == context.world.today and diary.is_quiet:
        *sections, last = reply.sections
        hint = Section(context.say(replies.SEE_YESTERDAY))
        reply = replace(reply, sections=[*sections, replace(last, sections=[*last.sections, hint])])
    return reply if context.place is Place.GROUP else review.with_questions(context, reply, diary.questions)


def group_reply(context: Context, diary: Diary) -> Reply:
    """Counts only, which is all that a group may see."""
    head = _head(diary, context.lang)
    if failed := sum(bool(report.problems) for report in diary.report.agents):
        head = replace(head, lines=[*head.lines, context.say(replies.INCOMPLETE, count=failed)])
    return _reply(diary, [head])


def private_reply(context: Context, diary: Diary) -> Reply:
    """The whole diary, without its questions."""
    lang, agents, model = context.lang, diary.report.agents, context.world.model
    unread = [_named(report, problem) for report in agents for problem in report.problems]
    exposed = dict.fromkeys(_exposure(context, exposure) for exposure in diary.exposures)
    earlier = [f"{item.day:%m-%d} {item.agent} {describe(item, lang)}" for item in diary.earlier]
    floated = [_named(report, kept.item.text) for report in agents for kept in report.floated]
    notices = [*context.world.warnings, *diary.report.warnings]
    notices += [_named(report, warning) for report in agents for warning in report.warnings]
    sections = [
        _head(diary, lang),
        _list(replies.DONE, [task_line(task, lang) for task in shown_tasks(diary.tasks)], lang),
        _list(replies.NOT_READ, unread, lang),
        _list(replies.EXPOSURES, list(exposed), lang, NOTICES_SHOWN),
        *(_agent(report, lang) for report in diary.active),
        _list(replies.EARLIER, earlier, lang),
        _list(replies.FLOATED, floated, lang),
    ]
    if diary.active and diary.idle:
        sections.append(Section(replies.IDLE.say(lang, agents=", ".join(idle.agent.label for idle in diary.idle))))
    sections.append(_list(replies.NOTICES, notices, lang, NOTICES_SHOWN))
    if model:
        day, tokens = diary.tokens
        sections.append(
            Section(context.say(replies.SPENT, day=f"{day:%m-%d}", tokens=tokens, limit=model.daily_tokens))
        )
    reply = _reply(diary, sections)
    return replace(reply, data={**reply.data, "tasks": [task_data(task) for task in diary.tasks]})


def describe(item: Item, lang: Lang) -> str:
    return files.NAMED.say(lang, what=files.KINDS[item.kind](), name=f"{item.text} #{item.id}")


def _reply(diary: Diary, sections: list[Section]) -> Reply:
    agents = [
        {"id": report.agent.id, "status": report.status, "skipped": report.skipped} for report in diary.report.agents
    ]
    shown = [section for section in sections if section.title]
    return Reply(data={"date": str(diary.day), "agents": agents}, status=int(diary.report.failed), sections=shown)


def _head(diary: Diary, lang: Lang) -> Section:
    title = replies.DIARY.say(lang, day=diary.day, weekday=replies.WEEKDAYS[diary.day.weekday()]())
    if active := diary.active:
        kept = sum(len(report.outcomes) for report in active)
        return Section(title, [replies.OVERVIEW.say(lang, agents=len(active), kept=kept)])
    return Section(title, [replies.QUIET_DAY.say(lang)] if diary.is_quiet else [])


def _exposure(context: Context, exposure: Exposure) -> str:
    return context.say(
        replies.NOT_KEPT if exposure.was_to_be_kept else replies.EXPOSED,
        time=f"{exposure.time.astimezone(context.world.zone):%m-%d %H:%M}",
        agent=exposure.agent,
        sort=replies.SORTS_OF_SECRET[exposure.sort](),
        session=short_session(exposure.session),
    )


def _agent(report: AgentReport, lang: Lang) -> Section:
    waiting = all(kept.fate is AddStatus.ADDED for kept in report.outcomes)
    marks = {} if waiting else {fate: mark.say(lang) for fate, mark in replies.MARKS.items()}
    memories = [describe(kept.item, lang) + marks.get(kept.fate, "") for kept in report.outcomes]
    lists = [_list(replies.TO_REMEMBER if waiting else replies.REMEMBERED, memories, lang)]
    for digest in report.digests:
        failures = [failure.describe() for failure in open_first(digest.failures)]
        lists.append(_list(replies.WENT_WRONG, failures, lang, FAILURES_SHOWN))
    if retrospective := report.learnt.retrospective:
        causes = [
            learning.IN_THE_DIARY(text=brief(mistake.text), cause=learning.CAUSES[mistake.cause]())
            for mistake in retrospective.mistakes
        ]
        lists.append(_list(learning.LOOKED_BACK, causes, lang))
    counts = [line for digest in report.digests if (line := digest.counts.say(lang))]
    return Section(replies.AGENT.say(lang, agent=report.agent.label), counts, sections=lists)


def _named(report: AgentReport, what: Message | str) -> Message:
    return files.NAMED(what=report.agent.label, name=what)


def _list(title: Phrase, lines: Sequence[Message | str], lang: Lang, most: int | None = None) -> Section:
    """A titled list, or an empty section without lines. A single line too many is shown, and more are counted."""
    if most is not None and len(lines) > most + 1:
        lines = [*lines[:most], replies.AND_MORE(count=len(lines) - most)]
    items = [line if isinstance(line, str) else line.say(lang) for line in lines]
    return Section(title.say(lang), items=items) if items else Section()
