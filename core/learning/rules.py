"""`evolution/rules.md`, and a rule's way from pending to graduated. Only evidence moves a rule, and silence does not.

In the file a rule is two lines: one with its status, date and reason, and one with its text. The ledger has its tally.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from core.memory.logs import first_fit
from core.store.draft import Draft, MemoryFile
from core.store.items import ID_LENGTH
from core.store.ledger import Record, Standing
from core.store.markdown import Document, as_text, unescaped
from core.store.occurrences import Occurrence, Sort
from core.text.patterns import lazy
from core.text.words import fingerprint
from core.wording import Lang, Problem, learning

SHELF = "rules"
IN_A_ROW = 3
RETRY_SECONDS = 120  # within which the same words are one message sent twice


class Status(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    GRADUATED = "graduated"
    ARCHIVED = "archived"


MARKS = {Status.PENDING: "🟡", Status.ACTIVE: "🔴", Status.GRADUATED: "✅", Status.ARCHIVED: "📦"}

_NAMES = {"待验证": Status.PENDING, "生效": Status.ACTIVE, "毕业": Status.GRADUATED, "归档": Status.ARCHIVED}
_HEAD = lazy(
    r"(?P<lead>[\s#*>-]*+)(?P<status>(?P<mark>[🟡🔴✅📦])?\ufe0f? ?(?P<name>\w{0,12}+))[\s*]*+[|｜]\s*+"
    r"(?P<day>\d{4}[-/.]\d\d?[-/.]\d\d?)[\s*]*+(?:[|｜](?P<reason>.*))?"
)
_TEXT = lazy(r"[\s*>-]*+(?:规则|rule)\**\s*[:：]\**\s*(\S.*)", re.IGNORECASE)


class Rule(Struct, frozen=True):
    file: MemoryFile
    head: int  # the numbers of its two lines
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


class Tally(Struct, frozen=True):
    """The ledger stores these as JSON, so a new field needs a default."""

    made: float  # when it was said; what came before is no evidence
    read_to: dict[str, float] = {}  # by agent
    streak: int = 0
    breaches: int = 0
    active_since: date | None = None
    last_evidence: date | None = None
    archived: float = 0  # when; what the owner says afterwards brings it back

    @property
    def latest(self) -> float:
        """All that was said up to this time is accounted for."""
        return max(self.made, self.archived, *self.read_to.values())


def rules_file(workspace: Path) -> MemoryFile:
    return MemoryFile(workspace, "evolution/rules.md")


def rules_of(draft: Draft, workspace: Path) -> list[Rule]:
    usual = rules_file(workspace)
    return [rule for file in (usual, usual.companion) for rule in _parse(file, draft.view(file))]


def readable_rules(draft: Draft, workspace: Path) -> list[Rule]:
    """As `rules_of`, but empty where the file cannot be read."""
    with suppress(Problem):
        return rules_of(draft, workspace)
    return []


def add_rules(draft: Draft, workspace: Path, agent: str, said: Mapping[str, datetime], reason: str, lang: Lang) -> None:
    """Add pending rules. `said` gives each one's text with the time at which it was said."""
    file, lines = first_fit(draft, rules_file(workspace)), []
    for text, at in said.items():
        head = f"{MARKS[Status.PENDING]}{Status.PENDING} | {at.date()} | {as_text(reason)}"
        lines += ["", head, learning.RULE.say(lang, text=as_text(text))]
        start_tally(draft, file, text, agent, at)
    draft.save(file, draft.document(file).titled(learning.RULES_TITLE.say(lang)).with_block(lines[1:]))


def remove_rule(draft: Draft, workspace: Path, mark: str) -> None:
    for rule in reversed(rules_of(draft, workspace)):
        if rule.fingerprint == mark and draft.can_edit(rule.file):
            document = draft.document(rule.file)
            above = [rule.head - 1] if document.is_blank(rule.head - 1) else []
            draft.save(rule.file, document.edited({}, [*above, rule.head, rule.line]))


