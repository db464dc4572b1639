"""The category files of a workspace as they stand: their sizes, their ages, and their entries."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from msgspec import structs

from core.memory.categories import FOLDERS, category_files
from core.memory.long_term import LongTermMemory
from core.openclaw.trust import read_trust
from core.search.markdown import markdown_passages
from core.search.passages import Passage
from core.store.attribution import said_in, source_of
from core.store.draft import Draft, MemoryFile
from core.store.markdown import COPY_MARK
from core.text.dates import date_in
from core.text.secrets import Secrets
from core.text.strings import md5
from core.wording import Problem
from core.world import World

_IMPORTANT = re.compile(
    r"🔴|📌|⭐|^#.*(?:重要|\bimportant\b)|priority: *(?:high|critical)", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class CategoryFile:
    file: MemoryFile
    size: int
    modified: date
    important: bool
    stale: bool

    @property
    def name(self) -> str:
        """Its path under `memory/`."""
        return self.file.relative.removeprefix("memory/")

    @property
    def category(self) -> str:
        """Empty for a file that stands directly in `memory/`."""
        return self.name.partition("/")[0] if "/" in self.name else ""

    @property
    def id(self) -> str:
        """A short name with no spaces, for a button's command."""
        return md5(self.name)[:8]


@dataclass(frozen=True)
class OpenedFile:
    file: CategoryFile
    entries: list[tuple[Passage, str, str]]  # each with its time of day and its source, where we filed it


def browse(world: World, workspace: Path, name: str, category: str) -> list[CategoryFile] | OpenedFile | None:
    """List the files of a category, or those that match a name. A single match is opened, and none gives None."""

    def plan(draft: Draft) -> list[CategoryFile] | OpenedFile | None:
        trust, every = read_trust(world.installation), list_category_files(draft, world, world.memory_of(workspace))
        tree = [listed for listed in every if not (world.caller and trust.distrusts(workspace, listed.file.relative))]
        if not name:
            return tree
        in_category = [listed for listed in tree if listed.category.casefold() == category]
        if in_category or category in FOLDERS:
            return in_category
        exact = [listed for listed in tree if name in (listed.id, listed.name.casefold(), listed.name.casefold()[:-3])]
        matches = exact or [listed for listed in tree if name in listed.name.casefold()]
        if len(matches) == 1:
            return OpenedFile(matches[0], list(_entries(draft, matches[0].file)))
        return matches or None

    return world.look(plan)


def list_category_files(draft: Draft, world: World, memory: LongTermMemory) -> list[CategoryFile]:
    """List the category files, the latest first."""
    tree = []
    drafted = {edit.file: edit.after or b"" for edit in draft.edits if edit.changes_file}
    for file in category_files(memory.workspace, drafted):
        text = ""
        with suppress(Problem):  # it is listed all the same
            text = "".join(draft.view(file).lines)
        with suppress(OSError):  # a link to nowhere, or gone since
            status = None if file in drafted else file.path.stat()
            size, day = (status.st_size, world.day_of(status.st_mtime)) if status else (len(drafted[file]), world.today)
            important = bool(_IMPORTANT.search(text)) or file.relative.startswith("memory/preferences/")
            if not re.fullmatch(r"\W*#.*\s*", text):  # a template that is still empty
                stale = not important and (world.today - day).days > world.ages.unmodified
                tree.append(CategoryFile(file, size, day, important, stale))
    return sorted(tree, key=lambda listed: (listed.modified, listed.name), reverse=True)


def _entries(draft: Draft, file: MemoryFile) -> Iterator[tuple[Passage, str, str]]:
    """They are shown as a search shows them, and so without any clause that holds a secret."""
    document = draft.view(file)
    text = "".join(document.lines).replace(COPY_MARK, " <!-- ")  # so that copies are read too
    for passage in markdown_passages(text, file.relative, Secrets(), long_term=False):
        if passage.text != passage.heading:
            line = document.text_at(passage.line - 1)
            day = date_in(line[:40]) or passage.day
            yield structs.replace(passage, text=said_in(passage.text), day=day), *source_of(line)
