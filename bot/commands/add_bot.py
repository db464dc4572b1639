"""`add-bot`."""

from adapters.chat import console
from adapters.chat.registry import PLATFORMS, Registration
from adapters.chat.reply import Reply
from bot.arguments import AddBot
from bot.context import Context
from bot.setup.guide import add_a_bot
from bot.setup.questions import choose
from bot.wording import new_bot as says
from core.wording import UsageProblem


def add_bot(context: Context, arguments: AddBot) -> Reply:
    named = {name.lower(): row for row in PLATFORMS.values() for name in (row.name, row.title.zh, *row.aliases)}
    typed = (arguments.platform or "").lower()
    if typed and typed not in named:
        raise UsageProblem(says.NO_SUCH_PLATFORM(name=typed[:40], names=", ".join(PLATFORMS)))
    if context.as_json or not console.has_answers():
        raise UsageProblem(says.NEEDS_A_TERMINAL())
    return add_a_bot(context, named[typed] if typed else _ask_which(context, named))


def _ask_which(context: Context, named: dict[str, Registration]) -> Registration:
    numbered = {str(number): row for number, row in enumerate(PLATFORMS.values(), 1)}
    choices = "\n".join(f"  {number} {context.say(row.title)}" for number, row in numbered.items())
    return choose(context, context.say(says.WHICH_PLATFORM, choices=choices), numbered | named)
