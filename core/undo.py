"""`undo` and `history`."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.memory import handover
from core.memory.long_term import stored_item
from core.memory.result import Result, result_of
from core.openclaw.trust import read_trust
from core.store import journal, proposals, questions
from core.store.attribution import said_in
from core.store.database import open_state
from core.store.draft import Edit, MemoryFile
from core.store.erasure import known_passwords
from core.store.items import Item
from core.store.journal import Operation, Status
from core.store.last_change import LastChange, last_change, note_change
from core.store.ledger import Standing
from core.store.proposals import Keep, Undo
from core.store.sealed_lines import secret_lines, without_seals
from core.store.task_days import drop_task_days_before
from core.store.undo import HOUSEKEEPING, choose, plan_undo, standing
from core.store.writer import Writer
from core.text.strings import decode
from core.todo import closed_titles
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
    asked_again: list[str]


class Reopened(NamedTuple):
    """Questions that were dropped. No file is changed by asking them again."""

    texts: list[str]


class TakenBack(NamedTuple):
    operation: Operation
    items: list[Item]  # that it had added, unless it did more than that


@contextmanager
def as_one_answer(home: Path) -> Iterator[None]:
    """Have the next `undo` in a chat take back all that is done within, dropped questions included."""
    with open_state(home, writing=False) as db:
        newest, declined = journal.newest(db), questions.declined(db)
    yield
    with open_state(home, writing=False) as db:
        new = (operation for operation in journal.operations(db, Status.DONE) if operation.id > newest)
        made = [operation.id for operation in new if not operation.days and operation.command not in HOUSEKEEPING]
        dropped = [name for name in questions.declined(db) if name not in declined]
        if dropped or made[1:]:
            note_change(db, "answer", made, dropped)


def undo_operation(world: World, number: int | None, *, ask_first: bool) -> Undone | Proposed | Reopened | None:
    """Reverse an operation, by default the latest, or propose to. Return None if there is none.

    Where the owner is asked first, the latest is all that their last answer did.
    """
    with world.writing("undo", undoable=False) as writer, writer.locked():
        db = writer.db
        outcome: Undone | Proposed | None = None
        last = last_change(db, "answer") if ask_first and number is None else LastChange()
        made = [operation.id for operation in journal.operations(db, Status.DONE) if operation.id in last.operations]
        dropped = [name for name in questions.declined(db) if name in last.dropped]
        if dropped and not made:
            reopened = Reopened(_texts_of(db, dropped))
            questions.reopen(db, dropped)
            return reopened
        if operation := choose(db, made[0] if made else number):
            intent = Undo(operation.id, earlier=made[1:], dropped=dropped)
            outcome = _propose(world, db, intent) if ask_first else carry_out(world, writer, intent)
    world.changed()
    return outcome


def carry_out(world: World, writer: Writer, intent: Undo, ask_agent: handover.AskAgent | None = None) -> Undone:
    """Reverse an operation, and those that go with it. With `ask_agent`, the agent edits the guarded files."""
    if unreadable := read_trust(world.installation).problem:  # every file would be given up on as guarded
        raise Problem(unreadable)
    db, checked, stuck = writer.db, [], []
    left: dict[MemoryFile, list[str]] = {}
    operations = [standing(db, number) for number in intent.operations]
    for operation in operations:
        plan = partial(plan_undo, db, operation, world.now)
        checks = handover.guarded_part(db, world.installation, ask_agent, plan) if ask_agent else []
        guarded = writer.apply(partial(plan, by_agent=[check.wanted.file for check in checks if check.is_exact]))
        checked += checks
        stuck += [operation.id] if guarded else []
        left |= {file: [*left.get(file, ()), *lines] for file, lines in guarded.items()}
        if operation.days:  # a run, whose open items then leave `NOW.md`
            drop_task_days_before(db, date.max)
    questions.reopen(db, intent.dropped)
    note_change(db, "undo", intent.operations)
    offer = proposals.propose(db, Undo(stuck[0], hand_over=True, earlier=stuck[1:]), world.now) if stuck else None
    return Undone(operations[0], left, result_of(writer, left, checked, offer))


def undoable_operations(world: World) -> list[Operation]:
    """Return the operations that can be undone, the newest first."""
    with open_state(world.home, writing=False) as db:
        return journal.operations(db, Status.DONE)


def taken_back(world: World) -> TakenBack | None:
    """Return what the last undo took back, or None if the owner has changed something since."""
    with open_state(world.home, writing=False) as db:
        numbers = last_change(db, "undo").operations
        operations = [operation for operation in journal.operations(db, Status.UNDONE) if operation.id in numbers]
        edits = _edits(db, numbers, Status.UNDONE)
    if not operations:
        return None
    only_added = all(operation.command in ("remember", "review") for operation in operations)
    return TakenBack(operations[0], _added(edits) if only_added else [])


def _propose(world: World, db: sqlite3.Connection, intent: Undo) -> Proposed:
    operation, edits = standing(db, intent.operation), _edits(db, intent.operations, Status.DONE, Status.LEFT)
    put = [record for edit in edits for record in edit.effects.put]
    dropped = [record for edit in edits for record in edit.effects.drop]
    going = [item.text for item in _added(edits)]
    taken_out = [record for record in put if record.standing is Standing.ARCHIVED]
    taken_out += [record for record in dropped if record.standing is Standing.WRITTEN]
    returning = [text for record in taken_out if record.item and (text := stored_item(record).text) not in going]
    if operation.command == "cleanup" or (operation.command == "forget" and not returning):
        returning = [text for edit in edits for text in _removed(db, edit)]
    returning += closed_titles(db, put)
    proposal = proposals.propose(db, intent, world.now)
    return Proposed(proposal, operation, going, returning, _texts_of(db, intent.dropped))


def _edits(db: sqlite3.Connection, numbers: Sequence[int], *statuses: Status) -> list[Edit]:
    return [step.edit for number in reversed(numbers) for step in journal.steps(db, *statuses, operation=number)]


def _added(edits: Sequence[Edit]) -> list[Item]:
    records = (record for edit in edits for record in edit.effects.put)
    return [stored_item(record) for record in records if record.item and record.standing is Standing.WRITTEN]


def _removed(db: sqlite3.Connection, edit: Edit) -> list[str]:
    """Return the words of the lines that an edit took out, but for headings and secrets."""
    before, after = (without_seals(content) or b"" for content in (edit.before, edit.after))
    secret = secret_lines(before, edit.file.relative, known_passwords(db))
    gone = Counter(before.splitlines()) - Counter(after.splitlines())
    lines = (decode(line).strip(" \t-*+") for line in gone if line not in secret and before not in secret)
    return [said_in(line).replace("**", "") for line in lines if line and not line.startswith(("#", "<!--"))]


def _texts_of(db: sqlite3.Connection, names: Sequence[str]) -> list[str]:
    intents = (intent for name, intent in questions.declined(db).items() if name in names)
    return [intent.item.text for intent in intents if isinstance(intent, Keep)]
