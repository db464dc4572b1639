"""`mcp`."""

from adapters.chat.reply import Reply
from bot.agents.mcp import serve
from bot.arguments import Mcp
from bot.context import Context


def mcp(context: Context, arguments: Mcp) -> Reply:
    serve(context, arguments.agent)
    return Reply()
