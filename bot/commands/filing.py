"""`remember --under`: detail that goes straight to its category file."""

from adapters.chat.reply import Reply
from bot.context import Context
from bot.wording import workspace as says
from core.memory.categories import category_files
from core.memory.subjects import Route, route_within
from core.openclaw.installation import Agent
from core.remember import file_detail
from core.store.draft import Draft, MemoryFile
from core.store.items import Kind, dictated

LONGEST_DETAIL = 2000


def remember_under(context: Context, agent: Agent, text: str, folder: str, subject: str | None) -> Reply:
    way = Route(folder, subject) if subject else route_within(folder, text, category_files(agent.workspace))
    file = context.world.change("remember", agent, lambda draft: filed(context, draft, agent, text, way))
    said = (
        context.say(says.WRITTEN_TO, agent=agent.label, path=file.relative) if file else context.say(says.THERE_ALREADY)
    )
    item = dictated(text, Kind.FACT, agent.id, context.now)
    return Reply(
        said, {"id": item.id, "agent": agent.id, "added": bool(file), "path": str(file.path) if file else None}
    )


def filed(context: Context, draft: Draft, agent: Agent, text: str, way: Route) -> MemoryFile | None:
    return file_detail(draft, context.world, agent, text, way)
