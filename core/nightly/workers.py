"""Having every agent's days surveyed, each by a worker."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from core.nightly.report import AgentReport, Report
from core.nightly.survey import Brief, Survey
from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.store.database import open_state
from core.store.draft import Draft
from core.store.erasure import known_passwords
from core.store.forgotten import forgotten_in
from core.text.days import Days
from core.text.patterns import compile_all
from core.text.words import simplified_characters
from core.transcripts.spans import Span, by_transcript, first_covered
from core.world import World

if TYPE_CHECKING:
    from core.nightly.pool import Stopped

OnProgress = Callable[[int, int, str], None]  # agents done, agents in all, and what is going on


def warm_up() -> None:
    """Build before forking what every worker would otherwise build for itself."""
    import_module("core.nightly.survey_job")
    compile_all()
    simplified_characters()


def survey_all(
    world: World,
    report: Report,
    known: Mapping[str, Mapping[str, Span]],
    on_progress: OnProgress,
    last_day: date | None = None,
) -> dict[str, dict[str, Span]]:
    """Fill in the report, and return the spans of those agents whose transcripts have changed."""
    all_known = by_transcript(known)
    due = {agent_report.agent.id: agent_report for agent_report in report.agents}
    readers = {name: Reader(world.installation, due[name].days, world.read_deleted, all_known) for name in due}
    idle = {
        name: Survey(spans=reading.spans, last_before=reading.last_before)
        for name, reader in readers.items()
        if (reading := reader.read_if_idle(due[name].agent))
    }
    busy = {due[name].agent: reader for name, reader in readers.items() if name not in idle}
    if len(busy) > 1 and (not known or first_covered(known, Days(*report.days, world.zone))):
        warm_up()
    done: dict[str, AgentReport] = {}
    changed = {}

    def on_step(name: str, step: str) -> None:
        on_progress(len(done), len(due), f"{name}: {step}")

    for name, result in chain(idle.items(), _in_workers(world, busy, last_day, on_step) if busy else ()):
        if isinstance(result, Survey):
            done[name] = replace(due[name], **vars(result))
            if result.spans != known.get(name, {}):
                changed[name] = result.spans
        else:
            done[name] = replace(due[name], problems=[result.message], timed_out=result.timed_out)
        on_progress(len(done), len(due), name)
    report.agents = [done[name] for name in due]
    return changed


def _in_workers(
    world: World, readers: Mapping[Agent, Reader], last_day: date | None, on_step: Callable[[str, str], None]
) -> Iterator[tuple[str, "Survey | Stopped"]]:
    from core.nightly.pool import run_pool
    from core.nightly.survey_job import survey

    with open_state(world.home, writing=False) as db:  # closed again before the workers are forked
        draft, passwords = Draft(db, world.guard), known_passwords(db)
        briefs = {workspace: _brief(draft, world, workspace, passwords, last_day) for workspace in world.own_workspaces}
    jobs = {agent.id: partial(survey, reader, agent, briefs[agent.workspace]) for agent, reader in readers.items()}
    return run_pool(jobs, world.limits, on_step)


def _brief(draft: Draft, world: World, workspace: Path, passwords: frozenset[bytes], last_day: date | None) -> Brief:
    from core.learning.rules import rules_file

    sharers, has_rules = len(world.sharers(workspace)), rules_file(workspace).path.parent.exists()
    return Brief(world.lang, sharers, bool(world.model), has_rules, passwords, forgotten_in(draft, workspace), last_day)
