"""What a worker is told, and what it finds."""

from dataclasses import dataclass, field
from datetime import date
from math import inf

from msgspec import Struct

from core.diary.digest import Digest
from core.diary.jobs import Job
from core.diary.summary import Line
from core.diary.usage import Usage
from core.nightly.guests import Visit
from core.store.forgotten import Forgotten
from core.transcripts.changes import Change
from core.transcripts.spans import Span
from core.wording import Lang, Message


@dataclass(kw_only=True)
class Survey:
    """What a worker found in one agent's transcripts."""

    digests: list[Digest] = field(default_factory=list)
    lines: dict[date, list[Line]] = field(default_factory=dict)  # of each day's summary, about the work
    usage: list[Usage] = field(default_factory=list)  # by day, of those without a digest too
    jobs: list[Job] = field(default_factory=list)
    changes: dict[date, list[Change]] = field(default_factory=dict)
    visits: list[Visit] = field(default_factory=list)
    spans: dict[str, Span] = field(default_factory=dict)
    skipped: int = 0
    last_before: float = inf  # the latest time at which the owner may have spoken before these days
    warnings: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


class Brief(Struct, frozen=True):
    """What a worker needs to know of the world."""

    lang: Lang
    sharers: int  # of the agent's workspace
    for_model: bool
    has_rules: bool
    passwords: frozenset[bytes]  # as digests
    forgotten: list[Forgotten]
    last_day: date | None  # of the whole run, where these days are one stretch of it
