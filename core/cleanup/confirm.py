"""A confirmed clean-up: our own edits first, and then one hand-over for each workspace that has guarded files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from core.cleanup.edits import add_copies, keep_out, release_copies, take_out
from core.cleanup.locate import Located, locate
from core.memory import handover
from core.memory.archive import archive
from core.memory.handover import AskAgent, Checked
from core.search.indexer import refresh_and_scrub
from core.store.backup import keep_spare
from core.store.database import transaction
from core.store.draft import Draft
from core.store.erasure import erase_secrets
from core.store.findings import Finding, Flaw
from core.store.undo import reverted
from core.store.writer import Writer
from core.wording import Message, Problem, collecting
from core.world import World


@dataclass
class Work:
    """A finding that is neither done nor failed has changed since the report."""

    done: list[Finding]
    failed: list[Finding] = field(default_factory=list)  # handed over, and not carried out
    checked: list[Checked] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


def carry_out(world: World, writer: Writer, findings: Sequence[Finding], ask_agent: AskAgent) -> Work:
    """Carry the findings out. No lock is held while the agent works."""

    def plan(draft: Draft) -> tuple[list[Finding], list[Finding]]:
        located = locate(draft, findings)
        guarded = set(filter(draft.is_guarded, {file for task in located for file in task.files}))
        ours = [task for task in located if guarded.isdisjoint(task.files)]
        take_out(draft, world, ours)
        _copy(draft, world, ours)
        release_copies(draft, world, ours)
        return [task.finding for task in ours], [task.finding for task in located if guarded & task.files]

    done, for_agents = writer.apply(plan)
    work = Work(done)
    for workspace in sorted({finding.workspace for finding in for_agents}):
        handed = [finding for finding in for_agents if finding.workspace == workspace]
        try:
            _hand_over(world, writer, handed, ask_agent, work)
        except Problem as problem:
            work.problems.append(problem.message)
            work.failed += handed
    if any(finding.kind is Flaw.SECRET for finding in work.done):
        with transaction(writer.db):
            erase_secrets(writer.db)
        keep_spare(world.home)
        refresh_and_scrub(writer.db, world, world.workspaces)
    at_first = {edit.file: edit.before for edit in reversed(writer.edits)}
    if for_agents and at_first == {edit.file: edit.after for edit in writer.edits}:
        writer.disown()
    return work


def _copy(draft: Draft, world: World, located: Sequence[Located]) -> None:
    add_copies(draft, world, located)
    keep_out(draft, world, located)


def _hand_over(world: World, writer: Writer, findings: Sequence[Finding], ask_agent: AskAgent, work: Work) -> None:
    rehearsal = Draft(writer.db, world.guard)
    located = locate(rehearsal, findings)
    take_out(rehearsal, world, located)
    _copy(rehearsal, world, located)
    wanted = [edit for edit in rehearsal.edits if edit.changes_file and rehearsal.is_guarded(edit.file)]
    guarded = {edit.file for edit in wanted}
    # The copies are made beforehand, so that a crash in the agent's turn loses nothing.
    earlier = len(writer.edits)
    writer.apply(partial(_copy, world=world, located=[task for task in located if task.to not in guarded]))
    provisional = writer.edits[earlier:]
    with collecting(work.problems):  # it may have made the edits all the same
        handover.hand_to_agents(world.installation, ask_agent, wanted)
    checked = handover.check_edits(world.installation, wanted)
    made = _made(located, checked)

    def settle(draft: Draft) -> None:
        for edit in reversed(provisional):
            draft.write(edit.file, reverted(draft, edit))
            draft.effects(edit.file).prune_folders += edit.effects.made_folders
            draft.record(edit.file, drop=edit.effects.put)
        _copy(draft, world, [task for task in made if task.to not in guarded])
        take_out(draft, world, locate(draft, [task.finding for task in made if task.to in guarded]))
        # Part of a finding may have left though the rest did not.
        copied = Counter(line.rstrip() for task in made for unit in task.leaving for line in unit.lines)
        for check in checked:
            if gone := handover.lines_of(check.wanted.before) - handover.lines_of(check.actual) - copied:
                archive(draft, check.wanted.file, list(gone), world.today, world.lang)

    writer.adopt(handover.edits_made(checked))
    writer.apply(settle)
    work.checked += checked
    work.done += [task.finding for task in made]
    work.failed += [task.finding for task in located if task not in made]


def _made(located: Sequence[Located], checked: Sequence[Checked]) -> list[Located]:
    """Return what the agent carried out. Of several copies of one line, as many count as removed as are gone."""
    surplus = {check.wanted.file: check.surplus.copy() for check in checked}
    missing = {check.wanted.file: check.missing for check in checked}
    made = []
    for task in located:
        is_made = True
        for unit in task.leaving:
            lines = Counter(filter(None, map(str.rstrip, unit.lines)))
            stayed = surplus.get(unit.file, Counter())
            if lines & stayed or (task.to in missing and lines & missing[task.to]):
                is_made = False
            stayed.subtract(lines)
        if is_made:
            made.append(task)
    return made
