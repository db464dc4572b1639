"""`confirm` and `reject`."""

from adapters.messages import Reply
from bot.arguments import Answer
from bot.commands.memory import carry_out_forget
from bot.commands.undo import carry_out_undo
from bot.context import Context
from bot.wording import replies
from core.memory import proposals
from core.memory.journal import Operation
from core.memory.proposals import Forget
from core.memory.state import open_state


def confirm(context: Context, arguments: Answer) -> Reply:
    name = _name(arguments)
    with open_state(context.world.home, writing=True) as db:
        is_forget = isinstance(proposals.waiting(db, name, context.now), Forget)
        operation = Operation("forget" if is_forget else "undo", context.now, undoable=is_forget)
        writer = context.world.writer(db, operation)
        with writer.locked():
            intent = proposals.waiting(db, name, context.now)
            if isinstance(intent, Forget):
                reply = carry_out_forget(context, writer, intent)
            else:
                reply = carry_out_undo(context, db, writer, intent)
            proposals.answer(db, name, proposals.Answer.CONFIRMED)
    return reply


def reject(context: Context, arguments: Answer) -> Reply:
    name = _name(arguments)
    world = context.world
    with open_state(world.home, writing=True) as db, world.writer(db, Operation("reject", context.now)).locked():
        proposals.waiting(db, name, context.now)
        proposals.answer(db, name, proposals.Answer.REJECTED)
    return Reply(context.say(replies.REJECTED), {"proposal": name})


def _name(arguments: Answer) -> str:
    return arguments.id.lower().removeprefix("#")
