"""`confirm` and `reject`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from adapters.chat.reply import Reply
from bot.arguments import Answer, Confirm
from bot.commands import cleanup_answers, offers
from bot.commands.forget import carry_out_forget
from bot.commands.remember import carry_out_drop, carry_out_keep
from bot.commands.review import recent
from bot.commands.undo import carry_out_undo
from bot.context import Context
from bot.wording import replies
from core.store import proposals, questions
from core.store.database import open_state
from core.store.journal import Operation
from core.store.proposals import Cleanup, Forget, Identify, Intent, Keep, Offer, Undo
from core.store.questions import DAY_MARK
from core.store.senders import confirm_sender
from core.store.writer import Writer
from core.text.days import parse_day


def confirm(context: Context, arguments: Confirm) -> Reply:
    reply = _confirm(context, arguments)
    context.world.changed()
    return reply


def _confirm(context: Context, arguments: Confirm) -> Reply:
    if cleanup_answers.is_cleanup(context, arguments.id):
        return cleanup_answers.confirm(context, arguments.id)
    with _answering(context, arguments, proposals.Answer.CONFIRMED) as (db, writer, intent):
        if isinstance(intent, Keep):
            return carry_out_keep(context, db, writer, intent, both=arguments.both)
        if isinstance(intent, Identify):
            confirm_sender(db, intent.channel, intent.sender)
        elif isinstance(intent, Offer):
            return offers.accept(context, db, writer, intent)
        elif not intent.hand_over:
            return _carry_out(context, db, writer, intent)
    # What follows may take minutes, so the proposal is used up first, and the lock let go.
    if isinstance(intent, Identify):
        return offers.recognise(context, intent)
    with open_state(context.world.home, writing=True) as db:
        return _carry_out(context, db, _writer(context, db, intent), intent)


def _carry_out(context: Context, db: Connection, writer: Writer, intent: Undo | Forget) -> Reply:
    if isinstance(intent, Forget):
        return carry_out_forget(context, db, writer, intent)
    return carry_out_undo(context, db, writer, intent)


def _writer(context: Context, db: Connection, intent: Intent) -> Writer:
    if isinstance(intent, Forget):
        return context.world.writer(db, intent.operation(context.now))
    is_an_undo = isinstance(intent, Undo)
    return context.world.writer(db, Operation("undo" if is_an_undo else "review", context.now, undoable=not is_an_undo))


def reject(context: Context, arguments: Answer) -> Reply:
    if cleanup_answers.is_cleanup(context, arguments.id):
        return cleanup_answers.reject(context, arguments.id)
    with _answering(context, arguments, proposals.Answer.REJECTED) as (db, writer, intent):
        if isinstance(intent, Keep):
            return carry_out_drop(context, db, writer, intent)
        name = arguments.id.lower().removeprefix("#")
        if isinstance(intent, Offer):
            offers.decline(db, name, intent)
        return Reply(context.say(replies.REJECTED), {"proposal": name})


@contextmanager
def _answering(
    context: Context, arguments: Answer, given: proposals.Answer
) -> Iterator[tuple[Connection, Writer, Undo | Forget | Keep | Offer]]:
    """The proposal stays open if the block fails."""
    world = context.world
    name, _, day = arguments.id.lower().removeprefix("#").partition(DAY_MARK)
    with open_state(world.home, writing=False) as db:
        only_shown = re.fullmatch("[0-9a-f]{6}", name) and not proposals.exists(db, name)
    found = recent(context, parse_day(day, world.today) if day else None).questions if only_shown else []
    with open_state(world.home, writing=True) as db:
        questions.store(db, [one for one in found if one.id == name], context.now)
        writer = _writer(context, db, proposals.waiting(db, name, context.now))
        with writer.locked():
            intent = proposals.waiting(db, name, context.now)
            assert not isinstance(intent, Cleanup)
            yield db, writer, intent
            proposals.answer(db, name, given)
            questions.mark_put(db, [name], world.today)
