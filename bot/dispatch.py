"""From typed words to a reply."""

import argparse
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import NoReturn

from pydantic import ValidationError

from adapters.messages import Reply
from bot import help
from bot.arguments import POSITIONAL, Arguments
from bot.context import Context
from bot.table import COMMANDS, Command
from bot.wording import usage
from core.wording import Lang, Problem, UsageProblem

_HELP = {"help", "--help", "-h", "帮助"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentError(None, message)


def dispatch(words: Sequence[str], context: Context) -> Reply:
    try:
        rest = [word for word in words if word not in _HELP]
        if not rest:
            return Reply(help.overview(COMMANDS, context.lang))
        command = _find(rest[0])
        if len(rest) < len(words):
            return Reply(help.details(command, context.lang))
        return handler_of(command)(context, _parse(command, rest[1:]))
    except Problem as problem:
        return refusal(problem, context.lang)


def handler_of(command: Command) -> Callable[[Context, Arguments], Reply]:
    handler: Callable[[Context, Arguments], Reply] = resolve_name(f"bot.commands.{command.handler}")
    return handler


def refusal(problem: Problem, lang: Lang) -> Reply:
    text = problem.message.say(lang)
    return Reply(text, {"error": text}, 2 if isinstance(problem, UsageProblem) else 1)


def _find(name: str) -> Command:
    by_name = {command.name: command for command in COMMANDS}
    if name.lower() in by_name:
        return by_name[name.lower()]
    if close := get_close_matches(name.lower()[:40], by_name, n=1):
        raise UsageProblem(usage.DID_YOU_MEAN(name=name[:40], close=close[0]))
    raise UsageProblem(usage.NO_SUCH_COMMAND(name=name[:40]))


def _parse(command: Command, words: Sequence[str]) -> Arguments:
    parser = _Parser(add_help=False, allow_abbrev=False, exit_on_error=False, argument_default=argparse.SUPPRESS)
    fields = command.arguments.model_fields
    for name, field in fields.items():
        if POSITIONAL in field.metadata:
            parser.add_argument(name, nargs="?")
        else:
            parser.add_argument(help.flag(name), action="store_true" if field.annotation is bool else "store")
    form = help.form(command)
    try:
        values, extra = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise UsageProblem(usage.BAD_FLAG(flag=error.argument_name, form=form)) from None
    if extra:
        raise UsageProblem(usage.UNEXPECTED(word=extra[0][:40], form=form))
    try:
        arguments: Arguments = command.arguments.model_validate(vars(values))
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise UsageProblem(
            usage.BAD_ARGUMENT(name=name.upper(), wanted=usage.phrase_of(fields[name])(), form=form)
        ) from None
    return arguments
