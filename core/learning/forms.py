"""A new learning, error or feature request, in the documented format. The labels are English in either language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from core.learning.learnings import Book, resolution
from core.store.markdown import as_text
from core.wording import learning

_LABEL = re.compile(
    r"\**(?:Logged|Priority|Status|Area|Source|Tags|See Also|Pattern-Key|Recurrence-Count|Last-Seen|Resolved)\**: "
    r"|[\w-]+(?: 的会话|, session) \S+$"
)
STOCK = {
    text
    for one in (learning.NO_FIX_YET, learning.NO_PLAN_YET, learning.FOLLOW_THE_RULE, learning.GO_BY_THIS)
    for text in one.wordings()
}


def is_a_label(line: str) -> bool:
    """Whether it is only part of the form, and so no answer to any search."""
    return line in STOCK or bool(_LABEL.match(line))


@dataclass
class Form:
    book: Book
    title: str
    time: datetime
    summary: str  # escaped already
    details: str
    action: str
    area: str = "workflow"
    priority: str = "medium"
    error: str = ""
    is_resolved: bool = False
    metadata: dict[str, object] = field(default_factory=dict)

    def lines(self, name: str) -> list[str]:
        head = {
            "Logged": self.time.isoformat(timespec="seconds"),
            "Priority": self.priority,
            "Status": "resolved" if self.is_resolved else "pending",
            "Area": self.area,
        }
        parts = {
            **self._parts(),
            "Metadata": [f"- {label}: {value}" for label, value in self.metadata.items() if value],
        }
        return [
            f"## [{name}] {as_text(self.title)}",
            "",
            *(f"**{label}**: {value}" for label, value in head.items()),
            *(line for title, lines in parts.items() for line in ("", f"### {title}", *lines)),
            *(resolution(self.time, "") if self.is_resolved else []),
        ]

    def _parts(self) -> Mapping[str, list[str]]:
        summary, details, action = [self.summary], [self.details], [self.action]
        if self.book is Book.ERR:
            error = ["```", self.error.replace("`", "'") or "-", "```"]
            return {"Summary": summary, "Error": error, "Context": details, "Suggested Fix": action}
        if self.book is Book.FEAT:
            return {"Requested Capability": summary, "User Context": details, "Suggested Implementation": action}
        return {"Summary": summary, "Details": details, "Suggested Action": action}
