"""The files and entries of a workspace that the owner can ask about, or have forgotten."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from core.memory.agent_notes import notes_file
from core.memory.categories import category_files
from core.memory.long_term import LongTermMemory
from core.store.draft import Draft, MemoryFile, files_matching
from core.store.entries import Entry, ParsedFile, Shape
from core.store.erasure import known_passwords
from core.text.patterns import lazy
from core.wording import Problem

_HAS_WORDS = lazy(r"(?!\s*(?:```|~~~)).*\w")


def entries_of(draft: Draft, memory: LongTermMemory, *, everywhere: bool = False) -> Iterator[Entry]:
    """Yield every top-level bullet of long-term memory; on request, of category files, notes and the archive too."""
    for file in lasting_files(memory) if everywhere else (memory.main, memory.companion):
        try:
            document = draft.view(file)
        except Problem:
            if file in (memory.main, memory.companion):
                raise
            continue  # it must not keep the owner from the rest
        yield from (entry for entry in ParsedFile(file, document).bullets() if entry.start not in document.region)


def entries_in(draft: Draft, sources: Iterable[MemoryFile]) -> Iterator[Entry]:
    """Yield the bullets at any depth, the rows of tables, and the sentences of paragraphs, quotations and code."""
    passwords = known_passwords(draft.db)
    for file in sources:
        with suppress(Problem):
            document = draft.view(file)
            for entry in ParsedFile(file, document, passwords).entries():
                parts = [] if entry.shape is Shape.MARKUP else [entry]
                if entry.shape in (Shape.LINE, Shape.QUOTED):
                    parts = [part for part in entry.sentences() if _HAS_WORDS.match(part.lines[0])]
                yield from (part for part in parts if part.start not in document.region)


def lasting_files(memory: LongTermMemory) -> list[MemoryFile]:
    """List the two files of long-term memory, and then the category files, the agents' notes and the archive."""
    workspace = memory.workspace
    others = [*category_files(workspace), notes_file(workspace), *files_named(workspace, "removed-entries.md")]
    return [memory.main, memory.companion, *others]


def files_named(workspace: Path, *patterns: str) -> list[MemoryFile]:
    """List the files that match under `memory/`, and in its archive."""
    return files_matching(
        workspace, (folder + name for name in patterns for folder in ("memory/", "memory/.archive/*/"))
    )