def update(draft: Draft, rule: Rule, status: Status, tally: Tally | None = None) -> bool:
    """Set a rule's status, and its tally if one is given. Return False where its file is not ours to edit."""
    if not draft.can_edit(rule.file):
        return False
    document = draft.document(rule.file)
    line = document.text_at(rule.head)
    if (head := _HEAD.match(line)) and status is not rule.status:
        line = f"{head['lead']}{MARKS[status]}{status}{line[head.end('status') :]}"
        draft.save(rule.file, document.with_line(rule.head, line))
    if tally and (not (earlier := _record_of(draft, rule)) or earlier.slot != _encoded(tally)):
        record = Record(SHELF, rule.fingerprint, Standing.KNOWN, agent_of(draft, rule), "", _encoded(tally))
        draft.revise(rule.file, record)
    return True


def archive(draft: Draft, rule: Rule, at: datetime) -> bool:
    return update(draft, rule, Status.ARCHIVED, structs.replace(tally_of(draft, rule, at), archived=at.timestamp()))


def agent_of(draft: Draft, rule: Rule) -> str:
    """Return the agent that was told the rule, or an empty string if it was written by hand."""
    record = _record_of(draft, rule)
    return record.agent if record else ""


def tally_of(draft: Draft, rule: Rule, now: datetime) -> Tally:
    """A rule that was written by hand counts from the end of its day, in the zone of `now`."""
    record = _record_of(draft, rule)
    if record and record.slot:
        return msgspec.json.decode(record.slot, type=Tally)
    return Tally(datetime.combine(rule.day, time.max, now.tzinfo).timestamp())


def start_tally(draft: Draft, file: MemoryFile, text: str, agent: str, at: datetime) -> None:
    tally = _encoded(Tally(at.timestamp()))
    draft.record(file, put=[Record(SHELF, fingerprint(text), Standing.WRITTEN, agent, "", tally)])


def was_removed(draft: Draft, workspace: Path, mark: str, said: datetime, *, redo: bool) -> bool:
    """Whether a rule that the file lacks was taken out after this was said. Said again later, it is new."""
    record = draft.records(workspace, SHELF).get(mark)
    if not record or (redo and record.standing is Standing.UNDONE):
        return False
    return said.timestamp() <= msgspec.json.decode(record.slot, type=Tally).latest + RETRY_SECONDS


def advance(draft: Draft, rule: Rule, tally: Tally, evidence: Iterable[Occurrence]) -> None:
    """Count the evidence. A breach sends any rule back to pending, and three compliances in a row make that active."""
    status = rule.status
    for occurrence in evidence:
        if occurrence.sort is Sort.KEPT:
            tally = structs.replace(tally, streak=tally.streak + 1, last_evidence=occurrence.day)
            if status is Status.PENDING and tally.streak >= IN_A_ROW:
                status, tally = Status.ACTIVE, structs.replace(tally, active_since=occurrence.day)
        else:
            status, breaches = Status.PENDING, tally.breaches + 1
            tally = structs.replace(tally, streak=0, breaches=breaches, active_since=None, last_evidence=occurrence.day)
    update(draft, rule, status, tally)


def _record_of(draft: Draft, rule: Rule) -> Record | None:
    return draft.records(rule.file.workspace, SHELF).get(rule.fingerprint)


def _encoded(tally: Tally) -> str:
    return msgspec.json.encode(tally).decode()


def _parse(file: MemoryFile, document: Document) -> Iterator[Rule]:
    """An example in code or in a comment is no rule."""
    lines = document.prose_lines()
    for number, line in enumerate(lines):
        if (head := _HEAD.match(line)) and (status := _status(head["mark"], head["name"].lower())):
            below = next((at for at in range(number + 1, min(number + 3, len(lines))) if lines[at].strip()), number)
            if text := _TEXT.match(lines[below]):
                with suppress(ValueError):
                    day, reason = date(*map(int, re.split("[-/.]", head["day"]))), (head["reason"] or "").strip(" *")
                    yield Rule(file, number, below, status, day, reason, unescaped(text[1].strip()))


def _status(mark: str | None, name: str) -> Status | None:
    """The word outranks the mark, since whoever edits a status by hand edits the word."""
    named = next((status for word, status in _NAMES.items() if word in name), None)
    marked = next((status for status in Status if MARKS[status] == mark), None)
    return Status(name) if name in list(Status) else named or marked
