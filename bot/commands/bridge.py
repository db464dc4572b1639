"""`bridge`."""

from adapters.chat.reply import Reply
from bot.agents.bridge import serve
from bot.arguments import Arguments
from bot.context import Context


def bridge(context: Context, arguments: Arguments) -> Reply:
    serve(context)
    return Reply()
