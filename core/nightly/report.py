"""What a run did, or would do."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from core.days import Days
from core.learning.night import Learnt
from core.memory.draft import Edit
from core.memory.items import Item
from core.memory.longterm import Fate, Outcome
from core.memory.proposals import Keep
from core.memory.questions import Question
from core.nightly.digest import Digest
from core.openclaw.installation import Agent
from core.wording import Message


class Status(StrEnum):
    OK = "ok"
    QUIET = "quiet"
    FAILED = "failed"
    TIMEOUT = "timeout"


@dataclass
class AgentReport:
    agent: Agent
    days: Days
    digests: list[Digest] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)  # of its kept items
    floated: list[Outcome] = field(default_factory=list)
    doubts: list[Keep] = field(default_factory=list)
    learnt: Learnt = field(default_factory=Learnt)
    undone_lines: int = 0
    transcripts: int = 0
    skipped: int = 0
    guests: Counter[str] = field(default_factory=Counter)
    warnings: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)
    timed_out: bool = False

    @property
    def status(self) -> Status:
        if self.problems:
            return Status.TIMEOUT if self.timed_out else Status.FAILED
        return Status.OK if self.digests else Status.QUIET

    @property
    def items(self) -> list[Item]:
        return [item for digest in self.digests for item in digest.items]


@dataclass
class Report:
    agents: list[AgentReport]
    edits: list[Edit] = field(default_factory=list)
    operation: int | None = None  # for `undo`
    questions: list[Question] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    @property
    def days(self) -> tuple[date, date]:
        return min(one.days.first for one in self.agents), max(one.days.last for one in self.agents)

    @property
    def added(self) -> list[Item]:
        return [kept.item for one in self.agents for kept in one.outcomes if kept.fate is Fate.ADDED]

    @property
    def failed(self) -> bool:
        return any(agent.problems for agent in self.agents)
