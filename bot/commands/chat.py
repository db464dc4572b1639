"""`chat`, and the commands that are about a chat: `help`, `more`, `pair` and `unpair`."""

from dataclasses import replace

from adapters.chat import console
from adapters.chat.reply import Reply
from bot.arguments import Arguments, Pair, Unpair
from bot.chat import pairing
from bot.context import Context, Place
from bot.dispatch import dispatch_line
from bot.overview import overview
from bot.wording import chat as says
from core.nightly.guests import confirmed_senders, revoke_sender
from core.store.database import keep_spare, open_state
from core.wording import UsageProblem


def chat(context: Context, arguments: Arguments) -> Reply:
    for line in console.typed_lines(greeting=context.say(says.CONSOLE)):
        fresh = replace(context.afresh(), place=Place.PRIVATE)
        hint = context.say(says.HINT)
        reply = dispatch_line(line, fresh) or Reply(hint, {"error": hint}, status=2)
        console.answer(reply, as_json=context.as_json)
    return Reply("")


def help(context: Context, arguments: Arguments) -> Reply:
    return Reply(overview(context))


def more(context: Context, arguments: Arguments) -> Reply:
    """Where the outbox holds the rest of an answer, that is sent in place of this."""
    return Reply(context.say(says.NO_MORE), {"more": True})


def pair(context: Context, arguments: Pair) -> Reply:
    if context.place is not Place.TERMINAL:  # only an owner gets this far, perhaps by the code in this very message
        return Reply(context.say(says.PAIRED))
    from bot.chat.channels import read_channels
    from bot.jobs.runners import is_serving

    channels = read_channels(context.settings)
    if arguments.code is not None:
        raise UsageProblem(says.CODE_GOES_TO_BOT())
    with open_state(context.settings.home, writing=True) as db:
        code, owners = (
            pairing.new_code(db, context.now),
            [str(owner) for owner in channels.all_owners(pairing.paired(db))],
        )
    lines = [context.say(says.CODE, code=code, minutes=pairing.LIFETIME.seconds // 60, tries=pairing.TRIES)]
    if not is_serving(context.settings.home):
        lines.append(context.say(says.START_SERVE if channels.names else says.NO_CHAT))
    if owners:
        lines.append(context.say(says.OWNERS, owners=", ".join(owners)))
    return Reply("\n\n".join(lines), {"code": code, "owners": owners})


def unpair(context: Context, arguments: Unpair) -> Reply:
    with open_state(context.settings.home, writing=True) as db:
        if not any([pairing.unpair(db, arguments.id), revoke_sender(db, arguments.id)]):
            known = ", ".join([*map(str, pairing.paired(db)), *(sender for _, sender in confirmed_senders(db))]) or "-"
            raise UsageProblem(says.NOT_PAIRED(id=arguments.id[:80], known=known))
    keep_spare(context.settings.home)  # or else restoring it would bring them back
    return Reply(context.say(says.UNPAIRED, id=arguments.id))
