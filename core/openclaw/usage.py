"""How full an agent's conversations are, where the host records it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from core.openclaw.config import lookup
from core.openclaw.events import UNREADABLE
from core.openclaw.installation import Agent
from core.openclaw.sqlite import columns, read_only
from core.wording import Problem


def largest_context(agent: Agent, since: float) -> int | None:
    """In tokens, among the conversations that went on after that time."""
    sizes = []
    for entry in _entries(agent):
        size, updated = lookup(entry, "totalTokens"), lookup(entry, "updatedAt")
        is_fresh = lookup(entry, "totalTokensFresh") is not False
        if is_fresh and isinstance(size, int) and isinstance(updated, int | float) and updated / 1000 >= since:
            sizes.append(size)
    return max(sizes, default=None)


def _entries(agent: Agent) -> Iterator[object]:
    """The figure is optional, and a store that cannot be read is reported by the run."""
    for folder in agent.session_folders:
        with suppress(OSError, *UNREADABLE):
            yield from msgspec.json.decode((folder / "sessions.json").read_bytes(), type=dict[str, Any]).values()
    for path in agent.databases:
        with suppress(Problem, TypeError, *UNREADABLE), read_only(path) as db:
            if "entry_json" in columns(db, "session_nodes"):
                yield from [
                    msgspec.json.decode(entry) for (entry,) in db.execute("SELECT entry_json FROM session_nodes")
                ]
