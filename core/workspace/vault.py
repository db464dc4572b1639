"""Long texts go to an Obsidian vault, and memory keeps their key points and a link."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from core.memory.categories import safe_name
from core.memory.subjects import Route
from core.openclaw.installation import Agent
from core.remember import file_detail
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document
from core.text.prose import prose_of, sentences
from core.text.secrets import refuse_secrets
from core.text.strings import one_line, shorten, visible
from core.wording import UsageProblem, workspace_files
from core.workspace.notes import check_note
from core.world import World

_POINTS, _LONGEST_POINT = 3, 80


@dataclass(frozen=True)
class Stored:
    file: MemoryFile
    points: list[str]
    points_in: MemoryFile | None  # None where memory had them already


def add_to_vault(
    world: World, agent: Agent, vault: Path | None, folder: str, title: str, text: str, tags: str
) -> Stored:
    """No note is ever overwritten. One that holds this text already is used again."""
    check_note(world, "vault", title, text)
    refuse_secrets(tags, folder)
    if vault is None or not vault.is_dir():
        raise UsageProblem(workspace_files.NO_VAULT(path=vault) if vault else workspace_files.VAULT_NOT_SET())
    title, body, points = one_line(title), visible(text).strip() + "\n", _key_points(text)
    folders = [_folder_name(vault, folder, depth) for depth in range(folder.count("/") + 1)]
    name = "/".join(filter(None, [*folders, safe_name(title) or str(world.today)]))
    front = f"created: {world.today}\n"
    if listed := ", ".join(filter(None, map(safe_name, re.split(r"[,，、\s]+", tags)))):
        front += f"tags: [{listed}]\n"

    def plan(draft: Draft) -> Stored:
        for number in count(1):
            file = MemoryFile(vault, f"{name}-{number}.md" if number > 1 else f"{name}.md")
            if (held := draft.read(file)) is None:
                draft.write(file, f"---\n{front}---\n\n{body}".encode())
            if held is None or held.endswith(body.encode()):
                break
        link = workspace_files.IN_VAULT(title=title, points=" ".join(points), name=file.path.stem, path=file.path)
        return Stored(file, points, file_detail(draft, world, agent, link.say(world.lang), Route("projects", title)))

    return world.change("note", agent, plan)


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
