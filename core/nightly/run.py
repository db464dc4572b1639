"""The nightly run: workers read and judge, and only this process writes, one agent after another."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from core.days import Days
from core.memory import journal
from core.memory.draft import Draft
from core.memory.items import Verdict
from core.memory.longterm import Fate, Outcome, remember, still_remembered
from core.memory.state import open_state
from core.memory.writer import Changes, Rehearsal
from core.nightly import progress
from core.nightly.pool import Stopped, run_pool
from core.nightly.report import AgentReport, Report
from core.nightly.summary_file import update_summary
from core.nightly.survey import survey
from core.openclaw.installation import Agent
from core.openclaw.transcripts import Reader
from core.spans import Span, load_spans, save_spans
from core.wording import Problem, problems
from core.world import World

OnProgress = Callable[[int, int, str], None]  # agents done, agents in all, and what is going on


@dataclass(frozen=True)
class Request:
    agents: Sequence[Agent]
    days: tuple[date, date] | None = None  # without them: today, yesterday and whatever was missed
    dry_run: bool = False
    redo: bool = False


def run(world: World, request: Request, on_progress: OnProgress) -> Report:
    with open_state(world.home, writing=not request.dry_run) as db:
        report = Report([AgentReport(agent, _days_due(db, world, request, agent)) for agent in request.agents])
        for one in () if request.dry_run else report.agents:
            progress.begin(db, one.agent.id, min(one.days.first, world.today))
    # No database is open while the workers are forked.
    spans = _survey_all(world, report, on_progress)

    with open_state(world.home, writing=not request.dry_run) as db:
        if request.dry_run:
            _apply_all(Rehearsal(db, world.guard), world, report, request.redo)
            return report
        writer = world.writer(db, journal.Operation("run", world.now, days=report.days))
        with writer.locked():
            _apply_all(writer, world, report, request.redo)
            for one in report.agents:
                if not one.problems:
                    progress.advance(db, one.agent.id, one.days, world.today)
        report.operation = writer.operation_id if report.edits else None
    save_spans(world.home, spans)
    return report


def look(world: World, agents: Sequence[Agent], day: date, on_progress: OnProgress) -> Report:
    """One day as it stands now, with nothing written. It includes memories whose transcripts are gone."""
    report = run(world, Request(agents, (day, day), dry_run=True), on_progress)
    with open_state(world.home, writing=False) as db:
        draft = Draft(db, world.guard)
        for one in report.agents:
            for workspace, outcomes in (one.agent.workspace, one.outcomes), (world.shared_workspace, one.floated):
                listed = {outcome.item.fingerprint for outcome in outcomes}
                try:
                    items = still_remembered(draft, world.shelf(workspace), one.agent.id, day)
                except Problem as problem:
                    one.problems += [problem.message] * (problem.message not in one.problems)
                    continue
                outcomes += [Outcome(item, Fate.SAVED) for item in items if item.fingerprint not in listed]
    return report


def _days_due(db: sqlite3.Connection, world: World, request: Request, agent: Agent) -> Days:
    days = request.days
    if not days and request.redo:
        days = next((one.days for one in journal.operations(db, journal.Status.UNDONE) if one.days), None)
    first, last = days or (progress.first_due(progress.last_days(db).get(agent.id), world.today), world.today)
    return Days(first, last, world.zone)


def _survey_all(world: World, report: Report, on_progress: OnProgress) -> dict[str, dict[str, Span]]:
    """Fills in the report, and returns the spans of those agents whose transcripts have changed."""
    known, changed = load_spans(world.home), {}
    all_known = {place: span for spans in known.values() for place, span in spans.items()}
    reports = {one.agent.id: one for one in report.agents}
    jobs = {
        name: partial(
            survey, Reader(world.installation, one.days, world.read_deleted, all_known), one.agent, world.lang
        )
        for name, one in reports.items()
    }
    done = 0

    def on_step(name: str, step: str) -> None:
        on_progress(done, len(jobs), f"{name}: {step}")

    for name, result in run_pool(jobs, world.limits, on_step):
        done += 1
        on_progress(done, len(jobs), name)
        one = reports[name]
        if isinstance(result, Stopped):
            one.problems, one.timed_out = [result.message], result.timed_out
            continue
        one.digests, one.skipped, one.guests = result.digests, result.skipped, result.guests
        one.warnings, one.problems, one.transcripts = result.warnings, result.problems, len(result.spans)
        if result.spans != known.get(name, {}):
            changed[name] = result.spans
    return changed


def _apply_all(changes: Changes, world: World, report: Report, redo: bool) -> None:
    for one in report.agents:
        if not one.digests:
            continue
        try:
            _check_workspace(world, one.agent)
            one.outcomes, one.undone_lines = changes.apply(partial(_plan_own, world, one, redo))
            lifted = [
                outcome.item
                for outcome in one.outcomes
                if outcome.fate not in (Fate.REMOVED, Fate.UNDONE)
                and world.float_up.lifts(outcome.item, world.installation.agents)
            ]
            if lifted:
                shelf = world.shelf(world.shared_workspace)
                one.floated = changes.apply(partial(remember, shelf=shelf, items=lifted, redo=redo))
        except Problem as problem:
            one.problems.append(problem.message)
    report.edits = changes.edits


def _plan_own(world: World, one: AgentReport, redo: bool, draft: Draft) -> tuple[list[Outcome], int]:
    workspace = one.agent.workspace
    sharers = len(world.sharers(workspace))
    undone = sum(update_summary(draft, workspace, day, world.lang, sharers=sharers, redo=redo) for day in one.digests)
    kept = [item for item in one.items if item.verdict is Verdict.KEEP]
    return remember(draft, world.shelf(workspace), kept, redo=redo), undone


def _check_workspace(world: World, agent: Agent) -> None:
    """A path that is nowhere near anything real is a container's, and files made there would reach no agent."""
    near = world.installation.state.resolve().parent
    if not (os.path.lexists(agent.workspace.parent) or agent.workspace.is_relative_to(near)):
        raise Problem(problems.NO_WORKSPACE(path=agent.workspace))
