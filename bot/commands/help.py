"""`help`."""

from adapters.chat.reply import Reply
from bot.arguments import Help
from bot.context import Context
from bot.overview import command_list, every_command


def help(context: Context, arguments: Help) -> Reply:
    return every_command(context) if arguments.all else command_list(context)
