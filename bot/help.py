"""Help, from the command table."""

from pydantic.fields import FieldInfo

from bot.arguments import FREE_TEXT, POSITIONAL, TERMINAL_ONLY
from bot.context import Context, Place
from bot.table import TOPICS, Access, Command
from bot.wording import usage
from core.wording import files


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def is_offered(command: Command, context: Context) -> bool:
    return context.place is Place.TERMINAL or command.access is not Access.TERMINAL


def fields(command: Command, context: Context) -> dict[str, FieldInfo]:
    every = command.arguments.by_name().items()
    return {name: one for name, one in every if context.place is Place.TERMINAL or TERMINAL_ONLY not in one.metadata}


def form(command: Command, context: Context) -> str:
    """Free text comes last, since in a chat it takes all that follows."""
    ordered = sorted(fields(command, context).items(), key=lambda pair: FREE_TEXT in pair[1].metadata)
    spelt = (spelling(name, one) if one.is_required() else f"[{spelling(name, one)}]" for name, one in ordered)
    return " ".join([context.program, command.name, *spelt])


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


def details(command: Command, context: Context) -> str:
    rows = [(spelling(name, field), usage.phrase_of(field)) for name, field in fields(command, context).items()]
    rows += [("--json", usage.JSON)] * (context.place is Place.TERMINAL)
    lines = (f"  {typed:<19}{context.say(phrase)}" for typed, phrase in rows)
    return "\n".join([form(command, context), "", context.say(command.about), "", *lines]).rstrip()


def spelling(name: str, field: FieldInfo) -> str:
    if POSITIONAL in field.metadata:
        return name.upper()
    return flag(name) if field.annotation is bool else f"{flag(name)} {name.upper()}"
