"""Telling from a file's status whether it has changed."""

import os
import time
from pathlib import Path

from core.openclaw.installation import Agent, Installation
from core.openclaw.sqlite import registered_databases

_TICK_NS = 20_000_000  # file times move in steps, so a second write within one leaves the same time


def stamp_of(status: os.stat_result | None) -> str:
    """A text that changes when the file does. Where a change cannot be ruled out, it is random."""
    if status is None or 0 <= time.time_ns() - status.st_ctime_ns < _TICK_NS:
        return f":{os.urandom(8).hex()}"
    return f":{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def stamps_of_database(path: Path) -> list[str]:
    """The stamps of a database and of its log, as far as they exist."""
    stamps = []
    for file in path, Path(f"{path}-wal"):
        try:
            stamps.append(f"{file}{stamp_of(file.stat())}")
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            stamps.append(stamp_of(None))
    return stamps


def stamps_of_stores(installation: Installation, agent: Agent) -> list[str]:
    """Stamps that change whenever a transcript does. They cost far less than listing the transcripts."""
    stamps = []
    for path in *agent.databases, *registered_databases(installation.shared_database, agent.id):
        stamps += stamps_of_database(path)
    for folder in agent.session_folders:
        try:
            with os.scandir(folder) as entries:
                stamps += [entry.name + stamp_of(entry.stat()) for entry in entries]
        except (FileNotFoundError, NotADirectoryError):
            if folder.is_dir():  # a file went while we were looking
                stamps.append(stamp_of(None))
        except OSError:
            stamps.append(stamp_of(None))
    return stamps
