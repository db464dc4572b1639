"""From the words after a command's name to its arguments."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import NoReturn

from bot import help
from bot.arguments import POSITIONAL, SPACED, Arguments
from bot.context import Context
from bot.fields import BadValue, Field
from bot.table import Command
from bot.wording import usage
from core.text.dates import is_time
from core.text.strings import visible
from core.wording import UsageProblem


def parse(command: Command, words: Sequence[str], context: Context) -> Arguments:
    fields, form = help.fields(command, context), help.form(command, context)
    flagged = list(takewhile("--".__ne__, words))
    after = words[len(flagged) + 1 :]
    values, rest = _flags(fields, flagged, form) if any(word.startswith("-") for word in flagged) else ({}, flagged)
    strange = [word for word in rest if word.startswith("--") and " " not in word]
    rest = [*rest, *after]
    for name, field in fields.items():
        if POSITIONAL in field.metadata and rest:
            count = len(rest) if SPACED in field.metadata else 1
            values[name], rest = visible(" ".join(rest[:count])), rest[count:]
    if strange and (close := _closest_flag(strange[0], fields)):
        raise UsageProblem(usage.NO_SUCH_FLAG(flag=strange[0][:40], close=close))
    if strange or rest:
        raise UsageProblem(usage.UNEXPECTED(word=[*strange, *rest][0][:40], form=form))
    try:
        return command.arguments.read(values)
    except BadValue as error:
        name, wanted = error.name, fields[error.name].phrase()
        raise UsageProblem(usage.BAD_ARGUMENT(name=name.upper(), wanted=wanted, form=form)) from None


def _closest_flag(typed: str, fields: Mapping[str, Field]) -> str | None:
    from difflib import get_close_matches

    flags = [help.flag(name) for name, field in fields.items() if POSITIONAL not in field.metadata]
    return next(iter(get_close_matches(typed.partition("=")[0][:40], flags, n=1, cutoff=0.75)), None)


def _flags(fields: Mapping[str, Field], words: list[str], form: str) -> tuple[dict[str, object], list[str]]:
    """Return the flags' values, and the other words."""
    import argparse

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise argparse.ArgumentError(None, message)

    parser = Parser(
        add_help=False,
        allow_abbrev=False,
        exit_on_error=False,
        argument_default=argparse.SUPPRESS,
        formatter_class=partial(argparse.HelpFormatter, width=80),  # or it loads a module to measure the terminal
    )
    for name, field in fields.items():
        if POSITIONAL not in field.metadata:
            parser.add_argument(help.flag(name), action="store_true" if field.annotation is bool else "store")
    try:
        flags, rest = parser.parse_known_args(_with_whole_dates(words))
    except argparse.ArgumentError as error:
        raise UsageProblem(usage.BAD_FLAG(flag=error.argument_name, form=form)) from None
    return vars(flags), rest


def _with_whole_dates(words: list[str]) -> list[str]:
    """Join the words of a date after its flag, so that `--since 3 days ago` needs no quotes."""
    for at, word in enumerate(words):
        if word in ("--date", "--since"):
            date = list(takewhile(lambda part: not part.startswith("--"), words[at + 1 :]))
            if len(date) > 1 and is_time(" ".join(date)):
                return [*words[: at + 1], " ".join(date), *_with_whole_dates(words[at + 1 + len(date) :])]
    return words
