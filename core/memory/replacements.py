"""Newer replaces older: a new value retires our own line about the same thing, and a thing said twice stands once.

What was said when decides, and not what was read when. So any order of runs ends in the same memory.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from msgspec import Struct, structs

from core.memory.archive import archive
from core.memory.categories import category_files
from core.memory.long_term import (
    AddStatus,
    LongTermMemory,
    MemoryContents,
    Outcome,
    in_order,
    record_of,
    remember,
    stored_item,
)
from core.memory.removals import REPLACED, Removal, Removals
from core.store.attribution import OWNERS_FORM, is_filed
from core.store.draft import Draft
from core.store.entries import Entry, ParsedFile, remove_lines
from core.store.items import Item, Kind
from core.store.ledger import LONG_TERM, Record, Standing
from core.text.claims import claim_of
from core.text.forms_of_address import choices_in, turned_round
from core.text.neighbours import Neighbours
from core.text.strings import decode
from core.text.succession import includes, succession
from core.wording import Problem

_SAID = (Standing.WRITTEN, Standing.KNOWN)


def remember_latest(
    draft: Draft,
    memory: LongTermMemory,
    shared: LongTermMemory,
    items: Iterable[Item],
    *,
    redo: bool = False,
    insist: bool = False,
) -> list[Outcome]:
    """As `remember`, but each item retires the lines that it outdates, with their copies in `shared` memory."""
    ranked = in_order(items)
    if not ranked:
        return []
    records = draft.records(memory.workspace, LONG_TERM).values()
    said = _Said(stored_item(record) for record in records if record.standing in _SAID)
    replacer = _Replacer(draft, memory, shared, said, redo, insist)
    outcomes: list[Outcome] = []
    plain: list[Item] = []  # added together, since that reads the files once
    for item in ranked:
        if said.related_to(item):
            outcomes += remember(draft, memory, plain, redo=redo, insist=insist)
            plain = []
            outcomes = followed_by(outcomes, [replacer.add(item)])
        else:
            plain.append(item)
        said.add(item)
    return outcomes + remember(draft, memory, plain, redo=redo, insist=insist)


def followed_by(earlier: Iterable[Outcome], later: Sequence[Outcome]) -> list[Outcome]:
    """Join the outcomes of one run. An item that it added and then retired counts as replaced."""
    retired = {old.fingerprint for outcome in later for old in outcome.replaced}
    overtaken = (
        Outcome(outcome.item, AddStatus.REPLACED, replaced=outcome.replaced)
        if outcome.item.fingerprint in retired
        else outcome
        for outcome in earlier
    )
    return [*overtaken, *later]


def earlier_values(draft: Draft, memory: LongTermMemory) -> dict[tuple[str, date], Item]:
    """Return the latest line that each new value retired, by the fingerprint and the day of the new one."""
    records = draft.records(memory.workspace, LONG_TERM)
    marks = (mark for mark in draft.records(memory.workspace, REPLACED).values() if mark.fingerprint in records)
    retired = [(mark, stored_item(records[mark.fingerprint])) for mark in marks if mark.entry]
    retired.sort(key=lambda pair: pair[1].time)
    return {
        (mark.entry, datetime.fromtimestamp(float(mark.slot), old.time.tzinfo).date()): old for mark, old in retired
    }


class _Said:
    """The items that were ever kept, for finding the few on the same subject as a new one."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items: list[Item] = []
        self._marks: set[tuple[str, str]] = set()
        self._neighbours: dict[str, Neighbours] = defaultdict(Neighbours)  # by agent
        self._choosing: list[Item] = []
        for item in items:
            self.add(item)

    def add(self, item: Item) -> None:
        if item.kind is Kind.LESSON or (item.agent, item.fingerprint) in self._marks:
            return
        self._marks.add((item.agent, item.fingerprint))
        self._neighbours[item.agent].add(len(self._items), claim_of(item.owners_view))
        self._items.append(item)
        if choices_in(item.owners_view):
            self._choosing.append(item)

    def related_to(self, item: Item) -> list[Item]:
        """Return those, said to the same agent, that outdate or repeat the item, or that it outdates or repeats."""
        if item.kind is Kind.LESSON:
            return []
        near = [self._items[number] for number in self._neighbours[item.agent].near(claim_of(item.owners_view))]
        others = dict.fromkeys([*near, *(self._choosing if choices_in(item.owners_view) else ())])
        return [
            other
            for other in others
            if other.agent == item.agent
            and other.fingerprint != item.fingerprint
            and _are_related(other.owners_view, item.owners_view)
        ]


