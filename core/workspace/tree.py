"""The category files of a workspace as they stand: their sizes, their ages, and their entries."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from core.memory.categories import category_files
from core.memory.category_entries import source_of
from core.memory.long_term import Shelf, said_in
from core.search.passages import markdown_passages
from core.store.draft import Draft, MemoryFile
from core.store.items import ID_LENGTH
from core.store.markdown import COPY_MARK, Document
from core.text.dates import date_in
from core.text.secrets import Secrets
from core.text.strings import fingerprint
from core.wording import Problem
from core.world import World

_IMPORTANT = re.compile(
    r"🔴|📌|⭐|^#.*(?:重要|\bimportant\b)|priority: *(?:high|critical)", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class Branch:
    file: MemoryFile
    size: int
    modified: date
    important: bool
    stale: bool

    @property
    def name(self) -> str:
        """Under `memory/`."""
        return self.file.relative.removeprefix("memory/")

    @property
    def category(self) -> str:
        """Empty for a file that stands directly in `memory/`."""
        return self.name.partition("/")[0] if "/" in self.name else ""


@dataclass(frozen=True)
class Leaf:
    text: str
    line: int
    heading: str
    day: date | None
    time: str
    source: str

    @property
    def id(self) -> str:
        return fingerprint(self.text)[:ID_LENGTH]


def branches(draft: Draft, world: World, shelf: Shelf) -> list[Branch]:
    """The latest first."""
    found = []
    drafted = {edit.file: edit.after or b"" for edit in draft.edits if edit.changes_file}
    for file in category_files(shelf.workspace, drafted):
        with suppress(OSError):  # a link to nowhere, or gone since
            status = None if file in drafted else file.path.stat()
            size, day = (status.st_size, world.day_of(status.st_mtime)) if status else (len(drafted[file]), world.today)
            text = _text(draft, file)
            important = bool(_IMPORTANT.search(text)) or file.relative.startswith("memory/preferences/")
            if not re.fullmatch(r"\W*#.*\s*", text):  # a template that is still empty
                stale = not important and (world.today - day).days > world.ages.unmodified
                found.append(Branch(file, size, day, important, stale))
    return sorted(found, key=lambda one: (one.modified, one.name), reverse=True)


def leaves(document: Document, relative: str) -> Iterator[Leaf]:
    """In the file's order, without any clause that holds a secret."""
    text = "".join(document.lines).replace(COPY_MARK, " <!-- ")  # so that copies are read too
    for passage in markdown_passages(text, relative, Secrets(), long_term=False):
        if passage.text != passage.heading:
            line = document.text_at(passage.line - 1)
            day = date_in(line[:40]) or passage.day
            yield Leaf(said_in(passage.text), passage.line, passage.heading, day, *source_of(line))


def _text(draft: Draft, file: MemoryFile) -> str:
    try:
        return "".join(draft.view(file).lines)
    except Problem:  # it is listed all the same
        return ""
