"""Which lines of a workspace may be put in front of an agent."""

import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from core.memory.long_term import SHELF, Shelf, line_of, said_in, stored_item
from core.openclaw.trust import Trust
from core.search.index import Origin, passages_of
from core.search.indexer import Corpus
from core.store import forgotten as traces
from core.store.draft import Draft
from core.store.forgotten import Trace
from core.store.items import Item
from core.store.ledger import Standing, find_record, load_records
from core.text.strings import fingerprint

_LASTING = (Origin.LONG_TERM, Origin.CATEGORY)
_UNCONFIRMED = ("（未确认）", "(unconfirmed)")

_removals: dict[Path, tuple[object, list[Trace]]] = {}  # by workspace, with what they were worked out from


@dataclass
class Gate:
    state: sqlite3.Connection
    index: sqlite3.Connection
    trust: Trust
    shelf: Shelf
    corpus: Corpus
    _untrusted: dict[str, bool] = field(default_factory=dict)

    def admit(self, place: str, origin: Origin, text: str) -> str | None:
        """The line as the agent may see it. From an untrusted file, that is only what we wrote, as we wrote it."""
        if origin in _LASTING:
            standing, item = self._record(text)
            if not standing and self._is_forgotten(place, text):
                return None
            if self.is_untrusted(place):
                return line_of(self.shelf, item) if item and standing is Standing.WRITTEN else None
            return text
        if origin in (Origin.SUMMARY, Origin.ARCHIVE) and any(mark in text for mark in _UNCONFIRMED):
            return None
        return None if self.is_untrusted(place) or self._quotes_a_removal(text) else text

    def public(self, text: str, session: str, floats: Callable[[Item], bool]) -> str | None:
        """For a group: what floats up as being about the platform itself, and what the owner said in that very chat."""
        standing, item = self._record(text)
        if item and standing is Standing.WRITTEN:
            return line_of(self.shelf, item) if floats(item) or (session and item.session == session) else None
        return None

    def is_untrusted(self, place: str) -> bool:
        if place not in self._untrusted:
            was = re.sub(r"^memory/\.archive/[\d-]+/", "memory/", place)  # the host's record stays with the old name
            self._untrusted[place] = any(self.trust.distrusts(self.shelf.workspace, name) for name in {place, was})
        return self._untrusted[place]

    def _is_forgotten(self, place: str, text: str) -> bool:
        """A guarded file keeps the line until the agent takes it out. In any other, somebody has written it anew."""
        record = find_record(self.state, self.shelf.workspace, traces.SHELF, fingerprint(said_in(text)))
        return record is not None and self.trust.guards(self.shelf.workspace / place)

    def _record(self, text: str) -> tuple[Standing | None, Item | None]:
        record = find_record(self.state, self.shelf.workspace, SHELF, fingerprint(said_in(text)))
        return (record.standing, stored_item(record)) if record else (None, None)

    def _quotes_a_removal(self, text: str) -> bool:
        return any(trace.is_in(text) for trace in self._removed)

    @cached_property
    def _removed(self) -> list[Trace]:
        """What long-term memory held once and holds no more, which must not come back through a summary or a log."""
        workspace = self.shelf.workspace
        query = "SELECT standing, count(*) FROM ledger WHERE workspace = ? AND shelf IN (?, ?) GROUP BY standing"
        documents = "SELECT stamp FROM documents WHERE corpus = ? AND origin IN (?, ?)"
        basis = (
            self.state.execute(query, (str(workspace), SHELF, traces.SHELF)).fetchall(),
            self.index.execute(documents, (self.corpus.id, *_LASTING)).fetchall(),
        )
        if not basis[0]:
            return []
        if _removals.get(workspace, [None])[0] != basis:
            rows = (row for origin in _LASTING for _, row in passages_of(self.index, self.corpus.id, origin))
            held = {fingerprint(said_in(row.text)) for row in rows}
            gone = (
                stored_item(record).text
                for mark, record in load_records(self.state, workspace, SHELF).items()
                if mark not in held and record.standing is not Standing.KNOWN
            )
            forgotten = traces.forgotten_in(Draft(self.state, self.trust.guards), workspace)
            _removals[workspace] = basis, [*map(Trace.of, gone), *(entry.trace for entry in forgotten)]
        return _removals[workspace][1]
