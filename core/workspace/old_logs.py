"""Logs age from hot to warm to cold, by the date in their names. Cold ones move to the archive whole."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import count, groupby
from pathlib import Path

from core.memory.archive import FOLDER
from core.memory.categories import FOLDERS
from core.store.draft import Draft, MemoryFile
from core.store.writer import Writer
from core.text.days import YEARS
from core.wording import Message, Problem
from core.world import World

HOT_DAYS = 7

_DATE = re.compile(r"(?<!\d)(\d{4})(?:([-_.])(\d\d?)\2(\d\d?)|年(\d\d?)月(\d\d?)|(\d\d)(\d\d))(?!\d)")
_NO_LOGS = re.compile(rf"\..*|archives?|dreaming|dreams|diary|{'|'.join(FOLDERS)}", re.IGNORECASE)


@dataclass
class Archived:
    moved: list[MemoryFile] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


def dated_logs(world: World, workspace: Path) -> dict[MemoryFile, date]:
    """In `memory/` and its sub-folders. A link is passed over, since what it leads to is somebody else's."""
    found = {}
    for folder, folders, names in os.walk(workspace / "memory"):
        folders[:] = [
            name for name in folders if not _NO_LOGS.fullmatch(name) and Path(folder, name) not in world.workspaces
        ]
        for name in names:
            path, day = Path(folder, name), _day_in(name)
            is_log = day and name.lower().endswith(".md") and not name.startswith(".") and str(path).isprintable()
            if day and is_log and path.is_file() and not path.is_symlink():
                found[MemoryFile(workspace, path.relative_to(workspace).as_posix())] = day
    return found


def archive_cold(world: World, writer: Writer, workspace: Path) -> Archived:
    """A month at a time, so that a first archiving of years of logs holds little in memory."""
    logs, result = dated_logs(world, workspace), Archived()
    cold = [file for file, day in logs.items() if (world.today - day).days > world.ages.log]
    for month, files in groupby(
        sorted(cold, key=lambda one: (logs[one], one.relative)), lambda one: f"{logs[one]:%Y-%m}"
    ):
        try:
            done = writer.apply(partial(_move, month, list(files)))
        except Problem as problem:
            done = Archived([], [problem.message])
        result.moved += done.moved
        result.problems += done.problems
    return result


def _move(month: str, files: Sequence[MemoryFile], draft: Draft) -> Archived:
    done = Archived()
    for file in files:
        try:
            if (content := draft.read(file)) is not None:
                draft.move(file, _free_name(draft, file, month, content))
                done.moved.append(file)
        except Problem as problem:
            done.problems.append(problem.message)
    return done


def _free_name(draft: Draft, file: MemoryFile, month: str, content: bytes) -> MemoryFile:
    """It keeps its sub-folder. The same content under that name is left from a move that was cut short."""
    name = f"{FOLDER}/{month}/{file.relative.removeprefix('memory/')}"
    targets = (MemoryFile(file.workspace, f"{name[:-3]}-{number}.md" if number > 1 else name) for number in count(1))
    return next(target for target in targets if draft.read(target) in (None, content))


def _day_in(name: str) -> date | None:
    """Of a range, the last."""
    days = []
    for found in _DATE.finditer(name):
        year, month, day = (int(part) for part in found.groups() if part and part.isdecimal())
        try:
            days += [date(year, month, day)] * (year in YEARS)
        except ValueError:
            continue
    return max(days, default=None)
