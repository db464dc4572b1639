"""The list of commands."""

from adapters.chat.reply import Reply, Section
from bot.context import Context, Place
from bot.table import TOPICS, Access, Command
from bot.wording import usage
from core.wording import files


def is_offered(command: Command, context: Context) -> bool:
    return context.place is Place.TERMINAL or command.access is not Access.TERMINAL


def command_list(context: Context) -> Reply:
    say = context.say
    if context.place is not Place.TERMINAL:
        return _chat_overview(context)
    topics = [
        Section(say(topic), [f"  {command.name:<15}{say(command.about)}" for command in commands])
        for topic, commands in TOPICS.items()
    ]
    return Reply(say(usage.ABOUT), sections=[*topics, Section(say(usage.FOOTER))])


def _chat_overview(context: Context) -> Reply:
    """Explain the daily commands and only name the others, so that the list fits one message."""
    say = context.say
    daily = [
        say(usage.CHAT_ROW, name=command.name, chinese=command.chinese, about=command.about())
        for command in TOPICS[usage.DAILY]
    ]
    sections = [Section(say(usage.CHAT_ABOUT), daily)]
    for topic, commands in TOPICS.items():
        offered = [command for command in commands if is_offered(command, context)]
        if offered and topic is not usage.DAILY:
            names = [say(usage.CHAT_NAME, name=command.name, chinese=command.chinese) for command in offered]
            sections.append(Section(say(usage.CHAT_TOPIC, topic=topic(), names=say(files.COMMA).join(names))))
    return Reply(sections=[*sections, Section(say(usage.CHAT_FOOTER))])
