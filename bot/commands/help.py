"""`help`."""

from adapters.chat.reply import Reply
from bot.arguments import Arguments
from bot.context import Context
from bot.overview import command_list


def help(context: Context, arguments: Arguments) -> Reply:
    return command_list(context)
