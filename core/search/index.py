"""`index.db`: passages under their terms. All of it can be rebuilt, so a damaged or outdated file is started afresh."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, TypeVar

from core.search.passages import Passage
from core.store.backup import is_damage
from core.store.database import transaction
from core.text import terms
from core.text.secrets import digest_of as password_digest
from core.text.strings import cause_of, md5
from core.wording import Problem, problems

# A passage's id is its corpus, its document and its position, so a list of ids shows where each stands.
DOCUMENT_SHIFT, CORPUS_SHIFT = 24, 48
TOPIC_MARK = " | "  # in `terms`, between a passage's own and those of its headings

_SCHEMA = f"""
    CREATE TABLE corpora (id INTEGER PRIMARY KEY, name TEXT UNIQUE, stamp TEXT, size INTEGER DEFAULT 0, latest INTEGER);
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY, corpus INTEGER, place TEXT, stamp TEXT, origin INTEGER, session TEXT, day INTEGER,
        size INTEGER, UNIQUE (corpus, place)
    );
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY, voice INTEGER, day INTEGER, line INTEGER, entry TEXT, length INTEGER, digest TEXT,
        heading TEXT, text TEXT, terms TEXT
    );
    CREATE INDEX passages_by_day ON passages (day);
    CREATE VIRTUAL TABLE postings USING fts5(
        terms, content=passages, content_rowid=id, detail=none, columnsize=0,
        tokenize="ascii tokenchars '{terms.JOINERS}'"
    );
    CREATE TABLE passwords (digest BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE announcements (corpus INTEGER, seconds REAL, PRIMARY KEY (corpus, seconds)) WITHOUT ROWID;
    CREATE TABLE vectors (digest TEXT, model TEXT, vector BLOB, UNIQUE (digest, model))
"""
_TABLES = ("postings", "corpora", "documents", "passages", "passwords", "announcements", "vectors")
_READING = 5  # raise it when the same document would give other passages
_VERSION = int(md5(f"{_SCHEMA} {terms.VERSION} {_READING}")[:7], 16)

T = TypeVar("T")


class Origin(IntEnum):
    """What sort of document a passage stands in."""

    LONG_TERM = 0
    NOTES = 1  # the rest of an agent's memory, and its learnings
    SUMMARY = 2
    OTHER = 3  # any other Markdown, which may be anybody's writing
    ARCHIVE = 4
    CONVERSATION = 5
    CATEGORY = 6  # an undated file under `memory/`


@dataclass(frozen=True)
class Source:
    place: str  # a path within the workspace, or a transcript's name
    stamp: str
    origin: Origin
    session: str = ""
    day: int = 0  # of its last change


class Row(NamedTuple):
    id: int
    voice: int
    day: int | None
    line: int
    entry: str
    length: int
    digest: str
    heading: str
    text: str
    terms: str


def with_index(home: Path, work: Callable[[sqlite3.Connection], T], patience: float) -> T:
    path = home / "index.db"
    try:
        try:
            return _attempt(path, work, patience)
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
            path.unlink(missing_ok=True)
            return _attempt(path, work, patience)
    except (sqlite3.Error, OSError) as error:
        raise Problem(problems.INDEX_UNUSABLE(path=path, cause=cause_of(error))) from error


def _attempt(path: Path, work: Callable[[sqlite3.Connection], T], patience: float) -> T:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as db:
        db.executescript("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")
        if _is_outdated(db):
            with transaction(db):
                if _is_outdated(db):  # unless another process got here first
                    for statement in *(f"DROP TABLE IF EXISTS {table}" for table in _TABLES), *_SCHEMA.split(";"):
                        db.execute(statement)
                    db.execute(f"PRAGMA user_version = {_VERSION}")
        return work(db)


def _is_outdated(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA user_version").fetchone()[0] != _VERSION)


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """A file that was deleted under us reads as one that has moved."""
    has_moved = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED"
    return is_damage(error) or has_moved or "no such table" in str(error)


def span_of(corpus: int, document: int) -> tuple[int, int]:
    """The first and last id that its passages can have."""
    first = corpus << CORPUS_SHIFT | document << DOCUMENT_SHIFT
    return first, first + (1 << DOCUMENT_SHIFT) - 1


def document_of(passage: int) -> int:
    return (passage & (1 << CORPUS_SHIFT) - 1) >> DOCUMENT_SHIFT


def rows(db: sqlite3.Connection, ids: Collection[int]) -> list[Row]:
    return list(map(Row._make, db.execute(f"SELECT * FROM passages WHERE id IN ({listed(ids)})")))


def passages_of(db: sqlite3.Connection, corpus: int, origin: Origin, where: str = "") -> list[tuple[str, Row]]:
    """Each with its document's place. `where` is SQL that narrows or orders those of one document."""
    documents = db.execute("SELECT id, place FROM documents WHERE corpus = ? AND origin = ?", (corpus, origin))
    return [
        (place, Row._make(row))
        for document, place in documents.fetchall()
        for row in db.execute(f"SELECT * FROM passages WHERE id BETWEEN ? AND ? {where}", span_of(corpus, document))
    ]


def last_passages(db: sqlite3.Connection, corpus: int, place: str, count: int) -> list[Row]:
    """Of one document, in their order."""
    found = db.execute("SELECT id FROM documents WHERE corpus = ? AND place = ?", (corpus, place)).fetchone()
    query = f"SELECT * FROM passages WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT {count}"
    return list(map(Row._make, db.execute(query, span_of(corpus, found[0]))))[::-1] if found else []


def known_passwords(db: sqlite3.Connection) -> set[bytes]:
    """As digests."""
    return {mark for (mark,) in db.execute("SELECT digest FROM passwords")}


def add_passwords(db: sqlite3.Connection, passwords: Iterable[str]) -> None:
    """One that is new may stand, unlabelled, in passages that were taken in before."""
    query = "SELECT id FROM passages WHERE instr(text, ?) AND id IN (SELECT rowid FROM postings WHERE postings MATCH ?)"
    leaks = set()
    for password in passwords:
        db.execute("INSERT OR IGNORE INTO passwords VALUES (?)", (password_digest(password),))
        if found := terms.terms_of(password)[0]:
            leaks |= {number for (number,) in db.execute(query, (password, quoted(found[-1])))}
    if leaks:
        remove(db, leaks)
        scrub(db)


def digest_of(text: str) -> str:
    return md5(text)[:16]


def listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def quoted(term: str) -> str:
    """A term holds no quote mark, so this makes it plain text to FTS5."""
    return f'"{term}"'


def as_rows(passages: Iterable[Passage]) -> list[Row]:
    """Each has its position for an id."""
    made = []
    for one in passages:
        own, length = terms.terms_of(one.text)
        topic = terms.terms_of(one.topic)[0] if one.topic.strip() else []
        every = f" {' '.join(own)}{TOPIC_MARK}{' '.join(topic)} "
        day = one.day.toordinal() if one.day else None
        made.append(
            Row(
                one.position,
                one.voice,
                day,
                one.line,
                one.entry,
                length,
                digest_of(one.text),
                one.heading,
                one.text,
                every,
            )
        )
    return [row for row in made if row.id < 1 << DOCUMENT_SHIFT]


def put(db: sqlite3.Connection, corpus: int, source: Source, passages: Sequence[Row]) -> None:
    """Writes only the passages that differ, since most changes add to a document's end."""
    day = max((row.day or 0 for row in passages), default=0) or source.day
    query = """
        INSERT INTO documents VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT (corpus, place) DO UPDATE SET stamp = ?3, origin = ?4, session = ?5, day = ?6, size = ?7
    """
    db.execute(query, (corpus, source.place, source.stamp, source.origin, source.session, day, len(passages)))
    (document,) = db.execute(
        "SELECT id FROM documents WHERE corpus = ? AND place = ?", (corpus, source.place)
    ).fetchone()
    first, last = span_of(corpus, document)
    old = set(db.execute("SELECT * FROM passages WHERE id BETWEEN ? AND ?", (first, last)))
    new = {(first + row.id, *row[1:]) for row in passages}
    remove(db, sorted(row[0] for row in old - new))
    added = sorted(new - old)
    db.executemany(f"INSERT INTO passages VALUES ({', '.join('?' * len(Row._fields))})", added)
    db.executemany("INSERT INTO postings (rowid, terms) VALUES (?, ?)", [(row[0], row[-1]) for row in added])


def remove(db: sqlite3.Connection, ids: Collection[int]) -> None:
    if ids:
        chosen = f"FROM passages WHERE id IN ({listed(ids)})"
        db.execute(f"INSERT INTO postings (postings, rowid, terms) SELECT 'delete', id, terms {chosen}")
        db.execute(f"DELETE {chosen}")


def drop(db: sqlite3.Connection, corpus: int, document: int) -> None:
    found = db.execute("SELECT id FROM passages WHERE id BETWEEN ? AND ?", span_of(corpus, document))
    remove(db, [number for (number,) in found])
    db.execute("DELETE FROM documents WHERE id = ?", (document,))


def scrub(db: sqlite3.Connection) -> None:
    """FTS5 keeps the terms of a deleted passage until its lists are merged."""
    db.execute("INSERT INTO postings (postings) VALUES ('optimize')")
    db.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM passages)")
