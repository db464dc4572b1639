"""The open items as `state.db` knows them, with no transcript read, and the owner's word that one is done."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime

from core.diary.open_items import CARRIED_FOR, OpenItem, closing_key, still_open
from core.openclaw.installation import Agent
from core.openclaw.stores import sources_of
from core.store.draft import Draft, Edit, Effects, MemoryFile
from core.store.erasure import known_passwords
from core.store.forgotten import forgotten_in
from core.store.ledger import Record, Standing, load_records
from core.store.task_days import TaskDay, load_task_days
from core.store.tasks import Status, Task
from core.store.writer import Writer
from core.text.days import Days
from core.text.strings import md5
from core.wording import Problem
from core.wording import context as says
from core.world import World

_CLOSED = "closed"  # a shelf of the ledger
_SHOWN_TO_AGENTS = 3


def stamp_of(db: sqlite3.Connection, world: World, agent: Agent) -> str:
    """Return a text that changes whenever the same transcripts could give other tasks."""
    withheld = forgotten_in(Draft(db, world.guard), agent.workspace), sorted(known_passwords(db))
    return md5(f"{world.zone} {world.lang} {world.installation.owners.stamp} {withheld}")


def stored_days(db: sqlite3.Connection, world: World, agent: Agent, first: date, last: date) -> list[TaskDay]:
    """Return the stored days that still hold: no setting has changed, and none of their sessions was deleted."""
    stamp = stamp_of(db, world, agent)
    days = [day for day in load_task_days(db, agent.id, first, last) if day.stamp == stamp]
    if not any(day.sessions for day in days):
        return days
    sources = sources_of(world.installation, agent, read_deleted=world.read_deleted)
    try:
        present = {source.session.id for source in sources}
    except Problem:  # whoever reads the transcripts reports it
        return []
    return [day for day in days if present.issuperset(day.sessions)]


def open_on(db: sqlite3.Connection, world: World, days: Iterable[TaskDay], last: date) -> list[OpenItem]:
    """Return what is open among these days' tasks at the end of the last day, or now if that is earlier."""
    end = Days(last, last, world.zone).end
    records = (record for workspace in world.own_workspaces for record in load_records(db, workspace, _CLOSED).values())
    closed = {record.fingerprint for record in records if float(record.slot) < end}
    tasks = [task for day in days if last - CARRIED_FOR <= day.day <= last for task in day.tasks]
    return still_open(tasks, closed, min(world.now, datetime.fromtimestamp(end, world.zone)))


def lines_for_agents(
    db: sqlite3.Connection, world: World, agents: Sequence[Agent], wanted: Callable[[Task], bool] = bool
) -> list[str]:
    """Word the few most important open items for their agents. One with no outcome would read as a request."""
    days = [day for agent in agents for day in stored_days(db, world, agent, world.today - CARRIED_FOR, world.today)]
    lines = []
    tasks = [item.task for item in open_on(db, world, days, world.today) if item.task.outcome and wanted(item.task)]
    for task in tasks[:_SHOWN_TO_AGENTS]:
        phrase = says.FAILED if task.status is Status.FAILED else says.WAITING
        line = phrase.say(world.lang, day=task.end.date(), title=task.title, outcome=task.outcome)
        lines.append(f"{task.agent}: {line}" if len(agents) > 1 else line)
    return lines


def close(world: World, writer: Writer, item: OpenItem) -> None:
    """Record that an item is done. No file changes, but the journal gets an empty edit, so that `undo` finds it."""
    agent, at = world.installation.agent(item.task.agent), str(world.now.timestamp())
    records = [Record(_CLOSED, closing_key(task), Standing.ARCHIVED, agent.id, "", at) for task in item.tasks]
    carrier = MemoryFile(agent.workspace, "memory/NOW.md").companion
    with writer.locked():
        writer.adopt([Edit(carrier, None, None, Effects(put=records))])
        writer.apply(lambda draft: draft.record(carrier, put=records))


def closed_titles(db: sqlite3.Connection, records: Iterable[Record]) -> list[str]:
    """Return the titles of the tasks that these records close, as far as their days are still stored."""
    agents = {record.fingerprint: record.agent for record in records if record.shelf == _CLOSED}
    days = (day for agent in sorted(set(agents.values())) for day in load_task_days(db, agent, date.min, date.max))
    return [task.title for day in days for task in day.tasks if task.entries and closing_key(task) in agents]
