"""`log` and `note`."""

from pathlib import Path

from adapters.chat.reply import Reply, Section
from bot.arguments import Log, Note
from bot.context import Context
from bot.wording import workspace as says
from core.openclaw.installation import Agent
from core.store.draft import MemoryFile
from core.text.strings import decode
from core.wording import UsageProblem, problems
from core.workspace import notes


def log(context: Context, arguments: Log) -> Reply:
    agent = context.agent(arguments.agent)
    return written(context, agent, notes.add_to_log(context.world, agent, arguments.title, arguments.body))


def note(context: Context, arguments: Note) -> Reply:
    world, agent = context.world, context.agent(arguments.agent)
    text = _read(arguments.file) if arguments.file else arguments.text
    if arguments.kind != "vault":
        return written(context, agent, notes.add_note(world, agent, arguments.kind, arguments.title, text))
    folder, tags = arguments.folder or "", arguments.tags or ""
    stored = notes.add_to_vault(world, agent, context.settings.vault, folder, arguments.title, text, tags)
    points = []
    if stored.points_in:
        points.append(Section(context.say(says.POINTS_IN, path=stored.points_in.relative), items=stored.points))
    data = {"agent": agent.id, "added": bool(points), "path": str(stored.file.path), "points": stored.points}
    return Reply("", data, sections=[Section(context.say(says.IN_THE_VAULT, path=stored.file.path), sections=points)])


def written(context: Context, agent: Agent, file: MemoryFile | None) -> Reply:
    if not file:
        return Reply(context.say(says.THERE_ALREADY), {"agent": agent.id, "added": False, "path": None})
    title = context.say(says.WRITTEN_TO, agent=agent.label, path=file.relative)
    return Reply(title, {"agent": agent.id, "added": True, "path": str(file.path)})


def _read(name: str) -> str:
    path = Path(name).expanduser().absolute()
    if (content := MemoryFile(path.parent, path.name).read()) is None:
        raise UsageProblem(problems.UNREADABLE(path=path, cause=says.NO_SUCH_FILE()))
    return decode(content)
