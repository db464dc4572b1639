"""How one command is typed."""

from pydantic.fields import FieldInfo

from bot.arguments import FREE_TEXT, POSITIONAL, TERMINAL_ONLY
from bot.context import Context, Place
from bot.table import Command
from bot.wording import usage


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def fields(command: Command, context: Context) -> dict[str, FieldInfo]:
    every = command.arguments.by_name().items()
    return {name: one for name, one in every if context.place is Place.TERMINAL or TERMINAL_ONLY not in one.metadata}


def form(command: Command, context: Context) -> str:
    """Free text comes last, since in a chat it takes all that follows."""
    ordered = sorted(fields(command, context).items(), key=lambda pair: FREE_TEXT in pair[1].metadata)
    spelt = (spelling(name, one) if one.is_required() else f"[{spelling(name, one)}]" for name, one in ordered)
    return " ".join([context.program, command.name, *spelt])


def details(command: Command, context: Context) -> str:
    rows = [(spelling(name, field), usage.phrase_of(field)) for name, field in fields(command, context).items()]
    rows += [("--json", usage.JSON)] * (context.place is Place.TERMINAL)
    lines = (f"  {typed:<19}{context.say(phrase)}" for typed, phrase in rows)
    return "\n".join([form(command, context), "", context.say(command.about), "", *lines]).rstrip()


def spelling(name: str, field: FieldInfo) -> str:
    if POSITIONAL in field.metadata:
        return name.upper()
    return flag(name) if field.annotation is bool else f"{flag(name)} {name.upper()}"
