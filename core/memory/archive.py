"""Where superseded entries go: out of what the agent loads, but not lost."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from core.memory.entries import entries_of
from core.memory.long_term import LongTermMemory
from core.store.draft import Draft, MemoryFile
from core.store.entries import remove_entries
from core.text.words import fingerprint
from core.wording import Lang, files

FOLDER = "memory/.archive"


def retire(draft: Draft, memory: LongTermMemory, text: str, today: date) -> list[MemoryFile]:
    """Move the entry with these words from long-term memory to the archive. Return the guarded files that keep it."""
    mark = fingerprint(text)
    holders = dict.fromkeys(entry.file for entry in entries_of(draft, memory) if entry.fingerprint == mark)
    guarded = [file for file in holders if draft.is_guarded(file)]
    for file in holders:
        if file not in guarded:
            lines = remove_entries(draft, file, lambda entry: entry.fingerprint == mark)
            archive(draft, file, lines, today, memory.lang)
    return guarded


def archive_of(workspace: Path, today: date) -> MemoryFile:
    return MemoryFile(workspace, f"{FOLDER}/{today:%Y-%m}/removed-entries.md")


def archive(draft: Draft, source: MemoryFile, lines: Sequence[str], today: date, lang: Lang, under: str = "") -> None:
    """Copy lines to this month's archive, under the name of their file and of their heading there."""
    file = archive_of(source.workspace, today)
    document = draft.document(file).titled(files.ARCHIVE_TITLE.say(lang))
    title = files.ARCHIVED_FROM.say(lang, day=today, path=source.relative)
    draft.save(file, document.with_lines([f"{title} / {under}" if under else title], lines))
