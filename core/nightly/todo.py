"""`todo` and `done`."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from core.diary.open_items import CARRIED_FOR, OpenItem
from core.memory.lookup import named_by
from core.nightly.report import Report
from core.nightly.task_days import store_recent, task_days
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store.database import open_state
from core.text.days import Days
from core.todo import close, open_on
from core.wording import Message
from core.world import World


class OpenItems(NamedTuple):
    items: list[OpenItem]  # the most important first
    problems: list[Message]


class Closing(NamedTuple):
    named: list[OpenItem]  # closed, if there is just one
    left: OpenItems
    operation: int | None = None  # for `undo`


def open_items(
    world: World, agents: Sequence[Agent], day: date, on_progress: OnProgress, report: Report | None = None
) -> OpenItems:
    """Return what is open at the end of a day, or now. A whole report saves reading its days. Nothing is written."""
    days, problems = task_days(world, agents, Days(day - CARRIED_FOR, day, world.zone), on_progress, report)
    with open_state(world.home, writing=False) as db:
        return OpenItems(open_on(db, world, days, day), problems)


def close_item(world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress) -> Closing:
    """Close the open item that an id or a few words of its title name."""
    days, problems = store_recent(world, agents, on_progress, None)  # or the agents would still be told an older state
    with open_state(world.home, writing=False) as db:
        before = OpenItems(open_on(db, world, days, world.today), problems)
    named = _named(query, before.items)
    if len(named) != 1:
        return Closing(named, before)
    with world.writing("done") as writer:
        close(world, writer, named[0])
    world.changed()
    left = [item for item in before.items if item not in named]
    return Closing(named, OpenItems(left, before.problems), writer.operation_id)


def _named(query: str, items: Sequence[OpenItem]) -> list[OpenItem]:
    """A bare number is a place in some list, and must not close an item that has it in its title."""
    name = query.strip("#＃ 。.").lower()
    by_id = [item for item in items if item.id == name] or [item for item in items if name in item.ids]
    return by_id if by_id or name.isdecimal() else named_by(query, items)
