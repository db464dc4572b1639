"""A clean-up as a proposal: it is stored whole, and then shown and answered whole or finding by finding."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from core.cleanup.confirm import carry_out
from core.cleanup.edits import add_copies, take_out
from core.cleanup.locate import locate
from core.cleanup.scan import Scan
from core.memory.handover import AskAgent
from core.memory.result import Result, result_of
from core.store import proposals
from core.store.database import open_state, transaction
from core.store.dismissals import dismiss, dismissed
from core.store.draft import Draft, MemoryFile
from core.store.findings import Finding, Flaw
from core.store.proposals import Answer, Cleanup, Undo
from core.store.writer import Writer
from core.wording import Message, Problem, UsageProblem
from core.wording.cleanup import ANSWERED, NO_SUCH_FINDING
from core.world import World

LIFETIME = timedelta(days=7)


class Listing(NamedTuple):
    """Findings to show to the owner."""

    proposal: str
    findings: dict[int, Finding]  # by number, from 1
    guarded: set[int]  # the numbers of those that the agent has to carry out
    total: int  # with those that are not shown


class Size(NamedTuple):
    """A file's bytes now, and once everything is confirmed."""

    file: MemoryFile
    before: int
    after: int


class Choice(NamedTuple):
    """What the owner typed: `ID` for all of it, `ID.3` for one finding, `ID.3a` to keep its first line."""

    typed: str
    proposal: str
    number: str | None
    keep: str | None


class Cleaned(NamedTuple):
    typed: str
    done: list[int]  # the numbers of findings, here and below
    failed: list[int]  # these stay open
    skipped: dict[int, Finding]  # changed or dismissed since the report
    dismissed: set[int]
    problems: list[Message]
    result: Result
    undo: str | None  # the id of a proposal
    following: Listing | None


class Dismissed(NamedTuple):
    proposal: str
    numbers: list[int]
    following: Listing | None


def propose(
    world: World, workspaces: Sequence[Path], on_step: Callable[[str], None], *, moving: bool
) -> tuple[Scan, Listing | None, list[Size]]:
    """Scan, propose what was found, and work out what confirming all of it does to each `MEMORY.md`."""
    with open_state(world.home, writing=True) as db:
        scan = _scanned(db, world, workspaces, on_step)
        findings = scan.moves if moving else scan.findings
        if not findings:
            return scan, None, []
        name = proposals.propose(db, Cleanup(findings), world.now, LIFETIME)
        sizes = _sizes(Draft(db, world.guard), world, findings)
    return scan, _listing(world, name, dict(enumerate(findings, start=1)), len(findings)), sizes


def _sizes(draft: Draft, world: World, findings: Sequence[Finding]) -> list[Size]:
    """Rehearse the findings in the draft. The file that changes most comes first."""
    mains = {world.memory_of(Path(workspace)).main for workspace in {finding.workspace for finding in findings}}
    located = locate(draft, [finding for finding in findings if finding.goes and mains & _edited(finding)])
    before = {file: len(draft.read(file) or b"") for move in located for file in move.files & mains}
    take_out(draft, world, located)
    add_copies(draft, world, [move for move in located if move.to in mains])
    sizes = [Size(file, size, len(draft.read(file) or b"")) for file, size in before.items()]
    return sorted(sizes, key=lambda size: (-abs(size.before - size.after), size.file.path))


def scan_all(world: World, on_step: Callable[[str], None]) -> Scan:
    """Scan every workspace, and propose nothing."""
    with open_state(world.home, writing=True) as db:
        return _scanned(db, world, world.workspaces, on_step)


def _scanned(db: sqlite3.Connection, world: World, workspaces: Sequence[Path], on_step: Callable[[str], None]) -> Scan:
    scan = Scan(db, world, on_step)
    for workspace in workspaces:
        scan.look_at(workspace)
    return scan


def step(world: World, typed: str) -> Listing | None:
    """Return an open finding of a stored clean-up: the first for `ID`, and the first from the third on for `ID.3`."""
    name, _, first = typed.lower().removeprefix("#").partition(".")
    with open_state(world.home, writing=False) as db:
        intent = _waiting(db, world, name)
    passed_over = [number for number in intent.open if first.isdecimal() and number < int(first[:9])]
    return _next_finding(world, name, intent, passed_over)


def details(world: World, typed: str) -> Listing:
    """Return the open findings of a stored clean-up: all for `ID`, and from the third on for `ID.3`."""
    name, dot, first = typed.lower().removeprefix("#").partition(".")
    with open_state(world.home, writing=False) as db:
        waiting = _waiting(db, world, name).open
    numbers = list(map(str, range(1, max(waiting, default=0) + 1)))
    if dot and first not in numbers:
        raise UsageProblem(NO_SUCH_FINDING(id=typed, program=world.program))
    findings = {number: finding for number, finding in waiting.items() if number >= int(first or 1)}
    return _listing(world, name, findings, len(waiting))


