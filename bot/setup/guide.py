"""The guided `init`: from a fresh install to a diary in the owner's chat. A step that fails stops no other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date

from adapters.chat import console
from adapters.chat.registry import Registration
from adapters.chat.reply import Reply, Section
from bot.arguments import Answer, Confirm
from bot.chat.channels import read_channels
from bot.commands.confirm import confirm, reject
from bot.commands.diary import show_day
from bot.commands.init import the_blocks
from bot.context import Context, Place
from bot.jobs.runners import is_serving
from bot.jobs.schedule import JobResult
from bot.setup import questions
from bot.setup.connect import has_program, install_plugin
from bot.setup.first_diary import send_once
from bot.setup.new_bot import has_bot
from bot.setup.questions import working
from bot.setup.ways import Way, name_of, through_new_bot, ways_to_deliver
from bot.setup.writer import offer_writer
from bot.wording import chat, jobs, new_bot, search
from bot.wording import setup as says
from core.nightly.first_look import Activity, Person, find_candidate, look_around
from core.nightly.run import Request, run_and_refresh
from core.store.jobs import read_connection
from core.text.days import ONE_DAY
from core.wording import Message, Phrase, Problem, collecting
from core.workspace.init import instruct, instruction_files, let_grow

_PEOPLE_SHOWN = 3


def lead_through(context: Context, agent: str | None) -> Reply:
    problems: list[Message] = []
    context = replace(context, chat=None)  # what is shown on the way is no list that this terminal could answer
    try:
        context = questions.with_language(context)
        console.tell(context.say(says.WELCOME))
        context = questions.with_openclaw(context)
        console.tell(context.say(says.FOUND, path=context.world.installation.state, count=len(context.agents(agent))))
        context = questions.with_zone(context)
        activity = _settle_owner(context, agent, problems)
        day = activity.day_to_show(context.world.today)
        with collecting(problems):
            _show(context, agent, day)
        way = _choose_way(context, activity)
        context = way.prepare(context)
        with collecting(problems):
            _remember(context, agent, day)
        _schedule(context, way, problems)
        if way.has_plugin:  # after the jobs, since the gateway may restart; before the diary, which names its commands
            _add_plugin(context, problems)
        with collecting(problems):
            _send(context.afresh(), agent, day, way)
        if _instruct(context, activity, problems) and not way.has_plugin:
            _add_plugin(context, problems)
        with collecting(problems):
            offer_writer(replace(context))
    except KeyboardInterrupt:
        return Reply(f"\n{context.say(says.STOPPED)}", status=1, sections=[Section(lines=context.warnings(problems))])
    if problems:
        return Reply(
            f"\n{context.say(says.UNFINISHED)}", status=1, sections=[Section(lines=context.warnings(problems))]
        )
    first = min((visit.day for visit in activity.owners), default=day)
    earlier = [context.say(says.EARLIER_DAYS, day=first)] if first != day else []
    return Reply(sections=[Section(f"\n{context.say(says.ALL_SET)}", earlier)])


def add_a_bot(context: Context, platform: Registration) -> Reply:
    """Take only the steps that a new bot needs: create it, start it, and send it a first diary."""
    problems: list[Message] = []
    context, way = replace(context, chat=None), through_new_bot(context, platform)
    is_done = False
    with suppress(KeyboardInterrupt), collecting(problems):
        with working(context) as busy:
            day = look_around(busy.world, busy.agents(None), busy.on_progress).day_to_show(context.world.today)
        context = way.prepare(context)
        if has_bot(context, platform):
            _schedule(context, way, problems)
            _send(context, None, day, way)
            is_done = not problems
    if is_done:
        return Reply(f"\n{context.say(says.ALL_SET)}")
    unfinished = context.say(new_bot.UNFINISHED, name=platform.name)
    return Reply(f"\n{unfinished}", status=1, sections=[Section(lines=context.warnings(problems))])


def _settle_owner(context: Context, agent: str | None, problems: list[Message]) -> Activity:
    """Say who counts as the owner, and ask about a guest who may be. Enter accepts only one who is evident."""
    with working(context) as busy:
        activity = look_around(busy.world, busy.agents(agent), busy.on_progress)
    for person in activity.people[:_PEOPLE_SHOWN]:
        console.tell(context.say(says.IS_OWNER, person=_described(context, person)))
    if activity.owners and not activity.people:
        console.tell(context.say(says.UNNAMED_OWNER, count=len(activity.owners)))
    if not (candidate := find_candidate(context.world, activity)):
        return activity
    console.tell(context.say(says.IS_THIS_YOU, person=_described(context, candidate.person)))
    answer = questions.yes_or_no(context, context.say(says.SURELY_YOU if candidate.is_evident else says.PERHAPS_YOU))
    with collecting(problems):
        if answer == "n":
            reject(context, Answer(id=candidate.question))
        elif answer == "y" or candidate.is_evident:
            with working(context) as busy:
                confirmed = confirm(busy, Confirm(id=candidate.question))
            console.tell(confirmed.text)
            with working(context) as busy:
                return look_around(busy.world, busy.agents(agent), busy.on_progress)
    return activity


def _described(context: Context, person: Person) -> str:
    return context.say(says.PERSON, who=name_of(context, person), count=person.messages, at=person.latest)


def _show(context: Context, agent: str | None, day: date | None) -> None:
    if not day:
        console.tell(context.say(says.NO_DAY_YET))
        return
    with working(context) as busy:
        diary = show_day(busy, day, agent)
    console.tell(context.say(says.YESTERDAY if day == context.world.today - ONE_DAY else says.LATEST_DAY))
    console.tell(diary.text)


def _choose_way(context: Context, activity: Activity) -> Way:
    if activity.people and not has_program(context):
        console.tell(context.say(says.NO_PROGRAM))
    ways = {str(number): way for number, way in enumerate(ways_to_deliver(context, activity), 1)}
    choices = "\n".join(f"  {number} {way.label}" for number, way in ways.items())
    return questions.choose(context, context.say(says.WHERE_TO, at=context.settings.nightly_at, choices=choices), ways)


def _remember(context: Context, agent: str | None, day: date | None) -> None:
    """Write the day that was shown, so that the owner can correct the memories in the first diary."""
    let_grow(replace(context).world, context.agent(agent) if agent else None)
    if day:
        with working(context) as busy:
            report = run_and_refresh(busy.world, Request(busy.agents(agent), (day, day)), busy.on_progress)
        for part in report.agents:
            if part.problems:
                raise Problem(part.problems[0])


def _schedule(context: Context, way: Way, problems: list[Message]) -> None:
    console.tell(context.say(says.ONE_MOMENT))
    with _failing_as(says.NOT_SCHEDULED, problems):
        advice, home = way.schedule(context), context.settings.home
        if is_serving(home) and read_connection(home) and read_channels(context.settings).names:
            advice.append(context.say(jobs.OWN_BOT_FIRST))
        scheduled = context.say(says.SCHEDULED, at=context.settings.nightly_at, zone=context.world.zone)
        console.tell("\n".join([scheduled, *advice]))


def _send(context: Context, agent: str | None, day: date | None, way: Way) -> None:
    if not (targets := way.targets(context)):
        console.tell(context.say(says.READ_IT_HERE))
        return
    first = JobResult(Reply(context.say(chat.TEST_MESSAGE)), context.say(chat.TEST_MESSAGE))
    if day:
        with working(context) as busy:
            diary = show_day(way.as_read(busy, targets[0]), day, agent)
            has_group = not all(target.full for target in targets)
            first = JobResult(diary, show_day(replace(busy, place=Place.GROUP), day, agent).text if has_group else "")
    console.tell(context.say(says.SENT if send_once(context, first, targets) else says.SENT_BEFORE))


def _instruct(context: Context, activity: Activity, problems: list[Message]) -> bool:
    """Offer the block for AGENTS.md to the agents in use. Only a typed yes edits the file. Return whether it did."""
    world = replace(context).world
    in_use = {agent.workspace: agent for agent in world.installation.agents if agent.id in activity.agents}
    files = {agent: names for agent in in_use.values() if (names := instruction_files(world, agent))}
    if not files:
        return False
    edited = ", ".join(sorted({name for names in files.values() for name in names}))
    question = context.say(says.INSTRUCT, agents=", ".join(agent.label for agent in files), files=edited)
    answer = ""
    with suppress(KeyboardInterrupt):  # all that matters is done
        while (answer := questions.yes_or_no(context, question, "?")) == "?":
            console.tell(the_blocks(context))
    if answer != "y":
        return False
    layouts, written, operation = instruct(world, list(files))
    problems += [problem for layout in layouts for problem in (*layout.problems, *layout.warnings)]
    if written:
        console.tell(context.say(says.INSTRUCTED, id=operation))
    return bool(written)


def _add_plugin(context: Context, problems: list[Message]) -> None:
    with _failing_as(says.NO_PLUGIN, problems):
        warnings = context.warnings(install_plugin(context))
        console.tell(
            "\n".join([context.say(search.PLUGIN_INSTALLED, budget=context.settings.context_budget), *warnings])
        )


@contextmanager
def _failing_as(phrase: Phrase, problems: list[Message]) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        problems.append(phrase(problem=problem.message))
