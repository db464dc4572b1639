"""`log` and `note`."""

import re
from pathlib import Path

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.filing import filed
from bot.context import Context
from bot.wording import workspace as says
from core.memory.logs import log_entry
from core.memory.subjects import Route
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile
from core.store.markdown import as_lines, as_text
from core.text.secrets import refuse_secrets
from core.text.strings import decode, one_line
from core.wording import UsageProblem, problems, workspace_files
from core.workspace import inbox, notes, vault

_LONGEST_NOTE = 4000


def log(context: Context, arguments: takes.Log) -> Reply:
    agent, at = context.agent(arguments.agent), context.world.local_now
    refuse_secrets(arguments.title, arguments.body)
    title, body = as_text(arguments.title), as_lines(arguments.body)
    file = context.world.change(
        "log",
        agent,
        lambda draft: log_entry(draft, agent.workspace, at, title, body, any_time=True),
        arguments.body,
    )
    return written(context, agent, file)


def note(context: Context, arguments: takes.Note) -> Reply:
    world, agent, kind, title = context.world, context.agent(arguments.agent), arguments.kind, one_line(arguments.title)
    text = _read(arguments.file) if arguments.file else arguments.text
    most = vault.MOST_CHARACTERS if kind == "vault" else _LONGEST_NOTE
    if not text.strip() or len(text) > most:
        raise UsageProblem(says.NOTE_LENGTH(most=most, program=context.program, kind=kind))
    refuse_secrets(title, text, arguments.tags, arguments.folder)
    if kind == "vault":
        return _to_the_vault(context, agent, arguments, text)

    def plan(draft: Draft) -> MemoryFile | None:
        if kind == "inbox":
            return inbox.add_to_inbox(draft, world, agent.workspace, agent.id, title, text)
        if kind == "strategy":
            return notes.add_strategy(draft, agent.workspace, world.local_now, title, text)
        return notes.add_musing(draft, agent.workspace, kind, world.local_now, title, text)

    return written(context, agent, context.world.change("note", agent, plan, text))


def written(context: Context, agent: Agent, file: MemoryFile | None) -> Reply:
    text = (
        context.say(says.WRITTEN_TO, agent=agent.label, path=file.relative) if file else context.say(says.THERE_ALREADY)
    )
    return Reply(text, {"agent": agent.id, "added": bool(file), "path": str(file.path) if file else None})


def _to_the_vault(context: Context, agent: Agent, arguments: takes.Note, text: str) -> Reply:
    place, title = context.settings.vault, one_line(arguments.title)
    if place is None or not place.is_dir():
        raise UsageProblem(says.NO_VAULT(path=place) if place else says.VAULT_NOT_SET())
    tags, points = re.split(r"[,，、\s]+", arguments.tags or ""), vault.key_points(text)

    def plan(draft: Draft) -> tuple[MemoryFile, MemoryFile | None]:
        file = vault.add_to_vault(draft, place, arguments.folder or "", title, text, tags, context.world.today)
        line = context.say(
            workspace_files.IN_VAULT, title=title, points=" ".join(points), name=file.path.stem, path=file.path
        )
        return file, filed(context, draft, agent, line, Route("projects", title))

    file, pointer = context.world.change("note", agent, plan)
    lines = [context.say(says.IN_THE_VAULT, path=file.path)]
    lines += (
        [context.say(says.POINTS_IN, path=pointer.relative), *(f"- {point}" for point in points)] if pointer else []
    )
    data = {"agent": agent.id, "added": bool(pointer), "path": str(file.path), "points": points}
    return Reply("\n".join(lines), data)


def _read(name: str) -> str:
    path = Path(name).expanduser().absolute()
    if (content := MemoryFile(path.parent, path.name).read()) is None:
        raise UsageProblem(problems.UNREADABLE(path=path, cause=says.NO_SUCH_FILE()))
    return decode(content)
