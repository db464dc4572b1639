"""The choices that settings can change, with their defaults."""

from msgspec import Struct

FLOAT_KEYWORDS = ("openclaw", "skill", "workflow", "cron", "技能", "工作流", "定时任务")
CONTEXT_BUDGET = 3000
MOST_TOKENS = 100_000


class Limits(Struct, frozen=True):
    workers: int = 3
    run_seconds: float = 600
    agent_seconds: float = 280
    step_seconds: float = 90  # one transcript, one day's judging, or waiting for another writer


class Ages(Struct, frozen=True):
    """Days after which something counts as old."""

    unretrieved: int = 30  # an entry, for a clean-up
    log: int = 30  # a dated log, for the archive
    unmodified: int = 30  # a category file, for the index
    unbroken: int = 30  # an active rule, for graduation
