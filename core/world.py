"""Everything that core needs to know about its surroundings. The front end builds it from the settings."""

import os
import sqlite3
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from pathlib import Path

from core.memory.journal import Operation
from core.memory.longterm import Shelf
from core.memory.writer import Writer
from core.model import Embedder, Model
from core.nightly.floatup import FloatUp
from core.openclaw.installation import Agent, Installation
from core.openclaw.trust import read_trust
from core.options import STALE_DAYS, Limits
from core.wording import Lang, Message, Problem, problems


@dataclass(frozen=True)
class World:
    installation: Installation
    home: Path
    shared_workspace: Path
    zone: tzinfo
    lang: Lang
    now: datetime
    limits: Limits
    float_up: FloatUp
    read_deleted: bool
    warnings: tuple[Message, ...] = ()
    model: Model | None = None
    embedder: Embedder | None = None
    stale_days: int = STALE_DAYS

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    @property
    def workspaces(self) -> list[Path]:
        """The shared one comes last, unless it is an agent's own."""
        return list(dict.fromkeys([*(agent.workspace for agent in self.installation.agents), self.shared_workspace]))

    def day_of(self, modified: float) -> date:
        """For a file's time, which can be anything."""
        return datetime.fromtimestamp(max(0, min(modified, self.now.timestamp())), self.zone).date()

    def guard(self, path: Path) -> bool:
        """Read afresh each time, since the agent may write the file at any moment."""
        return read_trust(self.installation).guards(path)

    def writer(self, db: sqlite3.Connection, operation: Operation, patience: float | None = None) -> Writer:
        return Writer(db, self.home, self.guard, operation, patience or self.limits.step_seconds)

    def check_workspace(self, agent: Agent) -> None:
        """A path that is nowhere near anything real is a container's, and files made there would reach no agent."""
        near = self.installation.state.resolve().parent
        if not (os.path.lexists(agent.workspace.parent) or agent.workspace.is_relative_to(near)):
            raise Problem(problems.NO_WORKSPACE(path=agent.workspace))

    def sharers(self, workspace: Path) -> list[Agent]:
        return [agent for agent in self.installation.agents if agent.workspace == workspace]

    def shelf(self, workspace: Path) -> Shelf:
        """The shared workspace may be an agent's own as well."""
        sharers, shared = self.sharers(workspace), workspace == self.shared_workspace
        cap = min(agent.load_cap for agent in sharers or self.installation.agents)
        return Shelf(workspace, cap, self.lang, names_agent=shared or len(sharers) > 1, shared=shared)
