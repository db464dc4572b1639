"""The nightly run: workers read and judge, and only this process writes, one agent after another.

A quiet day writes nothing, so the modules that write are imported where they are used.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from msgspec import Struct

from core.diary.digest import Digest
from core.diary.summary import item_lines
from core.judge.questions import is_settled_by, items_to_ask_about, questions_of
from core.memory.long_term import AddStatus, Outcome, conflicts_in, remember
from core.memory.replacements import remember_latest
from core.nightly.consultation import consult, reword_tasks
from core.nightly.guests import who_may_be_the_owner
from core.nightly.report import AgentReport, Report, not_taken_out
from core.nightly.task_days import store_recent
from core.nightly.totals import save_totals
from core.nightly.workers import OnProgress, survey_all
from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.opinion.revision import revise_items
from core.store import exposures, journal, occurrences, progress, questions
from core.store.backup import keep_spare
from core.store.database import open_state, take_warnings, transaction
from core.store.draft import Draft
from core.store.erasure import add_passwords, expire_forgets
from core.store.items import Item, Verdict
from core.store.proposals import Keep
from core.store.sayings import save_sayings
from core.store.writer import Changes, Rehearsal
from core.text.days import ONE_DAY, YEARS, Days
from core.text.strings import one_line
from core.transcripts.spans import first_covered, load_spans, save_spans
from core.wording import Problem, collecting
from core.world import World

_LESSONS_A_DAY = 3
_STRETCH = timedelta(days=35)


class Request(Struct, frozen=True):
    agents: Sequence[Agent]
    days: tuple[date, date] | None = None  # without them: today, yesterday and whatever was missed
    dry_run: bool = False
    diff: bool = False  # whether a dry run is to show its edits
    redo: bool = False
    consult: bool = False  # ask the model, if there is one; its earlier opinions count either way


def run(world: World, request: Request, on_progress: OnProgress) -> Report:
    """Consolidate the agents' days, as one operation to undo. Long runs go by stretches, which keeps memory flat."""
    with open_state(world.home, writing=not request.dry_run) as db:
        report = Report([AgentReport(agent, _days_due(db, world, request, agent)) for agent in request.agents])
        report.warnings += take_warnings(db, world.home, once=not request.dry_run)
        if not request.dry_run:
            for due in report.agents:
                progress.begin(db, due.agent.id, min(due.days.first, world.today))
    spans, (first, end) = load_spans(world.home), report.days
    # A rehearsal stores nothing that a later stretch could build on.
    last = end if request.dry_run else min(first + _STRETCH, end)
    while first <= end:
        part = report.stretch(first, last)
        changed = survey_all(world, part, spans, on_progress, end)  # no database is open while the workers are forked
        _write(world, request, part, report.days)
        report.absorb(part)
        if not request.dry_run:
            save_spans(world.home, changed)
        spans, first = spans | changed, last + ONE_DAY
        last = min((first_covered(spans, Days(first, end, world.zone)) or end) + _STRETCH, end)
    _ask_about_guests(world, request, report)
    for done in report.agents:
        done.warnings += conflicts_in(world.memory_of(done.agent.workspace))
    report.warnings += conflicts_in(world.memory_of(world.shared_workspace))
    if not request.dry_run:
        store_recent(world, request.agents, on_progress, report)
        keep_spare(world.home)
    return report


def run_and_refresh(world: World, request: Request, on_progress: OnProgress) -> Report:
    """Run, then update what is generated. Even with nothing new, since the last run may have been killed between."""
    report = run(world, request, on_progress)
    if not request.dry_run:
        world.changed()
    return report


def catch_up_on(world: World, sender: str, on_progress: OnProgress) -> Report | None:
    """Read the days on which a sender spoke again, once they count as the owner. If that fails, they stay due."""
    reader = Reader(world.installation, Days(date(YEARS.start, 1, 2), world.today, world.zone), world.read_deleted)
    firsts: dict[Agent, date] = {}
    for agent in world.installation.agents:
        with suppress(Problem):  # the run reports it
            turns = reader.read(agent, partial(on_progress, 0, 1)).turns
            if days := [turn.day for turn in turns if one_line(turn.sender) == sender]:
                firsts[agent] = min(days)
    with open_state(world.home, writing=True) as db, transaction(db):
        for agent, first in firsts.items():
            progress.rewind(db, agent.id, first)
    return run(world, Request(list(firsts)), on_progress) if firsts else None


def _ask_about_guests(world: World, request: Request, report: Report) -> None:
    if visits := [visit for agent in report.agents for visit in agent.visits]:
        with open_state(world.home, writing=not request.dry_run) as db:
            asked = who_may_be_the_owner(db, world.installation.owners, visits)
            report.questions += asked
            if not request.dry_run:
                questions.store(db, asked, world.now)


def _write(world: World, request: Request, part: Report, days: tuple[date, date]) -> None:
    with open_state(world.home, writing=not request.dry_run or bool(request.consult and world.model)) as db:
        _reconsider(db, world, part, consulting=request.consult and part.days[1] == days[1])
        if request.dry_run:
            _apply_all(rehearsal := Rehearsal(db, world.guard), world, part, request.redo, days[1])
            part.diff = "\n".join(edit.diff() for edit in rehearsal.edits) if request.diff else ""
            return
        writer = world.writer(db, journal.Operation("run", world.now, days=days))
        writer.operation_id = part.operation
        with writer.locked():
            _apply_all(writer, world, part, request.redo, days[1])
            with transaction(db):
                _note_for_later(db, world, part)
        part.operation = writer.operation_id if part.files else part.operation


