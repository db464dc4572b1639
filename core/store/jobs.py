"""The jobs in `state.db`: how each last went, and the scheduler that `connect` gave them to.

These take clawdiary's folder and not a `World`, since a job must be recorded even when the host cannot be read.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from core.store.database import open_state, read_note, transaction, write_note
from core.store.outbox import Part, append, note_more
from core.text.days import ONE_DAY

_CONNECTION = "connection"


class Runner(StrEnum):
    SERVE = "serve"
    OPENCLAW = "openclaw"
    CRONTAB = "crontab"


class Connection(Struct):
    """What `connect` set up."""

    runner: Runner
    to: str  # `channel:recipient`


@dataclass(frozen=True)
class LastRun:
    at: float  # for a job that has not run yet, the time when it was first scheduled
    status: str  # "waiting", "ok" or "failed"
    succeeded_at: float | None

    @property
    def has_run(self) -> bool:
        return self.status != "waiting"

    @property
    def failed(self) -> bool:
        return self.status == "failed"

    def covers(self, due: datetime, now: datetime) -> bool:
        """Whether the run due then needs no making up. One dated over a day ahead was made under a wrong clock."""
        return due.timestamp() <= self.at <= (now + ONE_DAY).timestamp()


def last_run(home: Path, name: str) -> LastRun:
    with open_state(home, writing=False) as db:
        return _last_run(db, name)


def _last_run(db: sqlite3.Connection, name: str) -> LastRun:
    at, status = db.execute("SELECT at, status FROM job_runs WHERE name = ?", (name,)).fetchone() or (0, "waiting")
    succeeded_at = at if status == "ok" else float(read_note(db, f"succeeded {name}") or 0)
    return LastRun(at, status, succeeded_at or None)


def start_waiting(home: Path, names: Sequence[str], now: datetime) -> None:
    """Note that these jobs are scheduled from now on. No earlier run counts as missed."""
    with open_state(home, writing=True) as db:
        rows = [(name, now.timestamp()) for name in names]
        db.executemany("INSERT OR IGNORE INTO job_runs VALUES (?, ?, 'waiting')", rows)


def record_run(home: Path, name: str, now: datetime, parts: Sequence[Part], *, failed: bool, more: str = "") -> None:
    """The run is recorded and its reply queued in one step, so a kill can neither lose the reply nor double it."""
    with open_state(home, writing=True) as db, transaction(db):
        if failed and (succeeded_at := _last_run(db, name).succeeded_at):
            write_note(db, f"succeeded {name}", str(succeeded_at))
        row = (name, now.timestamp(), "failed" if failed else "ok")
        db.execute("INSERT OR REPLACE INTO job_runs VALUES (?, ?, ?)", row)
        append(db, parts)
        for part in parts:
            if more and not part.to.group:
                note_more(db, part.to, more)


def read_connection(home: Path) -> Connection | None:
    with open_state(home, writing=False) as db:
        note = read_note(db, _CONNECTION)
    return msgspec.json.decode(note, type=Connection) if note else None


def write_connection(home: Path, connection: Connection | None) -> None:
    with open_state(home, writing=True) as db:
        write_note(db, _CONNECTION, msgspec.json.encode(connection).decode() if connection else None)
