"""What `log` and `note` add: log entries, an agent's private diary, dreams and strategy notes, and texts for a vault.

Adding returns the file, or None where it says so already. No note is generated, or pushed to a chat.
"""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from core.memory.categories import safe_name
from core.memory.logs import LogEntry, first_fit, has_entry, log_entry, with_entries
from core.memory.subjects import Route
from core.openclaw.installation import Agent
from core.remember import file_detail
from core.store.draft import Draft, MemoryFile
from core.store.likeness import Knowledge
from core.store.markdown import Document, as_lines, as_text, unsigned
from core.text.prose import prose_of, sentences
from core.text.secrets import refuse_secrets
from core.text.strings import one_line, shorten, visible
from core.wording import UsageProblem, workspace_files
from core.workspace.inbox import add_to_inbox
from core.world import World

STRATEGY_FILE, STRATEGY_TITLE = "memory/strategy-notes.md", "Strategy Notes"
FOLDERS = {"diary": "diary", "dream": "dreams"}

_POINTS, _LONGEST_POINT = 3, 80


@dataclass(frozen=True)
class InVault:
    file: MemoryFile
    points: list[str]
    points_in: MemoryFile | None


def add_to_log(world: World, agent: Agent, title: str, body: str) -> MemoryFile | None:
    refuse_secrets(title, body)

    def plan(draft: Draft) -> MemoryFile | None:
        return log_entry(draft, agent.workspace, world.local_now, as_text(title), as_lines(body), any_time=True)

    return world.change("log", agent, plan, body)


def add_note(world: World, agent: Agent, kind: str, title: str, text: str) -> MemoryFile | None:
    _check(world, kind, title, text)

    def plan(draft: Draft) -> MemoryFile | None:
        if kind == "inbox":
            return add_to_inbox(draft, agent, world.local_now, title, text)
        if kind == "strategy":
            return _add_strategy(draft, agent.workspace, world.local_now, as_text(title), text)
        entry = LogEntry(world.local_now, as_text(title), as_lines(text))
        return _add_dated(draft, agent.workspace, FOLDERS[kind], entry)

    return world.change("note", agent, plan, text)


def add_to_vault(
    world: World, agent: Agent, vault: Path | None, folder: str, title: str, text: str, tags: str
) -> InVault:
    """Put a long text in an Obsidian vault, and its key points and a link in memory. No note is ever overwritten."""
    _check(world, "vault", title, text)
    refuse_secrets(tags, folder)
    if vault is None or not vault.is_dir():
        raise UsageProblem(workspace_files.NO_VAULT(path=vault) if vault else workspace_files.VAULT_NOT_SET())
    title, body, points = one_line(title), visible(text).strip() + "\n", _key_points(text)
    folders = [_folder_name(vault, folder, depth) for depth in range(folder.count("/") + 1)]
    name = "/".join(filter(None, [*folders, safe_name(title) or str(world.today)]))
    front = f"created: {world.today}\n"
    if listed := ", ".join(filter(None, map(safe_name, re.split(r"[,，、\s]+", tags)))):
        front += f"tags: [{listed}]\n"

    def plan(draft: Draft) -> InVault:
        for number in count(1):
            file = MemoryFile(vault, f"{name}-{number}.md" if number > 1 else f"{name}.md")
            if (held := draft.read(file)) is None:
                draft.write(file, f"---\n{front}---\n\n{body}".encode())
            if held is None or held.endswith(body.encode()):
                break
        link = workspace_files.IN_VAULT(title=title, points=" ".join(points), name=file.path.stem, path=file.path)
        return InVault(file, points, file_detail(draft, world, agent, link.say(world.lang), Route("projects", title)))

    return world.change("note", agent, plan)


def _check(world: World, kind: str, title: str, text: str) -> None:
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
                bullets = (unsigned(document.bullet_text(span)) for span in section.bullets)
                if Knowledge(bullet.lstrip("0123456789-: ") for bullet in bullets).covers(text):
                    return None
    file, bullet = first_fit(draft, usual), f"{at.date()}: {as_text(text)}"
    draft.save(file, draft.document(file).titled(STRATEGY_TITLE).with_bullets(titles, [bullet]))
    return file


def _key_points(text: str) -> list[str]:
    """Return the opening sentence of each of its first sections, or else its first sentences."""
    document = Document.from_text(visible(text))
    bodies = ("".join(document.lines[section.body : section.end]) for section in document.outline.sections)
    parts = [part for body in bodies if (part := sentences(prose_of(body)))]
    chosen = parts[0] if len(parts) == 1 else [part[0] for part in parts]
    return [shorten(sentence.strip(), _LONGEST_POINT) for sentence in chosen[:_POINTS]]


def _folder_name(vault: Path, folder: str, depth: int) -> str:
    """A folder that exists keeps its spelling. No name leads out of the vault, or into a hidden folder."""
    parts = folder.split("/")[: depth + 1]
    is_plain = all(re.fullmatch(r"[^.\\\0][^\\\0]{0,60}", part) for part in parts)
    return parts[-1] if is_plain and vault.joinpath(*parts).is_dir() else safe_name(parts[-1])
