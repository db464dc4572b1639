"""The nightly run: workers read and judge, and only this process writes, one agent after another."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from core.diary import pasted_secrets
from core.diary.digest import Digest
from core.diary.summary import item_lines
from core.diary.summary_file import update_summary
from core.judge import opinion
from core.judge.history import History, save_sayings
from core.learning import occurrences
from core.learning.daily import learn
from core.memory import category_entries
from core.memory.long_term import Fate, Outcome, Shelf, conflicts_in, remember, still_remembered
from core.nightly.guests import who_may_be_the_owner
from core.nightly.questions import doubts, is_settled_by, questions_of
from core.nightly.report import AgentReport, Report
from core.nightly.workers import OnProgress, survey_all
from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.store import journal, progress, questions
from core.store.database import keep_spare, open_state, take_warnings, transaction
from core.store.draft import Draft
from core.store.erasure import add_passwords, expire_forgets
from core.store.items import Item, Verdict
from core.store.proposals import Keep
from core.store.writer import Changes, Rehearsal
from core.text.days import ONE_DAY, YEARS, Days
from core.text.patterns import compile_all
from core.text.strings import one_line
from core.transcripts.spans import first_covered, load_spans, save_spans
from core.transcripts.turns import Action
from core.wording import Problem, problems
from core.world import World

_LESSONS_A_DAY = 3
_STRETCH = timedelta(days=35)


@dataclass(frozen=True)
class Request:
    agents: Sequence[Agent]
    days: tuple[date, date] | None = None  # without them: today, yesterday and whatever was missed
    dry_run: bool = False
    diff: bool = False  # whether a dry run is to show its edits
    redo: bool = False
    consult: bool = False  # ask the model, if there is one; its earlier opinions count either way


def run(world: World, request: Request, on_progress: OnProgress) -> Report:
    """A long catch-up goes stretch by stretch, which keeps memory flat. It is still one operation to undo."""
    with open_state(world.home, writing=not request.dry_run) as db:
        report = Report([AgentReport(agent, _days_due(db, world, request, agent)) for agent in request.agents])
        report.warnings += take_warnings(db, world.home, once=not request.dry_run)
        for one in () if request.dry_run else report.agents:
            progress.begin(db, one.agent.id, min(one.days.first, world.today))
    spans, (first, end) = load_spans(world.home), report.days
    if request.days or not spans or first_covered(spans, Days(first, end, world.zone)):
        compile_all()
    # A rehearsal stores nothing that a later stretch could build on.
    last = end if request.dry_run else min(first + _STRETCH, end)
    while first <= end:
        part = report.stretch(first, last)
        changed = survey_all(world, part, spans, on_progress)  # no database is open while the workers are forked
        _write(world, request, part, report.days)
        report.absorb(part)
        if not request.dry_run:
            save_spans(world.home, changed)
        spans, first = spans | changed, last + ONE_DAY
        last = min((first_covered(spans, Days(first, end, world.zone)) or end) + _STRETCH, end)
    _ask_about_guests(world, request, report)
    for one in report.agents:
        one.warnings += conflicts_in(world.shelf(one.agent.workspace))
    report.warnings += conflicts_in(world.shelf(world.shared_workspace))
    if not request.dry_run:
        keep_spare(world.home)
    return report


def catch_up_on(world: World, sender: str, on_progress: OnProgress) -> Report | None:
    """Reads the days on which a sender spoke again, once they count as the owner. If that fails, they stay due."""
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
    if visits := [visit for one in report.agents for visit in one.visits]:
        with open_state(world.home, writing=not request.dry_run) as db:
            asked = who_may_be_the_owner(db, world.installation.owners, visits)
            report.questions += asked
            if not request.dry_run:
                questions.store(db, asked, world.now)


def _write(world: World, request: Request, part: Report, days: tuple[date, date]) -> None:
    with open_state(world.home, writing=not request.dry_run or bool(request.consult and world.model)) as db:
        _reconsider(db, world, part, consulting=request.consult)
        if request.dry_run:
            _apply_all(rehearsal := Rehearsal(db, world.guard), db, world, part, request.redo)
            part.diff = "\n".join(edit.diff() for edit in rehearsal.edits) if request.diff else ""
            return
        writer = world.writer(db, journal.Operation("run", world.now, days=days))
        writer.operation_id = part.operation
        with writer.locked():
            _apply_all(writer, db, world, part, request.redo)
            with transaction(db):
                _note_for_later(db, world, part)
        part.operation = writer.operation_id if part.files else part.operation


def look(world: World, agents: Sequence[Agent], day: date, on_progress: OnProgress) -> Report:
    """One day as it stands now, with nothing written."""
    return one_day(world, run(world, Request(agents, (day, day), dry_run=True), on_progress), day)


def one_day(world: World, report: Report, day: date) -> Report:
    """A report cut down to one day, with the memories of that day that no transcript accounts for."""
    days = []
    with open_state(world.home, writing=False) as db:
        draft = Draft(db, world.guard)
        for whole in report.agents:
            one = replace(whole, digests=[digest for digest in whole.digests if digest.day == day])
            try:
                one.outcomes = _of_day(draft, world.shelf(one.agent.workspace), one, whole.outcomes, day)
                one.floated = _of_day(draft, world.shelf(world.shared_workspace), one, whole.floated, day)
            except Problem as problem:
                one.problems = one.problems or [problem.message]
            days.append(one)
    return replace(report, agents=days)


def _of_day(draft: Draft, shelf: Shelf, one: AgentReport, outcomes: list[Outcome], day: date) -> list[Outcome]:
    saved = [Outcome(item, Fate.SAVED) for item in still_remembered(draft, shelf, one.agent.id, day)]
    listed = {outcome.item.fingerprint for outcome in saved}
    return saved + [kept for kept in outcomes if kept.item.day == day and kept.item.fingerprint not in listed]


def _days_due(db: sqlite3.Connection, world: World, request: Request, agent: Agent) -> Days:
    days = request.days
    if not days and request.redo:
        days = next((one.days for one in journal.operations(db, journal.Status.UNDONE) if one.days), None)
    first, last = days or (progress.first_due(progress.last_days(db).get(agent.id), world.today), world.today)
    return Days(first, last, world.zone)


def _reconsider(db: sqlite3.Connection, world: World, report: Report, *, consulting: bool) -> None:
    """Workers judge a message by itself. Here it meets the model's opinion, other days and the owner's answers."""
    digests = sorted((digest for one in report.agents for digest in one.digests), key=lambda digest: digest.day)
    if world.model and consulting:
        exchanges = [exchange for digest in reversed(digests) for exchange in digest.exchanges]
        items = [item for digest in digests for item in digest.items]
        try:
            if left := opinion.consult(db, world.model, exchanges, items, world.now, world.today):
                report.warnings.append(problems.MODEL_CAPPED(count=left))
        except Problem as problem:
            report.warnings.append(problem.message)
    if any(digest.items or digest.exchanges for digest in digests):
        opinions, history = opinion.load_opinions(db), History(db, digests[0].day)
        for digest in digests:
            digest.items[:] = history.reconsider(opinion.weigh(digest.items, digest.exchanges, opinions))


def _note_for_later(db: sqlite3.Connection, world: World, report: Report) -> None:
    save_sayings(db, [item for one in report.agents for item in one.items], world.now)
    occurrences.save(db, (found for one in report.agents for found in one.learnt.occurrences), world.today)
    pasted_secrets.save(db, report.exposures)
    expire_forgets(db, world.now)
    add_passwords(db, [value for one in report.agents for digest in one.digests for value in digest.passwords])
    waiting, added = questions.open_questions(db, world.now), report.added
    questions.withdraw(db, [one for one in waiting if is_settled_by(one, added)], world.now)
    questions.store(db, report.questions, world.now)
    for one in report.agents:
        if not one.problems:
            progress.advance(db, one.agent.id, one.days, world.today)


def _apply_all(changes: Changes, db: sqlite3.Connection, world: World, report: Report, redo: bool) -> None:
    for one in report.agents:
        if not one.digests:
            continue
        try:
            world.check_workspace(one.agent)
            one.outcomes, one.doubts, one.undone_lines = changes.apply(partial(_plan_own, world, one, redo))
            lifted = [
                outcome.item
                for outcome in one.outcomes
                if outcome.fate not in (Fate.REMOVED, Fate.UNDONE)
                and world.float_up.lifts(outcome.item, world.installation.agents)
            ]
            if lifted:
                shelf = world.shelf(world.shared_workspace)
                one.floated = changes.apply(partial(remember, shelf=shelf, items=lifted, redo=redo))
            one.learnt = changes.apply(
                partial(learn, db=db, world=world, digests=one.digests, outcomes=one.outcomes, redo=redo)
            )
        except Problem as problem:
            one.problems.append(problem.message)
    report.files = [edit.file.path for edit in changes.edits]
    found = questions_of([doubt for one in report.agents for doubt in one.doubts])
    added = report.added
    report.questions = [one for one in found if not is_settled_by(one, added)]
    report.questions += (offer for one in report.agents for offer in one.learnt.questions)


def _plan_own(world: World, one: AgentReport, redo: bool, draft: Draft) -> tuple[list[Outcome], list[Keep], int]:
    shelf = world.shelf(one.agent.workspace)
    sharers, undone = len(world.sharers(shelf.workspace)), 0
    for digest in one.digests:
        lines = one.lines[digest.day] + item_lines(digest, world.lang, sharers)
        undone += update_summary(draft, shelf.workspace, digest, lines, world.lang, redo=redo)
    kept = [item for item in one.items if item.verdict is Verdict.KEEP]
    outcomes = remember(draft, shelf, kept, redo=redo)
    category_entries.file_copies(draft, shelf, outcomes)
    category_entries.file_lessons(
        draft, shelf, [item for digest in one.digests for item in _verified(digest)], redo=redo
    )
    anew = [Keep([outcome.item], anew=True) for outcome in outcomes if outcome.may_be_anew]
    return outcomes, [*anew, *doubts(draft, shelf, one.items)], undone


def _verified(digest: Digest) -> list[Item]:
    """A real problem in the owner's own work, with a cause that has a name and a command that was seen to fix it."""
    named = (one for one in digest.failures if one.error and not one.error.startswith("exit "))
    real = {
        (one.session, one.entry) for one in named if one.sessions and one.action is Action.RUN and not one.is_trivial
    }
    lessons = (item for item in digest.items if "recovered" in item.evidence and item.verdict is not Verdict.KEEP)
    return [item for item in lessons if (item.session, item.entry) in real][:_LESSONS_A_DAY]
