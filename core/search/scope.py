"""Reading the index, within the workspaces and conversations that one search covers."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import groupby
from pathlib import Path

from msgspec import structs

from core.openclaw.installation import Agent
from core.search.index import CORPUS_SHIFT, DOCUMENT_SHIFT, Document, Row, documents_in, in_document
from core.search.passages import BLOCK, Voice
from core.store.draft import MemoryFile

Holder = Path | Agent  # a workspace with its Markdown, or an agent with its conversations

# Counting a common term takes a millisecond or two, and its count hardly matters until the index has grown.
_common_counts: dict[tuple[str, int, str], int] = {}
_COMMON_FROM, _MOST_COMMON = 2000, 10_000


class Hit(Row, frozen=True, kw_only=True):
    """A passage, and where it stands."""

    holder: Holder
    document: Document
    score: float = 0
    exchange: tuple[Row, ...] = ()  # all the messages, of which this one matched best
    found: Mapping[str, float] = {}  # the weight of each term that they hold, by how it stands in `terms`
    title: str = ""  # of their task
    retrieved: date | None = None  # when it was last found before now

    @property
    def in_file(self) -> bool:
        return isinstance(self.holder, Path)

    @property
    def file(self) -> MemoryFile:
        assert isinstance(self.holder, Path)
        return MemoryFile(self.holder, self.document.place)


class Scope:
    def __init__(self, db: sqlite3.Connection, holders: Mapping[int, Holder]) -> None:
        """`holders` are by the id of their corpus."""
        self.db, self._holders = db, holders
        self._corpora = {holder: documents_in(db, corpus) for corpus, holder in holders.items()}
        self.documents = {key: document for corpus in self._corpora.values() for key, document in corpus.items()}
        self.size = sum(document.size for document in self.documents.values())
        # As SQL. The range lets FTS5 skip what lies outside it.
        self.inside = f"rowid BETWEEN {min(holders) << CORPUS_SHIFT} AND {(max(holders) + 1 << CORPUS_SHIFT) - 1}"
        if max(holders) - min(holders) >= len(holders):
            self.inside += f" AND rowid >> {CORPUS_SHIFT} IN ({','.join(map(str, holders))})"

    def documents_of(self, holder: Holder) -> dict[int, Document]:
        return self._corpora[holder]

    def hits(self, condition: str) -> list[Hit]:
        """Read the passages that meet an SQL condition, less those of documents that were added since."""
        return self._as_hits(self.db.execute(f"SELECT * FROM passages WHERE {condition}"))

    def blocks(self, starts: Iterable[int]) -> Iterator[list[Hit]]:
        """Read the passages of each block, in their order."""
        query = f"""
            SELECT passages.* FROM json_each(?) CROSS JOIN passages
            ON passages.id BETWEEN json_each.value AND json_each.value + {BLOCK - 1}
        """
        hits = self._as_hits(self.db.execute(query, (json.dumps(sorted(starts)),)))
        return (list(block) for _, block in groupby(hits, lambda hit: hit.id // BLOCK))

    def _as_hits(self, rows: sqlite3.Cursor) -> list[Hit]:
        return [
            Hit(*row, holder=self._holders[row[0] >> CORPUS_SHIFT], document=document)
            for row in rows
            if (document := self.documents.get(row[0] >> DOCUMENT_SHIFT))
        ]

    def titled(self, hit: Hit) -> Hit:
        """Add the title of a message's task."""
        if hit.in_file or not hit.line:
            return hit
        tasks = self.hits(f"id = {hit.id >> DOCUMENT_SHIFT << DOCUMENT_SHIFT | hit.line}")
        return structs.replace(hit, title=tasks[0].text.partition("\n")[0]) if tasks else hit

    def last_of(self, key: int, count: int = -1) -> list[Hit]:
        """Return a document's last passages, or all, in their order."""
        return self.hits(f"{in_document(key)} ORDER BY id DESC LIMIT {count}")[::-1]

    def rules_of(self, key: int, count: int) -> list[Hit]:
        """Return a document's rules: those with no date, then the newest."""
        order = "day > 0, day DESC, iif(day, -id, id)"
        return self.hits(f"{in_document(key)} AND voice = {Voice.RULE:d} ORDER BY {order} LIMIT {count}")

    def dated(self, first: int, last: int, count: int) -> set[int]:
        """Return the ids of the earliest passages of these days."""
        query = f"""
            SELECT id FROM passages INDEXED BY passages_by_day WHERE day BETWEEN ? AND ? AND {self.inside}
            ORDER BY day LIMIT ?
        """
        return {number for (number,) in self.db.execute(query, (first, last, count))}

    def count(self, expression: str) -> int:
        """Count the passages that match an FTS5 expression."""
        key = self.inside, self.size // _COMMON_FROM, expression
        query = f"SELECT count(*) FROM postings WHERE postings MATCH ? AND {self.inside}"
        count = _common_counts.get(key) or int(self.db.execute(query, (expression,)).fetchone()[0])
        if count >= _COMMON_FROM:
            if len(_common_counts) > _MOST_COMMON:
                _common_counts.clear()
            _common_counts[key] = count
        return count

    def matching(self, expression: str, newest: int | None) -> list[int]:
        """Return the ids of the passages that match: all, or only so many of the newest."""
        query = f"SELECT rowid FROM postings WHERE postings MATCH ? AND {self.inside}"
        if newest:
            query += f" ORDER BY rowid DESC LIMIT {newest}"
        (ids,) = self.db.execute(f"SELECT json_group_array(rowid) FROM ({query})", (expression,)).fetchone()
        return list(json.loads(ids))
