"""A rule's way from pending to graduated, on evidence alone: silence moves nothing."""

from collections.abc import Iterable
from datetime import date, datetime
from enum import Enum, auto
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from core.learning.rules import Rule, Status, set_status
from core.store.draft import Draft, MemoryFile
from core.store.ledger import Record, Standing

SHELF = "rules"
IN_A_ROW = 3
A_RETRY = 120  # seconds within which the same words are one message sent twice


class Evidence(Enum):
    KEPT = auto()
    BROKEN = auto()  # by a check, or by the owner's word
    REPEATED = auto()  # the owner had to say it again


class Event(Struct, frozen=True):
    evidence: Evidence
    time: datetime
    session: str = ""

    @property
    def seconds(self) -> float:
        return self.time.timestamp()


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


def tally_of(draft: Draft, rule: Rule, zone_of: datetime) -> Tally:
    """One that somebody wrote by hand counts from the end of its day."""
    record = draft.records(rule.file.workspace, SHELF).get(rule.fingerprint)
    if record and record.slot:
        return msgspec.json.decode(record.slot, type=Tally)
    return Tally(datetime.combine(rule.day, datetime.max.time(), zone_of.tzinfo).timestamp())


def begin(draft: Draft, file: MemoryFile, mark: str, agent: str, at: datetime) -> None:
    draft.record(file, put=[Record(SHELF, mark, Standing.WRITTEN, agent, "", _encoded(Tally(at.timestamp())))])


def retire(draft: Draft, rule: Rule, at: datetime) -> bool:
    """False where its file is not ours to edit."""
    if not set_status(draft, rule, Status.ARCHIVED):
        return False
    _note(draft, rule, structs.replace(tally_of(draft, rule, at), archived=at.timestamp()))
    return True


def revive(draft: Draft, rule: Rule, at: datetime) -> bool:
    """An archived rule that the owner lays down again is pending once more."""
    if at.timestamp() <= tally_of(draft, rule, at).latest or not set_status(draft, rule, Status.PENDING):
        return False
    _note(draft, rule, Tally(at.timestamp(), last_evidence=at.date()))
    return True


def was_removed(draft: Draft, workspace: Path, mark: str, said: datetime, *, redo: bool) -> bool:
    """Ask it of a rule that the file does not hold. A removal bars only what had been said by then."""
    record = draft.records(workspace, SHELF).get(mark)
    if not record or (redo and record.standing is Standing.UNDONE):
        return False
    return said.timestamp() <= msgspec.json.decode(record.slot, type=Tally).latest + A_RETRY


def advance(draft: Draft, rule: Rule, tally: Tally, events: Iterable[Event]) -> Status:
    """A breach sends any rule back to pending, and three compliances in a row make that active."""
    status, streak, breaches = rule.status, tally.streak, tally.breaches
    since, day = tally.active_since, tally.last_evidence
    for event in events:
        day = event.time.date()
        if event.evidence is Evidence.KEPT:
            streak += 1
            if status is Status.PENDING and streak >= IN_A_ROW:
                status, since = Status.ACTIVE, day
        else:
            status, streak, breaches, since = Status.PENDING, 0, breaches + 1, None
    tally = structs.replace(tally, streak=streak, breaches=breaches, active_since=since, last_evidence=day)
    if not set_status(draft, rule, status):
        return rule.status
    _note(draft, rule, tally)
    return status


def _note(draft: Draft, rule: Rule, tally: Tally) -> None:
    earlier = draft.records(rule.file.workspace, SHELF).get(rule.fingerprint)
    if not earlier or earlier.slot != _encoded(tally):
        draft.revise(
            rule.file,
            Record(SHELF, rule.fingerprint, Standing.KNOWN, earlier.agent if earlier else "", "", _encoded(tally)),
        )


def _encoded(tally: Tally) -> str:
    return msgspec.json.encode(tally).decode()
