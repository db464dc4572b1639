"""`undo` and `history`."""

from datetime import date
from functools import partial
from typing import NamedTuple

from core.memory import handover
from core.memory.long_term import stored_item
from core.memory.result import Result, result_of
from core.openclaw.trust import read_trust
from core.store import journal, proposals
from core.store.database import open_state
from core.store.draft import MemoryFile
from core.store.journal import Operation, Status
from core.store.ledger import Standing
from core.store.proposals import Undo
from core.store.task_days import drop_task_days_before
from core.store.undo import choose, plan_undo, standing
from core.store.writer import Writer
from core.wording import Problem
from core.world import World


class Undone(NamedTuple):
    operation: Operation
    still_there: dict[MemoryFile, list[str]]  # our lines in each guarded file
    result: Result


class Proposed(NamedTuple):
    proposal: str
    operation: Operation
    going: list[str]  # the memories that the undo would take out
    returning: list[str]


def undo_operation(world: World, number: int | None, *, ask_first: bool) -> Undone | Proposed | None:
    """Reverse an operation, by default the latest, or propose to. Return None if there is none."""
    with world.writing("undo", undoable=False) as writer, writer.locked():
        outcome: Undone | Proposed | None = None
        if operation := choose(writer.db, number):
            outcome = _propose(world, writer, operation) if ask_first else carry_out(world, writer, Undo(operation.id))
    world.changed()
    return outcome


def carry_out(world: World, writer: Writer, intent: Undo, ask_agent: handover.AskAgent | None = None) -> Undone:
    """Reverse an operation. With `ask_agent`, the agent edits the guarded files."""
    if unreadable := read_trust(world.installation).problem:  # every file would be given up on as guarded
        raise Problem(unreadable)
    operation = standing(writer.db, intent.operation)
    plan = partial(plan_undo, writer.db, operation, world.now)
    checked = handover.guarded_part(writer.db, world.installation, ask_agent, plan) if ask_agent else []
    left = writer.apply(partial(plan, by_agent=[check.wanted.file for check in checked if check.is_exact]))
    if operation.days:  # a run, whose open items then leave `NOW.md`
        drop_task_days_before(writer.db, date.max)
    offer = proposals.propose(writer.db, Undo(operation.id, hand_over=True), world.now) if left else None
    return Undone(operation, left, result_of(writer, left, checked, offer))


def undoable_operations(world: World) -> list[Operation]:
    """Return the operations that can be undone, the newest first."""
    with open_state(world.home, writing=False) as db:
        return journal.operations(db, Status.DONE)


def _propose(world: World, writer: Writer, operation: Operation) -> Proposed:
    edits = [step.edit for step in journal.steps(writer.db, Status.DONE, Status.LEFT, operation=operation.id)]
    put = [record for edit in edits for record in edit.effects.put if record.item]
    dropped = [record for edit in edits for record in edit.effects.drop if record.item]
    going = [stored_item(record).text for record in put if record.standing is Standing.WRITTEN]
    taken_out = [record for record in put if record.standing is Standing.ARCHIVED]
    taken_out += [record for record in dropped if record.standing is Standing.WRITTEN]
    returning = [text for record in taken_out if (text := stored_item(record).text) not in going]
    proposal = proposals.propose(writer.db, Undo(operation.id), world.now)
    return Proposed(proposal, operation, going, returning)
