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
from core.store.markdown import COPY_MARK, Document

FOLDERS = ("lessons", "decisions", "projects", "people", "preferences")
INDEX = "memory/INDEX.md"
MOST_BYTES = 10_000
HOME_MARK = " <!-- filed "  # in place of the mark of a copy, where long-term memory does not hold the entry

_DATED = re.compile(r"(?<!\d)20\d\d[-_.年]?(?:[01]\d|W\d\d|\d月)")
_OTHER_FOLDERS = re.compile(r"\..*|archives?|dreaming|dreams|diary|daily|logs?|sessions?|episodic|reflections?")
_OTHER_FILES = re.compile(
    r"(?:index|readme|long-term|working-state|agent-notes|cron-inbox|.+-posts|now)(?:\.clawdiary)?\.md"
)
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_LONGEST_NAME = 40


@lru_cache(maxsize=4096)
def is_category(relative: str) -> bool:
    """A decision's name begins with its date, so in the five folders a date makes no log."""
    first, *folders, name = relative.lower().split("/") if "/" in relative else ("", "")
    is_log = _DATED.search(relative) and not (folders and folders[0] in FOLDERS)
    plain = not (is_log or _OTHER_FILES.fullmatch(name) or name.startswith("."))
    return first == "memory" and name.endswith(".md") and plain and not any(map(_OTHER_FOLDERS.fullmatch, folders))


def is_filed(line: str) -> bool:
    return COPY_MARK in line or HOME_MARK in line


def unless_emptied(document: Document, removed: Iterable[str]) -> bytes | None:
    """A file goes with the last entry that we filed in it, since its name is made of that entry's words."""
    is_bare = [line[:1] for line in document.lines if line.strip()] in ([], ["#"])
    return None if is_bare and any(map(is_filed, removed)) else document.to_bytes()


def category_files(workspace: Path, drafted: Iterable[MemoryFile] = ()) -> list[MemoryFile]:
    """With those among `drafted`, which are not on disk yet."""
    found = [file.relative for file in drafted if file.workspace == workspace]
    for folder, folders, names in os.walk(workspace / "memory"):
        folders[:] = [name for name in folders if not _OTHER_FOLDERS.fullmatch(name.lower())]
        inside = Path(folder).relative_to(workspace).as_posix()
        found += [f"{inside}/{name}" for name in names]
    return [MemoryFile(workspace, name) for name in sorted(set(found)) if name.isprintable() and is_category(name)]


def safe_name(title: str) -> str:
    """Letters and digits of any script, with hyphens between. Empty where no system would take that for a name."""
    name = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower()))[:_LONGEST_NAME].strip("-")
    return "" if _RESERVED.fullmatch(name) else name


def category_file(workspace: Path, folder: str, title: str, day: date | None = None) -> MemoryFile:
    """Named for the title, as far as that makes a safe name that is taken for a category file."""
    name = safe_name(_DATED.sub(" ", title))
    name = name if name and is_category(f"memory/{folder}/{name}.md") else "notes"
    return MemoryFile(workspace, f"memory/{folder}/{f'{day}-' if day else ''}{name}.md")


def with_room(draft: Draft, file: MemoryFile, size: int) -> MemoryFile:
    """The file, its companion if it is not to be edited, or else the first of `NAME-2.md` and so on that has room."""
    for number in count(1):
        name = f"{file.relative.removesuffix('.md')}-{number}.md" if number > 1 else file.relative
        part = MemoryFile(file.workspace, name)
        part = first_fit(draft, part, part.companion)
        held = len(draft.read(part) or b"")
        if not held or held + size < MOST_BYTES:
            break
    return part
