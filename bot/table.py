"""The command table. Parsing and help both come from it."""

from dataclasses import dataclass
from enum import Enum, auto

from bot import arguments
from bot.arguments import Arguments
from bot.wording import usage
from core.wording import Phrase


class Access(Enum):
    OWNER = auto()  # in the terminal, or in a chat
    TERMINAL = auto()


@dataclass(frozen=True)
class Command:
    name: str
    about: Phrase
    arguments: type[Arguments]
    access: Access
    handler: str  # `module:function` in `bot.commands`; a name, so that nothing is imported before it is used


COMMANDS = (
    Command("today", usage.TODAY, arguments.Today, Access.OWNER, "diary:today"),
    Command("day", usage.DAY, arguments.Day, Access.OWNER, "diary:day"),
    Command("run", usage.RUN, arguments.Run, Access.OWNER, "run:run"),
    Command("undo", usage.UNDO, arguments.Undo, Access.OWNER, "undo:undo"),
    Command("history", usage.HISTORY, Arguments, Access.OWNER, "undo:history"),
    Command("doctor", usage.DOCTOR, Arguments, Access.TERMINAL, "doctor:doctor"),
    Command("demo", usage.DEMO, Arguments, Access.TERMINAL, "demo:demo"),
)
