"""What `status` reports: the figures by which a workspace's memory is judged. None of them blocks anything."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from core.learning.learnings import learnings_of
from core.memory.categories import INDEX
from core.memory.long_term import CORE_TOKENS, HEALTHY_BYTES, LongTermMemory
from core.openclaw.installation import Agent
from core.openclaw.usage import largest_context
from core.store.draft import Draft, MemoryFile
from core.store.occurrences import Sort, load
from core.store.questions import current, open_questions, within_limit
from core.text.strings import decode, tokens
from core.wording import Message, Problem, workspace_files
from core.workspace.now import now_file
from core.workspace.old_logs import dated_logs
from core.workspace.tree import CategoryFile, list_category_files
from core.world import World

_HOT_DAYS = 7
_MOST_PENDING = 20
_MOST_CONTEXT = 100_000
_MOST_ARCHIVED = 0.25  # a week takes about a fifth of a steady month's logs
_OVERSIZED_BYTES = 10 * 1024
_WEEK = timedelta(days=7)
_WEEKS_SHOWN = 8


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

    def lines(self) -> Iterator[tuple[Message, bool]]:
        """Yield each figure in words, with whether it is as it should be."""
        yield workspace_files.MEMORY_SIZE(size=f"{self.memory_bytes / 1024:.1f}"), self.memory_bytes < HEALTHY_BYTES
        yield workspace_files.CORE_SIZE(tokens=self.core_tokens, most=CORE_TOKENS), self.core_tokens <= CORE_TOKENS
        yield workspace_files.TEMPERATURES(hot=self.hot_days, warm=self.warm_days), True
        if self.cold_days:
            rate = self.archive_rate
            yield workspace_files.TO_ARCHIVE(days=self.cold_days, percent=round(100 * rate)), rate <= _MOST_ARCHIVED
        yield workspace_files.TREE_SIZE(files=self.files, lessons=self.lessons, new=self.lessons_this_week), True
        if self.oversized:
            yield workspace_files.OVERSIZED(names=", ".join(self.oversized[:3])), False
        if self.pending_learnings:
            yield workspace_files.PENDING(count=self.pending_learnings), self.pending_learnings < _MOST_PENDING
        if self.context_tokens is not None:
            yield workspace_files.CONTEXT_SIZE(tokens=self.context_tokens), self.context_tokens < _MOST_CONTEXT


@dataclass(frozen=True)
class Status:
    agent: Agent
    health: Health
    stored_bytes: int  # of MEMORY.md and its companion
    is_layered: bool
    is_guarded: bool  # its MEMORY.md
    weeks: list[tuple[date, int, int]]  # each Monday, with the week's corrections and how many were repeats


def status_of(world: World, agents: Sequence[Agent]) -> tuple[list[Status], int]:
    """Return each agent's status, and how many questions wait for the owner."""

    def read(draft: Draft, agent: Agent) -> Status:
        memory = world.memory_of(agent.workspace)
        health, weeks = health_of(draft, world, memory), _weeks(draft, agent, world.today)
        stored = health.memory_bytes + len(_content(draft, memory.companion))
        return Status(agent, health, stored, memory.has_tree, draft.is_guarded(memory.main), weeks)

    return world.look(
        lambda draft: (
            [read(draft, agent) for agent in agents],
            len(within_limit(draft.db, current(open_questions(draft.db, world.now), world.today), world.today)),
        )
    )


def health_of(draft: Draft, world: World, memory: LongTermMemory, tree: Sequence[CategoryFile] = ()) -> Health:
    """Give the `tree` where it has been scanned already."""
    workspace, tree = memory.workspace, tree or list_category_files(draft, world, memory)
    ages = {(world.today - day).days for day in dated_logs(world, workspace).values()}
    lessons = [branch for branch in tree if branch.category == "lessons"]
    sizes = (largest_context(agent, (world.now - _WEEK).timestamp()) for agent in world.sharers(workspace))
    memory_bytes = pending = 0
    with suppress(OSError):  # a file that is too large to be read has a size all the same
        memory_bytes = len(_content(draft, memory.main)) or memory.main.path.stat().st_size
    with suppress(Problem):
        pending = sum(learning.is_pending for learning in learnings_of(draft, workspace))
    return Health(
        memory_bytes=memory_bytes,
        core_tokens=tokens_of(draft, memory.main, now_file(workspace), MemoryFile(workspace, INDEX)),
        hot_days=sum(0 <= age < _HOT_DAYS for age in ages),
        warm_days=sum(_HOT_DAYS <= age <= world.ages.log for age in ages),
        cold_days=sum(age > world.ages.log for age in ages),
        files=len(tree),
        lessons=len(lessons),
        lessons_this_week=sum(branch.modified > world.today - _WEEK for branch in lessons),
        oversized=tuple(branch.name for branch in tree if branch.size >= _OVERSIZED_BYTES),
        pending_learnings=pending,
        context_tokens=max(filter(None, sizes), default=None),
    )


def tokens_of(draft: Draft, *files: MemoryFile) -> int:
    return sum(tokens(decode(_content(draft, file))) for file in files)


def _content(draft: Draft, file: MemoryFile) -> bytes:
    with suppress(Problem):  # whoever needs the file reports it
        return draft.read(file) or b""
    return b""


def _weeks(draft: Draft, agent: Agent, today: date) -> list[tuple[date, int, int]]:
    """Count the corrections of each week, from the first that had any."""
    weeks: list[tuple[date, int, int]] = []
    for back in reversed(range(_WEEKS_SHOWN)):
        monday = today - timedelta(days=today.weekday(), weeks=back)
        days = monday, min(monday + timedelta(days=6), today)
        new = sum(correction.count for correction in load(draft.db, agent.id, Sort.CORRECTION, *days))
        repeats = sum(repeat.count for repeat in load(draft.db, agent.id, Sort.REPEAT, *days))
        if weeks or new or repeats:
            weeks.append((monday, new + repeats, repeats))
    return weeks
