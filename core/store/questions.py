"""Questions are the proposals that clawdiary raises by itself. They share one daily limit, and the best go first."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import msgspec
from msgspec import Struct

from core.store import proposals
from core.store.database import open_state, read_note, write_note
from core.store.dismissals import dismissed
from core.store.items import ID_LENGTH
from core.store.proposals import Answer, Keep, Offer
from core.store.sayings import drop_answer
from core.text.days import ONE_DAY
from core.text.strings import md5
from core.text.words import fingerprint
from core.wording import Problem

A_DAY = 3
LIFETIME = timedelta(days=7)  # in which it can be answered
WAITS_ITS_TURN = 1.0  # from this rank on, a question stays until it is answered or lapses
DAY_MARK = "-"  # joins an id to the day on which its question can be found again


class Question(Struct, frozen=True):
    id: str  # the same whenever it is found again, so that a diary can show it before anything is stored
    intent: Keep | Offer
    rank: float
    put_on: date | None = None
    stored: bool = False


def question(intent: Keep) -> Question:
    """Name and rank the question about an item. Which of two rules stands matters more than any doubtful item."""
    item = intent.item
    name = md5(item.fingerprint + fingerprint(intent.old))[:ID_LENGTH] if intent.old else item.id
    if intent.anew:  # it may have been asked about before it was first kept
        name = md5(f"{name} {item.day}")[:ID_LENGTH]
    return Question(name, intent, item.score + WAITS_ITS_TURN if intent.old else item.score)


def store(db: sqlite3.Connection, raised: Iterable[Question], now: datetime) -> None:
    """Store the questions that are new. Finding one again does not renew it."""
    proposals.sweep(db, now)
    unwanted = dismissed(db)
    for asked in raised:
        if asked.id not in unwanted:
            proposals.insert(db, asked.id, asked.intent, now + LIFETIME, asked.rank)


def ask_now(db: sqlite3.Connection, asked: Question, now: datetime) -> None:
    """Store a question that the owner has called for, whatever became of it before."""
    db.execute("DELETE FROM proposals WHERE id = ?", (asked.id,))
    db.execute("DELETE FROM dismissals WHERE finding = ?", (asked.id,))
    store(db, [asked], now)


def answered(db: sqlite3.Connection, given: Answer) -> dict[str, Keep | Offer]:
    """Return the questions that have this answer, by id. One whose words were erased is not among them."""
    rows = db.execute("SELECT id, intent FROM proposals WHERE answer = ? AND intent != ''", (given,))
    return {name: msgspec.json.decode(intent, type=Keep | Offer) for name, intent in rows}


def declined(db: sqlite3.Connection) -> dict[str, Keep | Offer]:
    return answered(db, Answer.REJECTED)


def reopen(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Take back the answers to these questions."""
    intents = answered(db, Answer.CONFIRMED) | declined(db)
    for name in intents.keys() & names:
        proposals.revise(db, name, intent := intents[name])
        db.execute("DELETE FROM dismissals WHERE finding = ?", (name,))
        if isinstance(intent, Keep):
            drop_answer(db, intent.item)


def withdraw(db: sqlite3.Connection, settled: Iterable[Question], now: datetime) -> None:
    db.executemany("UPDATE proposals SET expires = ? WHERE id = ?", [(now.timestamp(), asked.id) for asked in settled])


def open_questions(db: sqlite3.Connection, now: datetime, unstored: Iterable[Question] = ()) -> list[Question]:
    """Return the open questions, the best first, with those of `unstored` that are new."""
    query = "SELECT id, intent, rank, put_on FROM proposals WHERE rank IS NOT NULL AND answer IS NULL AND expires > ?"
    waiting, unwanted = [], dismissed(db)
    for name, intent, rank, day in db.execute(query, (now.timestamp(),)):
        put_on = date.fromisoformat(day) if day else None
        waiting.append(Question(name, msgspec.json.decode(intent, type=Keep | Offer), rank, put_on, stored=True))
    waiting += [asked for asked in unstored if not (proposals.exists(db, asked.id) or asked.id in unwanted)]
    return sorted(waiting, key=lambda asked: (-asked.rank, asked.id))


def current(waiting: Iterable[Question], today: date) -> list[Question]:
    """Leave out the lesser questions that were put before yesterday. Silence has answered them."""
    return [asked for asked in waiting if asked.rank >= WAITS_ITS_TURN or (asked.put_on or today) >= today - ONE_DAY]


def within_limit(db: sqlite3.Connection, waiting: Sequence[Question], today: date) -> list[Question]:
    """Return those that were put today, and as many others as the day has room for, new ones before earlier ones."""
    (put_today,) = db.execute("SELECT count(*) FROM proposals WHERE put_on = ?", (str(today),)).fetchone()
    others = sorted((asked for asked in waiting if asked.put_on != today), key=lambda asked: bool(asked.put_on))
    chosen = others[: max(0, A_DAY - put_today)]
    return [asked for asked in waiting if asked.put_on == today or asked in chosen][:A_DAY]


def pass_over_the_rest(db: sqlite3.Connection) -> None:
    """Stop asking the lesser questions that have not been put. Whoever has seen one can still answer it."""
    db.execute("UPDATE proposals SET rank = NULL WHERE put_on IS NULL AND rank < ?", (WAITS_ITS_TURN,))


def mark_put(db: sqlite3.Connection, names: Iterable[str], today: date) -> None:
    query = "UPDATE proposals SET put_on = ? WHERE id = ? AND put_on IS NULL AND rank IS NOT NULL"
    db.executemany(query, [(str(today), name) for name in names])


def short_id(asked: Question) -> str:
    """Return the id without its day. It finds the question once `note_days` has seen it."""
    return asked.id.partition(DAY_MARK)[0]


def note_days(home: Path, shown: Iterable[Question]) -> None:
    """Note the day of each question whose id has one, so that nobody has to type it."""
    dated = [asked.id.split(DAY_MARK) for asked in shown if DAY_MARK in asked.id]
    if not dated:
        return
    with suppress(Problem), open_state(home, writing=True) as db:  # the diary is still worth showing
        for name, day in dated:
            write_note(db, f"question {name}", day)


def noted_day(db: sqlite3.Connection, name: str) -> date | None:
    day = read_note(db, f"question {name}")
    return date.fromisoformat(day) if day else None