class _Replacer(Struct):
    draft: Draft
    memory: LongTermMemory
    shared: LongTermMemory
    said: _Said
    redo: bool
    insist: bool

    def add(self, item: Item) -> Outcome:
        draft, memory, seconds = self.draft, self.memory, item.time.timestamp()
        records = draft.records(memory.workspace, LONG_TERM)
        held, removals = (
            MemoryContents(draft, memory),
            Removals(draft, [memory.main, memory.companion], records.values()),
        )
        marks = [other.fingerprint for other in self.said.related_to(item)]
        others = [stored_item(records[mark]) for mark in marks if mark in records and records[mark].standing in _SAID]
        older = [other for other in others if removals.last_said(other) < seconds]
        is_held = held.covers(item)
        bar = None if is_held or self.insist else removals.bar(item)
        newer = (other for other in others if removals.last_said(other) > seconds and not (is_held or self.insist))
        for later in newer:
            if outdated := succession(item.owners_view, later.owners_view):
                if not bar:
                    self._keep_the_rest(item, outdated.rest)
                return Outcome(item, AddStatus.REPLACED)
        is_barred = bar and not (self.redo and bar is Removal.UNDONE)
        is_weighed = not bar and removals.last_said(item) >= seconds and not (self.redo or self.insist)
        retired = [] if is_barred or is_weighed else [old for old in older if self._retire(old, item)]
        repeated = (other for other in others if other not in retired and includes(other.owners_view, item.owners_view))
        if not is_held and (same := next(filter(held.covers, repeated), None)):
            removals.note_repeat(structs.replace(same, time=item.time))
            if item.fingerprint not in records:
                draft.record(memory.companion, put=[record_of(item, Standing.KNOWN)])
            return Outcome(item, AddStatus.KNOWN, replaced=tuple(retired))
        (outcome,) = remember(draft, memory, [item], redo=self.redo, insist=self.insist)
        return structs.replace(outcome, replaced=tuple(retired))

    def _retire(self, old: Item, new: Item) -> bool:
        """Retire an item that the new one outdates or says more fully. Return whether it is gone."""
        outdated = succession(old.owners_view, new.owners_view)
        is_fuller = includes(new.owners_view, old.owners_view) and not includes(old.owners_view, new.owners_view)
        if not (outdated or is_fuller) or not _take_out(self.draft, self.memory, old, new, is_news=bool(outdated)):
            return False
        if self.shared.workspace != self.memory.workspace:
            with suppress(Problem):  # the run reports a shared memory that it cannot read
                _take_out(self.draft, self.shared, old, new, is_news=False)
        self._keep_the_rest(old, outdated.rest if outdated else "")
        return True

    def _keep_the_rest(self, old: Item, rest: str) -> None:
        """Keep what else an outdated line said, as a line of its own."""
        if rest:
            item = structs.replace(old, text=turned_round(rest) if old.is_agents_wording else rest, original="")
            self.add(item)
            self.said.add(item)


def _take_out(draft: Draft, memory: LongTermMemory, old: Item, new: Item, *, is_news: bool) -> bool:
    """Move an item's line to the archive, and drop its copies. Return whether it has gone."""
    record = draft.records(memory.workspace, LONG_TERM).get(old.fingerprint)
    if not record or record.agent != new.agent:
        return False
    entries = list(_lines_of(draft, memory, old))
    lines = [entry for entry in entries if not entry.is_copy]
    if not all(_is_as_we_wrote_it(entry) and draft.can_edit(entry.file) for entry in lines):
        return False
    for file in dict.fromkeys(entry.file for entry in entries if draft.can_edit(entry.file)):
        remove_lines(draft, file, {number for entry in entries if entry.file == file for number in entry.span})
    for entry in lines:
        archive(draft, entry.file, entry.lines, new.day, memory.lang)
    earlier = draft.records(memory.workspace, REPLACED).get(old.fingerprint)
    if lines or not earlier:
        successor = new.fingerprint if lines and is_news else ""
        mark = Record(
            REPLACED, old.fingerprint, Standing.ARCHIVED, new.agent, "", str(new.time.timestamp()), "", successor
        )
        draft.record(lines[0].file if lines else memory.companion, put=[mark])
    return bool(lines)


def _lines_of(draft: Draft, memory: LongTermMemory, item: Item) -> Iterator[Entry]:
    drafted = [edit.file for edit in draft.edits]
    for file in memory.main, memory.companion, *category_files(memory.workspace, drafted):
        with suppress(Problem):
            if file in (memory.main, memory.companion) or OWNERS_FORM.search(decode(draft.read(file) or b"")):
                source = ParsedFile(file, draft.view(file))
                found = (entry for entry in source.bullets() if entry.fingerprint == item.fingerprint)
                yield from (entry for entry in found if entry.start not in source.document.region)


def _is_as_we_wrote_it(entry: Entry) -> bool:
    """Whether it is our quote, with nothing added after it or under it."""
    if is_filed(entry.lines[0]):
        return True
    return (
        not entry.by_hand
        and len("\n".join(entry.lines).strip().splitlines()) == 1
        and entry.visible.endswith(("」", "”"))
    )


@lru_cache(maxsize=4096)  # an item is compared when it is sorted out, when it is added, and when it is said again
def _are_related(first: str, second: str) -> bool:
    return any(succession(*pair) or includes(*pair) for pair in ((first, second), (second, first)))
