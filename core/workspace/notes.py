"""What `log` and `note` add: log entries, an agent's private diary, its dreams and its strategy notes.

Each function returns the file, or None where it says so already. No note is generated, or pushed to a chat.
"""

from datetime import datetime
from pathlib import Path

from core.memory.logs import LogEntry, first_fit, has_entry, log_entry, with_entries
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile
from core.store.likeness import Knowledge
from core.store.markdown import as_lines, as_text, unsigned
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.wording import UsageProblem, workspace_files
from core.workspace.inbox import add_to_inbox
from core.world import World

STRATEGY_FILE, STRATEGY_TITLE = "memory/strategy-notes.md", "Strategy Notes"
FOLDERS = {"diary": "diary", "dream": "dreams"}


def add_to_log(world: World, agent: Agent, title: str, body: str) -> MemoryFile | None:
    refuse_secrets(title, body)

    def plan(draft: Draft) -> MemoryFile | None:
        return log_entry(draft, agent.workspace, world.local_now, as_text(title), as_lines(body), any_time=True)

    return world.change("log", agent, plan, body)


def add_note(world: World, agent: Agent, kind: str, title: str, text: str) -> MemoryFile | None:
    check_note(world, kind, title, text)

    def plan(draft: Draft) -> MemoryFile | None:
        if kind == "inbox":
            return add_to_inbox(draft, agent, world.local_now, title, text)
        if kind == "strategy":
            return _add_strategy(draft, agent.workspace, world.local_now, as_text(title), text)
        return _add_dated(
            draft, agent.workspace, FOLDERS[kind], LogEntry(world.local_now, as_text(title), as_lines(text))
        )

    return world.change("note", agent, plan, text)


def check_note(world: World, kind: str, title: str, text: str) -> None:
    most = 50_000 if kind == "vault" else 4000
    if not text.strip() or len(text) > most:
        raise UsageProblem(workspace_files.NOTE_LENGTH(most=most, program=world.program, kind=kind))
    refuse_secrets(one_line(title), text)


def _add_dated(draft: Draft, workspace: Path, folder: str, entry: LogEntry) -> MemoryFile | None:
    usual = MemoryFile(workspace, f"memory/{folder}/{entry.at.date()}.md")
    if any(has_entry(draft.view(file), entry.title, entry.body) for file in (usual, usual.companion)):
        return None
    file = first_fit(draft, usual)
    document = draft.document(file).titled(f"{folder.title()} -- {entry.at.date()}")
    draft.save(file, with_entries(document, [entry], am_pm=True))
    return file


def _add_strategy(draft: Draft, workspace: Path, at: datetime, topic: str, text: str) -> MemoryFile | None:
    """Add a dated bullet under its topic."""
    usual, titles = MemoryFile(workspace, STRATEGY_FILE), [topic]
    for document in map(draft.view, (usual, usual.companion)):
        for section in document.outline.sections:
            if section.title.casefold() == topic.casefold():
                titles.append(section.title)
                if Knowledge(unsigned(entry.text).lstrip("0123456789-: ") for entry in section.entries).covers(text):
                    return None
    file, bullet = first_fit(draft, usual), f"{at.date()}: {as_text(text)}"
    draft.save(file, draft.document(file).titled(STRATEGY_TITLE).with_bullets(titles, [bullet]))
    return file
