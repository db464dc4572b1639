"""Where superseded entries go: out of what the agent loads, but not lost."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from core.memory.entries import entries_of, remove_entries
from core.memory.long_term import Shelf, said_in
from core.store.draft import Draft, MemoryFile
from core.text.strings import fingerprint
from core.wording import Lang, files

FOLDER = "memory/.archive"


def retire(draft: Draft, shelf: Shelf, text: str, today: date) -> list[MemoryFile]:
    """Moves the entry with these words from long-term memory to the archive. Returns the guarded files that keep it."""
    mark = fingerprint(text)
    holders = dict.fromkeys(held.file for held in entries_of(draft, shelf) if held.fingerprint == mark)
    guarded = [file for file in holders if draft.is_guarded(file)]
    for file in holders:
        if file not in guarded:
            lines = remove_entries(draft, file, lambda entry: fingerprint(said_in(entry.text)) == mark)
            archive(draft, file, lines, today, shelf.lang)
    return guarded


def archive_of(workspace: Path, today: date) -> MemoryFile:
    return MemoryFile(workspace, f"{FOLDER}/{today:%Y-%m}/removed-entries.md")


def archive(draft: Draft, source: MemoryFile, lines: Sequence[str], today: date, lang: Lang, under: str = "") -> None:
    file = archive_of(source.workspace, today)
    document = draft.document(file).titled(files.ARCHIVE_TITLE.say(lang))
    title = files.ARCHIVED_FROM.say(lang, day=today, path=source.relative) + f" / {under}" * bool(under)
    draft.write(file, document.with_lines([title], lines).to_bytes())
