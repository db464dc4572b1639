"""Running the commands that an answer stands for, and joining their replies into one."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from adapters.chat.reply import Reply, Section
from bot import parsing
from bot.commands.lists import in_chat
from bot.context import Context
from bot.dispatch import answered, perform, understood
from bot.table import find_command
from bot.wording import answers as says
from bot.wording import replies, why
from core.store.choices import UNNUMBERED, Act, Choice, yes_or_no
from core.text.secrets import refuse_secrets
from core.text.strings import shorten
from core.wording import Problem, cleanup, problems

_LONGEST_ECHO = 60
# These name an id, which the owner never saw.
_REWORDED = {
    problems.CONFIRMED_ALREADY: says.ALREADY,
    problems.REJECTED_ALREADY: says.ALREADY,
    cleanup.ANSWERED: says.ALREADY,
    problems.PROPOSAL_EXPIRED: says.EXPIRED,
    problems.NO_SUCH_PROPOSAL: says.EXPIRED,
    replies.NO_SUCH_ENTRY: says.GONE,
    why.NO_SUCH_ITEM: says.GONE,
}


class Step(NamedTuple):
    choice: Choice
    act: Act
    text: str = ""  # the new words of a correction

    @property
    def lacks_words(self) -> bool:
        return self.act is Act.EDIT and not self.text

    @property
    def is_of_a_question(self) -> bool:
        return Act.YES in self.choice.commands

    @property
    def fits(self) -> bool:
        """Whether its line takes this answer. To call a question wrong is to say no."""
        if self.lacks_words:
            return self.is_of_a_question
        return self.act is Act.SKIP or self.act in self.choice.commands


def carry_out(context: Context, steps: Sequence[Step]) -> Reply:
    """Take the steps in turn. One that fails does not hold up the others."""
    from core.undo import as_one_answer

    with as_one_answer(context.settings.home):
        results = [answered(partial(_take, context, step), context) for step in steps]
    paired = zip(steps, results, strict=True)
    return _joined([_with_echo(context, step.choice, result, is_alone=len(steps) == 1) for step, result in paired])


def echo(context: Context, choice: Choice) -> str:
    """Say what a number was. Its words are gone once anything has been forgotten."""
    phrase = says.LINE if choice.text else says.NUMBER
    return context.say(phrase, number=choice.number, text=shorten(choice.text, _LONGEST_ECHO))


def ways_to_answer(context: Context, choice: Choice) -> str:
    """Name one way to each of its commands. Only a question is answered with no."""
    ways: dict[str, str] = {}
    for act, way in says.WAYS.items():
        if act in choice.commands and (act is not Act.NO or Act.YES in choice.commands):
            command = choice.commands[act]
            typed = f"“{context.program} {command.split()[0]} {choice.number}”"
            ways.setdefault(command, context.say(way, number=choice.number) if in_chat(context) else typed)
    return context.say(says.CAN_SAY, ways=" ".join(ways.values()))


def _take(context: Context, step: Step) -> Reply:
    if not step.fits:
        return Reply(context.say(replies.SAY_THE_NEW_WORDS), choices=(step.choice,))
    if step.act is Act.SKIP and step.act not in step.choice.commands:
        return Reply(context.say(says.NOT_CLOSED if Act.DONE in step.choice.commands else says.LEFT))
    commands = step.choice.commands[Act.NO if step.lacks_words else step.act]
    if step.text:
        refuse_secrets(step.text)
        commands += f" -- {step.text}"
        if step.is_of_a_question:
            question = yes_or_no(commands)
            how = Section(lines=[context.say(says.YES_OR_NO)])
            return Reply(context.say(says.KEEP_THIS_INSTEAD, text=step.text), sections=[how], choices=(question,))
    if not commands:
        return understood(Reply(context.say(replies.REJECTED)), "reject")
    is_confirmed = step.choice.number == UNNUMBERED and step.act is Act.YES
    context = replace(context, asks_first=not is_confirmed, may_reconsider=True)
    return _joined([run_line(context, line) for line in commands.split("\n")])


def line_of(words: Sequence[str]) -> str:
    """Return the line that `run_line` reads as these words. Only the last of them is free text."""
    if "--" not in words:
        return shlex.join(words)
    *start, text = (word for word in words if word != "--")
    return f"{shlex.join(start)} -- {text}"


def run_line(context: Context, line: str) -> Reply:
    """Run one of a choice's commands, in a private chat or a terminal."""
    start, _, text = line.partition(" -- ")
    words = [*shlex.split(start), *(["--", text] if text else [])]
    command, taken = find_command(words)
    assert command
    try:
        reply = perform(command, context, parsing.parse(command, words[taken:], context))
    except Problem as problem:
        if problem.message.phrase not in _REWORDED:
            raise
        phrase = _REWORDED[problem.message.phrase]
        reply = Reply(context.say(phrase), status=int(phrase is not says.ALREADY))
    if command.name == "done" and "error" in reply.data:
        reply = Reply(context.say(says.NOT_OPEN))
    return understood(reply, command.name)


def _with_echo(context: Context, choice: Choice, reply: Reply, *, is_alone: bool) -> Reply:
    """Put the number before a reply, and its line too unless the reply has those words."""
    is_said = choice.text[:_LONGEST_ECHO].rstrip("…") in reply.text
    if choice.number == UNNUMBERED or (is_said and is_alone):
        return reply
    first, *rest = _blocks(reply)
    if is_said:
        title, *lines = context.say(says.LINE, number=choice.number, text=Reply(sections=[first]).text).split("\n")
        return replace(reply, title="", sections=[Section(title, lines), *rest])
    return replace(reply, title="", sections=[Section(echo(context, choice), sections=[first]), *rest])


def _joined(results: Sequence[Reply]) -> Reply:
    """Make one reply, in which what several end with is said once, and one yes answers all that they ask."""
    if len(results) == 1:
        return results[0]
    # Each answer to a clean-up goes on to its next finding, of which only the last is still open.
    is_passed = [result is not results[-1] and any(choice.series for choice in result.choices) for result in results]
    blocks = [
        block
        for result, passed in zip(results, is_passed, strict=True)
        for block in _blocks(result)[: 1 if passed else None]
    ]
    sections = [block for place, block in enumerate(blocks) if block not in blocks[place + 1 :]]
    last = results[-1]
    asked = [choice for result in results for choice in result.choices if choice.number == UNNUMBERED]
    if undoing := [choice.commands[Act.UNDO] for choice in asked if Act.UNDO in choice.commands]:
        last = replace(last, choices=(Choice(UNNUMBERED, "", {Act.UNDO: "\n".join(undoing)}),))
    asked = [choice for choice in asked if Act.YES in choice.commands and not choice.series]
    if asked:
        yes, no = ("\n".join(filter(None, (each.commands[act] for each in asked))) for act in (Act.YES, Act.NO))
        question = yes_or_no(yes, no, is_pending=any(choice.is_pending for choice in asked))
        last = replace(last, choices=(question,), buttons=())
    return replace(last, title="", sections=sections, status=max(result.status for result in results))


def _blocks(reply: Reply) -> list[Section]:
    return [Section(reply.title), *reply.sections] if reply.title else list(reply.sections)
