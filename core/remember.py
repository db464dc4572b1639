"""`remember`: putting words into memory because the owner says so."""

from core.memory import category_entries
from core.memory.subjects import Route
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile
from core.store.items import Kind, dictated
from core.store.markdown import as_text
from core.wording import files
from core.world import World

_KINDS = {"decisions": Kind.DECISION, "preferences": Kind.PREFERENCE}


def file_detail(draft: Draft, world: World, agent: Agent, text: str, route: Route) -> MemoryFile | None:
    """Add an entry to a category file, unless it is there. An agent's is marked, and never taken as the owner's."""
    shelf = world.shelf(agent.workspace)
    if world.caller:
        line = files.AGENT_NOTE.say(world.lang, day=world.today, agent=world.caller, text=as_text(text))
        return category_entries.add_entry(draft, shelf, route, world.today, text, [f"- {line}"])
    item = dictated(text, _KINDS.get(route.folder, Kind.FACT), agent.id, world.local_now)
    return category_entries.file_detail(draft, shelf, item, route)
