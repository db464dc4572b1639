"""How one command is typed."""

from adapters.chat.reply import Reply, Section
from bot.arguments import FREE_TEXT, POSITIONAL, TERMINAL_ONLY
from bot.context import Context, Place
from bot.fields import Field
from bot.table import Command
from bot.wording import usage


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def fields(command: Command, context: Context) -> dict[str, Field]:
    """Return the arguments that may be given in this place, by name."""
    return {
        name: field
        for name, field in command.arguments.by_name().items()
        if context.place is Place.TERMINAL or TERMINAL_ONLY not in field.metadata
    }


def form(command: Command, context: Context) -> str:
    """Return the usage line. Free text comes last, since in a chat it takes all that follows.

    A chat gets no optional flags here; `details` lists them.
    """
    words = [context.program, command.name]
    for name, field in sorted(fields(command, context).items(), key=lambda pair: FREE_TEXT in pair[1].metadata):
        if field.is_required():
            words.append(spelling(name, field))
        elif context.place is Place.TERMINAL or POSITIONAL in field.metadata:
            words.append(f"[{spelling(name, field)}]")
    return " ".join(words)


def details(command: Command, context: Context) -> Reply:
    rows = [(spelling(name, field), field.phrase) for name, field in fields(command, context).items()]
    if context.place is Place.TERMINAL:
        rows.append(("--json", usage.JSON))
        lines = [f"  {typed:<19}{context.say(phrase)}" for typed, phrase in rows]
    else:  # a phone has no columns
        lines = [context.say(usage.AN_ARGUMENT, name=typed, about=phrase()) for typed, phrase in rows]
    return Reply(form(command, context), sections=[Section(context.say(command.about)), Section(lines=lines)])


def spelling(name: str, field: Field) -> str:
    if POSITIONAL in field.metadata:
        return name.upper()
    return flag(name) if field.annotation is bool else f"{flag(name)} {name.upper()}"
