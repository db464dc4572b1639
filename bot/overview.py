"""The list of commands."""

from bot.context import Context, Place
from bot.table import TOPICS, Access, Command
from bot.wording import usage
from core.wording import files


def is_offered(command: Command, context: Context) -> bool:
    return context.place is Place.TERMINAL or command.access is not Access.TERMINAL


def overview(context: Context) -> str:
    """In a chat it must fit one message, so only the daily commands are explained."""
    say, lines = context.say, []
    for topic, commands in TOPICS.items():
        if context.place is Place.TERMINAL:
            lines += ["", say(topic), *(f"  {one.name:<15}{say(one.about)}" for one in commands)]
        elif topic is usage.DAILY:
            lines += [say(usage.CHAT_ROW, name=one.name, chinese=one.chinese, about=one.about()) for one in commands]
        elif offered := [one for one in commands if is_offered(one, context)]:
            names = say(files.COMMA).join(say(usage.CHAT_NAME, name=one.name, chinese=one.chinese) for one in offered)
            lines += ["", say(usage.CHAT_TOPIC, topic=topic(), names=names)]
    is_terminal = context.place is Place.TERMINAL
    about, footer = (usage.ABOUT, usage.FOOTER) if is_terminal else (usage.CHAT_ABOUT, usage.CHAT_FOOTER)
    return "\n".join([say(about), *lines, "", say(footer)])
