"""Everything that core needs to know about its surroundings. The front end builds it from the settings.

Every command loads this module, so what only writers need is imported where it is used.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, field, structs

from core.model import Embedder, Model
from core.openclaw.installation import Agent, Installation
from core.openclaw.trust import Guard
from core.options import Ages, Limits
from core.store import trees, workspaces
from core.store.database import open_state
from core.store.draft import Draft
from core.store.senders import confirmed_senders
from core.wording import Lang, Message, Problem, problems

if TYPE_CHECKING:
    from core.memory.long_term import LongTermMemory
    from core.memory.shared import FloatUp
    from core.store.journal import Operation
    from core.store.writer import Writer


T = TypeVar("T")


class World(Struct, frozen=True, dict=True):
    installation: Installation
    home: Path
    shared_workspace: Path
    zone: tzinfo
    lang: Lang
    now: datetime
    limits: Limits
    float_keywords: tuple[str, ...]
    float_opt_out: frozenset[str]  # by agent id
    read_deleted: bool
    warnings: tuple[Message, ...] = ()
    model: Model | None = None
    embedder: Embedder | None = None
    ages: Ages = field(default_factory=Ages)
    growing: frozenset[str] = frozenset()  # the agents whose memory tree grows by itself
    caller: str = ""  # the agent that calls a tool; empty for the owner
    program: str = "clawdiary"  # what the owner types before a command
    after_change: Callable[["World"], None] = lambda world: None

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    @property
    def local_now(self) -> datetime:
        return self.now.astimezone(self.zone)

    @property
    def own_workspaces(self) -> dict[Path, Agent]:
        """The agents' workspaces, each with the first agent that works in it."""
        return {agent.workspace: self.sharers(agent.workspace)[0] for agent in self.installation.agents}

    @cached_property
    def workspaces(self) -> list[Path]:
        """All workspaces. The shared one comes last, unless it is an agent's own."""
        return list(dict.fromkeys([*(agent.workspace for agent in self.installation.agents), self.shared_workspace]))

    @property
    def workspaces_by_agent(self) -> dict[str, Path]:
        """All workspaces by agent id, which is empty for the shared one."""
        return {agent.id: agent.workspace for agent in self.installation.agents} | {"": self.shared_workspace}

    def as_recorded(self) -> "World":
        """Return this world with the senders whom the owner has confirmed. Records follow a workspace that moved."""
        with suppress(Problem), open_state(self.home, writing=False, restoring=False) as db:  # the command reports it
            workspaces.follow_moves(db, self.workspaces_by_agent)
            owners = self.installation.owners.vouching_for(confirmed_senders(db))
            growing = trees.growing(db, (agent.id for agent in self.installation.agents))
            return structs.replace(
                self, installation=structs.replace(self.installation, owners=owners), growing=growing
            )
        return self

    def day_of(self, modified: float) -> date:
        """Return the day of a file's time, which can be any number."""
        return datetime.fromtimestamp(max(0, min(modified, self.now.timestamp())), self.zone).date()

    @property
    def float_up(self) -> "FloatUp":
        from core.memory.shared import FloatUp

        return FloatUp(self.float_keywords, self.float_opt_out)

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.installation)

    def writer(self, db: sqlite3.Connection, operation: "Operation", patience: float | None = None) -> "Writer":
        from core.store.writer import Writer

        workspaces.note_workspaces(db, self.workspaces_by_agent)
        return Writer(db, self.home, self.guard, operation, patience or self.limits.step_seconds)

    @contextmanager
    def writing(self, command: str, *, undoable: bool = True) -> Iterator["Writer"]:
        """Open `state.db`, and yield the writer of one operation."""
        from core.store.journal import Operation

        with open_state(self.home, writing=True) as db:
            yield self.writer(db, Operation(command, self.now, undoable))

    def look(self, plan: Callable[[Draft], T]) -> T:
        """Run a plan that only reads."""
        with open_state(self.home, writing=False) as db:
            return plan(Draft(db, self.guard))

    def change(self, command: str, agent: Agent, plan: Callable[[Draft], T], *written: str) -> T:
        """Apply a plan to an agent's workspace, as one operation.

        When an agent is the caller, the lines that hold its `written` texts are signed, and `undo` passes them over.
        """
        from core.memory.agent_notes import sign

        self.check_workspace(agent)

        def signed_plan(draft: Draft) -> T:
            result = plan(draft)
            if self.caller:
                sign(draft, self.caller, written)
            return result

        with self.writing(command, undoable=not self.caller) as writer:
            result = writer.apply(signed_plan)
        self.changed()
        return result

    def changed(self) -> None:
        """Bring up to date what is generated from the workspaces."""
        self.after_change(self)

    def check_workspace(self, agent: Agent) -> None:
        """Refuse a missing workspace. The gateway makes those that it is set up for, so it is a container's path."""
        if not agent.workspace.is_dir() and (agent.written_as or not agent.workspace.parent.is_dir()):
            raise Problem(problems.NO_WORKSPACE(path=agent.written_as or agent.workspace))

    def sharers(self, workspace: Path) -> list[Agent]:
        return [agent for agent in self.installation.agents if agent.workspace == workspace]

    def memory_of(self, workspace: Path) -> "LongTermMemory":
        """Return a workspace's long-term memory. The shared workspace may be an agent's own as well."""
        from core.memory.long_term import LongTermMemory

        sharers, shared = self.sharers(workspace), workspace == self.shared_workspace
        cap = min(agent.load_cap for agent in sharers or self.installation.agents)
        names_agent, grows = shared or len(sharers) > 1, any(agent.id in self.growing for agent in sharers)
        return LongTermMemory(workspace, cap, self.lang, names_agent=names_agent, shared=shared, grows=grows)
