"""Laying a workspace out. What exists is adopted as it is."""

import os
import re
from dataclasses import dataclass, field

from core.layers import checks, inbox, index, notes, now
from core.learning.retrospective import protocol_file
from core.memory.draft import Draft, MemoryFile
from core.memory.longterm import Shelf
from core.memory.markdown import BEGIN, END, Document
from core.text import characters
from core.wording import Message, Phrase, Problem, files, instructions, layers, learning, problems
from core.world import World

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
        inbox.inbox_file(workspace): layers.INBOX_TEMPLATE.say(lang),
        checks.state_file(workspace): checks.TEMPLATE,
        MemoryFile(workspace, "memory/platform-posts.md"): layers.POSTS_TEMPLATE.say(lang),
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
    for name, block in ("AGENTS.md", instructions.AGENTS), ("HEARTBEAT.md", instructions.HEARTBEAT):
        try:
            _instruct(draft, shelf, MemoryFile(workspace, name), block, layout)
        except Problem as problem:
            layout.warnings.append(problem.message)
    layout.warnings += index.write_index(draft, world, shelf)
    return layout


def _instruct(draft: Draft, shelf: Shelf, file: MemoryFile, block: Phrase, layout: Layout) -> None:
    document, now_file = draft.document(file), now.now_file(shelf.workspace).relative
    if draft.is_guarded(file):
        raise Problem(problems.GUARDED(path=file.path))
    ours = {lang: [BEGIN, *block.say(lang, now=now_file).splitlines(), END] for lang in ("zh", "en")}
    held = [document.text_at(number) for number in document.region]
    if held and held not in ours.values():  # the owner has made it their own
        layout.adopted.append(file)
        return
    lines = ours[shelf.lang]
    if block is instructions.HEARTBEAT and draft.read(file) is not None and _is_dormant(document):
        lines = [f"# {line.lstrip('# ')}".rstrip() for line in lines]
    content = document.with_region(lines).to_bytes()
    draft.write(file, content)
    if characters(content.decode()) > shelf.load_cap:
        layout.warnings.append(layers.OVER_THE_CAP(path=file.path, cap=shelf.load_cap))


def _is_dormant(document: Document) -> bool:
    """The host spends no tokens on a heartbeat whose file has only headings, and one line of ours would wake it."""
    return not document.region and all(_NOT_A_TASK.fullmatch(line.strip()) for line in document.as_read().lines)
