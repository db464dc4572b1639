"""The stories in `state.db`, what has been seen, and the owner's marks."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

import msgspec
from msgspec import Struct

from core.news.stories import Story
from core.store.database import read_note, write_note

_KEPT_FOR, _SEEN_FOR = timedelta(days=30), timedelta(days=400)
_MARKS_KEPT = 500
_NOTE = "news"


class Round(Struct):
    """The latest fetch."""

    day: date
    troubles: list[str] = []
    validators: dict[str, dict[str, str]] = {}  # for conditional requests, by a digest of each address


def last_round(db: sqlite3.Connection) -> Round | None:
    note = read_note(db, _NOTE)
    return msgspec.json.decode(note, type=Round) if note else None


def unseen(db: sqlite3.Connection, stories: Iterable[Story]) -> tuple[list[Story], Counter[str]]:
    """Each once, and how many other sources had it."""
    firsts: dict[str, Story | None] = {}  # by key; None for one of an earlier fetch
    fresh, echoes = [], Counter[str]()
    for story in stories:
        keys = story.keys
        firsts |= {
            key: None
            for key in keys
            if key not in firsts and db.execute("SELECT 1 FROM news_seen WHERE key = ?", (key,)).fetchone()
        }
        known = [firsts[key] for key in keys if key in firsts]
        if not known:
            fresh.append(story)
        elif known[0] and known[0].source != story.source:
            echoes[known[0].id] += 1
        firsts |= {key: known[0] if known else story for key in keys if key not in firsts}
    return fresh, echoes


def save(db: sqlite3.Connection, fresh: Sequence[Story], seen: Iterable[Story], done: Round) -> None:
    """Within one transaction, so that no feed counts as read before its stories are in."""
    day = str(done.day)
    rows = [(one.id, day, one.score, msgspec.json.encode(one).decode()) for one in fresh]
    db.executemany("INSERT OR IGNORE INTO news VALUES (?, ?, ?, NULL, ?)", rows)
    db.executemany("INSERT OR REPLACE INTO news_seen VALUES (?, ?)", [(key, day) for one in seen for key in one.keys])
    write_note(db, _NOTE, msgspec.json.encode(done).decode())
    marked = f"SELECT id FROM news WHERE vote ORDER BY day DESC LIMIT {_MARKS_KEPT}"
    db.execute(f"DELETE FROM news WHERE day < ? AND id NOT IN ({marked})", (str(done.day - _KEPT_FOR),))
    db.execute("DELETE FROM news_seen WHERE day < ?", (str(done.day - _SEEN_FOR),))


def of_day(db: sqlite3.Connection, day: date) -> list[Story]:
    """The best first."""
    rows = db.execute("SELECT story FROM news WHERE day = ? ORDER BY score DESC, rowid", (str(day),))
    return [msgspec.json.decode(story, type=Story) for (story,) in rows]


def marked(db: sqlite3.Connection) -> list[tuple[Story, int]]:
    return [
        (msgspec.json.decode(story, type=Story), vote)
        for story, vote in db.execute("SELECT story, vote FROM news WHERE vote")
    ]


def mark(db: sqlite3.Connection, name: str, vote: int) -> Story | None:
    """A later mark replaces an earlier one."""
    db.execute("UPDATE news SET vote = ? WHERE id = ?", (vote, name))
    row = db.execute("SELECT story FROM news WHERE id = ?", (name,)).fetchone()
    return msgspec.json.decode(row[0], type=Story) if row else None
