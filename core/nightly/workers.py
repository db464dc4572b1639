"""Having every agent's days surveyed, each by a worker."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from core.learning.rules import rules_file
from core.nightly.pool import Stopped, run_pool
from core.nightly.report import Report
from core.nightly.worker import Brief, survey
from core.openclaw.reader import Reader
from core.store.database import open_state
from core.store.draft import Draft
from core.store.erasure import known_passwords
from core.store.forgotten import forgotten_in
from core.transcripts.spans import Span
from core.world import World

OnProgress = Callable[[int, int, str], None]  # agents done, agents in all, and what is going on


def survey_all(
    world: World, report: Report, known: Mapping[str, Mapping[str, Span]], on_progress: OnProgress
) -> dict[str, dict[str, Span]]:
    """Fills in the report, and returns the spans of those agents whose transcripts have changed."""
    all_known = {place: span for spans in known.values() for place, span in spans.items()}
    reports = {one.agent.id: one for one in report.agents}
    with open_state(world.home, writing=False) as db:  # closed again before the workers are forked
        draft, passwords = Draft(db, world.guard), known_passwords(db)
        briefs = {workspace: _brief(draft, world, workspace, passwords) for workspace in world.own_workspaces}
    jobs = {
        name: partial(
            survey,
            Reader(world.installation, one.days, world.read_deleted, all_known),
            one.agent,
            briefs[one.agent.workspace],
        )
        for name, one in reports.items()
    }
    done, changed = 0, {}

    def on_step(name: str, step: str) -> None:
        on_progress(done, len(jobs), f"{name}: {step}")

    for name, result in run_pool(jobs, world.limits, on_step):
        done += 1
        on_progress(done, len(jobs), name)
        one = reports[name]
        if isinstance(result, Stopped):
            one.problems, one.timed_out = [result.message], result.timed_out
            continue
        one.digests, one.lines, one.skipped, one.visits = result.digests, result.lines, result.skipped, result.visits
        one.warnings, one.problems, one.transcripts = result.warnings, result.problems, len(result.spans)
        if result.spans != known.get(name, {}):
            changed[name] = result.spans
    return changed


def _brief(draft: Draft, world: World, workspace: Path, passwords: frozenset[bytes]) -> Brief:
    has_rules = rules_file(workspace).path.parent.exists()
    return Brief(
        world.lang,
        len(world.sharers(workspace)),
        bool(world.model),
        has_rules,
        passwords,
        forgotten_in(draft, workspace),
    )
