"""The run as the nightly job makes it, and the trial of it that `doctor` makes."""

from datetime import date, datetime, timedelta

from core.nightly.diary import Diary, nightly_diary
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.nightly.upkeep import reflect_on_run
from core.nightly.workers import OnProgress
from core.search.indexer import catch_up
from core.store.backup import damage_to
from core.store.progress import last_days
from core.text.days import ONE_DAY
from core.wording import Problem
from core.world import World


def run_night(world: World, due: datetime | None, on_progress: OnProgress) -> tuple[Diary, list[str]]:
    """Consolidate, reflect and index. Returns the diary, and lines for the log."""
    day = world.today
    if due:  # a late run crosses midnight, and a run that is set before noon is about yesterday
        day = max(due.date() - ONE_DAY if due.hour < 12 else due.date(), world.today - ONE_DAY)
    report = run(world, Request(world.installation.agents, consult=True), on_progress)
    needs = reflect_on_run(world, report, day)
    report.warnings += needs
    diary = nightly_diary(world, report, day, on_progress)
    catch_up(world, lambda doing: on_progress(0, 1, doing))
    return diary, [f"{day}: {len(report.added)} added", *(need.say("en") for need in needs)]


def trial_run(world: World, on_progress: OnProgress) -> tuple[Report, dict[str, date]]:
    """A dry run over the last week and any missed days, and the day that each agent's real runs have reached."""
    if damage := damage_to(world.home):
        raise Problem(damage)
    reached = world.look(lambda draft: last_days(draft.db))
    days = min([world.today - timedelta(days=7), *reached.values()]), world.today
    return run(world, Request(world.installation.agents, days, dry_run=True), on_progress), reached
