"""The stories in `state.db`, what has been seen, and the owner's marks."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from core.store.database import open_state, read_note, transaction, write_note
from core.text.strings import md5
from core.text.words import fingerprint, words

_KEPT_FOR, _SEEN_FOR = timedelta(days=30), timedelta(days=400)
_MARKS_KEPT = 500
_NOTE = "news"
_TITLE_TAGS = re.compile(r"^(?:show|launch) hn:|[(\[](?:pdf|video|\d{4})[)\]]$|\s\|\s[^|]{1,24}$", re.IGNORECASE)


class Story(Struct, frozen=True, dict=True):
    """Stored as JSON, so a new field needs a default."""

    title: str
    link: str  # empty where the source gave none
    text: str
    source: str  # its address, as it may be shown
    published: datetime | None = None
    votes: int = 0
    summary: str = ""
    category: str = ""
    score: float = 0

    @property
    def id(self) -> str:
        return self.keys[0][:8]

    @cached_property
    def keys(self) -> list[str]:
        """Two stories that share a key are the same. A title of one word, such as "Release", names no story."""
        parts, title = urlsplit(self.link), _TITLE_TAGS.sub("", self.title)
        if not self.link:
            return [fingerprint(title)]
        query = "&".join(sorted(parts.query.split("&")))
        route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
        page = md5(f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{query}#{route}")
        return [page, fingerprint(title)] if len(words(title)) > 1 else [page]

    @property
    def address(self) -> str:
        return self.link or self.source


_decode = msgspec.json.Decoder(Story).decode


class Outage(Struct):
    """A source that has failed at every fetch since some day."""

    since: date
    cause: str = ""  # its address as it may be shown, and what happened
    died: date | None = None  # when it was given up for dead
    is_pushed: bool = False  # whether a pushed digest has said so


class Round(Struct):
    """The latest fetch."""

    day: date
    troubles: list[str] = []
    validators: dict[str, Mapping[str, str]] = {}  # for conditional requests, by a digest of each address
    outages: dict[str, Outage] = {}  # by the same digests

    @property
    def dead(self) -> list[Outage]:
        return [outage for outage in self.outages.values() if outage.died]


def last_round(home: Path) -> Round | None:
    with open_state(home, writing=False) as db:
        return read_round(db)


def read_round(db: sqlite3.Connection) -> Round | None:
    note = read_note(db, _NOTE)
    return msgspec.json.decode(note, type=Round) if note else None


def take_unpushed(home: Path) -> list[Outage]:
    """Return the dead sources that no pushed digest has named, and note that one now does."""
    with open_state(home, writing=True) as db, transaction(db):
        last = read_round(db)
        unpushed = [outage for outage in last.dead if not outage.is_pushed] if last else []
        for outage in unpushed:
            outage.is_pushed = True
        if unpushed:
            write_note(db, _NOTE, msgspec.json.encode(last).decode())
    return unpushed


def of_day(home: Path, day: date) -> list[Story]:
    """The day's stories, the best first."""
    with open_state(home, writing=False) as db:
        rows = db.execute("SELECT story FROM news WHERE day = ? ORDER BY score DESC, rowid", (str(day),))
        return [_decode(story) for (story,) in rows]


def unseen(db: sqlite3.Connection, stories: Iterable[Story]) -> tuple[list[Story], Counter[str]]:
    """Each new story once, and by its id how many other sources had it."""
    firsts: dict[str, Story | None] = {}  # by key; None for a story of an earlier fetch
    fresh, echoes = [], Counter[str]()
    for story in stories:
        for key in story.keys:
            if key not in firsts and db.execute("SELECT 1 FROM news_seen WHERE key = ?", (key,)).fetchone():
                firsts[key] = None
        first = next((firsts[key] for key in story.keys if key in firsts), story)
        if first is story:
            fresh.append(story)
        elif first and first.source != story.source:
            echoes[first.id] += 1
        for key in story.keys:
            firsts.setdefault(key, first)
    return fresh, echoes


def save(db: sqlite3.Connection, fresh: Sequence[Story], seen: Iterable[Story], latest: Round) -> None:
    """Call it in a transaction, so that no feed counts as read before its stories are in."""
    day = str(latest.day)
    rows = [(story.id, day, story.score, msgspec.json.encode(story).decode()) for story in fresh]
    db.executemany("INSERT OR IGNORE INTO news VALUES (?, ?, ?, NULL, ?)", rows)
    keys = [(key, day) for story in seen for key in story.keys]
    db.executemany("INSERT OR REPLACE INTO news_seen VALUES (?, ?)", keys)
    write_note(db, _NOTE, msgspec.json.encode(latest).decode())
    marked = f"SELECT id FROM news WHERE vote ORDER BY day DESC LIMIT {_MARKS_KEPT}"
    db.execute(f"DELETE FROM news WHERE day < ? AND id NOT IN ({marked})", (str(latest.day - _KEPT_FOR),))
    db.execute("DELETE FROM news_seen WHERE day < ?", (str(latest.day - _SEEN_FOR),))


def marked(db: sqlite3.Connection) -> list[tuple[Story, int]]:
    return [(_decode(story), vote) for story, vote in db.execute("SELECT story, vote FROM news WHERE vote")]


def mark(home: Path, name: str, vote: int) -> Story | None:
    """Mark the story with this id, or this number in the latest digest. A later mark replaces an earlier one."""
    last = last_round(home)
    numbered = {str(number): story.id for number, story in enumerate(of_day(home, last.day) if last else (), 1)}
    story_id = numbered.get(name, name)
    with open_state(home, writing=True) as db:
        db.execute("UPDATE news SET vote = ? WHERE id = ?", (vote, story_id))
        row = db.execute("SELECT story FROM news WHERE id = ?", (story_id,)).fetchone()
    return _decode(row[0]) if row else None
