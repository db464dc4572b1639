"""An agent's transcripts, from every store that holds any."""

import os
from collections.abc import Iterator
from pathlib import Path

from core.openclaw.installation import Agent, Installation
from core.openclaw.jsonl_store import file_sources
from core.openclaw.sources import Source
from core.openclaw.sqlite_store import database_sources, registered_databases
from core.openclaw.stamps import stamp_of, stamps_of_database


def sources_of(installation: Installation, agent: Agent, *, read_deleted: bool) -> Iterator[Source]:
    """The agent's transcripts. In a shared store, each goes to the agent in its key, or else to the default one."""
    others = [other for other in installation.agents if other.id != agent.id]
    shared = {place for other in others for place in (*other.session_folders, *other.databases)}
    registered = registered_databases(installation.shared_database, agent.id)
    stores = [
        (path, database_sources(path, agent.session_folders, registered=path in registered, read_deleted=read_deleted))
        for path in dict.fromkeys([*agent.databases, *registered])
        if _exists(path)
    ]
    stores += [(folder, file_sources(folder, read_deleted)) for folder in agent.session_folders]
    for place, sources in stores:
        for source in sources:
            if place not in shared or (source.session.agent or installation.default_agent) == agent.id:
                yield source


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


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return True  # opening it reports the cause
