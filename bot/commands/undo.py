"""`undo` and `history`."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Arguments, Undo
from bot.commands.lists import in_chat
from bot.commands.questions import ask, first_few, shown
from bot.commands.results import handover_lines, with_offer
from bot.commands.run import spell_days
from bot.context import Context, Place
from bot.wording import replies
from core.store.choices import Act
from core.store.journal import Operation
from core.undo import Undone, undo_operation, undoable_operations
from core.wording import problems

_HISTORY_SHOWN = 20
_MEMORIES_SHOWN = 5


def undo(context: Context, arguments: Undo) -> Reply:
    if arguments.id is None and context.chat and in_chat(context):
        from bot.chat.answers import act_on_last

        if reply := act_on_last(context, Act.UNDO):
            return reply
    outcome = undo_operation(context.world, arguments.id, ask_first=context.place is not Place.TERMINAL)
    if outcome is None:
        return Reply(context.say(replies.NOTHING_TO_UNDO), {"undone": None, "files": [], "left": []})
    if isinstance(outcome, Undone):
        return undone(context, outcome)
    effects = [
        first_few(context, context.say(phrase), list(dict.fromkeys(map(shown, texts))), _MEMORIES_SHOWN)
        for phrase, texts in ((replies.WILL_GO, outcome.going), (replies.WILL_RETURN, outcome.returning))
        if texts
    ]
    title = context.say(replies.ASK_UNDO, operation=_describe(context, outcome.operation))
    return ask(context, Reply(), Section(title, sections=effects), outcome.proposal)


def undone(context: Context, outcome: Undone) -> Reply:
    say, (operation, still_there, result) = context.say, outcome
    phrase = replies.UNDID if result.files or not result.left else replies.NOT_UNDONE
    lines = list(handover_lines(context, result.checked))
    if context.place is Place.TERMINAL:
        lines += [f"  {path}" for path in result.files]
    sections = [Section(say(phrase, operation=_describe(context, operation)), lines)]
    for file, entries in still_there.items():
        warning = f"⚠️ {say(problems.GUARDED, path=file.path)}"
        sections.append(Section(warning, [say(replies.STILL_THERE), *entries] if entries else []))
    if operation.days:
        sections.append(Section(lines=[say(replies.REDO_HINT)]))
    data = {"undone": operation.id, "files": result.files, "left": result.left}
    return with_offer(context, Reply("", data, int(bool(result.left)), sections=sections), result)


def history(context: Context, arguments: Arguments) -> Reply:
    operations = undoable_operations(context.world)[:_HISTORY_SHOWN]
    title = context.say(replies.HISTORY if operations else replies.NOTHING_TO_UNDO)
    items = [_describe(context, operation, with_number=True) for operation in operations]
    rows = [{"id": done.id, "command": done.command, "at": done.at.isoformat()} for done in operations]
    return Reply("", {"operations": rows}, sections=[Section(title, items=items)])


def _describe(context: Context, operation: Operation, *, with_number: bool = False) -> str:
    at = f"{operation.at.astimezone(context.world.zone):%m-%d %H:%M}"
    what = operation.command
    if context.place is not Place.TERMINAL:
        what = context.say(replies.WHAT_WAS_DONE.get(operation.command, replies.SOME_CHANGE))
        if not with_number:
            return context.say(replies.OPERATION_IN_CHAT, what=what, at=at)
    named = context.say(replies.OPERATION, id=operation.id, command=what, at=at)
    if operation.days:
        return context.say(replies.OVER_DAYS, operation=named, days=spell_days(*operation.days))
    return named
