"""`undo` and `history`."""

import sqlite3
from functools import partial

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands import handover
from bot.commands.questions import ask, shown
from bot.commands.run import spell_days
from bot.context import Context, Place
from bot.wording import replies
from core.memory.long_term import stored_item
from core.openclaw.trust import read_trust
from core.store import journal
from core.store.database import open_state
from core.store.journal import Operation
from core.store.ledger import Standing
from core.store.proposals import Undo
from core.store.undo import choose, plan_undo, standing
from core.store.writer import Writer
from core.wording import Message, Problem, problems

_HISTORY_SHOWN = 20
_NAMED = 5  # memories in the question


def undo(context: Context, arguments: takes.Undo) -> Reply:
    reply = _undo(context, arguments)
    context.world.changed()
    return reply


def _undo(context: Context, arguments: takes.Undo) -> Reply:
    world = context.world
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("undo", world.now, undoable=False))
        with writer.locked():
            operation = choose(db, arguments.id)
            if operation is None:
                return Reply(context.say(replies.NOTHING_TO_UNDO), {"undone": None, "files": [], "left": []})
            if context.place is Place.TERMINAL:
                return carry_out_undo(context, db, writer, Undo(operation.id))
            steps = journal.steps(db, journal.Status.DONE, journal.Status.LEFT, operation=operation.id)
        count = len({step.edit.file for step in steps})
        changed = (record for step in steps for record in (*step.edit.effects.put, *step.edit.effects.drop))
        records = (record for record in changed if record.item and record.standing is not Standing.KNOWN)
        texts = list(dict.fromkeys(f"- {shown(stored_item(record).text)}" for record in records))
        lines = [context.say(replies.ASK_UNDO, operation=_describe(context, operation), count=count), *texts[:_NAMED]]
        lines += [context.say(replies.AND_MORE, count=len(texts) - _NAMED)] * (len(texts) > _NAMED)
        return ask(context, db, Undo(operation.id), "\n".join(lines))


def carry_out_undo(context: Context, db: sqlite3.Connection, writer: Writer, intent: Undo) -> Reply:
    if unreadable := read_trust(context.world.installation).problem:  # every file would be given up on as guarded
        raise Problem(unreadable)
    operation = standing(db, intent.operation)
    plan = partial(plan_undo, db, operation, context.now)
    checked = handover.through_agent(context, db, plan) if intent.hand_over else []
    left = writer.apply(partial(plan, by_agent=[one.wanted.file for one in checked if one.is_exact]))
    paths = [str(edit.file.path) for edit in writer.edits]
    done = replies.UNDID if paths or not left else replies.NOT_UNDONE
    lines = [context.say(done, operation=_describe(context, operation)), *handover.differences(context, checked)]
    lines += [f"  {path}" for path in paths if context.place is Place.TERMINAL]
    for file, entries in left.items():
        lines += ["", f"⚠️ {context.say(problems.GUARDED, path=file.path)}"]
        lines += [context.say(replies.STILL_THERE), *entries] if entries else []
    if operation.days:
        lines += ["", context.say(replies.REDO_HINT)]
    data = {"undone": operation.id, "files": paths, "left": [str(file.path) for file in left]}
    reply = Reply("\n".join(lines), data, int(bool(left)))
    return handover.offer(context, db, reply, Undo(operation.id, hand_over=True)) if left else reply


def history(context: Context, arguments: takes.Arguments) -> Reply:
    with open_state(context.world.home, writing=False) as db:
        operations = journal.operations(db, journal.Status.DONE)[:_HISTORY_SHOWN]
    lines = [f"- {_describe(context, operation).say(context.lang)}" for operation in operations]
    text = "\n".join([context.say(replies.HISTORY), *lines]) if lines else context.say(replies.NOTHING_TO_UNDO)
    rows = [{"id": one.id, "command": one.command, "at": one.at.isoformat()} for one in operations]
    return Reply(text, {"operations": rows})


def _describe(context: Context, operation: Operation) -> Message:
    at = f"{operation.at.astimezone(context.world.zone):%m-%d %H:%M}"
    named = replies.OPERATION(id=operation.id, command=operation.command, at=at)
    return replies.OVER_DAYS(operation=named, days=spell_days(*operation.days)) if operation.days else named
