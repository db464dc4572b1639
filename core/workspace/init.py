"""Laying a workspace out, and taking that back. What exists is adopted as it is."""

import os
import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec import structs

from core.learning.retrospective import PROTOCOL_FILE
from core.memory.categories import INDEX
from core.memory.long_term import LongTermMemory
from core.openclaw.installation import Agent
from core.store import trees
from core.store.database import open_state
from core.store.draft import Draft, MemoryFile
from core.store.markdown import BEGIN, END, Document
from core.store.writer import Changes, Rehearsal
from core.text.strings import characters
from core.wording import Lang, Message, Problem, collecting, files, instructions, learning, workspace_files
from core.workspace import heartbeat_checks, inbox, index, notes, now
from core.world import World

_BLOCKS = {"AGENTS.md": instructions.AGENTS, "HEARTBEAT.md": instructions.HEARTBEAT}
_NOT_A_TASK = re.compile(r"|#+(?:\s.*)?|[-*+]\s*(?:\[[\sXx]?\])?|```[\w-]*")


@dataclass
class Layout:
    """What `init` did in one workspace. The names are relative to it."""

    agent: Agent
    created: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    adopted: list[str] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)  # that stopped it


def preview(world: World, agents: Sequence[Agent]) -> tuple[list[Layout], list[Path]]:
    """Return what `lay_out` would do, and the files that it would write."""
    with open_state(world.home, writing=False) as db:
        return _lay_out_all(Rehearsal(db, world.guard), world, agents, _lay_out)


def lay_out(world: World, agents: Sequence[Agent]) -> tuple[list[Layout], list[Path], int | None]:
    """Return what was done, the files that were written, and the number for `undo`."""
    with world.writing("init") as writer:
        _stop_growing(writer.db, world, agents)
        return *_lay_out_all(writer, world, agents, _lay_out), writer.operation_id


def let_grow(world: World, only: Agent | None) -> None:
    """Have the tree, the index and the reflections appear as they are needed. No workspace is touched now."""
    agents = [only] if only else world.installation.agents
    memories = {agent.id: world.memory_of(agent.workspace) for agent in agents}
    changes = {name: memory.grows or not memory.is_layered for name, memory in memories.items()}
    with open_state(world.home, writing=True) as db:
        trees.set_growing(db, changes if only else changes | {trees.EVERYBODY: True})


def instruction_files(world: World, agent: Agent) -> list[str]:
    """Name the files that `instruct` would add a block to. A heartbeat that has no tasks needs none."""
    if world.memory_of(agent.workspace).is_layered:
        return []
    with suppress(Problem):
        if not _is_dormant(world.look(lambda draft: draft.document(MemoryFile(agent.workspace, "HEARTBEAT.md")))):
            return list(_BLOCKS)
    return ["AGENTS.md"]


def instruct(world: World, agents: Sequence[Agent]) -> tuple[list[Layout], list[Path], int | None]:
    """Add the blocks to the agents' instructions, and make no other file. Return the same as `lay_out`."""
    names = {agent.id: instruction_files(world, agent) for agent in agents}

    def plan(draft: Draft, world: World, agent: Agent) -> Layout:
        return _add_blocks(draft, world.memory_of(agent.workspace), names[agent.id], Layout(agent))

    with world.writing("init") as writer:
        return *_lay_out_all(writer, world, agents, plan), writer.operation_id


def take_down(world: World, agents: Sequence[Agent]) -> tuple[list[Message], list[Path], int | None]:
    """Take out the instructions and the index, and keep every note. Return warnings, and the rest as `lay_out`."""
    warnings: list[Message] = []
    with world.writing("init --remove") as writer:
        _stop_growing(writer.db, world, agents)
        for agent in agents:
            with collecting(warnings):
                warnings += writer.apply(partial(_remove_blocks, workspace=agent.workspace))
    return warnings, [edit.file.path for edit in writer.edits], writer.operation_id


def _stop_growing(db: sqlite3.Connection, world: World, agents: Sequence[Agent]) -> None:
    if world.growing:
        names = [sharer.id for agent in agents for sharer in world.sharers(agent.workspace)]
        everybody = [trees.EVERYBODY] if len(names) == len(world.installation.agents) else []
        trees.set_growing(db, dict.fromkeys([*names, *everybody], False))