def answer_findings(
    world: World, writer: Writer, choice: Choice, given: Answer, ask_agent: AskAgent
) -> Cleaned | Dismissed:
    db, name = writer.db, choice.proposal
    with transaction(db):
        intent, chosen = _take(db, world, choice, given)
        if given is Answer.REJECTED:
            dismiss(db, [key for finding in chosen.values() for key in finding.keys])
            return Dismissed(name, list(chosen), _next_finding(world, name, intent, after=choice.number))
    declined = dismissed(db)
    unwanted = {number for number, finding in chosen.items() if declined.issuperset(finding.keys)}
    try:
        work = carry_out(world, writer, [chosen[number] for number in chosen if number not in unwanted], ask_agent)
    except BaseException:  # nothing is lost by trying again: a finding that was carried out is skipped
        _reopen(db, world, name, intent, chosen)
        raise
    done = [number for number, finding in chosen.items() if finding in work.done]
    failed = [number for number, finding in chosen.items() if finding in work.failed]
    skipped = {number: finding for number, finding in chosen.items() if number not in done + failed}
    following = _next_finding(world, name, _reopen(db, world, name, intent, failed), failed, after=choice.number)
    undo = proposals.propose(db, Undo(writer.operation_id), world.now, LIFETIME) if writer.operation_id else None
    result = result_of(writer, checked=work.checked)
    return Cleaned(choice.typed, done, failed, skipped, unwanted, work.problems, result, undo, following)


def _take(db: sqlite3.Connection, world: World, choice: Choice, given: Answer) -> tuple[Cleanup, dict[int, Finding]]:
    """Mark the chosen findings as answered before anything is done, so that a second click finds none."""
    intent = _waiting(db, world, choice.proposal)
    chosen = intent.open
    if choice.number:
        number = int(choice.number)
        if number - 1 in intent.answered:
            raise Problem(ANSWERED(id=choice.typed))
        if number not in chosen or (choice.keep and chosen[number].goes):
            raise UsageProblem(NO_SUCH_FINDING(id=choice.typed, program=world.program))
        finding = chosen[number]
        if choice.keep:
            finding = structs.replace(finding, goes=(1,) if choice.keep == "a" else (0,))
        chosen = {number: finding}
    if given is Answer.CONFIRMED:  # where the owner has to choose, "confirm" alone chooses nothing
        chosen = {number: finding for number, finding in chosen.items() if finding.goes}
    intent.answered += [number - 1 for number in chosen]
    if intent.open:
        proposals.revise(db, choice.proposal, intent)
    else:
        proposals.answer(db, choice.proposal, given)
    return intent, chosen


def _reopen(db: sqlite3.Connection, world: World, name: str, intent: Cleanup, numbers: Collection[int]) -> Cleanup:
    """Open these findings again, and return the clean-up as it stands. Others may have been answered meanwhile."""
    with transaction(db):
        try:
            answered = _waiting(db, world, name).answered
        except Problem:
            answered = list(range(len(intent.findings)))
        intent = Cleanup(intent.findings, [place for place in answered if place + 1 not in numbers])
        if numbers:
            proposals.revise(db, name, intent)
    return intent


def _waiting(db: sqlite3.Connection, world: World, name: str) -> Cleanup:
    intent = proposals.waiting(db, name, world.now)
    if not isinstance(intent, Cleanup):
        raise UsageProblem(NO_SUCH_FINDING(id=name, program=world.program))
    return intent


def _next_finding(
    world: World, name: str, intent: Cleanup, passed_over: Collection[int] = (), after: str | None = None
) -> Listing | None:
    """Go on after the finding that was answered. Those before it come last."""
    left = [(number, finding) for number, finding in intent.open.items() if number not in passed_over]
    left.sort(key=lambda numbered: numbered[0] < int(after or 0))
    return _listing(world, name, dict(left[:1]), len(left)) if left else None


def _listing(world: World, name: str, findings: dict[int, Finding], total: int) -> Listing:
    guarded = {
        number for number, finding in findings.items() if any(file.is_guarded(world.guard) for file in _edited(finding))
    }
    return Listing(name, findings, guarded, total)


def _edited(finding: Finding) -> set[MemoryFile]:
    if finding.kind is Flaw.MOVE:
        return {MemoryFile(Path(finding.workspace), finding.to)}
    return {finding.file(spot) for place, spot in enumerate(finding.spots) if finding.action(place) != "keep"}
