"""The upkeep of every workspace: the reflection after the nightly run, the session state, and the review of rules.

One workspace that cannot be written does not hold up the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from core.learning import rule_review
from core.learning.repeats import patterns_in
from core.memory import category_entries, session_state
from core.memory.long_term import AddStatus, LongTermMemory, MemoryContents
from core.nightly.report import AgentReport, Report
from core.nightly.wipes import ask_about_wipes, awaiting_restore
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.markdown import BEGIN, END, as_text
from core.store.occurrences import Sort, load
from core.store.undo import RULE_REVIEW
from core.wording import Message, Problem, collecting, workspace_files
from core.workspace import now
from core.workspace.index import write_index
from core.workspace.status import health_of
from core.world import World

_RECURS_ON = 3  # days of a week
_PATTERNS_NOTED = 5


@dataclass(frozen=True)
class RuleReview:
    moves: list[rule_review.Move]
    problems: list[Message]
    operation: int | None


def review_rules(world: World) -> RuleReview:
    moves, problems = [], list[Message]()
    with world.writing(RULE_REVIEW) as writer:
        spared = awaiting_restore(writer.db, world)
        for agent in world.own_workspaces.values():
            with collecting(problems):
                moves += writer.apply(partial(rule_review.review_rules, world=world, agent=agent, spared=spared))
    world.changed()
    return RuleReview(moves, problems, writer.operation_id)


def archive_state(world: World) -> int:
    """Move the session state to the daily log, and return how many lines moved."""
    moved, problems = 0, list[Message]()
    with world.writing("state", undoable=False) as writer:
        for memory in map(world.memory_of, world.own_workspaces):
            with collecting(problems):
                moved += writer.apply(partial(session_state.archive, memory=memory, today=world.today))
    if problems:
        raise Problem(problems[0])
    return moved


def reflect_on_run(world: World, report: Report, day: date) -> list[Message]:
    """Check the run's writes, tidy up, refresh the index and note what recurs. Return what needs the owner."""

    def plan(memory: LongTermMemory, draft: Draft) -> list[Message]:
        category_entries.archive_orphans(draft, memory, world.today, lambda mark: mark not in spared)
        if memory.is_layered:
            now.sweep(draft, world, memory.workspace)
            now.write_open_items(draft, world, memory.workspace)
        unwritten = write_index(draft, world, memory)
        reports = [part for part in report.agents if part.agent.workspace == memory.workspace]
        _reflect(draft, world, memory, reports, day)
        return unwritten

    needs: list[Message] = []
    with world.writing("reflection", undoable=False) as writer:
        with writer.locked():
            ask_about_wipes(writer.db, world, report)
        spared = awaiting_restore(writer.db, world)
        for memory in map(world.memory_of, world.own_workspaces):
            if memory.has_tree:
                with collecting(needs):
                    needs += writer.apply(partial(plan, memory))
    return needs


def _reflect(draft: Draft, world: World, memory: LongTermMemory, reports: Sequence[AgentReport], day: date) -> None:
    """Write the day's reflection, if it added to memory, or the owner was there and something keeps recurring."""
    lang, file = world.lang, MemoryFile(memory.workspace, f"memory/reflections/{day}.md")
    written = [
        outcome.item
        for report in reports
        for outcome in report.outcomes
        if outcome.fate is AddStatus.ADDED or (outcome.fate is AddStatus.SAVED and outcome.item.day == day)
    ]
    busy = [report for report in reports if any(digest.day == day and digest.counts.owner for digest in report.digests)]
    recurring = [line for report in busy for line in _recurring(draft, report.agent.id, day)]
    if not (written or recurring) or draft.is_guarded(file):
        return
    read_back = sum(map(MemoryContents(draft, memory).covers, written))
    lines = [
        f"# {workspace_files.REFLECTION_TITLE.say(lang, day=day)}",
        f"- {workspace_files.WRITES_CHECKED.say(lang, written=len(written), found=read_back)}",
        *(f"- {line.say(lang)}{'' if is_well else ' ⚠️'}" for line, is_well in health_of(draft, world, memory).lines()),
    ]
    if recurring:
        lines.append(f"## {workspace_files.RECURRING.say(lang)}")
        lines += (f"- {as_text(line.say(lang))} {SUMMARY_MARK}" for line in recurring)
    draft.save(file, draft.document(file).with_region([BEGIN, *lines, END]))


def _recurring(draft: Draft, agent: str, day: date) -> Iterator[Message]:
    for sort, phrase in (Sort.REQUEST, workspace_files.ASKED_OFTEN), (Sort.FAILURE, workspace_files.FAILED_OFTEN):
        for pattern in patterns_in(load(draft.db, agent, sort, day - timedelta(days=6), day))[:_PATTERNS_NOTED]:
            if len(pattern.days) >= _RECURS_ON:
                yield phrase(days=len(pattern.days), text=pattern.latest.text)
