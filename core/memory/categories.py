"""Category files: Markdown under `memory/` that is no log. It holds detail that need not be loaded on every turn."""

import os
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path

from core.memory.logs import first_fit
from core.store.draft import Draft, MemoryFile
from core.text.patterns import lazy

FOLDERS = ("lessons", "decisions", "projects", "people", "preferences")
COMPANION = "memory/long-term.md"
INDEX = "memory/INDEX.md"
MOST_BYTES = 10_000

_DATED = lazy(r"(?<!\d)20\d\d[-_.年]?(?:[01]\d|W\d\d|\d月)")
_OTHER_FOLDERS = lazy(r"\..*|archives?|dreaming|dreams|diary|daily|logs?|sessions?|episodic|reflections?")
_OTHER_FILES = lazy(r"(?:index|readme|long-term|working-state|agent-notes|cron-inbox|.+-posts|now)(?:\.clawdiary)?\.md")
_RESERVED = lazy(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST_NAME = 40


@lru_cache(maxsize=4096)
def is_category(relative: str) -> bool:
    """Whether a path is a category file. A date in it makes it a log, except in the five folders."""
    first, *folders, name = relative.lower().split("/") if "/" in relative else ("", "")
    is_log = _DATED.search(relative) and not (folders and folders[0] in FOLDERS)
    plain = not (is_log or _OTHER_FILES.fullmatch(name) or name.startswith("."))
    return first == "memory" and name.endswith(".md") and plain and not any(map(_OTHER_FOLDERS.fullmatch, folders))


def category_files(workspace: Path, drafted: Iterable[MemoryFile] = ()) -> list[MemoryFile]:
    """List them, with those among `drafted`, which are not on disk yet."""
    paths = [file.relative for file in drafted if file.workspace == workspace]
    for folder, folders, names in os.walk(workspace / "memory"):
        folders[:] = [name for name in folders if not _OTHER_FOLDERS.fullmatch(name.lower())]
        inside = Path(folder).relative_to(workspace).as_posix()
        paths += [f"{inside}/{name}" for name in names]
    return [MemoryFile(workspace, name) for name in sorted(set(paths)) if name.isprintable() and is_category(name)]


def safe_name(title: str) -> str:
    """Join a title's letters and digits with hyphens. A name that Windows reserves comes out empty."""
    name = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower()))[:_LONGEST_NAME].strip("-")
    return "" if _RESERVED.fullmatch(name) else name


def category_file(workspace: Path, folder: str, title: str, day: date | None = None) -> MemoryFile:
    """Name a file for the title, or `notes` if the title makes no safe name for a category file."""
    name = safe_name(_DATED.sub(" ", title))
    name = name if name and is_category(f"memory/{folder}/{name}.md") else "notes"
    return MemoryFile(workspace, f"memory/{folder}/{f'{day}-' if day else ''}{name}.md")


def with_room(draft: Draft, file: MemoryFile, size: int) -> MemoryFile:
    """Pick the first of `NAME.md`, `NAME-2.md` and so on that has room, or its companion if we may not edit it."""
    for number in count(1):
        name = f"{file.relative.removesuffix('.md')}-{number}.md" if number > 1 else file.relative
        part = first_fit(draft, MemoryFile(file.workspace, name))
        held = len(draft.read(part) or b"")
        if not held or held + size < MOST_BYTES:
            break
    return part
