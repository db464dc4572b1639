"""After the nightly run: check its writes, note what recurs, tidy the core, and refresh the index."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial

from core.learning import occurrences
from core.learning.occurrences import Sort
from core.learning.repeats import patterns_in
from core.memory import category_entries
from core.memory.long_term import Fate, Holdings, Shelf
from core.nightly.report import AgentReport, Report
from core.nightly.wipes import awaiting_restore, look_for_wipe
from core.store import questions
from core.store.database import transaction
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.journal import Operation
from core.store.markdown import BEGIN, END, as_text
from core.wording import Message, Problem, workspace_files
from core.workspace import now
from core.workspace.health import health_of
from core.workspace.index import write_index
from core.workspace.tree import branches
from core.world import World

_RECURS_ON = 3  # days of a week
_PATTERNS_NOTED = 5


def ask_about_wipes(db: sqlite3.Connection, world: World, report: Report) -> None:
    """Where agents share a workspace, the one that was seen to write is asked about first."""
    with transaction(db):
        busiest = sorted(report.agents, key=lambda one: -sum(len(digest.touches) for digest in one.digests))
        questions.store(db, filter(None, [look_for_wipe(db, world, one) for one in busiest]), world.now)


def reflect(db: sqlite3.Connection, world: World, report: Report, day: date) -> list[Message]:
    """Returns what needs the owner."""
    writer, needs = world.writer(db, Operation("reflection", world.now, undoable=False)), []
    with writer.locked():
        ask_about_wipes(db, world, report)
    spared = awaiting_restore(db, world)
    for workspace in world.own_workspaces:
        if (shelf := world.shelf(workspace)).is_layered:
            own = [one for one in report.agents if one.agent.workspace == workspace]
            try:
                needs += writer.apply(partial(_plan, db, world, shelf, own, day, spared))
            except Problem as problem:
                needs.append(problem.message)
    return needs


def _plan(
    db: sqlite3.Connection,
    world: World,
    shelf: Shelf,
    reports: Sequence[AgentReport],
    day: date,
    spared: set[str],
    draft: Draft,
) -> list[Message]:
    workspace, lang = shelf.workspace, shelf.lang
    category_entries.archive_orphans(draft, shelf, world.today, lambda mark: mark not in spared)
    now.sweep(draft, workspace, world.local_now, lang)
    needs = write_index(draft, world, shelf)
    file = MemoryFile(workspace, f"memory/reflections/{day}.md")
    if any(one.digests for one in reports) and not draft.is_guarded(file):
        patterns = [f"- {line} {SUMMARY_MARK}" for line in _patterns(db, shelf, reports, day)]
        health = health_of(draft, world, shelf, branches(draft, world, shelf))
        lines = [
            f"# {workspace_files.REFLECTION_TITLE.say(lang, day=day)}",
            f"- {_checked(draft, shelf, reports).say(lang)}",
            *(f"- {line.say(lang)}{'' if is_well else ' ⚠️'}" for line, is_well in health.lines()),
            *[f"## {workspace_files.RECURRING.say(lang)}"] * bool(patterns),
            *patterns,
        ]
        draft.write(file, draft.document(file).with_region([BEGIN, *lines, END]).to_bytes())
    return needs


def _checked(draft: Draft, shelf: Shelf, reports: Sequence[AgentReport]) -> Message:
    """Read back from the files, and not taken from the run's word."""
    written = [kept.item for one in reports for kept in one.outcomes if kept.fate in (Fate.ADDED, Fate.SAVED)]
    holdings = Holdings(draft, shelf)
    return workspace_files.WRITES_CHECKED(written=len(written), found=sum(map(holdings.covers, written)))


def _patterns(db: sqlite3.Connection, shelf: Shelf, reports: Sequence[AgentReport], day: date) -> Iterator[str]:
    for agent in (one.agent.id for one in reports):
        for sort, phrase in (Sort.REQUEST, workspace_files.ASKED_OFTEN), (Sort.FAILURE, workspace_files.FAILED_OFTEN):
            for pattern in patterns_in(occurrences.load(db, agent, sort, day - timedelta(days=6), day))[
                :_PATTERNS_NOTED
            ]:
                line = as_text(phrase.say(shelf.lang, days=len(pattern.days), text=pattern.latest.text))
                if len(pattern.days) >= _RECURS_ON:
                    yield line
