"""A task: one thing that the owner wanted, and how it ended."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

CLEAR = 3.0  # the clarity of a line that leaves nothing to wish for


class Status(StrEnum):
    DONE = "done"
    FAILED = "failed"
    WAITING = "waiting"  # on the owner, or still running


class Task(Struct, frozen=True):
    """Its title and outcome are safe to show."""

    agent: str
    time: datetime  # of its first message
    end: datetime  # of its last
    session: str  # of the message that gave the title
    entry: str  # that message
    title: str
    outcome: str  # may be empty for a task that is done
    status: Status
    entries: tuple[str, ...]  # all of the owner's messages in it
    importance: float  # comparable among all tasks
    is_small: bool  # a question and its answer, with nothing done
    answer: str = ""  # the messages whose replies gave the outcome, with a space between
    clarity: float = 0  # of its line; below 0, the owner could not trust or understand it
    is_given_up: bool = False  # by the owner

    @property
    def needs_the_owner(self) -> bool:
        """Whether we are sure enough to say so."""
        return self.status is not Status.DONE and self.clarity >= 0 and not self.is_given_up
