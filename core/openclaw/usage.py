"""How full an agent's conversations are, where the host records it."""

from collections.abc import Iterator

from core.openclaw.config import lookup, lookup_dict, optional_json
from core.openclaw.installation import Agent
from core.openclaw.sqlite import optional_rows


def largest_context(agent: Agent, since: float) -> int | None:
    """The size, in tokens, of the largest conversation that went on after that time."""
    sizes = []
    for entry in _entries(agent):
        size, updated = lookup(entry, "totalTokens"), lookup(entry, "updatedAt")
        is_fresh = lookup(entry, "totalTokensFresh") is not False
        if is_fresh and isinstance(size, int) and isinstance(updated, int | float) and updated / 1000 >= since:
            sizes.append(size)
    return max(sizes, default=None)


def _entries(agent: Agent) -> Iterator[object]:
    """The host's notes on each session. A store that cannot be read is reported by the run."""
    for folder in agent.session_folders:
        yield from lookup_dict(optional_json(folder / "sessions.json")).values()
    for path in agent.databases:
        yield from (optional_json(entry) for (entry,) in optional_rows(path, "SELECT entry_json FROM session_nodes"))
