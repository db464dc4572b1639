"""A removal bars what was said before it. What the owner says again afterwards is new."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto

from core.store import forgotten as traces
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, decoded
from core.store.ledger import Record, Standing
from core.store.likeness import Knowledge

_LAST_SAID = "last said"  # a shelf: when the owner last repeated an entry that memory still held


class Bar(Enum):
    REMOVED = auto()
    UNDONE = auto()
    UNSURE = auto()  # it was removed by hand, perhaps before these words and perhaps after


class Removals:
    """Ask it about items that long-term memory does not hold now."""

    def __init__(self, draft: Draft, files: Sequence[MemoryFile], records: Iterable[Record]) -> None:
        self._draft, self._files, workspace = draft, files, files[0].workspace
        self._forgotten = traces.forgotten_in(draft, workspace)
        self._last_said = draft.records(workspace, _LAST_SAID)
        stored = ((record, decoded(record.item)) for record in records)
        self._earlier = [(record, item, Knowledge([item.text])) for record, item in stored]

    def bar(self, item: Item) -> Bar | None:
        if any(forgotten.bars(item) for forgotten in self._forgotten):
            return Bar.REMOVED
        seconds, bars = item.time.timestamp(), set()
        for record, earlier in self._like(item):
            if record.standing is Standing.UNDONE:
                bars |= {Bar.UNDONE} if seconds <= float(record.slot or "inf") else set()
            elif seconds <= self._seen(record, earlier):
                bars.add(Bar.REMOVED)
            elif record.standing is not Standing.ARCHIVED and seconds <= self._last_edit():
                bars.add(Bar.UNSURE)
        return next((bar for bar in Bar if bar in bars), None)

    def note_repeat(self, item: Item) -> None:
        """For an item that memory does hold. If its entry is deleted later, these words came before that."""
        seconds = item.time.timestamp()
        for record, earlier in self._like(item):
            if seconds > self._seen(record, earlier):
                said = Record(_LAST_SAID, record.fingerprint, Standing.KNOWN, item.agent, "", str(seconds))
                self._last_said[record.fingerprint] = said
                self._draft.record(self._files[-1], put=[said])

    def add(self, record: Record, item: Item) -> None:
        others = (known for known in self._earlier if known[0].fingerprint != record.fingerprint)
        self._earlier = [*others, (record, item, Knowledge([item.text]))]

    def _like(self, item: Item) -> list[tuple[Record, Item]]:
        return [
            (record, earlier)
            for record, earlier, knowledge in self._earlier
            if record.fingerprint == item.fingerprint or knowledge.covers(item.text)
        ]

    def _seen(self, record: Record, earlier: Item) -> float:
        repeated = self._last_said.get(record.fingerprint)
        return max(earlier.time.timestamp(), float(repeated.slot) if repeated else 0)

    def _last_edit(self) -> float:
        """Whatever was deleted had been deleted by then."""
        times = []
        for file in self._files:
            with suppress(OSError):
                times.append(file.path.stat().st_mtime)
        return max(times, default=float("inf"))
