"""The half-hourly round: the inbox, the gaps in the log, and conversations that were about to be compacted."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from core.judge.history import was_answered
from core.memory.long_term import SHELF, Holdings
from core.nightly.run import Request, run
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state, read_note, transaction, write_note
from core.store.draft import Draft
from core.store.items import Item
from core.store.journal import Operation
from core.store.proposals import Keep
from core.wording import Message, Problem
from core.workspace import index
from core.workspace.inbox import move_to_log
from core.workspace.log_gaps import fill_gaps
from core.world import World

_LOOK_BACK = timedelta(hours=1)  # so that the first round after midnight finishes yesterday


@dataclass
class Round:
    moved: int = 0
    offered: int = 0
    filled: int = 0
    problems: list[Message] = field(default_factory=list)


def note_compaction(world: World, agent: Agent) -> None:
    """The hook has no time for a run, so the next round makes it."""
    if world.shelf(agent.workspace).is_layered:
        with open_state(world.home, writing=True) as db:
            write_note(db, _compacted(agent), "1")


def make_round(world: World, agents: Sequence[Agent], on_progress: OnProgress) -> Round:
    """One workspace that cannot be written does not hold up the others."""
    result, layered = Round(), [agent for agent in agents if world.shelf(agent.workspace).is_layered]
    with open_state(world.home, writing=False) as db:
        compacted = [agent for agent in layered if read_note(db, _compacted(agent))]
    if compacted:
        run(world, Request(compacted), on_progress)
    days = (world.local_now - _LOOK_BACK).date(), world.today
    reports = run(world, Request(layered, days, dry_run=True), on_progress).agents if layered else []
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("inbox", world.now, undoable=False))
        for agent in compacted:
            write_note(db, _compacted(agent), None)
        for agent in {agent.workspace: agent for agent in reversed(agents)}.values():
            try:
                moved = move_to_log(world, writer, agent)
                result.moved += moved.count
                result.offered += _offer(db, world, agent, moved.significant)
                for digest in (
                    one for report in reports if report.agent.workspace == agent.workspace for one in report.digests
                ):
                    result.filled += writer.apply(
                        partial(fill_gaps, world=world, workspace=agent.workspace, digest=digest)
                    )
            except Problem as problem:
                result.problems.append(problem.message)
    index.refresh(world)
    return result


def _offer(db: sqlite3.Connection, world: World, agent: Agent, items: Sequence[Item]) -> int:
    if not items:
        return 0
    draft = Draft(db, world.guard)
    holdings, records = Holdings(draft, world.shelf(agent.workspace)), draft.records(agent.workspace, SHELF)
    unknown = (item for item in items if item.fingerprint not in records and not holdings.covers(item))
    new = [item for item in unknown if not was_answered(db, item)]
    with transaction(db):
        questions.store(db, (questions.question(Keep([item])) for item in new), world.now)
    return len(new)


def _compacted(agent: Agent) -> str:
    return f"compacted {agent.id}"
