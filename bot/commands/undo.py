"""`undo` and `history`."""

from functools import partial

from adapters.messages import Reply
from bot.arguments import Arguments, Undo
from bot.commands.run import spell_days
from bot.context import Context
from bot.wording import replies
from core.memory import journal
from core.memory.journal import Operation
from core.memory.state import open_state
from core.memory.undo import choose, plan_undo
from core.openclaw.trust import read_trust
from core.wording import Message, Problem, problems

_HISTORY_SHOWN = 20


def undo(context: Context, arguments: Undo) -> Reply:
    world = context.world
    if unreadable := read_trust(world.installation).problem:  # every file would count as guarded, and be given up on
        raise Problem(unreadable)
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("undo", world.now, undoable=False))
        with writer.locked():
            operation = choose(db, arguments.id)
            if operation is None:
                return Reply(context.say(replies.NOTHING_TO_UNDO), {"undone": None, "files": [], "left": []})
            left = writer.apply(partial(plan_undo, db, operation))

    paths = [str(edit.file.path) for edit in writer.edits]
    lines = [context.say(replies.UNDID, operation=_describe(context, operation)), *(f"  {path}" for path in paths)]
    for file, entries in left.items():
        lines += ["", f"⚠️ {context.say(problems.GUARDED, path=file.path)}", context.say(replies.STILL_THERE), *entries]
    lines += ["", context.say(replies.REDO_HINT)]
    data = {"undone": operation.id, "files": paths, "left": [str(file.path) for file in left]}
    return Reply("\n".join(lines), data, int(bool(left)))


def history(context: Context, arguments: Arguments) -> Reply:
    with open_state(context.world.home, writing=False) as db:
        operations = journal.operations(db, journal.Status.DONE)[:_HISTORY_SHOWN]
    lines = [f"- {_describe(context, operation).say(context.lang)}" for operation in operations]
    text = "\n".join([context.say(replies.HISTORY), *lines]) if lines else context.say(replies.NOTHING_TO_UNDO)
    return Reply(
        text, {"operations": [{"id": one.id, "command": one.command, "at": one.at.isoformat()} for one in operations]}
    )


def _describe(context: Context, operation: Operation) -> Message:
    at = f"{operation.at.astimezone(context.world.zone):%m-%d %H:%M}"
    days = spell_days(*operation.days) if operation.days else "-"
    return replies.OPERATION(id=operation.id, command=operation.command, at=at, days=days)
