"""`undo` and `history`."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply, Section
from bot.arguments import Arguments, Undo
from bot.commands.lists import in_chat
from bot.commands.questions import ask, first_few, shown
from bot.commands.results import handover_lines, with_offer
from bot.commands.run import spell_days
from bot.context import Context, Place
from bot.wording import answers, replies
from core.store.choices import Act, Choice, yes_or_no
from core.store.journal import Operation
from core.text.strings import one_line, shorten
from core.undo import Reopened, Undone, taken_back, undo_operation, undoable_operations
from core.wording import Phrase, problems

_HISTORY_SHOWN = 20
_MEMORIES_SHOWN, _LONGEST_SHOWN = 5, 120


def undo(context: Context, arguments: Undo) -> Reply:
    if arguments.id is None and context.chat and in_chat(context):
        from bot.chat.pending import undo_last_reply

        if reply := undo_last_reply(context):
            return reply
    return take_back(context, arguments.id)


def take_back(context: Context, number: int | None) -> Reply:
    outcome = undo_operation(context.world, number, ask_first=context.place is not Place.TERMINAL)
    nothing: dict[str, object] = {"undone": None, "files": [], "left": []}
    if outcome is None:
        return Reply(context.say(replies.NOTHING_TO_UNDO), nothing)
    if isinstance(outcome, Reopened):
        return Reply(
            "", nothing, sections=[Section(context.say(replies.REOPENED), items=list(map(shown, outcome.texts)))]
        )
    if isinstance(outcome, Undone):
        return undone(context, outcome)
    effects = [
        _listed(context, replies.WILL_GO, outcome.going),
        _listed(context, replies.WILL_RETURN, outcome.returning),
        _listed(context, replies.WILL_BE_ASKED, outcome.asked_again),
    ]
    title = context.say(replies.ASK_UNDO, operation=_describe(context, outcome.operation))
    reply = ask(context, Reply(), Section(title, sections=effects), outcome.proposal)
    return replace(reply, choices=(replace(reply.choices[0], is_pending=False),))  # a second "undo" is no refusal


def bring_back(context: Context) -> Reply | None:
    """Answer a wish to reverse the last undo. Return None if the owner's last change was no undo."""
    if not (gone := taken_back(context.world)):
        return None
    operation = _describe(context, gone.operation)
    if gone.operation.days:
        first, last = gone.operation.days
        commands = f"run --redo {'--date' if first == last else '--since'} {first}"
        asked = Section(context.say(replies.ASK_REDO, operation=operation))
    elif gone.items:
        commands = "\n".join(
            dict.fromkeys(f"remember --agent {item.agent} -- {one_line(item.text)}" for item in gone.items)
        )
        asked = _listed(context, replies.ASK_BRING_BACK, [item.text for item in gone.items])
    else:
        return Reply(context.say(replies.NO_REDO, operation=operation))
    question = yes_or_no(commands)
    return Reply(sections=[asked, Section(lines=[context.say(answers.YES_OR_NO)])], choices=(question,))


def _listed(context: Context, title: Phrase, texts: Sequence[str]) -> Section:
    items = list(dict.fromkeys(shorten(shown(text), _LONGEST_SHOWN) for text in texts))
    return first_few(context, context.say(title), items, _MEMORIES_SHOWN) if items else Section()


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
    choices = tuple(
        Choice(
            done.id, _describe(context, done), dict.fromkeys((Act.UNDO, Act.PICK), f"undo {done.id}"), series="history"
        )
        for done in (operations if in_chat(context) else ())
    )
    section = Section(title, items=items) if context.place is Place.TERMINAL else Section(title, items)
    return Reply("", {"operations": rows}, sections=[section], choices=choices)


def _describe(context: Context, operation: Operation, *, with_number: bool = False) -> str:
    at = f"{operation.at.astimezone(context.world.zone):%m-%d %H:%M}"
    what = operation.command
    if context.place is not Place.TERMINAL:
        what = context.say(replies.WHAT_WAS_DONE.get(operation.command, replies.SOME_CHANGE))
        what = context.say(replies.OPERATION_IN_CHAT, what=what, at=at)
        return context.say(answers.LINE, number=operation.id, text=what) if with_number else what
    named = context.say(replies.OPERATION, id=operation.id, command=what, at=at)
    if operation.days:
        return context.say(replies.OVER_DAYS, operation=named, days=spell_days(*operation.days))
    return named
