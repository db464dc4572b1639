"""Help, from the command table."""

from collections.abc import Iterable

from pydantic.fields import FieldInfo

from bot.arguments import POSITIONAL
from bot.table import Command
from bot.wording import usage
from core.wording import Lang


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def form(command: Command) -> str:
    fields = command.arguments.model_fields.items()
    parts = (_spelling(name, field) if field.is_required() else f"[{_spelling(name, field)}]" for name, field in fields)
    return " ".join(["clawdiary", command.name, *parts])


def overview(commands: Iterable[Command], lang: Lang) -> str:
    rows = (f"  {command.name:<9}{command.about.say(lang)}" for command in commands)
    return "\n".join([usage.ABOUT.say(lang), "", *rows, "", usage.FOOTER.say(lang)])


def details(command: Command, lang: Lang) -> str:
    rows = [(_spelling(name, field), usage.phrase_of(field)) for name, field in command.arguments.model_fields.items()]
    lines = (f"  {spelling:<16}{phrase.say(lang)}" for spelling, phrase in [*rows, ("--json", usage.JSON)])
    return "\n".join([form(command), "", command.about.say(lang), "", *lines])


def _spelling(name: str, field: FieldInfo) -> str:
    if POSITIONAL in field.metadata:
        return name.upper()
    return flag(name) if field.annotation is bool else f"{flag(name)} {name.upper()}"
