"""The figures by which a workspace's memory is judged. None of them blocks anything."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from core.learning.learnings import learnings_of
from core.memory.categories import INDEX
from core.memory.long_term import CORE_TOKENS, HEALTHY_BYTES, Shelf
from core.openclaw.usage import largest_context
from core.store.draft import Draft, MemoryFile
from core.text.strings import decode, tokens
from core.wording import Message, Problem, workspace_files
from core.workspace import now
from core.workspace.old_logs import HOT_DAYS, dated_logs
from core.workspace.tree import Branch
from core.world import World

MOST_PENDING = 20
_MOST_CONTEXT = 100_000
_MOST_ARCHIVED = 0.25  # a week takes about a fifth of a steady month's logs
_TEN_KILOBYTES = 10 * 1024
_WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Health:
    memory_bytes: int
    core_tokens: int
    hot_days: int
    warm_days: int
    cold_days: int  # still to be archived
    files: int
    lessons: int  # files
    lessons_this_week: int
    oversized: tuple[str, ...]
    pending_learnings: int
    context_tokens: int | None

    @property
    def archive_rate(self) -> float:
        return round(self.cold_days / (self.hot_days + self.warm_days + self.cold_days or 1), 2)

    def lines(self) -> list[tuple[Message, bool]]:
        """Each with whether it is as it should be."""
        size, percent = f"{self.memory_bytes / 1024:.1f}", round(100 * self.archive_rate)
        lines = [
            (workspace_files.MEMORY_SIZE(size=size), self.memory_bytes < HEALTHY_BYTES),
            (workspace_files.CORE_SIZE(tokens=self.core_tokens, most=CORE_TOKENS), self.core_tokens <= CORE_TOKENS),
            (workspace_files.TEMPERATURES(hot=self.hot_days, warm=self.warm_days), True),
        ]
        if self.cold_days:
            lines.append(
                (workspace_files.TO_ARCHIVE(days=self.cold_days, percent=percent), self.archive_rate <= _MOST_ARCHIVED)
            )
        lines.append(
            (workspace_files.TREE_SIZE(files=self.files, lessons=self.lessons, new=self.lessons_this_week), True)
        )
        if self.oversized:
            lines.append((workspace_files.OVERSIZED(names=", ".join(self.oversized[:3])), False))
        if self.pending_learnings:
            lines.append((workspace_files.PENDING(count=self.pending_learnings), self.pending_learnings < MOST_PENDING))
        if self.context_tokens is not None:
            lines.append(
                (workspace_files.CONTEXT_SIZE(tokens=self.context_tokens), self.context_tokens < _MOST_CONTEXT)
            )
        return lines


def health_of(draft: Draft, world: World, shelf: Shelf, tree: Sequence[Branch]) -> Health:
    workspace = shelf.workspace
    ages = {(world.today - day).days for day in dated_logs(world, workspace).values()}
    lessons = [one for one in tree if one.category == "lessons"]
    sizes = (largest_context(agent, (world.now - _WEEK).timestamp()) for agent in world.sharers(workspace))
    return Health(
        memory_bytes=len(_content(draft, shelf.main)) or _size(shelf.main),
        core_tokens=tokens_of(draft, shelf.main, now.now_file(workspace), MemoryFile(workspace, INDEX)),
        hot_days=sum(0 <= age < HOT_DAYS for age in ages),
        warm_days=sum(HOT_DAYS <= age <= world.ages.log for age in ages),
        cold_days=sum(age > world.ages.log for age in ages),
        files=len(tree),
        lessons=len(lessons),
        lessons_this_week=sum(one.modified > world.today - _WEEK for one in lessons),
        oversized=tuple(one.name for one in tree if one.size >= _TEN_KILOBYTES),
        pending_learnings=_pending(draft, shelf),
        context_tokens=max(filter(None, sizes), default=None),
    )


def tokens_of(draft: Draft, *files: MemoryFile) -> int:
    return sum(tokens(decode(_content(draft, file))) for file in files)


def _pending(draft: Draft, shelf: Shelf) -> int:
    with suppress(Problem):
        return sum(one.is_pending for one in learnings_of(draft, shelf.workspace))
    return 0


def _content(draft: Draft, file: MemoryFile) -> bytes:
    with suppress(Problem):  # whoever needs the file reports it
        return draft.read(file) or b""
    return b""


def _size(file: MemoryFile) -> int:
    """Of one that is too large to be read."""
    with suppress(OSError):
        return file.path.stat().st_size
    return 0
