"""What a reply offers to answer: its numbered lines, and the command that each kind of answer stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

UNNUMBERED = 0  # in place of a number: the question that a reply asks, or the one memory that it is about


class Act(StrEnum):
    YES = "yes"
    NO = "no"
    BOTH = "both"
    KEEP_A = "a"
    KEEP_B = "b"
    DONE = "done"
    FORGET = "forget"
    EDIT = "edit"  # the new words follow its command
    SHARE = "share"
    OPEN = "open"
    WHY = "why"
    PICK = "pick"  # the number alone
    SKIP = "skip"  # any line takes it; one with no such command is left as it is
    ONE_BY_ONE = "step"
    UNDO = "undo"  # of a line of `history`, or of what the journal does not hold
    DISMISS = "dismiss"


@dataclass(frozen=True)
class Choice:
    number: int
    text: str  # of its line, or the whole of a question
    commands: Mapping[Act, str]  # one a line, with free text after " -- "; none at all for "leave it"
    is_weighty: bool = False  # "all" never includes it
    series: str = ""  # choices of one series keep their numbers from reply to reply, and so add up to one list
    is_pending: bool = False  # its reply did nothing but ask, so "undo" cancels it

    @property
    def is_question(self) -> bool:
        return Act.YES in self.commands or Act.KEEP_A in self.commands

    @property
    def is_keep_or_drop(self) -> bool:
        """Whether it asks about an item that replaces nothing."""
        return Act.YES in self.commands and Act.FORGET in self.commands and not self.is_weighty


def yes_or_no(yes: str, no: str = "", *, is_pending: bool = True) -> Choice:
    """Return a reply's question, given the commands of its two answers."""
    return Choice(UNNUMBERED, "", {Act.YES: yes, Act.NO: no}, is_pending=is_pending)


class Shown(Struct, frozen=True):
    """What one message offers."""

    choices: tuple[Choice, ...] = ()
    has_numbers: bool = False  # then it ends the list before it, even if it offers no choice
    is_overview: bool = False  # it lists things without numbers
