"""Logs age from hot to warm to cold, by the date in their names. Cold ones move to the archive whole."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from core.memory.archive import FOLDER
from core.memory.categories import FOLDERS
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile
from core.store.undo import ARCHIVING
from core.text.days import YEARS
from core.wording import Message, collecting
from core.world import World

_DATE = re.compile(r"(?<!\d)(\d{4})(?:([-_.])(\d\d?)\2(\d\d?)|年(\d\d?)月(\d\d?)|(\d\d)(\d\d))(?!\d)")
_NO_LOGS = re.compile(rf"\..*|archives?|dreaming|dreams|diary|{'|'.join(FOLDERS)}", re.IGNORECASE)


@dataclass(frozen=True)
class Archived:
    moved: dict[Agent, list[MemoryFile]]
    problems: list[Message]
    operation: int | None


def dated_logs(world: World, workspace: Path) -> dict[MemoryFile, date]:
    """Find the logs in `memory/` and its sub-folders. A link is passed over, since its target is somebody else's."""
    logs = {}
    for top, folders, names in os.walk(workspace / "memory"):
        folders[:] = [name for name in folders if not (_NO_LOGS.fullmatch(name) or Path(top, name) in world.workspaces)]
        for name in names:
            path, day = Path(top, name), _last_day_in(name)
            is_markdown = name.lower().endswith(".md") and not name.startswith(".") and str(path).isprintable()
            if day and is_markdown and path.is_file() and not path.is_symlink():
                logs[MemoryFile(workspace, path.relative_to(workspace).as_posix())] = day
    return logs


def archive_logs(world: World) -> Archived:
    """Move the cold logs, a month at a time, so that a first archiving of years of logs holds little in memory."""
    moved: dict[Agent, list[MemoryFile]] = {}
    problems: list[Message] = []
    with world.writing(ARCHIVING) as writer:
        for workspace, agent in world.own_workspaces.items():
            logs, by_month = dated_logs(world, workspace), defaultdict(list)
            for file in sorted(logs, key=lambda file: (logs[file], file.relative)):
                if (world.today - logs[file]).days > world.ages.log:
                    by_month[f"{logs[file]:%Y-%m}"].append(file)
            for month, files in by_month.items():
                with collecting(problems):
                    done, unreadable = writer.apply(partial(_move, month, files))
                    problems += unreadable
                    if done:
                        moved.setdefault(agent, []).extend(done)
    world.changed()
    return Archived(moved, problems, writer.operation_id)


def _move(month: str, files: list[MemoryFile], draft: Draft) -> tuple[list[MemoryFile], list[Message]]:
    moved, problems = [], list[Message]()
    for file in files:
        with collecting(problems):
            if (content := draft.read(file)) is not None:
                draft.move(file, _free_name(draft, file, month, content))
                moved.append(file)
    return moved, problems


def _free_name(draft: Draft, file: MemoryFile, month: str, content: bytes) -> MemoryFile:
    """A log keeps its sub-folder. The same content under that name is left from a move that was cut short."""
    name = f"{FOLDER}/{month}/{file.relative.removeprefix('memory/')}"
    targets = (MemoryFile(file.workspace, f"{name[:-3]}-{number}.md" if number > 1 else name) for number in count(1))
    return next(target for target in targets if draft.read(target) in (None, content))


def _last_day_in(name: str) -> date | None:
    days = []
    for parts in _DATE.findall(name):
        with suppress(ValueError):
            days.append(date(*(int(part) for part in parts if part.isdecimal())))
    return max((day for day in days if day.year in YEARS), default=None)
