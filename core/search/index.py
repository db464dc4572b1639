"""`index.db`: passages under their terms. All of it can be rebuilt, so a damaged or outdated file is started afresh."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from enum import IntEnum
from itertools import starmap
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, structs

from core.search.passages import Passage, Voice
from core.store.backup import is_damage
from core.store.database import transaction
from core.text import secrets
from core.text.secrets.values import Values
from core.text.strings import cause_of, md5
from core.text.words import JOINERS, TERMS_VERSION, terms_of
from core.wording import Problem, problems

# A corpus is one workspace's Markdown, or one agent's transcripts. A passage's id is its corpus, its document and its
# position, so a list of ids shows where each stands. A document's id is never used again.
DOCUMENT_SHIFT, CORPUS_SHIFT = 24, 48
TOPIC_MARK = " | "  # in `terms`, between a passage's own and those of its headings

_SCHEMA = f"""
    CREATE TABLE corpora (id INTEGER PRIMARY KEY, name TEXT UNIQUE, stamp TEXT);
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT, corpus INTEGER, place TEXT, stamp TEXT, origin INTEGER, session TEXT,
        day INTEGER, size INTEGER, UNIQUE (corpus, place)
    );
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY, voice INTEGER, day INTEGER, line INTEGER, text TEXT, heading TEXT, entry TEXT,
        length INTEGER, digest TEXT, terms TEXT
    );
    CREATE INDEX passages_by_day ON passages (day);
    CREATE VIRTUAL TABLE postings USING fts5(
        terms, content=passages, content_rowid=id, detail=none, columnsize=0,
        tokenize="ascii tokenchars '{JOINERS}'"
    );
    CREATE TABLE passwords (digest BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE announcements (corpus INTEGER, seconds REAL, PRIMARY KEY (corpus, seconds)) WITHOUT ROWID;
    CREATE TABLE listed (number INTEGER PRIMARY KEY, code TEXT);
    CREATE TABLE vectors (digest TEXT, model TEXT, vector BLOB, UNIQUE (digest, model))
"""
_TABLES = ("postings", "corpora", "documents", "passages", "passwords", "announcements", "listed", "vectors")
_MANY_PASSWORDS = 100  # if they outnumber the passages too, reading those is quicker than a search for each
_READING = 9  # raise it when the same document would give other passages
_VERSION = int(md5(f"{_SCHEMA} {TERMS_VERSION} {_READING}")[:7], 16)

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


class Document(Struct, frozen=True):
    place: str  # a path within the workspace, or a transcript's name
    stamp: str
    origin: Origin
    session: str = ""
    day: int = 0  # of its latest passage, or else of its last change
    size: int = 0  # in passages


class Row(Struct, frozen=True):
    """A passage as it is stored."""

    id: int
    voice: int
    day: int  # an ordinal, or 0 for none
    line: int
    text: str
    heading: str = ""
    entry: str = ""
    length: int = 0  # in words
    digest: str = ""
    terms: str = ""


def with_index(home: Path, work: Callable[[sqlite3.Connection], T], patience: float) -> T:
    """Run `work` on the index, and again on a new one if it is damaged. A lock is awaited for `patience` seconds."""
    path = home / "index.db"
    try:
        try:
            return _attempt(path, work, patience)
        except sqlite3.DatabaseError as error:
            was_deleted = getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED"
            if not (is_damage(error) or was_deleted or "no such table" in str(error)):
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


def documents_in(db: sqlite3.Connection, corpus: int) -> dict[int, Document]:
    """Return them by key, which is the id of any of their passages shifted right by `DOCUMENT_SHIFT`."""
    query = "SELECT id, place, stamp, origin, session, day, size FROM documents WHERE corpus = ?"
    first, origins = _key(corpus, 0), sorted(Origin)  # every search reads them all, and calling an enum is slow
    return {
        first | number: Document(place, stamp, origins[origin], session, day, size)
        for number, place, stamp, origin, session, day, size in db.execute(query, (corpus,))
    }


def _key(corpus: int, document: int) -> int:
    return corpus << CORPUS_SHIFT - DOCUMENT_SHIFT | document


def in_document(key: int) -> str:
    """Return the SQL condition for a document's passages."""
    return f"id BETWEEN {key << DOCUMENT_SHIFT} AND {(key + 1 << DOCUMENT_SHIFT) - 1}"


def among(ids: Iterable[int]) -> str:
    return f"id IN ({','.join(map(str, ids))})"


def known_passwords(db: sqlite3.Connection) -> set[bytes]:
    """Return their digests."""
    return {digest for (digest,) in db.execute("SELECT digest FROM passwords")}


def add_passwords(db: sqlite3.Connection, passwords: Sequence[str]) -> None:
    """Store their digests, and take them out of the passages that held them, unlabelled, before they were known."""
    query = "SELECT * FROM passages WHERE instr(text, ?) AND id IN (SELECT rowid FROM postings WHERE postings MATCH ?)"
    db.executemany("INSERT OR IGNORE INTO passwords VALUES (?)", zip(map(secrets.digest_of, passwords)))
    known, leaks = Values(passwords), set()
    if len(passwords) > _MANY_PASSWORDS and len(passwords) > db.execute("SELECT count(*) FROM passages").fetchone()[0]:
        leaks = {row for row in starmap(Row, db.execute("SELECT * FROM passages")) if known.within(row.text)}
    else:
        for password in passwords:
            if its_terms := terms_of(password)[0]:
                leaks |= {Row(*row) for row in db.execute(query, (password, quoted(its_terms[-1])))}
    if leaks:
        for key in {row.id >> DOCUMENT_SHIFT for row in leaks}:
            _remove(db, f"{in_document(key)} AND voice = {Voice.TASK:d}")
        _remove(db, among(row.id for row in leaks))
        replies = [row for row in leaks if row.voice == Voice.AGENT]
        _insert(db, sorted(map(structs.astuple, without_passwords(replies, known))))
        scrub(db)


def without_passwords(rows: Sequence[Row], known: Values) -> Iterator[Row]:
    """A reply loses the lines that hold one, and other passages go whole. So do tasks, whose titles may reword it."""
    leaks = {row.id for row in rows if known.within(row.text)}
    for row in rows:
        if row.id not in leaks and not (leaks and row.voice == Voice.TASK):
            yield row
        elif row.voice == Voice.AGENT:
            text = "\n".join(line for line in row.text.split("\n") if not known.within(line)).strip()
            terms, length = terms_of(text)
            if text and not known.within(text):
                held = f" {' '.join(terms)}{TOPIC_MARK} "
                yield structs.replace(row, text=text, length=length, digest=digest_of(text), terms=held)


def digest_of(text: str) -> str:
    return md5(text)[:16]


def quoted(term: str) -> str:
    """Make a term plain text to FTS5. No term holds a quote mark."""
    return f'"{term}"'


def as_rows(passages: Iterable[Passage]) -> Iterator[Row]:
    """Work out each passage's terms. Its id is only its position so far."""
    for passage in passages:
        text = passage.text
        text_terms, length = terms_of(text)
        topic_terms = terms_of(passage.topic)[0] if passage.topic.strip() else []
        if passage.position < 1 << DOCUMENT_SHIFT:
            day = passage.day.toordinal() if passage.day else 0
            held = f" {' '.join(text_terms)}{TOPIC_MARK}{' '.join(topic_terms)} "
            where = passage.heading, passage.entry
            yield Row(passage.position, passage.voice, day, passage.line, text, *where, length, digest_of(text), held)


def put(db: sqlite3.Connection, corpus: int, document: Document, rows: Sequence[Row]) -> None:
    """Store a document. Only the passages that differ are written, since most changes add to its end."""
    day = max((row.day for row in rows), default=0) or document.day
    query = """
        INSERT OR REPLACE INTO documents
        VALUES ((SELECT id FROM documents WHERE corpus = ?1 AND place = ?2), ?1, ?2, ?3, ?4, ?5, ?6, ?7)
    """
    values = corpus, document.place, document.stamp, document.origin, document.session, day, len(rows)
    key = _key(corpus, db.execute(query, values).lastrowid or 0)
    old = set(db.execute(f"SELECT * FROM passages WHERE {in_document(key)}"))
    new = {(key << DOCUMENT_SHIFT | row.id, *structs.astuple(row)[1:]) for row in rows}
    if gone := old - new:
        _remove(db, among(row[0] for row in gone))
    _insert(db, sorted(new - old))


def _insert(db: sqlite3.Connection, added: Sequence[tuple[object, ...]]) -> None:
    db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", added)
    db.executemany("INSERT INTO postings (rowid, terms) VALUES (?, ?)", [(row[0], row[-1]) for row in added])


def drop(db: sqlite3.Connection, key: int) -> None:
    _remove(db, in_document(key))
    db.execute("DELETE FROM documents WHERE id = ?", (key % (1 << CORPUS_SHIFT - DOCUMENT_SHIFT),))


def _remove(db: sqlite3.Connection, condition: str) -> None:
    chosen = f"FROM passages WHERE {condition}"
    db.execute(f"INSERT INTO postings (postings, rowid, terms) SELECT 'delete', id, terms {chosen}")
    db.execute(f"DELETE {chosen}")


def scrub(db: sqlite3.Connection) -> None:
    """Erase what is left of deleted passages: their vectors, and the terms that FTS5 keeps until it merges lists."""
    db.execute("INSERT INTO postings (postings) VALUES ('optimize')")
    db.execute("DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM passages)")
