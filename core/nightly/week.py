"""What the report of a week, or of other days, holds. It is read from the transcripts, so it needs no earlier run."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from core.diary.open_items import OpenItem, same_subject
from core.memory.long_term import still_remembered
from core.nightly.report import Report, not_taken_out
from core.nightly.run import Request, run
from core.nightly.todo import open_items
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store.draft import Draft
from core.store.items import Item, best_first
from core.store.tasks import Status, Task
from core.wording import Problem
from core.world import World

WEEK_DAYS = 7


@dataclass(frozen=True)
class Activity:
    """One agent's tasks and tokens, day by day. None is unknown: the day was not read, or the host counted nothing."""

    agent: str
    tasks: list[int | None]
    tokens: list[int | None]


@dataclass(frozen=True)
class Week:
    days: list[date]
    report: Report
    tasks: list[Task]  # of all agents, the most important first
    open_items: list[OpenItem]  # at the end of the last day
    learnt: list[Item]  # the best first

    @property
    def done(self) -> list[Task]:
        return [task for task in self.tasks if task.status is Status.DONE]

    def highlights(self, most: int) -> list[Task]:
        """Return the most important tasks that got done, one for each subject."""
        chosen: list[Task] = []
        for task in [task for task in self.done if not task.is_small] or self.done:
            if len(chosen) < most and not any(same_subject(task, other) for other in chosen):
                chosen.append(task)
        return chosen

    def activity(self) -> list[Activity]:
        """Return the agents that did anything, the one with the largest share of tasks and tokens first."""
        rows = []
        for part in self.report.agents:
            tasks = Counter(task.time.date() for task in self.tasks if task.agent == part.agent.id)
            tokens: dict[date, int | None] = {digest.day: None for digest in part.digests}
            tokens |= {usage.day: usage.tokens for usage in part.usage}
            if tokens or part.problems:
                blank = None if part.problems else 0
                tasks_by_day = [tasks.get(day, blank) for day in self.days]
                rows.append(Activity(part.agent.id, tasks_by_day, [tokens.get(day, blank) for day in self.days]))
        all_tasks, all_tokens = len(self.tasks) or 1, sum(_known(row.tokens) for row in rows) or 1
        return sorted(rows, key=lambda row: -_known(row.tasks) / all_tasks - _known(row.tokens) / all_tokens)


def read_week(
    world: World, agents: Sequence[Agent], last: date, on_progress: OnProgress, count: int = WEEK_DAYS
) -> Week:
    """Return the days that end on `last`, as they stand now. Nothing is written."""
    days = [last - timedelta(days=back) for back in reversed(range(count))]
    report = run(world, Request(agents, (days[0], last), dry_run=True), on_progress)
    tasks = sorted((task for digest in report.digests for task in digest.tasks), key=lambda task: -task.importance)
    still_open = open_items(world, agents, last, on_progress, report).items
    return Week(days, report, tasks, still_open, world.look(partial(_learnt, world, report, days)))


def _learnt(world: World, report: Report, days: Sequence[date], draft: Draft) -> list[Item]:
    """Each memory of these days once, also those whose transcripts are gone."""
    items = []
    for part in report.agents:
        items += [kept.item for kept in not_taken_out(part.outcomes)]
        with suppress(Problem):  # the run has reported it
            memory = world.memory_of(part.agent.workspace)
            items += [item for day in days for item in still_remembered(draft, memory, part.agent.id, day)]
    return sorted({item.fingerprint: item for item in items}.values(), key=best_first)


def _known(amounts: Sequence[int | None]) -> int:
    return sum(filter(None, amounts))
