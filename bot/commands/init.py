"""`init`."""

import sqlite3
from datetime import timedelta
from functools import partial

from adapters.chat import console
from adapters.chat.reply import Reply, Section
from bot import arguments as takes
from bot.commands import offers
from bot.commands.confirm import confirm
from bot.commands.diary import describe
from bot.commands.review import with_questions
from bot.context import Context
from bot.setup import questions as onboarding
from bot.wording import replies
from bot.wording import workspace as says
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.store import questions
from core.store.database import open_state
from core.store.draft import Edit
from core.store.items import best_first
from core.store.journal import Operation
from core.store.proposals import Identify
from core.store.questions import Question
from core.store.writer import Changes, Rehearsal
from core.wording import Problem, instructions
from core.workspace.init import lay_out, take_down

_KEPT_SHOWN = 10


def init(context: Context, arguments: takes.Init) -> Reply:
    if arguments.remove:
        return _remove(context, arguments.agent)
    asks = console.is_interactive() and not (arguments.yes or context.as_json)
    is_first = asks and not any(context.world.shelf(place).is_layered for place in context.world.own_workspaces)
    context = onboarding.lead_through(context) if is_first else context
    if not arguments.yes:
        with open_state(context.world.home, writing=False) as db:
            preview = _lay_out(context, Rehearsal(db, context.world.guard), arguments.agent, rehearsing=True)
        if not preview.data["files"]:
            return preview
        if not asks:
            return preview.followed_by(Section(context.say(says.ADD_YES)))
        console.tell(preview.text)
        if not console.agrees(context.say(says.GO_AHEAD)):
            return Reply(context.say(says.NOTHING_MADE))
    with open_state(context.world.home, writing=True) as db:
        reply = _for_real(context, db, arguments.agent, listed=not asks)
    today = context.world.today
    week = Request(context.agents(arguments.agent), (today - timedelta(days=6), today), dry_run=True)
    report = run(context.world, week, context.on_progress)
    guests = [question for question in report.questions if isinstance(question.intent, Identify)]
    with open_state(context.world.home, writing=True) as db:
        questions.store(db, guests, context.now)
        guests = [
            question for question in questions.open_questions(db, context.now) if isinstance(question.intent, Identify)
        ]
    closing = [_last_week(context, report), onboarding.next_steps(context)] if is_first else []
    if asks:
        closing[:0] = filter(None, (_is_this_you(context, question) for question in guests))
    reply = reply.followed_by(*map(Section, closing))
    return reply if asks or not guests else with_questions(context, reply, guests)


def _is_this_you(context: Context, question: Question) -> str:
    """Without a yes it stays open, and the diary asks again with its buttons."""
    assert isinstance(question.intent, Identify)
    console.tell("\n".join(offers.put(context, question.intent)[0]))
    return confirm(context, takes.Confirm(id=question.id)).text if console.agrees(context.say(says.IS_IT_YOU)) else ""


def _remove(context: Context, name: str | None) -> Reply:
    world, warnings = context.world, []
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("init --remove", context.now))
        for agent in context.by_workspace(name):
            try:
                warnings += writer.apply(partial(take_down, shelf=world.shelf(agent.workspace))).warnings
            except Problem as problem:
                warnings.append(problem.message)
    paths = [str(edit.file.path) for edit in writer.edits]
    lines = [context.say(says.TAKEN_DOWN if paths else says.NOTHING_TO_TAKE_DOWN), *(f"  {path}" for path in paths)]
    lines += [f"⚠️ {warning.say(context.lang)}" for warning in warnings]
    lines += [context.say(replies.TAKE_BACK, id=writer.operation_id)] * bool(paths)
    return Reply("\n".join(lines), {"files": paths, "operation": writer.operation_id}, int(bool(warnings)))


def _for_real(context: Context, db: sqlite3.Connection, agent: str | None, *, listed: bool) -> Reply:
    writer = context.world.writer(db, Operation("init", context.now))
    reply = _lay_out(context, writer, agent, rehearsing=False)
    lines = [reply.text] * (listed or bool(reply.status))
    lines += [context.say(says.LAID_OUT, id=writer.operation_id)] * bool(writer.edits)
    return Reply("\n\n".join(lines), {**reply.data, "operation": writer.operation_id}, reply.status)


def _lay_out(context: Context, changes: Changes, name: str | None, *, rehearsing: bool) -> Reply:
    world, say, blocks, failed = context.world, context.say, [], False
    for agent in context.by_workspace(name):
        workspace = agent.workspace
        lines, earlier = [f"{say(replies.AGENT, agent=agent.label)} {workspace}"], len(changes.edits)
        try:
            world.check_workspace(agent)
            layout = changes.apply(partial(lay_out, world=world, shelf=world.shelf(workspace)))
        except Problem as problem:
            lines, failed = [*lines, f"⚠️ {problem.message.say(context.lang)}"], True
        else:
            lines += _changes(context, changes.edits[earlier:]) or [say(says.ALL_THERE)]
            lines += [say(says.ADOPTED, names=", ".join(file.relative for file in layout.adopted))] * bool(
                layout.adopted and changes.edits[earlier:]
            )
            lines += [f"⚠️ {warning.say(context.lang)}" for warning in layout.warnings]
        blocks.append("\n".join(lines))
    if rehearsing and any(edit.file.relative == "AGENTS.md" for edit in changes.edits):
        texts = (say(block, now="memory/NOW.md") for block in (instructions.AGENTS, instructions.HEARTBEAT))
        blocks.append(say(says.THE_BLOCKS, agents=next(texts).strip(), heartbeat=next(texts).strip()))
    data = {"files": [str(edit.file.path) for edit in changes.edits], "dry_run": rehearsing}
    return Reply("\n\n".join(blocks), data, int(failed))


def _changes(context: Context, edits: list[Edit]) -> list[str]:
    new = [edit.file.relative.removesuffix(".keep") for edit in edits if edit.before is None]
    old = [edit.file.relative for edit in edits if edit.before is not None]
    return [
        context.say(phrase, names=", ".join(sorted(names)))
        for phrase, names in ((says.NEW_FILES, new), (says.BLOCK_IN, old))
        if names
    ]


def _last_week(context: Context, report: Report) -> str:
    kept = sorted(report.added, key=best_first)
    lines = [
        context.say(
            says.LAST_WEEK, days=len({one.day for agent in report.agents for one in agent.digests}), count=len(kept)
        )
    ]
    lines += [f"- {item.agent} {describe(item, context.lang)}" for item in kept[:_KEPT_SHOWN]]
    lines += [context.say(replies.AND_MORE, count=len(kept) - _KEPT_SHOWN)] * (len(kept) > _KEPT_SHOWN)
    lines += [
        f"⚠️ {one.agent.label}: {told.say(context.lang)}"
        for one in report.agents
        for told in (*one.problems, *one.warnings)
    ]
    return "\n".join(
        [*lines, *[context.say(says.FOR_REAL, day=report.days[0])] * any(one.digests for one in report.agents)]
    )
