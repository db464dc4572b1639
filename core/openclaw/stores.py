"""An agent's transcripts, from every store that holds any."""

from collections.abc import Iterator
from pathlib import Path

from core.openclaw.installation import Agent, Installation
from core.openclaw.jsonl_store import file_sources
from core.openclaw.sources import Source
from core.openclaw.sqlite import registered_databases
from core.openclaw.sqlite_store import database_sources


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


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return True  # opening it reports the cause