def _days_due(db: sqlite3.Connection, world: World, request: Request, agent: Agent) -> Days:
    days = request.days
    if not days and request.redo:
        days = next((undone.days for undone in journal.operations(db, journal.Status.UNDONE) if undone.days), None)
    first, last = days or (progress.first_due(progress.last_days(db).get(agent.id), world.today), world.today)
    return Days(first, last, world.zone)


def _reconsider(db: sqlite3.Connection, world: World, report: Report, *, consulting: bool) -> None:
    """Weigh each item again, with what a worker lacks: the model's opinion, other days and the owner's answers."""
    from core.judge.history import History

    digests = sorted(report.digests, key=lambda digest: digest.day)
    if world.model and consulting:
        consult(db, world, world.model, report)
    reword_tasks(db, world, report)
    if any(digest.items or digest.exchanges for digest in digests):
        revise_items(db, digests)
        history = History(db, digests[0].day)
        for digest in digests:
            digest.items[:] = history.reconsider(digest.items)


def _note_for_later(db: sqlite3.Connection, world: World, report: Report) -> None:
    save_sayings(db, [item for digest in report.digests for item in digest.items], world.now)
    occurrences.save(db, (seen for agent in report.agents for seen in agent.learnt.occurrences), world.today)
    exposures.save(db, report.exposures)
    save_totals(db, report)
    expire_forgets(db, world.now)
    add_passwords(db, [value for digest in report.digests for value in digest.passwords])
    waiting, added = questions.open_questions(db, world.now), report.added
    questions.withdraw(db, [question for question in waiting if is_settled_by(question, added)], world.now)
    questions.store(db, report.questions, world.now)
    for done in report.agents:
        if not done.problems:
            progress.advance(db, done.agent.id, done.days, world.today)


def _apply_all(changes: Changes, world: World, report: Report, redo: bool, last: date) -> None:
    """Questions are raised only about the `last` day of the whole run, and the day before."""
    for agent in report.agents:
        if agent.digests:
            with collecting(agent.problems):
                _apply(changes, world, agent, redo, asked_from=last - ONE_DAY)
    report.files = [edit.file.path for edit in changes.edits]
    doubts = [doubt for agent in report.agents for doubt in agent.doubts]
    raised, added = questions_of(doubts), report.added
    report.questions = [question for question in raised if not is_settled_by(question, added)]
    report.questions += (offer for agent in report.agents for offer in agent.learnt.questions)


def _apply(changes: Changes, world: World, report: AgentReport, redo: bool, asked_from: date) -> None:
    """Write one agent's summaries and memories, then the shared memory, then its learnings."""
    from core.learning.daily import learn

    world.check_workspace(report.agent)
    report.outcomes, report.doubts, report.undone_lines = changes.apply(partial(_plan, world, report, redo, asked_from))
    items = (outcome.item for outcome in not_taken_out(report.outcomes))
    if shared := [item for item in items if world.float_up.lifts(item, world.installation.agents)]:
        memory = world.memory_of(world.shared_workspace)
        report.floated = changes.apply(partial(remember, memory=memory, items=shared, redo=redo))
    report.learnt = changes.apply(
        partial(learn, world=world, digests=report.digests, outcomes=report.outcomes, redo=redo)
    )


def _plan(
    world: World, report: AgentReport, redo: bool, asked_from: date, draft: Draft
) -> tuple[list[Outcome], list[Keep], int]:
    from core.diary.summary_file import nothing_happened, update_summary
    from core.learning.removal import withdraw_replaced
    from core.memory import category_entries

    memory = world.memory_of(report.agent.workspace)
    sharers, undone = len(world.sharers(memory.workspace)), 0
    for digest in report.digests:
        lines = report.lines[digest.day] + item_lines(digest, world.lang, sharers)
        if not (memory.grows and nothing_happened(digest, lines)):
            undone += update_summary(draft, memory.workspace, digest, lines, world.lang, redo=redo)
    kept = [item for item in report.items if item.verdict is Verdict.KEEP]
    outcomes = remember_latest(draft, memory, world.memory_of(world.shared_workspace), kept, redo=redo)
    withdraw_replaced(draft, memory.workspace, outcomes)
    category_entries.file_copies(draft, memory, outcomes)
    lessons = [item for digest in report.digests for item in _lessons_to_file(digest)]
    category_entries.file_lessons(draft, memory, lessons, redo=redo)
    anew = [Keep([kept.item], anew=True) for kept in outcomes if kept.may_be_anew and kept.item.day >= asked_from]
    settled = {outcome.item for outcome in outcomes if outcome.fate is AddStatus.REPLACED}
    recent = [item for item in report.items if item.day >= asked_from and item not in settled]
    doubts = items_to_ask_about(draft, memory, recent)
    return outcomes, [*anew, *doubts], undone


def _lessons_to_file(digest: Digest) -> list[Item]:
    real = {(failure.session, failure.entry) for failure in digest.failures if failure.is_real}
    lessons = (item for item in digest.items if "recovered" in item.evidence and item.verdict is not Verdict.KEEP)
    return [item for item in lessons if (item.session, item.entry) in real][:_LESSONS_A_DAY]
