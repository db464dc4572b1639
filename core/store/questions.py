"""Proposals that clawdiary raises by itself. They share one daily limit, the best go first, and the rest lapse."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import msgspec

from core.store import proposals
from core.store.items import ID_LENGTH
from core.store.proposals import Keep, Offer
from core.text.strings import fingerprint, md5

A_DAY = 5
LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class Question:
    id: str  # the same whenever it is found again, so that a diary can show it before anything is stored
    intent: Keep | Offer
    rank: float
    put_on: date | None = None
    stored: bool = False


def question(intent: Keep) -> Question:
    """Which of two rules stands matters more than any one doubtful item."""
    item = intent.item
    name = md5(item.fingerprint + fingerprint(intent.old))[:ID_LENGTH] if intent.old else item.id
    if intent.anew:  # it may have been asked about before it was first kept
        name = md5(f"{name} {item.day}")[:ID_LENGTH]
    return Question(name, intent, item.score + bool(intent.old))


def store(db: sqlite3.Connection, found: Iterable[Question], now: datetime) -> None:
    """Finding one again does not renew it."""
    proposals.sweep(db, now)
    found = [one for one in found if not is_dismissed(db, one)]
    rows = [(one.id, msgspec.json.encode(one.intent).decode(), (now + LIFETIME).timestamp(), one.rank) for one in found]
    db.executemany("INSERT OR IGNORE INTO proposals (id, intent, expires, rank) VALUES (?, ?, ?, ?)", rows)


def ask_now(db: sqlite3.Connection, asked: Question, now: datetime) -> None:
    """For one that the owner has called for, whatever became of it before."""
    db.execute("DELETE FROM proposals WHERE id = ?", (asked.id,))
    db.execute("DELETE FROM dismissals WHERE finding = ?", (asked.id,))
    store(db, [asked], now)


def dismiss(db: sqlite3.Connection, name: str) -> None:
    """An offer that was declined is not made again, even once its proposal has been swept away."""
    db.execute("INSERT OR IGNORE INTO dismissals VALUES (?)", (name,))


def is_dismissed(db: sqlite3.Connection, asked: Question) -> bool:
    return db.execute("SELECT 1 FROM dismissals WHERE finding = ?", (asked.id,)).fetchone() is not None


def withdraw(db: sqlite3.Connection, settled: Iterable[Question], now: datetime) -> None:
    db.executemany("UPDATE proposals SET expires = ? WHERE id = ?", [(now.timestamp(), one.id) for one in settled])


def open_questions(db: sqlite3.Connection, now: datetime, unstored: Iterable[Question] = ()) -> list[Question]:
    """The best first."""
    query = "SELECT id, intent, rank, put_on FROM proposals WHERE rank IS NOT NULL AND answer IS NULL AND expires > ?"
    found = [
        Question(
            name, msgspec.json.decode(intent, type=Keep | Offer), rank, day and date.fromisoformat(day), stored=True
        )
        for name, intent, rank, day in db.execute(query, (now.timestamp(),))
    ]
    found += [one for one in unstored if not (proposals.exists(db, one.id) or is_dismissed(db, one))]
    return sorted(found, key=lambda one: (-one.rank, one.id))


def agenda(
    db: sqlite3.Connection, waiting: Sequence[Question], today: date, again: Callable[[Question], bool]
) -> list[Question]:
    """What to show now: of those put already, the ones to show `again`; and new ones, while the day has room."""
    (asked,) = db.execute("SELECT count(*) FROM proposals WHERE put_on = ?", (str(today),)).fetchone()
    repeated = [one for one in waiting if one.put_on and again(one)][:A_DAY]
    new = [one for one in waiting if not one.put_on][: max(0, A_DAY - max(asked, len(repeated)))]
    return [one for one in waiting if one in repeated or one in new]


def mark_put(db: sqlite3.Connection, names: Iterable[str], today: date) -> None:
    query = "UPDATE proposals SET put_on = ? WHERE id = ? AND put_on IS NULL AND rank IS NOT NULL"
    db.executemany(query, [(str(today), name) for name in names])
