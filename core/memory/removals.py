"""A removal bars what was said before it. What the owner says again afterwards is new."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto

from core.store.draft import Draft, MemoryFile
from core.store.forgotten import forgotten_in
from core.store.items import Item, decoded
from core.store.ledger import Record, Standing
from core.store.likeness import Knowledge, gist_of
from core.store.markdown import unescaped

_LAST_SAID = "last said"  # a shelf: when the owner last repeated an entry that memory still held
# A shelf of the entries that a newer one retired. `slot` has the time, and `entry` the newer one, if the value changed.
REPLACED = "replaced"


class Removal(Enum):
    """Why an item may not be added again. An earlier member wins."""

    REMOVED = auto()
    UNDONE = auto()
    UNSURE = auto()  # it was removed by hand, perhaps before these words and perhaps after


class Removals:
    """Tells whether an item that long-term memory does not hold now was removed from it."""

    def __init__(self, draft: Draft, files: Sequence[MemoryFile], records: Iterable[Record]) -> None:
        self._draft, self._files, workspace = draft, files, files[0].workspace
        self._forgotten = forgotten_in(draft, workspace)
        self._last_said = draft.records(workspace, _LAST_SAID)
        self._replaced = draft.records(workspace, REPLACED)
        self._earlier: dict[str, tuple[Record, Item, str]] = {}  # with its gist
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        item = decoded(record.item)
        self._earlier[record.fingerprint] = record, item, gist_of(unescaped(item.text))

    def bar(self, item: Item) -> Removal | None:
        if self.is_forgotten(item):
            return Removal.REMOVED
        seconds, bars = item.time.timestamp(), set()
        for record, last_said in self._like(item):
            if record.standing is Standing.UNDONE:
                if seconds <= float(record.slot or "inf"):
                    bars.add(Removal.UNDONE)
            elif seconds <= last_said:
                bars.add(Removal.REMOVED)
            elif not self._left_in_order(record, last_said) and seconds <= self._last_edit():
                bars.add(Removal.UNSURE)
        return next((bar for bar in Removal if bar in bars), None)

    def is_forgotten(self, item: Item) -> bool:
        return any(forgotten.bars(item) for forgotten in self._forgotten)

    def note_repeat(self, item: Item) -> None:
        """Note that an item was said while memory held it. If its entry is deleted later, these words came first."""
        seconds = item.time.timestamp()
        for record, last_said in self._like(item):
            if seconds > last_said:
                said = Record(_LAST_SAID, record.fingerprint, Standing.KNOWN, item.agent, "", str(seconds))
                self._last_said[record.fingerprint] = said
                self._draft.record(self._files[-1], put=[said])

    def last_said(self, item: Item) -> float:
        """Return when the owner last said these very words, as far as runs have read; 0 if never."""
        if item.fingerprint not in self._earlier:
            return 0
        repeated = self._last_said.get(item.fingerprint)
        return max(self._earlier[item.fingerprint][1].time.timestamp(), float(repeated.slot) if repeated else 0)

    def _left_in_order(self, record: Record, last_said: float) -> bool:
        """Whether we took the entry out ourselves, so that it is known which words came after that."""
        replaced = self._replaced.get(record.fingerprint)
        return record.standing is Standing.ARCHIVED or bool(replaced and float(replaced.slot) >= last_said)

    def _like(self, item: Item) -> Iterator[tuple[Record, float]]:
        """Yield the records that say the same, each with when the owner last said it."""
        mark, wanted = item.fingerprint, gist_of(item.text)
        for record, earlier, gist in self._earlier.values():
            if record.fingerprint == mark or (wanted in gist and Knowledge([earlier.text]).covers(item.text)):
                yield record, self.last_said(earlier)

    def _last_edit(self) -> float:
        """Return when the files last changed. Whatever was deleted had been deleted by then."""
        times = []
        for file in self._files:
            with suppress(OSError):
                times.append(file.path.stat().st_mtime)
        return max(times, default=float("inf"))
