"""The half-hourly round: the inbox, gaps in the log, open items, and conversations about to be compacted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from core.memory.long_term import MemoryContents
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.nightly.task_days import store_recent
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state, read_note, transaction, write_note
from core.store.draft import Draft
from core.store.items import Item
from core.store.ledger import LONG_TERM
from core.store.proposals import Keep
from core.store.sayings import was_answered
from core.text.secrets import refuse_secrets
from core.wording import Message, collecting
from core.workspace import index
from core.workspace.heartbeat_checks import Checks, look_over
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


def beat(world: World, agent: Agent, done: str, minutes: int | None, on_progress: OnProgress) -> tuple[Round, Checks]:
    """Note the check that is `done`, or else make the agent's round. Then see which checks are due."""
    refuse_secrets(done)
    world.check_workspace(agent)
    made = Round() if done else make_round(world, [agent], on_progress)
    with world.writing("heartbeat", undoable=False) as writer:
        return made, writer.apply(lambda draft: look_over(draft, agent.workspace, world.local_now, done, minutes))


def note_compaction(world: World, agent: Agent) -> None:
    """Have the next round make a run for this agent, since the hook has no time for one."""
    if world.memory_of(agent.workspace).is_layered:
        with open_state(world.home, writing=True) as db:
            write_note(db, f"compacted {agent.id}", "1")


def make_round(world: World, agents: Sequence[Agent], on_progress: OnProgress) -> Round:
    """One workspace that cannot be written does not hold up the others."""
    made, layered = Round(), [agent for agent in agents if world.memory_of(agent.workspace).is_layered]
    compacted = world.look(lambda draft: [agent for agent in layered if read_note(draft.db, f"compacted {agent.id}")])
    if compacted:
        run(world, Request(compacted), on_progress)
    days = (world.local_now - _LOOK_BACK).date(), world.today
    so_far = run(world, Request(layered, days, dry_run=True), on_progress) if layered else Report([])
    store_recent(world, agents, on_progress, so_far)
    with world.writing("inbox", undoable=False) as writer:
        for agent in compacted:
            write_note(writer.db, f"compacted {agent.id}", None)
        for workspace, agent in {agent.workspace: agent for agent in reversed(agents)}.items():
            reports = (report for report in so_far.agents if report.agent.workspace == workspace)
            digests = [digest for report in reports for digest in report.digests]
            with collecting(made.problems):
                count, significant = move_to_log(world, writer, agent)
                made.moved += count
                if significant:
                    made.offered += _offer(Draft(writer.db, world.guard), world, agent, significant)
                for digest in digests:
                    made.filled += writer.apply(partial(fill_gaps, world=world, workspace=workspace, digest=digest))
    index.refresh(world)
    return made


def _offer(draft: Draft, world: World, agent: Agent, items: Sequence[Item]) -> int:
    """Ask the owner about the items that memory does not hold and never held. Return how many."""
    holdings, records = (
        MemoryContents(draft, world.memory_of(agent.workspace)),
        draft.records(agent.workspace, LONG_TERM),
    )
    unknown = (item for item in items if item.fingerprint not in records and not holdings.covers(item))
    new = [questions.question(Keep([item])) for item in unknown if not was_answered(draft.db, item)]
    with transaction(draft.db):
        questions.store(draft.db, new, world.now)
    return len(new)
