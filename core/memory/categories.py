"""Category files: the undated Markdown under `memory/`, which holds detail that need not be loaded on every turn."""

import os
import re
import unicodedata
from pathlib import Path

from core.memory.draft import MemoryFile

COMPANION_SUFFIX = ".clawdiary.md"  # takes what is meant for a category file that is guarded

_DATED = re.compile(r"(?<!\d)20\d\d[-_.年]?(?:[01]\d|W\d\d|\d月)")
_OTHER_FOLDERS = re.compile(r"\..*|archives?|dreaming|dreams|diary|daily|logs?|sessions?|episodic|reflections?")
_OTHER_FILES = re.compile(r"(?:index|readme|long-term|working-state|agent-notes|cron-inbox|platform-posts|now)\.md")
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def is_category(relative: str) -> bool:
    first, *folders, name = relative.lower().split("/") if "/" in relative else ("", "")
    plain = not (_DATED.search(relative) or _OTHER_FILES.fullmatch(name) or name.startswith("."))
    return first == "memory" and name.endswith(".md") and plain and not any(map(_OTHER_FOLDERS.fullmatch, folders))


def category_files(workspace: Path) -> list[MemoryFile]:
    found = []
    for folder, folders, names in os.walk(workspace / "memory"):
        folders[:] = [name for name in folders if not _OTHER_FOLDERS.fullmatch(name.lower())]
        found += [Path(folder, name).relative_to(workspace).as_posix() for name in names]
    return [MemoryFile(workspace, name) for name in sorted(found) if name.isprintable() and is_category(name)]


def category_file(workspace: Path, folder: str, title: str) -> MemoryFile:
    """Named for the title, as far as that makes a safe name that is taken for a category file."""
    name = "-".join(re.findall(r"[^\W_]+", _DATED.sub(" ", unicodedata.normalize("NFKC", title).lower())))[:40].strip(
        "-"
    )
    relative = f"memory/{folder}/{name}.md"
    fit = name and not _RESERVED.fullmatch(name) and is_category(relative)
    return MemoryFile(workspace, relative if fit else f"memory/{folder}/notes.md")
