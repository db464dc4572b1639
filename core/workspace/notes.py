"""An agent's private diary, its dreams and its strategy notes. Nothing is generated into them, or pushed from them."""

from datetime import datetime
from pathlib import Path

from core.memory.logs import LogEntry, first_fit, has_entry, with_entries
from core.store.draft import Draft, MemoryFile
from core.store.likeness import Knowledge
from core.store.markdown import as_lines, as_text, unsigned

STRATEGY_TITLE = "Strategy Notes"
_BOOKS = {"diary": ("diary", "Diary"), "dream": ("dreams", "Dreams")}


def strategy_file(workspace: Path) -> MemoryFile:
    return MemoryFile(workspace, "memory/strategy-notes.md")


def add_musing(draft: Draft, workspace: Path, book: str, at: datetime, topic: str, text: str) -> MemoryFile | None:
    """None where that day has it already."""
    folder, title = _BOOKS[book]
    file, topic, lines = MemoryFile(workspace, f"memory/{folder}/{at.date()}.md"), as_text(topic), as_lines(text)
    if any(has_entry(draft.view(one), topic, lines) for one in (file, file.companion)):
        return None
    file = first_fit(draft, file, file.companion)
    document = draft.document(file).titled(f"{title} -- {at.date()}")
    draft.write(file, with_entries(document, [LogEntry(at, topic, lines)], am_pm=True).to_bytes())
    return file


def add_strategy(draft: Draft, workspace: Path, at: datetime, topic: str, text: str) -> MemoryFile | None:
    """A dated bullet under its topic; None where the topic says so already."""
    usual, topic = strategy_file(workspace), as_text(topic)
    titles = [topic]
    for document in map(draft.view, (usual, usual.companion)):
        for section in document.outline.sections:
            if section.title.casefold() == topic.casefold():
                titles.append(section.title)
                if Knowledge(unsigned(entry.text).lstrip("0123456789-: ") for entry in section.entries).covers(text):
                    return None
    file = first_fit(draft, usual, usual.companion)
    draft.write(
        file,
        draft.document(file).titled(STRATEGY_TITLE).with_bullets(titles, [f"{at.date()}: {as_text(text)}"]).to_bytes(),
    )
    return file
