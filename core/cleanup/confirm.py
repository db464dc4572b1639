"""A confirmed clean-up: our own edits first, and then one hand-over for each workspace that has guarded files."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from core.cleanup.edits import Located, add_copies, keep_out, locate, release_copies, take_out
from core.memory import handover
from core.memory.archive import archive
from core.memory.handover import Checked
from core.search.indexer import refresh_and_scrub
from core.store.database import keep_spare, transaction
from core.store.draft import Draft
from core.store.erasure import erase_secrets
from core.store.findings import Finding, Flaw
from core.store.undo import reverted
from core.store.writer import Writer
from core.wording import Message, Problem
from core.world import World


@dataclass
class Outcome:
    done: list[Finding] = field(default_factory=list)
    failed: list[Finding] = field(default_factory=list)  # handed over, and not carried out
    checked: list[Checked] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


def carry_out(
    db: sqlite3.Connection, world: World, writer: Writer, findings: Sequence[Finding], agent: handover.Agent
) -> Outcome:
    """A finding that is neither done nor failed has changed since the report. No lock is held while the agent works."""

    def plan(draft: Draft) -> tuple[list[Finding], list[Finding]]:
        located = locate(draft, findings)
        guarded = set(filter(draft.is_guarded, {file for one in located for file in one.files}))
        own = [one for one in located if guarded.isdisjoint(one.files)]
        _whole(draft, world, own)
        release_copies(draft, world, own)
        return [one.finding for one in own], [one.finding for one in located if not guarded.isdisjoint(one.files)]

    done, waiting = writer.apply(plan)
    outcome = Outcome(done)
    for _, own in groupby(sorted(waiting, key=lambda one: one.workspace), lambda one: one.workspace):
        handed = list(own)
        try:
            _hand_over(db, world, writer, handed, agent, outcome)
        except Problem as problem:
            outcome.problems.append(problem.message)
            outcome.failed += [one for one in handed if one not in outcome.done and one not in outcome.failed]
    if any(finding.kind is Flaw.SECRET for finding in outcome.done):
        with transaction(db):
            erase_secrets(db)
        keep_spare(world.home)
        refresh_and_scrub(db, world, world.workspaces)
    first = {edit.file: edit.before for edit in reversed(writer.edits)}
    if waiting and first == {edit.file: edit.after for edit in writer.edits}:
        writer.disown()
    return outcome


def _whole(draft: Draft, world: World, located: Sequence[Located]) -> None:
    take_out(draft, world, located)
    add_copies(draft, world, located)
    keep_out(draft, world, located)


def _hand_over(
    db: sqlite3.Connection,
    world: World,
    writer: Writer,
    findings: Sequence[Finding],
    agent: handover.Agent,
    outcome: Outcome,
) -> None:
    rehearsal = Draft(db, world.guard)
    located = locate(rehearsal, findings)
    _whole(rehearsal, world, located)
    wanted = [edit for edit in rehearsal.edits if edit.changes_file and rehearsal.is_guarded(edit.file)]
    guarded = {edit.file for edit in wanted}
    # The copies are made beforehand, so that a crash in the agent's turn loses nothing.
    leaving = [one for one in located if one.to not in guarded]
    earlier = len(writer.edits)

    def copy(draft: Draft, copied: Sequence[Located]) -> None:
        add_copies(draft, world, copied)
        keep_out(draft, world, copied)

    writer.apply(partial(copy, copied=leaving))
    provisional = writer.edits[earlier:]
    try:
        agent(wanted)
    except Problem as problem:  # it may have made the edits all the same
        outcome.problems.append(problem.message)
    checked = [handover.check(edit) for edit in wanted]
    made = _made(located, checked)

    def settle(draft: Draft) -> None:
        for edit in reversed(provisional):
            draft.write(edit.file, reverted(draft, edit))
            draft.effects(edit.file).prune_folders += edit.effects.made_folders
            draft.record(edit.file, drop=edit.effects.put)
        copy(draft, [one for one in made if one.to not in guarded])
        take_out(draft, world, locate(draft, [one.finding for one in made if one.to in guarded]))
        for one in checked:
            # Part of a finding may have left though the rest did not.
            kept = Counter(line.rstrip() for done in made for unit in done.leaving for line in unit.lines)
            if gone := handover.lines_of(one.wanted.before) - handover.lines_of(one.actual) - kept:
                archive(draft, one.wanted.file, list(gone), world.today, world.lang)

    writer.adopt([one.made for one in checked if one.made.changes_file])
    writer.apply(settle)
    outcome.checked += checked
    outcome.done += [one.finding for one in made]
    outcome.failed += [one.finding for one in located if one not in made]


def _made(located: Sequence[Located], checked: Sequence[Checked]) -> list[Located]:
    """Of several copies of one line, as many count as removed as are gone."""
    surplus = {one.wanted.file: one.surplus.copy() for one in checked}
    missing = {one.wanted.file: one.missing for one in checked}
    made = []
    for one in located:
        stayed = False
        for unit in one.leaving:
            lines = Counter(filter(None, map(str.rstrip, unit.lines)))
            stayed |= bool(lines & surplus.get(unit.file, Counter())) or bool(
                one.to in missing and lines & missing[one.to]
            )
            surplus.get(unit.file, Counter()).subtract(lines)
        made += [] if stayed else [one]
    return made
