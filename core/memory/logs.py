"""The daily log, which is the agent's own file. Once the host guards it, additions go to its companion."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from core.memory.draft import Draft, MemoryFile
from core.wording import Lang, Phrase, Problem


def logs_of(workspace: Path, day: date) -> tuple[MemoryFile, MemoryFile]:
    return MemoryFile(workspace, f"memory/{day}.md"), MemoryFile(workspace, f"memory/{day}-log.md")


def first_fit(draft: Draft, file: MemoryFile, companion: MemoryFile) -> MemoryFile:
    """The file itself, unless it is guarded or could not be written back."""
    try:
        draft.document(file)
    except Problem:
        return companion
    return companion if draft.is_guarded(file) else file


def add_to_log(draft: Draft, workspace: Path, day: date, title: Phrase, lines: Sequence[str], lang: Lang) -> None:
    """A move that was cut short is planned again, so lines that already end their section are not added twice."""
    file = first_fit(draft, *logs_of(workspace, day))
    document = draft.document(file).titled(str(day))
    section = document.section(title.wordings())
    held = [document.text_at(at) for at in range(section.start, section.end)] if section else []
    if held[-len(lines) :] != list(lines):
        document = document.with_lines(title.wordings(lang), lines)
    draft.write(file, document.to_bytes())
