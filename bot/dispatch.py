"""From typed words to a reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import takewhile
from typing import TYPE_CHECKING

from adapters.chat.reply import Reply, Section
from bot.context import Context, Place
from bot.overview import command_list, is_offered
from bot.table import BY_NAME, Access, Command, find_command
from bot.wording import usage
from core.text.dates import is_day, is_time
from core.wording import Lang, Problem, UsageProblem, problems

if TYPE_CHECKING:
    from bot.arguments import Arguments

# Any other complaint may name a file or an agent.
_FIT_FOR_A_GROUP = {
    usage.DID_YOU_MEAN,
    usage.NO_SUCH_COMMAND,
    usage.NO_SUCH_FLAG,
    usage.UNEXPECTED,
    usage.BAD_ARGUMENT,
    problems.BAD_DAY,
}
_LEAVE_THE_STATE_ALONE = {"doctor", "demo", "help", "bridge", "mcp", "chat"}
_HELP_FLAGS = {"--help", "-h"}


def dispatch_line(line: str, context: Context) -> Reply | None:
    """Answer a line typed in a chat. Return None where it is not for us, as in a group without `/memory`."""
    from bot.chat.pending import still_asking

    reply = _reply_to(line, context)
    return still_asking(context, reply) if reply and context.place is Place.PRIVATE else reply


def _reply_to(line: str, context: Context) -> Reply | None:
    from bot.chat.answers import answer
    from bot.chat.command_line import words_in
    from bot.words.answer import answer_command, answer_plain

    if context.place is Place.PRIVATE and (reply := answer(line, context)):
        return reply if "understood" in reply.data else understood(reply, None)
    try:
        words = words_in(line)
    except Problem as problem:
        return understood(refusal(problem, context.lang), None)
    if words is not None:
        return answered(lambda: answer_command(line, words, context), context)
    is_for_us = context.place is Place.PRIVATE and line.strip()
    return answered(lambda: answer_plain(line, context), context) if is_for_us else None


def dispatch(words: Sequence[str], context: Context) -> Reply:
    meant = _with_command(list(words))
    reply = answered(lambda: _dispatch(meant, context), context)
    if context.place is Place.TERMINAL:
        return reply
    command, _ = find_command(meant or ["help"])
    return understood(reply, command.name if command else None)


def understood(reply: Reply, command: str | None) -> Reply:
    """Name the command that a chat's message was taken for, or None."""
    return replace(reply, data={**reply.data, "understood": command})


def answered(work: Callable[[], Reply], context: Context) -> Reply:
    """Do the work, and turn any failure into a reply."""
    try:
        return work()
    except Problem as problem:
        hidden = context.place is Place.GROUP and problem.message.phrase not in _FIT_FOR_A_GROUP
        return refusal(type(problem)(usage.ONLY_IN_PRIVATE()) if hidden else problem, context.lang)
    except Exception as error:
        if context.place is Place.TERMINAL:
            raise
        return refusal(Problem(usage.CRASHED(cause=type(error).__name__)), context.lang)


def perform(command: Command, context: Context, arguments: "Arguments") -> Reply:
    warning = ""
    if command.name not in _LEAVE_THE_STATE_ALONE:
        from core.store.backup import restore_if_damaged, restored_warning

        if restore_if_damaged(context.settings.home) and context.place in (Place.TERMINAL, Place.PRIVATE):
            warning = restored_warning(context.settings.home).say(context.lang)
    module, function = command.handler.split(":")
    handler: Callable[[Context, Arguments], Reply] = getattr(import_module(f"bot.commands.{module}"), function)
    reply = handler(context, arguments)
    if warning in reply.text:
        return reply
    return replace(reply, title=f"⚠️ {warning}", sections=(Section(reply.title), *reply.sections))


def refusal(problem: Problem, lang: Lang) -> Reply:
    text = problem.message.say(lang)
    return Reply(text, {"error": text}, 2 if isinstance(problem, UsageProblem) else 1)


def _with_command(words: list[str]) -> list[str]:
    """Put `day` before a bare day, and `week` before several days, also in place of `day`."""
    command, taken = find_command(words)
    if command and command.name != "day":
        return words
    time = " ".join(takewhile(lambda word: not word.startswith("--"), words[taken:]))
    if not is_time(time):
        return words
    return ["day" if is_day(time) else "week", *words[taken:]]


def _dispatch(words: list[str], context: Context) -> Reply:
    command, taken = find_command(words)
    if not words or words[0] in _HELP_FLAGS:
        return command_list(context)
    from bot import help, parsing  # the overview does without them

    if command is None:
        raise _unknown(words, context)
    if command.name == "help" and words[taken:] == ["all"]:
        words = ["help", "--all"]
    if command.name == "help" and words[taken:] and not words[taken].startswith("-"):
        if about := find_command(words[taken:])[0]:
            return help.details(about, context)
        raise _unknown(words[taken:], context)
    if _HELP_FLAGS & set(takewhile("--".__ne__, words)):
        return help.details(command, context)
    if command.access is Access.TERMINAL and context.place is not Place.TERMINAL:
        raise UsageProblem(usage.ONLY_IN_TERMINAL(name=command.name))
    if command.access is Access.PRIVATE and context.place is Place.GROUP:
        raise UsageProblem(usage.ONLY_IN_PRIVATE())
    return perform(command, context, parsing.parse(command, words[taken:], context))


def _unknown(words: list[str], context: Context) -> UsageProblem:
    from difflib import get_close_matches

    names = [name for name, command in BY_NAME.items() if is_offered(command, context)]
    first, both = words[0].lower()[:40], " ".join(words[:2]).lower()[:40]
    group = [name for name in names if name.startswith(f"{first} ")]
    close = get_close_matches(both, group, n=1, cutoff=0) or get_close_matches(first, names, n=1, cutoff=0.5)
    if close:
        return UsageProblem(usage.DID_YOU_MEAN(name=both if group else first, close=f"{context.program} {close[0]}"))
    return UsageProblem(usage.NO_SUCH_COMMAND(name=first, program=context.program))
