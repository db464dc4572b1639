"""What a run did, or would do."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from pathlib import Path

from core.diary.digest import DETAILED, Digest
from core.diary.pasted_secrets import Exposure
from core.diary.summary import Line
from core.learning.daily import Learnt
from core.memory.long_term import Fate, Outcome
from core.nightly.guests import Visit
from core.openclaw.installation import Agent
from core.store.items import Item
from core.store.proposals import Keep
from core.store.questions import Question
from core.text.days import Days
from core.wording import Message, problems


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
    lines: dict[date, list[Line]] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)  # of its kept items
    floated: list[Outcome] = field(default_factory=list)
    doubts: list[Keep] = field(default_factory=list)
    learnt: Learnt = field(default_factory=Learnt)
    undone_lines: int = 0
    transcripts: int = 0
    skipped: int = 0
    visits: list[Visit] = field(default_factory=list)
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

    def absorb(self, later: "AgentReport") -> None:
        detailed = self.days.last - DETAILED
        self.digests += (one if one.day >= detailed else one.only_items() for one in later.digests)
        self.outcomes += later.outcomes
        self.floated += later.floated
        self.learnt = replace(later.learnt, occurrences=[]) if later.digests else self.learnt
        self.undone_lines += later.undone_lines
        self.skipped += later.skipped
        self.visits += later.visits
        self.transcripts, self.timed_out = later.transcripts, later.timed_out
        self.warnings += [one for one in later.warnings if one not in self.warnings]
        self.problems += [one for one in later.problems if one not in self.problems]
        if self.digests:  # it may have been true of one idle stretch
            self.problems = [one for one in self.problems if one.phrase != problems.NOTHING_READABLE]


@dataclass
class Report:
    agents: list[AgentReport]
    files: list[Path] = field(default_factory=list)  # changed, or to be changed
    diff: str = ""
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
    def exposures(self) -> list[Exposure]:
        return [exposure for agent in self.agents for digest in agent.digests for exposure in digest.exposures]

    @property
    def failed(self) -> bool:
        return any(agent.problems for agent in self.agents)

    def stretch(self, first: date, last: date) -> "Report":
        """An empty report for some of the days. An agent that has used up its time gets no more."""
        due = (one for one in self.agents if one.days.first <= last and not one.timed_out)
        own = [AgentReport(one.agent, replace(one.days, first=max(first, one.days.first), last=last)) for one in due]
        return Report(own, operation=self.operation)

    def absorb(self, later: "Report") -> None:
        whole = {one.agent.id: one for one in self.agents}
        for one in later.agents:
            whole[one.agent.id].absorb(one)
        self.files += later.files
        self.questions += later.questions
        self.warnings += [one for one in later.warnings if one not in self.warnings]
        self.diff, self.operation = later.diff, later.operation
