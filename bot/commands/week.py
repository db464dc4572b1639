"""`week`: seven days in one message and one picture, or the days of another period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from adapters.chat.reply import Reply, Section
from bot.arguments import WeekEnding
from bot.commands.lists import (
    Numbering,
    fits,
    open_item_commands,
    singled_out,
)
from bot.commands.task_lines import clipped, day_name, since_note, span_name, task_data, task_line, with_notes
from bot.commands.todo import open_row
from bot.commands.tokens import tokens_reply
from bot.commands.usage import total_line, usage_data
from bot.context import Context, Place
from bot.wording import diary, replies
from bot.wording import week as says
from core.nightly.week import WEEK_DAYS, Week, read_week
from core.text.dates import is_day, is_this_week, parse_period
from core.text.days import ONE_DAY
from core.wording import Message, Phrase, Problem, files

_LONGEST_MEMORY, _LONGEST_PROBLEM = 100, 200
_MOST_DAYS = 31


@dataclass(frozen=True)
class _Room:
    """How many lines each list gets, and how many characters an outcome."""

    done: int
    open: int
    learnt: int
    problems: int
    outcome: int


_ROOMS = (_Room(8, 5, 5, 3, 120), _Room(7, 4, 3, 3, 80), _Room(5, 3, 3, 2, 60), _Room(2, 2, 1, 1, 0))


def week(context: Context, arguments: WeekEnding) -> Reply:
    world = context.world
    period = parse_period(arguments.date or str(world.today), world.today)
    first, last = period.first, period.last
    if is_day(period.words) or (is_this_week(period.words) and not arguments.tokens):
        first = last - (WEEK_DAYS - 1) * ONE_DAY
    if arguments.tokens:
        return tokens_reply(context, arguments.agent, first, last)
    count = (last - first).days + 1
    days = read_week(world, context.agents(arguments.agent), last, context.on_progress, min(count, _MOST_DAYS))
    reply = group_reply(context, days) if context.place is Place.GROUP else private_reply(context, days)
    if count > _MOST_DAYS:
        return replace(reply, title=f"{context.say(says.ONLY_THE_LAST_DAYS, count=_MOST_DAYS)}\n\n{reply.title}")
    return reply


def group_reply(context: Context, week: Week) -> Reply:
    """Counts only, which is all that a group may see."""
    data = {"first": str(week.days[0]), "last": str(week.days[-1])}
    return Reply(_headline(context, week), data, int(week.report.failed))


def private_reply(context: Context, week: Week, problems: Sequence[Message] = (), footer: Sequence[str] = ()) -> Reply:
    """The report in the most detail that fits one message. The weekly job adds its own problems and a footer."""
    from bot.commands.week_picture import picture_of

    counts, picture, notes = group_reply(context, week), None, []
    try:
        picture = picture_of(context, week) if len(week.days) == WEEK_DAYS else None
    except Problem as problem:
        notes = context.warnings([says.NO_PICTURE(cause=clipped(problem.message.say(context.lang), _LONGEST_PROBLEM))])
    data = {
        **counts.data,
        "tasks": [task_data(task) | {"date": str(task.time.date())} for task in week.tasks],
        "open": [open_row(item) for item in week.open_items],
        "usage": usage_data(week.report.usage),
        "image": str(picture) if picture else None,
    }
    has_bars = week.tasks or week.report.usage
    title = with_notes(counts.title, singled_out(context, [part.agent for part in week.report.agents]), context.lang)
    reply = Reply(title, data, 1 if problems else counts.status, picture=picture if has_bars else None)
    for room in _ROOMS:
        troubles = [clipped(line, _LONGEST_PROBLEM) for line in context.warnings(problems[: room.problems])]
        ending = Section(lines=[*notes, *troubles, *footer])
        numbering = Numbering(context)
        reply = replace(reply, sections=[*_sections(numbering, week, room), ending], choices=tuple(numbering.choices))
        if fits(context, reply):
            break
    return reply


def _headline(context: Context, week: Week) -> str:
    lang, say = context.lang, context.say
    counts = {
        says.COUNT_DONE: len(week.done),
        says.COUNT_OPEN: len(week.open_items),
        says.COUNT_LEARNT: len(week.learnt),
        diary.INCOMPLETE: sum(bool(part.problems) for part in week.report.agents),
    }
    news = say(diary.COMMA).join(say(phrase, count=count) for phrase, count in counts.items() if count)
    if not news:
        news = say(says.NOTHING_DONE if week.report.digests else diary.QUIET_DAY)
        if not week.tasks and (usage := total_line(week.report.usage, lang, name_agents=False)):
            news += f" · {usage}"
    span = span_name(week.days[0], week.days[-1], context.world.today, lang)
    return say(says.HEADLINE if len(week.days) == WEEK_DAYS else says.HEADLINE_OF_DAYS, span=span, news=news)


def _sections(numbering: Numbering, week: Week, room: _Room) -> list[Section]:
    context = numbering.context
    lang, several = context.lang, len(week.activity()) > 1
    is_current = (context.world.today - week.days[-1]).days <= 1  # or `todo` would list other things

    def by(agent: str) -> str:
        return agent if several else ""

    def when(day: date) -> str:
        return day_name(day, lang) if len(week.days) > WEEK_DAYS else replies.WEEKDAYS[day.weekday()].say(lang)

    unread = [
        clipped(files.NAMED.say(lang, what=part.agent.id, name=part.problems[0]), _LONGEST_PROBLEM)
        for part in week.report.agents
        if part.problems
    ]
    done = [
        task_line(task, lang, [by(task.agent), when(task.time.date())], room.outcome)
        for task in week.highlights(room.done)
    ]
    still_open = [
        task_line(item.task, lang, [by(item.task.agent), since_note(item.since, week.days[-1], lang)], room.outcome)
        for item in week.open_items[: room.open]
    ]
    if is_current:
        pairs = zip(still_open, week.open_items, strict=False)
        still_open = [numbering.add(line, item.id, open_item_commands(item.id)) for line, item in pairs]
    learnt = [
        with_notes(clipped(item.text, _LONGEST_MEMORY), [by(item.agent)], lang) for item in week.learnt[: room.learnt]
    ]
    sections = [
        _list(context, says.NOT_READ, unread[: room.problems], len(unread), says.AND_MORE),
        _list(context, diary.DONE, done, len(week.done), diary.MORE_DONE),
        _list(
            context,
            says.STILL_OPEN,
            still_open,
            len(week.open_items),
            diary.MORE_OPEN if is_current else diary.MORE_DONE,
            numbered=is_current and context.by_number,
        ),
        _list(context, says.LEARNT, learnt, len(week.learnt), says.AND_MORE),
    ]
    if week.tasks or any(section.title for section in sections):
        sections.append(Section(total_line(week.report.usage, lang, name_agents=several)))
    return sections


def _list(
    context: Context, title: Phrase, lines: list[str], total: int, more: Phrase, *, numbered: bool = False
) -> Section:
    """A titled list that counts what it leaves out, or an empty section."""
    rest = [context.say(more, count=total - len(lines))] if total > len(lines) else []
    if lines and numbered:
        return Section(context.say(title), items=lines, numbered=True, sections=[Section(lines=rest)])
    return Section(context.say(title), items=[*lines, *rest]) if lines else Section()
