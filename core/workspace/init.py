"""Laying a workspace out. What exists is adopted as it is."""

import os
import re
from dataclasses import dataclass, field

from core.learning.retrospective import protocol_file
from core.memory.categories import INDEX
from core.memory.long_term import Shelf
from core.store.draft import Draft, MemoryFile
from core.store.markdown import BEGIN, END, Document
from core.text.strings import characters
from core.wording import Lang, Message, Phrase, Problem, files, instructions, learning, problems, workspace_files
from core.workspace import heartbeat_checks, inbox, index, notes, now
from core.world import World

_BLOCKS = {"AGENTS.md": instructions.AGENTS, "HEARTBEAT.md": instructions.HEARTBEAT}
_NOT_A_TASK = re.compile(r"|#+(?:\s.*)?|[-*+]\s*(?:\[[\sXx]?\])?|```[\w-]*")


@dataclass
class Layout:
    adopted: list[MemoryFile] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def lay_out(draft: Draft, world: World, shelf: Shelf) -> Layout:
    layout, workspace, lang = Layout(), shelf.workspace, shelf.lang
    templates = {
        shelf.main: f"# {files.MEMORY_TITLE.say(lang)}\n",
        now.now_file(workspace): now.template(world.local_now, lang),
        inbox.inbox_file(workspace): workspace_files.INBOX_TEMPLATE.say(lang),
        heartbeat_checks.state_file(workspace): heartbeat_checks.TEMPLATE,
        MemoryFile(workspace, "memory/platform-posts.md"): workspace_files.POSTS_TEMPLATE.say(lang),
        notes.strategy_file(workspace): f"# {notes.STRATEGY_TITLE}\n",
        protocol_file(shelf): learning.PROTOCOL.say(lang),
    }
    for file, text in templates.items():
        if os.path.lexists(file.path):
            layout.adopted.append(file)
        elif not draft.is_guarded(file):  # the host keeps its record of a file that was deleted
            draft.write(file, text.encode())
    for folder in "diary", "dreams":
        if not os.path.lexists(workspace / "memory" / folder):
            draft.write(MemoryFile(workspace, f"memory/{folder}/.keep"), b"")
    for name, block in _BLOCKS.items():
        try:
            _instruct(draft, shelf, MemoryFile(workspace, name), block, layout)
        except Problem as problem:
            layout.warnings.append(problem.message)
    layout.warnings += index.write_index(draft, world, shelf)
    return layout


def take_down(draft: Draft, shelf: Shelf) -> Layout:
    """Takes back what the agent was told, and the index. Every note stays."""
    layout = Layout()
    for name in (*_BLOCKS, INDEX):
        file = MemoryFile(shelf.workspace, name)
        if not draft.view(file).region:
            continue
        document = draft.document(file)
        region, held = document.region, [document.text_at(number) for number in document.region]
        if draft.is_guarded(file) or (name != INDEX and not _is_ours(held, _BLOCKS[name], shelf)):
            layout.warnings.append(workspace_files.BLOCK_STAYS(path=file.path))
            continue
        gap = region.start > 0 and not document.text_at(region.start - 1).strip()
        rest = document.edited({}, range(region.start - gap, region.stop))
        # An empty HEARTBEAT.md keeps heartbeats off, where a missing one does not.
        draft.write(file, rest.to_bytes() if rest.lines or held[0] != BEGIN else None)
    return layout


def _instruct(draft: Draft, shelf: Shelf, file: MemoryFile, block: Phrase, layout: Layout) -> None:
    document = draft.document(file)
    if draft.is_guarded(file):
        raise Problem(problems.GUARDED(path=file.path))
    held = [document.text_at(number) for number in document.region]
    if held and not (held[0] == BEGIN and _is_ours(held, block, shelf)):  # the owner has made it their own
        layout.adopted.append(file)
        return
    lines = _lines_of(block, shelf, shelf.lang)
    if block is instructions.HEARTBEAT and draft.read(file) is not None and _is_dormant(document):
        lines = _as_headings(lines)
    content = document.with_region(lines).to_bytes()
    draft.write(file, content)
    if characters(content.decode()) > shelf.load_cap:
        layout.warnings.append(workspace_files.OVER_THE_CAP(path=file.path, cap=shelf.load_cap))


def _lines_of(block: Phrase, shelf: Shelf, lang: Lang) -> list[str]:
    return [BEGIN, *block.say(lang, now=now.now_file(shelf.workspace).relative).splitlines(), END]


def _is_ours(held: list[str], block: Phrase, shelf: Shelf) -> bool:
    return any(
        held in (lines, _as_headings(lines)) for lines in (_lines_of(block, shelf, lang) for lang in ("zh", "en"))
    )


def _as_headings(lines: list[str]) -> list[str]:
    return [f"# {line.lstrip('# ')}".rstrip() for line in lines]


def _is_dormant(document: Document) -> bool:
    """The host spends no tokens on a heartbeat whose file has only headings, and one line of ours would wake it."""
    return not document.region and all(_NOT_A_TASK.fullmatch(line.strip()) for line in document.as_read().lines)
