"""Lines that the owner answers by number, and pages that fit a phone."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, field

from adapters.chat.reply import Reply
from adapters.chat.splitter import ONE_MESSAGE, length
from bot.context import Context, Place
from bot.wording import answers as says
from bot.wording import todo
from core.store.choices import UNNUMBERED, Act, Choice
from core.text.patterns import lazy
from core.text.secrets import holds_secret, may_be_password

if TYPE_CHECKING:
    from core.openclaw.installation import Agent

PHONE_LINES = 25
_NUMBERS = lazy(r"#?[1-9]\d{0,2}(?:[ ,，、-]+[1-9]\d{0,2})*")  # an id is longer


class Numbering(Struct):
    """Gives the lines of one reply their numbers, or their ids where nothing is answered by number."""

    context: Context
    first: int = 1
    choices: list[Choice] = field(default_factory=list)

    @property
    def next(self) -> int:
        return self.first + len(self.choices)

    def add(self, text: str, name: str, commands: dict[Act, str]) -> str:
        """Take the next number for a line, and return the line as an item of a section."""
        self.choices.append(Choice(self.next, text, commands))
        return text if self.context.by_number else f"{text} #{name}"


def memory_commands(name: str) -> dict[Act, str]:
    commands = {act: f"{act} {name}" for act in (Act.FORGET, Act.EDIT, Act.SHARE, Act.WHY)}
    return commands | {Act.NO: commands[Act.FORGET], Act.OPEN: commands[Act.WHY]}


def about_memory(name: str) -> tuple[Choice, ...]:
    """Return the choices of a reply about one memory, for "forget that". A plain no leaves it alone."""
    commands = memory_commands(name)
    del commands[Act.NO]
    return (Choice(UNNUMBERED, "", commands),)


def open_item_commands(name: str) -> dict[Act, str]:
    return dict.fromkeys((Act.DONE, Act.NO, Act.FORGET), f"done {name}")


def answer_by_number(context: Context, act: Act, typed: str, text: str = "") -> Reply | None:
    """Answer the last list if numbers stand in place of an id, as in `confirm 2`."""
    if not (context.chat and _NUMBERS.fullmatch(typed)):
        return None
    from bot.chat.answers import answer_list
    from bot.chat.numbers import read_answer

    said = read_answer(typed)
    return answer_list(context, [said[0]._replace(act=act, text=text)]) if said else None


def singled_out(context: Context, agents: Sequence["Agent"]) -> list[str]:
    """Return the name to put in a title that is about only one of several agents."""
    return [agents[0].id] if len(agents) == 1 < len(context.world.installation.agents) else []


def in_chat(context: Context) -> bool:
    return context.place is Place.PRIVATE


def fits(context: Context, reply: Reply) -> bool:
    """Whether a reply is one message, and in a chat about one screen."""
    lines = sum(bool(line) for line in reply.text.split("\n"))
    return length(reply.text) <= ONE_MESSAGE and (lines <= PHONE_LINES or not in_chat(context))


def first_that_fits(context: Context, forms: Iterable[Reply]) -> Reply:
    for reply in forms:
        if fits(context, reply):
            break
    return reply


def next_page(command: str, first: int, agent: str | None, words: str = "") -> str:
    """Return the command for `more`. It is stored, so there is none for words that hold a secret."""
    if holds_secret(words) or may_be_password(words, about=words):
        return ""
    return f"{command} --from {first}" + (f" --agent {agent}" if agent else "") + (f" -- {words}" if words else "")


def how_to_close(context: Context, number: int, name: str) -> str:
    if in_chat(context):
        return context.say(says.HOW_TO_CLOSE, number=number)
    return context.say(todo.HOW_TO_CLOSE, id=number if context.by_number else name)


def how_to_undo(context: Context, operation: int | None) -> str:
    from bot.wording import replies  # it loads long-term memory

    return context.say(says.HOW_TO_UNDO if in_chat(context) else replies.TAKE_BACK, id=operation)
