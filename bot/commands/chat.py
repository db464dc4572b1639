"""`chat`, and the commands that are about a chat: `more`, `pair` and `unpair`."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from adapters.chat import console
from adapters.chat.reply import Reply, Section
from bot.arguments import Arguments, Pair, Unpair
from bot.chat.answers import note_delivered
from bot.context import Context, Place
from bot.dispatch import dispatch, dispatch_line
from bot.wording import chat as says
from core.store import pairing
from core.store.outbox import Address, Part, withheld
from core.wording import Problem, UsageProblem

CONSOLE = Address("console", "chat")


def chat(context: Context, arguments: Arguments) -> Reply:
    rest = ""
    for line in console.typed_lines(greeting=context.say(says.CONSOLE)):
        fresh = replace(context.afresh(), place=Place.PRIVATE, more=rest, chat=CONSOLE)
        reply = dispatch_line(line, fresh) or Reply()
        rest = reply.more if reply.resets_more else rest
        console.answer(reply, as_json=context.as_json)
        with suppress(Problem):  # the next line's reply names the trouble
            note_delivered(fresh, reply)
    return Reply("")


def more(context: Context, arguments: Arguments) -> Reply:
    """Give what the last diary left out. Where the outbox holds the rest of an answer, that is sent in its place.

    A terminal is shown the words that a platform has rejected.
    """
    if context.more:
        reply = dispatch(context.more.split(), context)
        return replace(reply, data={**reply.data, "more": True})
    if context.place is Place.TERMINAL and (refused := withheld(context.settings.home)):
        return Reply("", {"more": True}, sections=[_withheld(context, part) for part in refused])
    return Reply(context.say(says.NO_MORE_HERE if context.place is Place.TERMINAL else says.NO_MORE), {"more": True})


def _withheld(context: Context, part: Part) -> Section:
    at = datetime.fromtimestamp(part.made_at, context.world.zone)
    return Section(context.say(says.WITHHELD_PART, to=part.to, at=at), [part.text])


def pair(context: Context, arguments: Pair) -> Reply:
    if context.place is not Place.TERMINAL:  # only an owner gets this far, perhaps by the code in this very message
        return Reply(context.say(says.PAIRED))
    from bot.chat.channels import read_channels
    from bot.jobs.runners import is_serving

    channels = read_channels(context.settings)
    if arguments.code is not None:
        raise UsageProblem(says.CODE_GOES_TO_BOT())
    home = context.settings.home
    code = pairing.new_code(home, context.now)
    owners = [str(owner) for owner in channels.all_owners(pairing.paired(home))]
    title = context.say(says.CODE, code=code, minutes=pairing.LIFETIME.seconds // 60, tries=pairing.TRIES)
    sections = []
    if not is_serving(home):
        sections.append(Section(context.say(says.START_SERVE if channels.names else says.NO_CHAT)))
    if owners:
        sections.append(Section(context.say(says.OWNERS, owners=", ".join(owners))))
    return Reply(title, {"code": code, "owners": owners}, sections=sections)


def unpair(context: Context, arguments: Unpair) -> Reply:
    if not pairing.unpair(context.settings.home, arguments.id):
        known = ", ".join(pairing.removable(context.settings.home))
        raise UsageProblem(says.NOT_PAIRED(id=arguments.id[:80], known=known or "-"))
    return Reply(context.say(says.UNPAIRED, id=arguments.id))
