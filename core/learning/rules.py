"""`evolution/rules.md`: each rule is a line with its status, date and reason, and then a line with its text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path

from core.memory.logs import first_fit
from core.store.draft import Draft, MemoryFile
from core.store.items import ID_LENGTH
from core.store.markdown import Document, as_text, unescaped
from core.text.strings import fingerprint
from core.wording import Lang, Problem, learning


class Status(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    GRADUATED = "graduated"
    ARCHIVED = "archived"


MARKS = {Status.PENDING: "🟡", Status.ACTIVE: "🔴", Status.GRADUATED: "✅", Status.ARCHIVED: "📦"}

_NAMES = {"待验证": Status.PENDING, "生效": Status.ACTIVE, "毕业": Status.GRADUATED, "归档": Status.ARCHIVED}
_HEAD = re.compile(
    r"(?P<lead>[\s#*>-]*+)(?P<status>(?P<mark>[🟡🔴✅📦])?\ufe0f? ?(?P<name>\w{0,12}+))[\s*]*+[|｜]\s*+"
    r"(?P<day>\d{4}[-/.]\d\d?[-/.]\d\d?)[\s*]*+(?:[|｜](?P<reason>.*))?"
)
_TEXT = re.compile(r"[\s*>-]*+(?:规则|rule)\**\s*[:：]\**\s*(\S.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Rule:
    file: MemoryFile
    head: int  # its two lines
    line: int
    status: Status
    day: date
    reason: str
    text: str

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @property
    def id(self) -> str:
        return self.fingerprint[:ID_LENGTH]

    @property
    def is_live(self) -> bool:
        return self.status in (Status.PENDING, Status.ACTIVE)


def rules_file(workspace: Path) -> MemoryFile:
    return MemoryFile(workspace, "evolution/rules.md")


def rules_of(draft: Draft, workspace: Path) -> list[Rule]:
    usual = rules_file(workspace)
    return [rule for file in (usual, usual.companion) for rule in _rules(file, draft.view(file))]


def add_rules(draft: Draft, workspace: Path, days: Mapping[str, date], reason: str, lang: Lang) -> MemoryFile:
    """`days` gives each rule's text with its date."""
    usual = rules_file(workspace)
    file = first_fit(draft, usual, usual.companion)
    lines = []
    for text, day in days.items():
        head = f"{MARKS[Status.PENDING]}{Status.PENDING} | {day} | {as_text(reason)}"
        lines += ["", head, learning.RULE.say(lang, text=as_text(text))]
    draft.write(file, draft.document(file).titled(learning.RULES_TITLE.say(lang)).with_block(lines[1:]).to_bytes())
    return file


def set_status(draft: Draft, rule: Rule, status: Status) -> bool:
    """False where its file is not ours to edit."""
    if first_fit(draft, rule.file, rule.file.companion) != rule.file:
        return False
    document = draft.document(rule.file)
    line = document.text_at(rule.head)
    if (head := _HEAD.match(line)) and status is not rule.status:
        line = f"{head['lead']}{MARKS[status]}{status}{line[head.end('status') :]}"
        draft.write(rule.file, document.edited({rule.head: [line]}, [rule.head]).to_bytes())
    return True


def remove_rule(draft: Draft, workspace: Path, mark: str) -> None:
    for rule in reversed(rules_of(draft, workspace)):
        if rule.fingerprint == mark and first_fit(draft, rule.file, rule.file.companion) == rule.file:
            document = draft.document(rule.file)
            above = [rule.head - 1] if rule.head and not document.text_at(rule.head - 1).strip() else []
            draft.write(rule.file, document.edited({}, [*above, rule.head, rule.line]).to_bytes())


def _rules(file: MemoryFile, document: Document) -> Iterator[Rule]:
    """An example in code or in a comment is no rule."""
    lines = document.prose_lines()
    for number, line in enumerate(lines):
        if (head := _HEAD.match(line)) and (status := _status(head["mark"], head["name"].lower())):
            below = next((at for at in range(number + 1, min(number + 3, len(lines))) if lines[at].strip()), number)
            if text := _TEXT.match(lines[below]):
                with suppress(ValueError):
                    day = date(*map(int, re.split("[-/.]", head["day"])))
                    yield Rule(
                        file, number, below, status, day, (head["reason"] or "").strip(" *"), unescaped(text[1].strip())
                    )


def _status(mark: str | None, name: str) -> Status | None:
    """The word outranks the mark, since whoever edits one by hand edits the word."""
    named = next((status for word, status in _NAMES.items() if word in name), None)
    marked = next((status for status, own in MARKS.items() if own == mark), None)
    return Status(name) if name in list(Status) else named or marked


def readable_rules(draft: Draft, workspace: Path) -> list[Rule]:
    """For where a file that cannot be read is somebody else's to report."""
    with suppress(Problem):
        return rules_of(draft, workspace)
    return []
