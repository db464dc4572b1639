"""Saying what a command changed, and what came of the edits that were handed to the agent."""

from collections.abc import Iterator, Mapping, Sequence

from adapters.chat.reply import Reply, Section
from bot.commands.lists import (
    how_to_undo,
)
from bot.commands.questions import ask, shown
from bot.context import Context
from bot.wording import cleanup as says
from core.memory.handover import Checked
from core.memory.result import Result
from core.wording import problems

_LINES_SHOWN = 5


def result_reply(context: Context, result: Result, data: Mapping[str, object], *parts: Section) -> Reply:
    """Follow the parts with what the agent did, the files that a guard kept us from, and how to undo it."""
    lines = [*handover_lines(context, result.checked)]
    lines += context.warnings(problems.GUARDED(path=path) for path in result.left)
    undo = [how_to_undo(context, result.operation)] if result.operation else []
    reply = Reply("", {**data, "files": result.files}, int(result.failed))
    return with_offer(
        context, reply.followed_by(Section(sections=[*parts, Section(lines=lines)]), Section(lines=undo)), result
    )


def with_offer(context: Context, reply: Reply, result: Result) -> Reply:
    """Ask whether the agent should do what a guard kept us from."""
    return ask(context, reply, Section(context.say(says.OFFER)), result.offer) if result.offer else reply


def handover_lines(context: Context, checked: Sequence[Checked]) -> Iterator[str]:
    for check in checked:
        path = check.wanted.file.path
        if check.actual == check.wanted.before:
            yield f"⚠️ {context.say(says.NOT_EDITED, path=path)}"
            continue
        for phrase, lines in zip((says.UNFINISHED, says.LOST, says.FOREIGN), check.mistakes(), strict=True):
            if lines:
                yield f"⚠️ {context.say(phrase, path=path, count=len(lines))}"
                yield from (f"  {shown(line)}" for line in lines[:_LINES_SHOWN])
        if check.is_distrusted:
            yield f"⚠️ {context.say(says.DISTRUSTED, path=path)}"
        elif check.is_in_order:
            yield context.say(says.VERIFIED, path=path)
        elif check.is_exact:
            yield f"⚠️ {context.say(says.MISPLACED, path=path)}"
