"""A new learning, error or feature request, in the documented format. The labels are English in either language."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct

from core.learning.learnings import STOCK_ADVICE, Book, resolution
from core.store.markdown import as_text
from core.text.patterns import lazy

_LABEL = lazy(
    r"\**(?:Logged|Priority|Status|Area|Source|Tags|See Also|Pattern-Key|Recurrence-Count|Last-Seen|Resolved)\**: "
    r"|[\w-]+(?: 的会话|, session) \S+$"
)
_HEADINGS = {
    Book.LRN: ("Summary", "Details", "Suggested Action"),
    Book.ERR: ("Summary", "Context", "Suggested Fix"),
    Book.FEAT: ("Requested Capability", "User Context", "Suggested Implementation"),
}


def is_a_label(line: str) -> bool:
    """Whether a line is only part of the form, and so no answer to any search."""
    return line in STOCK_ADVICE or bool(_LABEL.match(line))


class Form(Struct):
    book: Book
    title: str
    time: datetime
    summary: str  # escaped already
    details: str
    action: str
    area: str
    priority: str = "medium"
    error: str = ""
    is_resolved: bool = False

    def lines(self, name: str, metadata: Mapping[str, object]) -> list[str]:
        summary, details, action = _HEADINGS[self.book]
        error = ["", "### Error", "```", self.error.replace("`", "'") or "-", "```"] if self.book is Book.ERR else []
        return [
            f"## [{name}] {as_text(self.title)}",
            "",
            f"**Logged**: {self.time.isoformat(timespec='seconds')}",
            f"**Priority**: {self.priority}",
            f"**Status**: {'resolved' if self.is_resolved else 'pending'}",
            f"**Area**: {self.area}",
            *("", f"### {summary}", self.summary),
            *error,
            *("", f"### {details}", self.details),
            *("", f"### {action}", self.action),
            *("", "### Metadata"),
            *(f"- {label}: {value}" for label, value in metadata.items() if value),
            *(resolution(self.time) if self.is_resolved else []),
        ]
