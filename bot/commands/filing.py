from bot.context import Context
from core.memory.subjects import Route
from core.openclaw.installation import Agent
from core.remember import file_detail
from core.store.draft import Draft, MemoryFile


def filed(context: Context, draft: Draft, agent: Agent, text: str, way: Route) -> MemoryFile | None:
    return file_detail(draft, context.world, agent, text, way)
