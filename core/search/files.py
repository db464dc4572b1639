"""Which Markdown files of a workspace are searched, and what sort each is."""

import os
import re
import stat
from collections import deque
from collections.abc import Collection, Iterator
from pathlib import Path

from core.memory.categories import COMPANION, is_category
from core.search.index import Origin
from core.text.patterns import lazy
from core.text.strings import cause_of
from core.wording import Problem, problems

# A workspace may hold whole projects, and it is walked before every search.
_MOST_OTHER_FOLDERS = 200
_MEMORY_FOLDERS = ("memory", ".learnings")
# Other people's text. Dreaming copies raw chat lines, those of deleted sessions among them.
_PASSED_OVER = {"node_modules", "site-packages", "__pycache__", "venv", "skills", "dreaming", "DREAMS.md"}
_SUMMARY = lazy(r"memory/\d{4}-\d\d-\d\d-(?:clawdiary-)?Summary\.md")
_CHAT_DUMP = lazy(r"\W{0,4}# Session: ")


def markdown_files(workspace: Path, others: Collection[Path]) -> Iterator[tuple[str, os.stat_result | None]]:
    """Yield each file's relative path and status. `others` are workspaces, which may lie inside this one."""
    foreign = {str(path) for path in others}
    waiting, room = deque([""]), _MOST_OTHER_FOLDERS
    while waiting:
        folder = waiting.popleft()
        for entry in _entries(workspace, folder):
            name, relative = entry.name, folder + entry.name
            if name in _PASSED_OVER or (name[0] == "." and name not in (".archive", ".learnings")):
                continue
            if name[-3:].lower() == ".md":
                try:
                    status = entry.stat()
                except FileNotFoundError:
                    continue
                except OSError:  # reading it reports the cause
                    yield relative, None
                    continue
                if stat.S_ISREG(status.st_mode) and name.isprintable():
                    yield relative, status
            elif (
                entry.is_dir(follow_symlinks=relative in _MEMORY_FOLDERS)
                and entry.path not in foreign
                and name.isprintable()
            ):
                if _is_memory(f"{relative}/"):
                    waiting.append(f"{relative}/")
                elif room and not os.path.lexists(f"{entry.path}/.git"):
                    waiting.append(f"{relative}/")
                    room -= 1


def _is_memory(relative: str) -> bool:
    """Whether it lies in the workspace's own folder, or in one of those that hold its memory."""
    folder, slash, _ = relative.partition("/")
    return not slash or folder in _MEMORY_FOLDERS


def is_chat_dump(text: str) -> bool:
    """Whether it is the copy of a conversation, guests and secrets included, that the host writes at each `/new`."""
    return bool(_CHAT_DUMP.match(text))


def origin_of(relative: str) -> Origin:
    if relative in ("MEMORY.md", "memory.md", COMPANION):
        return Origin.LONG_TERM
    if re.search(r"(?:^|/)\.?archive/", relative):
        return Origin.ARCHIVE
    if _SUMMARY.fullmatch(relative):
        return Origin.SUMMARY
    if is_category(relative):
        return Origin.CATEGORY
    return Origin.NOTES if "/" in relative and _is_memory(relative) else Origin.OTHER


def _entries(workspace: Path, folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(f"{workspace}/{folder}") as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        if _is_memory(folder):
            raise Problem(problems.UNREADABLE(path=workspace / folder, cause=cause_of(error))) from error
        return []
