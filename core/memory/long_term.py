"""Long-term memory: `MEMORY.md`, and its companion for when that is guarded, full or unfit to edit."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from core.memory.categories import COMPANION, INDEX
from core.memory.removals import Removal, Removals
from core.memory.saved_by_agent import is_saved_by_agent
from core.store.attribution import said_in
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, Kind, best_first, decoded, encoded
from core.store.ledger import LONG_TERM, Record, Standing
from core.store.likeness import Knowledge
from core.store.markdown import BEGIN, Document, as_text
from core.text.strings import characters, decode, tokens
from core.text.words import fingerprint
from core.wording import Lang, Message, Problem, files, problems

MAX_CHARACTERS = 10_000
HEALTHY_BYTES = 5 * 1024

# Tokens for `MEMORY.md`, `NOW.md` and `INDEX.md` together, and the first one's share.
CORE_TOKENS, HEALTHY_TOKENS = 3000, 2300

_ALSO_INJECTED = ("SESSION-STATE.md", "memory/NOW.md", "evolution/rules.md")


class AddStatus(StrEnum):
    """What became of an item that was to be remembered."""

    ADDED = "added"
    SAVED = "saved"  # by an earlier run
    KNOWN = "known"  # the file said so already
    BY_AGENT = "by_agent"  # the agent has written it into a file of its own
    REPLACED = "replaced"  # the owner has given a newer value since
    REMOVED = "removed"  # by the owner, so it stays out
    UNDONE = "undone"


class CompanionReason(StrEnum):
    """Why an addition went to the companion."""

    GUARDED = "guarded"
    FULL = "full"
    CONFLICTED = "conflicted"  # git left its markers in it
    UNFIT = "unfit"  # not UTF-8, or not readable


class Outcome(Struct, frozen=True):
    item: Item
    fate: AddStatus
    file: MemoryFile | None = None  # where it was added
    detour: CompanionReason | None = None
    filed: MemoryFile | None = None  # the category file that has its copy
    may_be_anew: bool = False  # it was removed, but perhaps before these words, so the owner is asked
    replaced: tuple[Item, ...] = ()  # the older items that it retired


class LongTermMemory(Struct, frozen=True, dict=True):
    """One workspace's long-term memory."""

    workspace: Path
    load_cap: int
    lang: Lang
    names_agent: bool = False  # where several agents' entries stand together
    shared: bool = False
    grows: bool = False  # its tree and index appear only as there is something to put in them

    @cached_property
    def main(self) -> MemoryFile:
        """Older hosts load `memory.md` only while there is no `MEMORY.md`, so creating one would hide it."""
        legacy = not os.path.lexists(self.workspace / "MEMORY.md") and os.path.lexists(self.workspace / "memory.md")
        return MemoryFile(self.workspace, "memory.md" if legacy else "MEMORY.md")

    @property
    def companion(self) -> MemoryFile:
        return MemoryFile(self.workspace, COMPANION)

    @property
    def capacity(self) -> int:
        return min(MAX_CHARACTERS, self.load_cap)

    @cached_property
    def is_layered(self) -> bool:
        """Whether `init` has laid this workspace out, or told its agent of the layers."""
        for name in ["AGENTS.md"] if self.grows else ["AGENTS.md", INDEX]:
            with suppress(Problem):
                if BEGIN in decode(MemoryFile(self.workspace, name).read() or b""):
                    return True
        return False

    @property
    def has_tree(self) -> bool:
        """Whether what is kept is filed by subject, indexed and reflected on."""
        return self.grows or self.is_layered