def _lay_out_all(
    changes: Changes, world: World, agents: Sequence[Agent], plan: Callable[..., Layout]
) -> tuple[list[Layout], list[Path]]:
    layouts = []
    for agent in agents:
        layout, earlier = Layout(agent), len(changes.edits)
        with collecting(layout.problems):
            world.check_workspace(agent)
            layout = changes.apply(partial(plan, world=world, agent=agent))
            for edit in changes.edits[earlier:]:
                names = layout.created if edit.before is None else layout.changed
                names.append(edit.file.relative.removesuffix(".keep"))
        layouts.append(layout)
    return layouts, [edit.file.path for edit in changes.edits]


def _lay_out(draft: Draft, world: World, agent: Agent) -> Layout:
    layout, memory, workspace, lang = Layout(agent), world.memory_of(agent.workspace), agent.workspace, world.lang
    templates = {
        memory.main.relative: f"# {files.MEMORY_TITLE.say(lang)}\n",
        now.now_file(workspace).relative: now.template(world),
        inbox.FILE: workspace_files.INBOX_TEMPLATE.say(lang),
        heartbeat_checks.FILE: heartbeat_checks.TEMPLATE,
        "memory/platform-posts.md": workspace_files.POSTS_TEMPLATE.say(lang),
        notes.STRATEGY_FILE: f"# {notes.STRATEGY_TITLE}\n",
        PROTOCOL_FILE: learning.PROTOCOL.say(lang),
    }
    for name, text in templates.items():
        file = MemoryFile(workspace, name)
        if os.path.lexists(file.path):
            layout.adopted.append(name)
        elif not draft.is_guarded(file):  # the host keeps its record of a file that was deleted
            draft.write(file, text.encode())
    for folder in notes.FOLDERS.values():
        if not os.path.lexists(workspace / "memory" / folder):
            draft.write(MemoryFile(workspace, f"memory/{folder}/.keep"), b"")
    _add_blocks(draft, memory, list(_BLOCKS), layout)
    layout.warnings += index.write_index(draft, world, structs.replace(memory, grows=False))
    return layout


def _add_blocks(draft: Draft, memory: LongTermMemory, names: Sequence[str], layout: Layout) -> Layout:
    for name in names:
        with collecting(layout.warnings):
            _add_block(draft, memory, MemoryFile(memory.workspace, name), layout)
    return layout


def _add_block(draft: Draft, memory: LongTermMemory, file: MemoryFile, layout: Layout) -> None:
    document = draft.editable(file)
    held = document.texts(document.region)
    if held and not (held[0] == BEGIN and _is_ours(held, file)):  # the owner has made it their own
        layout.adopted.append(file.relative)
        return
    lines = _block(file, memory.lang)
    if file.relative == "HEARTBEAT.md" and draft.read(file) is not None and _is_dormant(document):
        lines = _as_headings(lines)
    content = document.with_region(lines).to_bytes()
    draft.write(file, content)
    if characters(content.decode()) > memory.load_cap:
        layout.warnings.append(workspace_files.OVER_THE_CAP(path=file.path, cap=memory.load_cap))


def _remove_blocks(draft: Draft, workspace: Path) -> list[Message]:
    warnings = []
    for file in (MemoryFile(workspace, name) for name in (*_BLOCKS, INDEX)):
        if not draft.view(file).region:
            continue
        document = draft.document(file)
        region, held = document.region, document.texts(document.region)
        if draft.is_guarded(file) or (file.relative != INDEX and not _is_ours(held, file)):
            warnings.append(workspace_files.BLOCK_STAYS(path=file.path))
            continue
        above = [region.start - 1] if document.is_blank(region.start - 1) else []
        rest = document.edited({}, [*above, *region])
        # An empty HEARTBEAT.md keeps heartbeats off, where a missing one does not.
        draft.write(file, rest.to_bytes() if rest.lines or held[0] != BEGIN else None)
    return warnings


def _block(file: MemoryFile, lang: Lang) -> list[str]:
    return [BEGIN, *_BLOCKS[file.relative].say(lang, now=now.now_file(file.workspace).relative).splitlines(), END]


def _is_ours(held: list[str], file: MemoryFile) -> bool:
    return any(held in (lines, _as_headings(lines)) for lines in (_block(file, "zh"), _block(file, "en")))


def _as_headings(lines: list[str]) -> list[str]:
    return [f"# {line.lstrip('# ')}".rstrip() for line in lines]


def _is_dormant(document: Document) -> bool:
    """The host spends no tokens on a heartbeat whose file has only headings, and one line of ours would wake it."""
    return not document.region and all(_NOT_A_TASK.fullmatch(line.strip()) for line in document.as_read().lines)
