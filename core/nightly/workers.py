"""Having every agent's days surveyed, each by a worker."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from core.learning.rules import rules_file
from core.nightly.pool import Stopped, run_pool
from core.nightly.report import AgentReport, Report
from core.nightly.survey import Brief, survey
from core.openclaw.reader import Reader
from core.store.database import open_state
from core.store.draft import Draft
from core.store.erasure import known_passwords
from core.store.forgotten import forgotten_in
from core.text.patterns import compile_all
from core.text.words import simplified_characters
from core.transcripts.spans import Span
from core.world import World

OnProgress = Callable[[int, int, str], None]  # agents done, agents in all, and what is going on


def warm_up() -> None:
    """Build before forking what every worker would otherwise build for itself."""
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
    all_known = {place: span for spans in known.values() for place, span in spans.items()}
    due = {agent_report.agent.id: agent_report for agent_report in report.agents}
    with open_state(world.home, writing=False) as db:  # closed again before the workers are forked
        draft, passwords = Draft(db, world.guard), known_passwords(db)
        briefs = {workspace: _brief(draft, world, workspace, passwords, last_day) for workspace in world.own_workspaces}
    jobs = {}
    for name, empty in due.items():
        reader = Reader(world.installation, empty.days, world.read_deleted, all_known)
        jobs[name] = partial(survey, reader, empty.agent, briefs[empty.agent.workspace])
    done: dict[str, AgentReport] = {}
    changed = {}

    def on_step(name: str, step: str) -> None:
        on_progress(len(done), len(jobs), f"{name}: {step}")

    for name, result in run_pool(jobs, world.limits, on_step):
        if isinstance(result, Stopped):
            done[name] = replace(due[name], problems=[result.message], timed_out=result.timed_out)
        else:
            done[name] = replace(due[name], **vars(result))
            if result.spans != known.get(name, {}):
                changed[name] = result.spans
        on_progress(len(done), len(jobs), name)
    report.agents = [done[name] for name in due]
    return changed


def _brief(draft: Draft, world: World, workspace: Path, passwords: frozenset[bytes], last_day: date | None) -> Brief:
    sharers, has_rules = len(world.sharers(workspace)), rules_file(workspace).path.parent.exists()
    return Brief(world.lang, sharers, bool(world.model), has_rules, passwords, forgotten_in(draft, workspace), last_day)
