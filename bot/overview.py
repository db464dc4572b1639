"""What people do with clawdiary, and one step further, the list of commands."""

from adapters.chat.reply import Button, Reply, Section
from bot.context import Context, Place
from bot.table import TOPICS, Access, Command
from bot.wording import usage
from core.wording import files


def is_offered(command: Command, context: Context) -> bool:
    return context.place is Place.TERMINAL or command.access is not Access.TERMINAL


def command_list(context: Context) -> Reply:
    say = context.say
    if context.place is Place.GROUP:
        return Reply(say(usage.IN_A_GROUP))
    if context.place is Place.TERMINAL:
        sections = [Section(say(usage.FIRST_STEPS)), Section(lines=_names(context)), Section(say(usage.FOOTER))]
        return Reply(say(usage.ABOUT), sections=sections)
    button = Button(say(usage.ALL_COMMANDS), "help --all")
    return Reply(
        say(usage.SIX_THINGS), buttons=(button,), sections=[Section(say(usage.BY_NUMBER))], more=button.command
    )


def every_command(context: Context) -> Reply:
    say = context.say
    if context.place is not Place.TERMINAL:
        return Reply(say(usage.CHAT_ABOUT), sections=[*map(Section, _names(context)), Section(say(usage.CHAT_FOOTER))])
    topics = [
        Section(say(topic), [f"  {command.name:<15}{say(command.about)}" for command in commands])
        for topic, commands in TOPICS.items()
    ]
    return Reply(say(usage.ABOUT), sections=topics)


def _names(context: Context) -> list[str]:
    """Name the commands of each topic in one line."""
    say, lines = context.say, []
    for topic, commands in TOPICS.items():
        offered = [command for command in commands if is_offered(command, context)]
        if context.place is Place.TERMINAL:
            names = list(dict.fromkeys(command.name.split()[0] for command in offered))
        else:
            names = [say(usage.CHAT_NAME, name=command.name, chinese=command.chinese) for command in offered]
        if names:
            lines.append(say(usage.CHAT_TOPIC, topic=topic(), names=say(files.COMMA).join(names)))
    return lines
