"""`today` and `day`: one day in one message, with what needs the owner first."""

from dataclasses import replace
from datetime import date

from adapters.chat.reply import Button, Reply, Section
from adapters.chat.splitter import ONE_MESSAGE, length
from bot.arguments import Day, DiaryOfToday
from bot.commands import review
from bot.commands.diary_page import EVERYTHING, ROOMS, Page, Room, headline
from bot.commands.lists import (
    Numbering,
    fits,
    in_chat,
)
from bot.commands.task_lines import task_data
from bot.commands.todo import open_row
from bot.commands.tokens import tokens_reply
from bot.commands.usage import usage_data
from bot.context import Context, Place
from bot.wording import answers
from bot.wording import diary as says
from core.nightly.diary import Diary, read_diary
from core.store.questions import note_days
from core.text.dates import parse_day
from core.text.days import ONE_DAY

_LAST_ROW = 4


def today(context: Context, arguments: DiaryOfToday) -> Reply:
    return _day(context, context.world.today, arguments)


def day(context: Context, arguments: Day) -> Reply:
    return _day(context, parse_day(arguments.date, context.world.today), arguments)


def _day(context: Context, day: date, arguments: Day | DiaryOfToday) -> Reply:
    if arguments.tokens:
        return tokens_reply(context, arguments.agent, day, day)
    return show_day(context, day, arguments.agent, whole=arguments.all)


def show_day(context: Context, day: date, agent: str | None = None, *, whole: bool = False) -> Reply:
    diary = read_diary(context.world, context.agents(agent), day, context.on_progress)
    if context.place is Place.GROUP:
        return group_reply(context, diary)
    reply = _private_reply(context, diary, EVERYTHING) if whole else one_message(context, diary)
    if context.place is Place.TERMINAL and not (context.by_number or context.as_json):
        note_days(context.settings.home, diary.questions)
    return _with_way_to_the_latest(context, reply, day, agent) if diary.is_quiet else reply


def _with_way_to_the_latest(context: Context, reply: Reply, day: date, agent: str | None) -> Reply:
    from core.nightly.latest_day import latest_day

    latest = latest_day(context.world, context.agents(agent))
    if latest is None or latest == day:
        return reply
    phrase = says.SEE_YESTERDAY if day == context.world.today == latest + ONE_DAY else says.SEE_LATEST
    return replace(reply, title=f"{reply.title} · {context.say(phrase, day=latest)}")


def group_reply(context: Context, diary: Diary) -> Reply:
    """Counts only, which is all that a group may see."""
    return Reply(headline(context, diary), _counts_data(diary), int(diary.report.failed))


def one_message(context: Context, diary: Diary) -> Reply:
    """The diary with its questions, in the most detail that fits one message.

    To be nearer one screen it gives up the first step of detail, but no more: later ones cut outcomes and questions.
    """
    for room in ROOMS:
        reply = _private_reply(context, diary, room)
        if fits(context, reply) or (room is not ROOMS[0] and length(reply.text) <= ONE_MESSAGE):
            break
    return reply


def _private_reply(context: Context, diary: Diary, room: Room) -> Reply:
    page = Page(context, diary, room, Numbering(context))
    title = page.title()
    if diary.is_quiet and diary.open_items and room is not EVERYTHING:
        title += f" · {context.say(says.OPEN, count=len(diary.open_items))}"
    data = _counts_data(diary) | {
        "tasks": [task_data(task) for task in diary.tasks],
        "open": [open_row(item) for item in diary.open_items],
        "usage": usage_data(diary.routine.usage),
    }
    reply = Reply(title, data, int(diary.report.failed), sections=page.sections())
    reply = replace(reply, choices=tuple(page.numbering.choices))
    reply = review.with_questions(context, reply, diary.questions, room.questions)
    if page.is_cut or len(diary.questions) > room.questions:
        return _with_way_to_the_rest(context, diary, reply)
    return reply


def _with_way_to_the_rest(context: Context, diary: Diary, reply: Reply) -> Reply:
    command, agents = f"day {diary.day} --all", diary.report.agents
    if len(agents) < len(context.agents(None)):
        command += f" --agent {agents[0].agent.id}"
    row = min(reply.buttons[-1].row + 1, _LAST_ROW) if reply.buttons else 0
    reply = replace(reply, more=command, buttons=(*reply.buttons, Button(context.say(says.SEE_ALL), command, row)))
    how = answers.HOW_TO_SEE_ALL if in_chat(context) else says.HOW_TO_SEE_ALL
    return reply.followed_by(Section(context.say(how, command=command)))


def _counts_data(diary: Diary) -> dict[str, object]:
    agents = [
        {"id": report.agent.id, "status": report.status, "skipped": report.skipped} for report in diary.report.agents
    ]
    return {"date": str(diary.day), "agents": agents}
