"""Which lines of a workspace may be put in front of an agent: nothing that is untrusted, or was removed."""

import re
import sqlite3
from functools import cache
from pathlib import Path

from msgspec import structs

from core.memory.long_term import line_of, stored_item
from core.openclaw.speakers import Session
from core.openclaw.trust import read_trust
from core.search.index import Origin
from core.search.scope import Hit, Scope
from core.store import forgotten
from core.store.attribution import said_in
from core.store.draft import Draft, MemoryFile
from core.store.forgotten import WordDigests, forgotten_in
from core.store.items import Item
from core.store.ledger import LONG_TERM, Record, Standing, count_standings, find_record, load_records
from core.text.words import fingerprint
from core.world import World

_LASTING = (Origin.LONG_TERM, Origin.CATEGORY)
_UNCONFIRMED = ("（未确认）", "(unconfirmed)")

_removals: dict[Path, tuple[object, list[WordDigests]]] = {}  # by workspace, with what they were worked out from


class Gate:
    def __init__(self, world: World, state: sqlite3.Connection, scope: Scope) -> None:
        self._world, self._state, self._scope = world, state, scope
        self.trust = read_trust(world.installation)
        self._is_untrusted, self._removed = cache(self._is_distrusted), cache(self._find_removed)

    def admit(self, hit: Hit) -> Hit | None:
        """Return the hit as an agent may see it. From an untrusted file, that is only what we wrote."""
        if not hit.in_file:
            return hit
        file, origin = hit.file, hit.document.origin
        if origin in (Origin.SUMMARY, Origin.ARCHIVE) and any(mark in hit.text for mark in _UNCONFIRMED):
            return None
        if origin not in _LASTING:
            return hit if self.allows(file, hit.text) else None
        # A guarded file keeps a forgotten line until the agent takes it out. In any other, it was written anew.
        if not self._record(hit, LONG_TERM) and self._record(hit, forgotten.SHELF) and self.trust.guards(file.path):
            return None
        if not self._is_untrusted(file):
            return hit
        item = self._our_item(hit)
        return self._as_written(hit, item) if item else None

    def admit_in_public(self, hit: Hit, session: Session) -> Hit | None:
        """Let through only our entries about the platform itself, and what the owner said in that very group."""
        item = self._our_item(hit) if hit.document.origin is Origin.LONG_TERM else None
        if not item:
            return None
        said_here = session.is_group and session.id and item.session == session.id
        if said_here or self._world.float_up.is_about_the_platform(item, self._world.installation.agents):
            return self._as_written(hit, item)
        return None

    def allows(self, file: MemoryFile, text: str) -> bool:
        """Whether a line of a log or a note stands in a trusted file, and quotes nothing that was removed."""
        return not self._is_untrusted(file) and not any(trace.is_in(text) for trace in self._removed(file.workspace))

    def _record(self, hit: Hit, shelf: str) -> Record | None:
        return find_record(self._state, hit.file.workspace, shelf, fingerprint(said_in(hit.text)))

    def _our_item(self, hit: Hit) -> Item | None:
        record = self._record(hit, LONG_TERM)
        return stored_item(record) if record and record.standing is Standing.WRITTEN else None

    def _as_written(self, hit: Hit, item: Item) -> Hit:
        """Take the line from the ledger, which vouches for no heading."""
        return structs.replace(hit, text=line_of(self._world.memory_of(hit.file.workspace), item), heading="")

    def _is_distrusted(self, file: MemoryFile) -> bool:
        was = re.sub(r"^memory/\.archive/[\d-]+/", "memory/", file.relative)  # the host's record keeps the old name
        return any(self.trust.distrusts(file.workspace, name) for name in {file.relative, was})

    def _find_removed(self, workspace: Path) -> list[WordDigests]:
        """Find what long-term memory holds no more, which must not come back through a summary or a log."""
        counts = count_standings(self._state, workspace, (LONG_TERM, forgotten.SHELF))
        if not counts:
            return []
        documents = self._scope.documents_of(workspace)
        lasting = {key: document for key, document in documents.items() if document.origin in _LASTING}
        if workspace not in _removals or _removals[workspace][0] != (counts, lasting):
            held = {fingerprint(said_in(hit.text)) for key in lasting for hit in self._scope.last_of(key)}
            traces = [
                WordDigests.of(stored_item(record).text)
                for mark, record in load_records(self._state, workspace, LONG_TERM).items()
                if mark not in held and record.standing is not Standing.KNOWN
            ]
            traces += [entry.trace for entry in forgotten_in(Draft(self._state, self.trust.guards), workspace)]
            _removals[workspace] = (counts, lasting), traces
        return _removals[workspace][1]