def over_health(content: bytes) -> int:
    """Estimate how many bytes must leave `MEMORY.md`; 0 or less where it is healthy."""
    return max(len(content) - HEALTHY_BYTES + 1, (tokens(decode(content)) - HEALTHY_TOKENS) * 5 // 2)


def remember(
    draft: Draft, memory: LongTermMemory, items: Iterable[Item], *, redo: bool = False, insist: bool = False
) -> list[Outcome]:
    """Add each item that memory does not hold, unless it was removed since it was said.

    With `insist`, the owner is asking for it by name, so an earlier removal no longer counts.
    """
    ranked = in_order(items)
    if not ranked:
        return []
    records = {} if insist else draft.records(memory.workspace, LONG_TERM)
    held, removals = MemoryContents(draft, memory), Removals(draft, [memory.main, memory.companion], records.values())
    outcomes, new = [], []
    for item in ranked:
        record = records.get(item.fingerprint)
        is_by_agent = not (memory.shared or removals.is_forgotten(item)) and is_saved_by_agent(memory.workspace, item)
        if is_by_agent or held.covers(item):
            first = record and record.standing is Standing.WRITTEN and stored_item(record).time == item.time
            known = AddStatus.BY_AGENT if is_by_agent else AddStatus.KNOWN
            outcomes.append(Outcome(item, AddStatus.SAVED if first and held.covers(item) else known))
            removals.note_repeat(item)
            if not record and not insist:  # so that it stays out if the owner deletes the line that said it
                record = records[item.fingerprint] = record_of(item, Standing.KNOWN)
                draft.record(memory.companion, put=[record])
                removals.add(record)
        elif (bar := None if insist else removals.bar(item)) and not (redo and bar is Removal.UNDONE):
            fate = AddStatus.UNDONE if bar is Removal.UNDONE else AddStatus.REMOVED
            outcomes.append(Outcome(item, fate, may_be_anew=bar is Removal.UNSURE))
        else:
            outcomes.append(Outcome(item, AddStatus.ADDED))
            new.append(item)
            records[item.fingerprint] = record_of(item, Standing.WRITTEN)
            removals.add(records[item.fingerprint])
            held.add(item.text)
    added = iter(_add(draft, memory, new) if new else ())
    return [next(added) if outcome.fate is AddStatus.ADDED else outcome for outcome in outcomes]


def _add(draft: Draft, memory: LongTermMemory, items: list[Item]) -> list[Outcome]:
    """Write the items into `MEMORY.md`, or else into its companion. Many go in one edit, since each edit parses."""
    obstacle = _obstacle(draft, memory.main)
    overflow = items if obstacle else _add_to_main(draft, memory, items)
    if overflow:
        draft.write(memory.companion, _with_items(draft, memory, memory.companion, overflow))
    outcomes, overflowed = [], set(overflow)
    for item in items:
        file, detour = (
            (memory.companion, obstacle or CompanionReason.FULL) if item in overflowed else (memory.main, None)
        )
        draft.record(file, put=[record_of(item, Standing.WRITTEN)])
        outcomes.append(Outcome(item, AddStatus.ADDED, file, detour))
    return outcomes


def in_order(items: Iterable[Item]) -> list[Item]:
    """Day by day, and in a day the best first, in case room runs out."""
    return sorted(items, key=lambda item: (item.day, best_first(item)))


def still_remembered(draft: Draft, memory: LongTermMemory, agent: str, day: date) -> list[Item]:
    """Return the day's items that we added and that are still there. They outlive their transcripts."""
    records = draft.records(memory.workspace, LONG_TERM).values()
    written = (record for record in records if record.standing is Standing.WRITTEN and record.agent == agent)
    items = [item for item in map(stored_item, written) if item.day == day]
    return list(filter(MemoryContents(draft, memory).covers, items)) if items else []


def conflicts_in(memory: LongTermMemory) -> list[Message]:
    """Warn of each loaded file that has a git conflict. Only the owner can say which side stands."""
    warnings = []
    for file in memory.main, memory.companion, *(MemoryFile(memory.workspace, name) for name in _ALSO_INJECTED):
        with suppress(Problem):  # whoever needs the file reports it
            if conflicts := Document.from_text(decode(file.read() or b"")).conflicts:
                warnings.append(problems.CONFLICT_MARKERS(path=file.path, line=conflicts[0].start + 1))
    return warnings


def stored_item(record: Record) -> Item:
    return decoded(record.item)


class MemoryContents:
    """What the two files say now, in any layout and any encoding."""

    def __init__(self, draft: Draft, memory: LongTermMemory) -> None:
        self._fingerprints: set[str] = set()
        self._knowledge = Knowledge()
        for file in memory.main, memory.companion:
            try:
                statements = draft.view(file).settled().outline.statements if draft.read(file) else []
            except Problem:
                if file == memory.companion:
                    raise
                continue
            for statement in statements:
                for part in dict.fromkeys([statement, *statement.split("\n")]):
                    self.add(said_in(part))

    def add(self, text: str) -> None:
        self._fingerprints.add(fingerprint(text))
        self._knowledge.add(text)

    def covers(self, item: Item) -> bool:
        return item.fingerprint in self._fingerprints or self._knowledge.covers(item.text)


def line_of(memory: LongTermMemory, item: Item) -> str:
    """Word an item as an entry. Rules say "you" and "I", so they are written as quotes."""
    if item.kind is Kind.LESSON:
        form = files.LEARNT
    elif item.original:
        form = files.IN_SHORT_TO if memory.names_agent else files.IN_SHORT
    elif item.is_restated:
        form = files.RESTATED
    elif item.is_quoted or item.pointer:
        form = files.POINTED_AT_QUOTE if item.is_quoted else files.POINTED_AT
    else:
        form = files.QUOTE_TO if memory.names_agent else files.QUOTE
    return form.say(memory.lang, day=item.day, agent=item.agent, text=as_text(item.text))


def record_of(item: Item, standing: Standing) -> Record:
    return Record(LONG_TERM, item.fingerprint, standing, item.agent, item.session, item=encoded(item))


def _obstacle(draft: Draft, main: MemoryFile) -> CompanionReason | None:
    """Say why nothing at all can be added to `MEMORY.md`."""
    if draft.is_guarded(main):
        return CompanionReason.GUARDED
    try:
        return CompanionReason.CONFLICTED if draft.document(main).conflicts else None
    except Problem:
        return CompanionReason.UNFIT


def _add_to_main(draft: Draft, memory: LongTermMemory, items: list[Item]) -> list[Item]:
    """Add, in order, each item for which there is room, and return the others."""
    bare_lines = "".join(f"- {line_of(memory, item)}\n" for item in items).encode()
    if _fits(memory, (draft.read(memory.main) or b"") + bare_lines):  # else there is no need to parse the file
        content = _with_items(draft, memory, memory.main, items)
        if _fits(memory, content):
            draft.write(memory.main, content)
            return []
    if len(items) == 1:
        return items
    half = len(items) // 2
    return _add_to_main(draft, memory, items[:half]) + _add_to_main(draft, memory, items[half:])


def _fits(memory: LongTermMemory, content: bytes) -> bool:
    return characters(content.decode()) <= memory.capacity and not (memory.is_layered and over_health(content) > 0)


def _with_items(draft: Draft, memory: LongTermMemory, file: MemoryFile, items: list[Item]) -> bytes:
    title, groups = files.SHARED_TITLE if memory.shared else files.MEMORY_TITLE, defaultdict(list)
    for item in items:
        groups[files.GROUPS[item.kind]].append(line_of(memory, item))
    document = draft.document(file).titled(title.say(memory.lang))
    for group, lines in groups.items():
        document = document.with_bullets(group.wordings(memory.lang), lines)
    return document.to_bytes()
