"""What a run did, or would do."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from pathlib import Path

from core.diary.digest import DETAILED, Digest
from core.diary.usage import Usage
from core.learning.learnt import Learnt
from core.memory.long_term import AddStatus, Outcome
from core.memory.replacements import followed_by
from core.nightly.survey import Survey
from core.openclaw.installation import Agent
from core.store.exposures import Exposure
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
class AgentReport(Survey):
    """One agent's survey, and what the run made of it."""

    agent: Agent
    days: Days
    outcomes: list[Outcome] = field(default_factory=list)  # of its kept items
    floated: list[Outcome] = field(default_factory=list)
    doubts: list[Keep] = field(default_factory=list)
    learnt: Learnt = field(default_factory=Learnt)
    undone_lines: int = 0
    timed_out: bool = False

    @property
    def transcripts(self) -> int:
        return len(self.spans)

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
        self.digests += (digest if digest.day >= detailed else digest.only_items() for digest in later.digests)
        self.usage += later.usage
        self.jobs += later.jobs
        self.changes |= later.changes
        self.outcomes = followed_by(self.outcomes, later.outcomes)
        self.floated += later.floated
        self.learnt = replace(later.learnt, occurrences=[]) if later.digests else self.learnt
        self.undone_lines += later.undone_lines
        self.skipped += later.skipped
        self.last_before = min(self.last_before, later.last_before)
        self.visits += later.visits
        self.spans, self.timed_out = later.spans, later.timed_out
        self.warnings += [warning for warning in later.warnings if warning not in self.warnings]
        self.problems += [problem for problem in later.problems if problem not in self.problems]
        if self.digests:  # it may have been true of one idle stretch
            self.problems = [problem for problem in self.problems if problem.phrase != problems.NOTHING_READABLE]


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
        return min(agent.days.first for agent in self.agents), max(agent.days.last for agent in self.agents)

    @property
    def digests(self) -> list[Digest]:
        return [digest for agent in self.agents for digest in agent.digests]

    @property
    def usage(self) -> list[Usage]:
        return [usage for agent in self.agents for usage in agent.usage]

    @property
    def added(self) -> list[Item]:
        return [kept.item for agent in self.agents for kept in agent.outcomes if kept.fate is AddStatus.ADDED]

    @property
    def exposures(self) -> list[Exposure]:
        return [exposure for digest in self.digests for exposure in digest.exposures]

    @property
    def failed(self) -> bool:
        return any(agent.problems for agent in self.agents)

    def stretch(self, first: date, last: date) -> "Report":
        """An empty report for some of the days. An agent that has used up its time gets no more."""
        due = (report for report in self.agents if report.days.first <= last and not report.timed_out)
        agents = [
            AgentReport(report.agent, Days(max(first, report.days.first), last, report.days.zone)) for report in due
        ]
        return Report(agents, operation=self.operation)

    def absorb(self, later: "Report") -> None:
        whole = {report.agent.id: report for report in self.agents}
        for report in later.agents:
            whole[report.agent.id].absorb(report)
        self.files += later.files
        self.questions += later.questions
        self.warnings += [warning for warning in later.warnings if warning not in self.warnings]
        self.diff, self.operation = later.diff, later.operation


def not_taken_out(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Leave out the items that the owner has removed, undone or replaced."""
    return [
        outcome for outcome in outcomes if outcome.fate not in (AddStatus.REMOVED, AddStatus.UNDONE, AddStatus.REPLACED)
    ]
