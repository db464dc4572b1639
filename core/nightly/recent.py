"""What a run would find, for commands that name an item before any run has stored it."""

from collections.abc import Sequence
from datetime import date

from core.nightly.report import Report
from core.nightly.run import Request, run
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.text.days import ONE_DAY
from core.world import World


def recent(world: World, agents: Sequence[Agent], on_progress: OnProgress, day: date | None = None) -> Report:
    """Return a dry run of that day, or else of yesterday and today."""
    days = (day, day) if day else (world.today - ONE_DAY, world.today)
    return run(world, Request(agents, days, dry_run=True), on_progress)
