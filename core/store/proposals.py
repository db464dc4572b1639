"""Changes that wait for the owner's word. A proposal stores what is meant, not the edit, and works once."""

import sqlite3
from datetime import date, datetime, timedelta
from enum import StrEnum

import msgspec
from msgspec import Struct

from core.store.database import transaction
from core.store.findings import Finding
from core.store.items import Item
from core.store.journal import Operation
from core.wording import Problem, UsageProblem, problems

LIFETIME = timedelta(days=1)
_REMEMBERED_FOR = timedelta(days=30)  # so that a late click is told what became of it
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that reads as something else


class Undo(Struct, tag="undo"):
    operation: int
    hand_over: bool = False  # the agent edits the guarded files
    earlier: list[int] = []  # operations of the same answer, the newest first
    dropped: list[str] = []  # the questions that it dropped

    @property
    def operations(self) -> list[int]:
        return [self.operation, *self.earlier]


class Forget(Struct, tag="forget"):
    fingerprint: str  # of a secret, only its start
    text: str  # empty for a secret
    agents: list[str]  # those who held it when the owner was asked
    by_agent: bool = False
    hand_over: bool = False
    files: list[str] = []  # where it was found
    sources: list[tuple[str, str]] = []  # the messages that said it, where no run has recorded them yet


class Reword(Struct, tag="edit"):
    old: str
    text: str
    agents: list[str]  # those who held it when the owner was asked
    hand_over: bool = False


class Keep(Struct, tag="keep"):
    """Confirmed, the item is kept and any old entry archived. Rejected, the item is dropped."""

    items: list[Item]  # one for each agent that was told
    old: str = ""  # the entry that it contradicts
    anew: bool = False  # its entry was deleted by hand, perhaps before these words and perhaps after
    operation: int | None = None  # by which it was answered

    @property
    def item(self) -> Item:
        return self.items[0]


class Cleanup(Struct, tag="cleanup"):
    """Each finding is answered once, alone or with the rest."""

    findings: list[Finding]
    answered: list[int] = []  # places in that list

    @property
    def open(self) -> dict[int, Finding]:
        """The findings that are not answered, by their numbers from 1."""
        answered = set(self.answered)
        return {place + 1: finding for place, finding in enumerate(self.findings) if place not in answered}


class Restore(Struct, tag="restore"):
    """Entries of ours that a rewrite of long-term memory has wiped."""

    agent: str
    items: list[Item]


class Adopt(Struct, tag="adopt"):
    """The rules that a retrospective proposes."""

    agent: str
    rules: list[str]
    day: date


class Promote(Struct, tag="promote"):
    agent: str
    learning: str  # its id
    to: str  # an instruction file, or a skill's
    diff: list[str]  # as the owner saw it


class Schedule(Struct, tag="schedule"):
    agent: str
    text: str
    hour: int
    minute: int

    @property
    def time(self) -> str:
        return f"{self.hour:02d}:{self.minute:02d}"


class Identify(Struct, tag="identify"):
    """A guest who may be the owner."""

    agent: str  # the one that they talked to most
    channel: str
    sender: str
    nickname: str
    messages: int
    days: list[date]


Offer = Restore | Adopt | Promote | Schedule | Identify  # what we raise by ourselves, other than an item to keep
Intent = Undo | Forget | Reword | Keep | Cleanup | Offer


class Answer(StrEnum):
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


def operation_of(intent: Intent, now: datetime) -> Operation:
    """Return the operation under which carrying out an intent is journalled."""
    if isinstance(intent, Forget):  # a secret is stored nowhere, so it cannot be brought back
        return Operation("forget", now, undoable=bool(intent.text))
    if isinstance(intent, Reword):
        return Operation("edit", now)
    if isinstance(intent, Undo):
        return Operation("undo", now, undoable=False)
    return Operation("cleanup" if isinstance(intent, Cleanup) else "review", now)


def easy_code(length: int) -> str:
    import secrets

    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def propose(db: sqlite3.Connection, intent: Intent, now: datetime, lifetime: timedelta = LIFETIME) -> str:
    """Store a proposal under a new id, and return the id."""
    with transaction(db):
        sweep(db, now)
        name = easy_code(6)
        while exists(db, name):
            name = easy_code(6)
        insert(db, name, intent, now + lifetime)
    return name


def insert(db: sqlite3.Connection, name: str, intent: Intent, expires: datetime, rank: float | None = None) -> None:
    """Store a proposal, unless its id is taken. Only a question has a rank."""
    row = (name, msgspec.json.encode(intent).decode(), expires.timestamp(), rank)
    db.execute("INSERT OR IGNORE INTO proposals (id, intent, expires, rank) VALUES (?, ?, ?, ?)", row)


def sweep(db: sqlite3.Connection, now: datetime) -> None:
    db.execute("DELETE FROM proposals WHERE expires < ?", ((now - _REMEMBERED_FOR).timestamp(),))


def exists(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("SELECT 1 FROM proposals WHERE id = ?", (name,)).fetchone() is not None


def is_answered(db: sqlite3.Connection, name: str) -> bool:
    return db.execute("SELECT 1 FROM proposals WHERE id = ? AND answer IS NOT NULL", (name,)).fetchone() is not None


def unanswered(db: sqlite3.Connection, now: datetime) -> list[tuple[str, Intent]]:
    """Return the open proposals that are no questions, the newest first."""
    query = "SELECT id, intent FROM proposals WHERE rank IS NULL AND answer IS NULL AND expires > ?"
    rows = db.execute(f"{query} ORDER BY expires DESC", (now.timestamp(),))
    return [(name, msgspec.json.decode(intent, type=Intent)) for name, intent in rows]


def waiting(db: sqlite3.Connection, name: str, now: datetime) -> Intent:
    """Return an open proposal's intent. Hold the write lock until `answer`, so that two clicks cannot both pass."""
    row = db.execute("SELECT intent, expires, answer FROM proposals WHERE id = ?", (name,)).fetchone()
    if row is None:
        raise UsageProblem(problems.NO_SUCH_PROPOSAL(id=name[:20]))
    intent, expires, answered = row
    if answered:
        phrase = problems.CONFIRMED_ALREADY if answered == Answer.CONFIRMED else problems.REJECTED_ALREADY
        raise Problem(phrase(id=name))
    if now.timestamp() >= expires:
        raise Problem(problems.PROPOSAL_EXPIRED(id=name))
    decoded: Intent = msgspec.json.decode(intent, type=Intent)
    return decoded


def revise(db: sqlite3.Connection, name: str, intent: Intent) -> None:
    stored = msgspec.json.encode(intent).decode()
    db.execute("UPDATE proposals SET intent = ?, answer = NULL WHERE id = ?", (stored, name))


def answer(db: sqlite3.Connection, name: str, given: Answer, question: Keep | Offer | None = None) -> None:
    """Use a proposal up. Only a question stays stored, since the owner may change their mind."""
    stored = msgspec.json.encode(question).decode() if question else ""
    db.execute("UPDATE proposals SET answer = ?, intent = ? WHERE id = ?", (given, stored, name))
