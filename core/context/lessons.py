"""Which lines of `.learnings/` are proven enough to go before an agent."""

from functools import cache
from pathlib import Path

from core.learning.learnings import Book, Learning, learnings_of
from core.learning.recurrences import counts_of
from core.search.scope import Hit
from core.store.draft import Draft
from core.wording import Problem

_TELLING_PARTS = ("summary", "suggested fix", "suggested action", "resolution")


class Lessons:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._read = draft, cache(self._learnings_in)

    def allows(self, hit: Hit) -> bool:
        """Let through the point and the advice of a proven learning, and any note that stands outside a learning."""
        try:
            learnings, filed = self._read(hit.file.workspace)
        except Problem:
            return False
        for held in learnings:
            at = hit.line - 1 - held.start
            if held.file == hit.file and 0 <= at < len(held.lines):
                is_telling = any(at in held.part(title) for title in _TELLING_PARTS)
                return is_telling and _is_proven(held, is_filed=held.id in filed)
        return True

    def _learnings_in(self, workspace: Path) -> tuple[list[Learning], set[str]]:
        """Return them all, and the ids of those that a run filed."""
        filed = {count.id for count in counts_of(self._draft, workspace).values()}
        return learnings_of(self._draft, workspace, [Book.LRN, Book.ERR]), filed


def _is_proven(held: Learning, *, is_filed: bool) -> bool:
    """An error that a run filed must have come back, and have a fix. Its corrections are in long-term memory."""
    if is_filed:
        return held.book is Book.ERR and held.count > 1 and bool(held.advice) and not held.is_pending
    is_the_owners = held.field("source") == "user_feedback"
    return is_the_owners or held.count > 1 or held.status.startswith(("resolved", "promoted"))
