"""From typed words to a reply."""

import argparse
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import takewhile
from pkgutil import resolve_name
from typing import NoReturn

from pydantic import ValidationError

from adapters.messages import Reply
from bot import help
from bot.arguments import POSITIONAL, SPACED, Arguments
from bot.chat.lines import words_in
from bot.context import Context, Place
from bot.table import BY_NAME, Access, Command, find_command
from bot.wording import usage
from core.days import is_day
from core.text import visible
from core.wording import Lang, Problem, UsageProblem, problems

# Any other complaint may name a file or an agent.
_FIT_FOR_A_GROUP = {usage.DID_YOU_MEAN, usage.NO_SUCH_COMMAND, usage.UNEXPECTED, usage.BAD_ARGUMENT, problems.BAD_DAY}
_HELP_FLAGS = {"--help", "-h"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentError(None, message)


def dispatch_line(line: str, context: Context) -> Reply | None:
    """None where the line is no `/memory` command."""
    try:
        words = words_in(line)
    except Problem as problem:
        return refusal(problem, context.lang)
    return None if words is None else dispatch(words, context)


def dispatch(words: Sequence[str], context: Context) -> Reply:
    return answered(lambda: _dispatch(list(words), context), context)


def answered(work: Callable[[], Reply], context: Context) -> Reply:
    """A failure becomes a reply."""
    try:
        return work()
    except Problem as problem:
        hidden = context.place is Place.GROUP and problem.message.phrase not in _FIT_FOR_A_GROUP
        return refusal(type(problem)(usage.ONLY_IN_PRIVATE()) if hidden else problem, context.lang)
    except Exception as error:
        if context.place is Place.TERMINAL:
            raise
        return refusal(Problem(usage.CRASHED(cause=type(error).__name__)), context.lang)


def handler_of(command: Command) -> Callable[[Context, Arguments], Reply]:
    handler: Callable[[Context, Arguments], Reply] = resolve_name(f"bot.commands.{command.handler}")
    return handler


def refusal(problem: Problem, lang: Lang) -> Reply:
    text = problem.message.say(lang)
    return Reply(text, {"error": text}, 2 if isinstance(problem, UsageProblem) else 1)


def _dispatch(words: list[str], context: Context) -> Reply:
    command, taken = find_command(words)
    if not words or words[0] in _HELP_FLAGS:
        return Reply(help.overview(context))
    if command is None:
        if is_day(words[0]):  # "/记忆 昨天"
            return _dispatch(["day", *words], context)
        raise _unknown(words, context)
    if command.name == "help" and (about := find_command(words[taken:])[0]):
        return Reply(help.details(about, context))
    if _HELP_FLAGS & set(takewhile("--".__ne__, words)):
        return Reply(help.details(command, context))
    if command.access is Access.TERMINAL and context.place is not Place.TERMINAL:
        raise UsageProblem(usage.ONLY_IN_TERMINAL(name=command.name))
    if command.access is Access.PRIVATE and context.place is Place.GROUP:
        raise UsageProblem(usage.ONLY_IN_PRIVATE())
    return handler_of(command)(context, _parse(command, words[taken:], context))


def _unknown(words: list[str], context: Context) -> UsageProblem:
    names = [name for name, command in BY_NAME.items() if help.is_offered(command, context)]
    first, both = words[0].lower()[:40], " ".join(words[:2]).lower()[:40]
    group = [name for name in names if name.startswith(f"{first} ")]
    close = get_close_matches(both, group, n=1, cutoff=0) or get_close_matches(first, names, n=1, cutoff=0.5)
    if close:
        return UsageProblem(usage.DID_YOU_MEAN(name=both if group else first, close=f"{context.program} {close[0]}"))
    return UsageProblem(usage.NO_SUCH_COMMAND(name=first, program=context.program))


def _parse(command: Command, words: Sequence[str], context: Context) -> Arguments:
    parser = _Parser(add_help=False, allow_abbrev=False, exit_on_error=False, argument_default=argparse.SUPPRESS)
    fields = help.fields(command, context)
    for name, field in fields.items():
        if POSITIONAL not in field.metadata:
            parser.add_argument(help.flag(name), action="store_true" if field.annotation is bool else "store")
    form = help.form(command, context)
    flagged = list(takewhile("--".__ne__, words))
    try:
        flags, rest = parser.parse_known_args(flagged)
    except argparse.ArgumentError as error:
        raise UsageProblem(usage.BAD_FLAG(flag=error.argument_name, form=form)) from None
    strange = [word for word in rest if word.startswith("--") and " " not in word]
    values, rest = vars(flags), [*rest, *words[len(flagged) + 1 :]]
    for name, field in fields.items():
        if POSITIONAL in field.metadata and rest:
            count = len(rest) if SPACED in field.metadata else 1
            values[name], rest = visible(" ".join(rest[:count])), rest[count:]
    if strange or rest:
        raise UsageProblem(usage.UNEXPECTED(word=[*strange, *rest][0][:40], form=form))
    try:
        return command.arguments.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        wanted = usage.phrase_of(fields[name])()
        raise UsageProblem(usage.BAD_ARGUMENT(name=name.upper(), wanted=wanted, form=form)) from None
