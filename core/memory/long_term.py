"""Long-term memory: `MEMORY.md`, and its companion for when that is guarded, full or unfit to edit."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from core.memory.categories import INDEX
from core.memory.removals import Bar, Removals
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, Kind, best_first, decoded, encoded
from core.store.ledger import Record, Standing
from core.store.likeness import Knowledge
from core.store.markdown import BEGIN, Document, as_text, unescaped
from core.text.strings import characters, decode, fingerprint, tokens
from core.wording import Lang, Message, Problem, files, problems

SHELF = "long-term"
COMPANION = "memory/long-term.md"
MAX_CHARACTERS = 10_000
HEALTHY_BYTES = 5 * 1024

# Tokens for `MEMORY.md`, `NOW.md` and `INDEX.md` together, and the first one's share.
CORE_TOKENS, HEALTHY_TOKENS = 3000, 2300

OWNERS_FORM = re.compile(r"(?:主人|Owner)[^「“\n]{0,80}[:：] ?[「“]")  # how we mark the owner's words

_ALSO_INJECTED = ("SESSION-STATE.md", "memory/NOW.md", "evolution/rules.md")
_QUOTED = re.compile(
    r"(?:\*\*(?:决策|Decision)\*\*[:：] ?)?\d{4}-\d\d-\d\d "
    r"(?:(?:主人|Owner)[^「“]{0,80}[「“](.+)[」”]|(?:\S+ 的经验：|Learnt by \S+: )((?:(?! <!--).)+))"
)


class Fate(StrEnum):
    ADDED = "added"
    SAVED = "saved"  # by an earlier run
    KNOWN = "known"  # the file said so already
    REMOVED = "removed"  # by the owner, so it stays out
    UNDONE = "undone"


class Detour(StrEnum):
    """Why an addition went to the companion."""

    GUARDED = "guarded"
    FULL = "full"
    CONFLICTED = "conflicted"  # git left its markers in it
    UNFIT = "unfit"  # not UTF-8, or not readable


@dataclass(frozen=True)
class Outcome:
    item: Item
    fate: Fate
    file: MemoryFile | None = None  # where it was added
    detour: Detour | None = None
    filed: MemoryFile | None = None  # the category file that has its copy
    may_be_anew: bool = False  # it was removed, but perhaps before these words, so the owner is asked


@dataclass(frozen=True)
class Shelf:
    """One workspace's long-term memory."""

    workspace: Path
    load_cap: int
    lang: Lang
    names_agent: bool = False  # where several agents' entries stand together
    shared: bool = False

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
        """Whether `init` has laid this workspace out."""
        for name in "AGENTS.md", INDEX:
            with suppress(Problem):
                if BEGIN in decode(MemoryFile(self.workspace, name).read() or b""):
                    return True
        return False


def over_health(content: bytes) -> int:
    """Roughly how many bytes must leave `MEMORY.md`; 0 or less where it is healthy."""
    return max(len(content) - HEALTHY_BYTES + 1, (tokens(decode(content)) - HEALTHY_TOKENS) * 5 // 2)


def remember(
    draft: Draft, shelf: Shelf, items: Iterable[Item], *, redo: bool = False, insist: bool = False
) -> list[Outcome]:
    """Add each item that memory does not hold, unless it was removed since it was said.

    The best go first, in case room runs out.
    With `insist`, the owner is asking for it by name, so an earlier removal no longer counts.
    """
    ranked = sorted(items, key=lambda item: (item.day, best_first(item)))
    if not ranked:
        return []
    records = {} if insist else draft.records(shelf.workspace, SHELF)
    held, removals = Holdings(draft, shelf), Removals(draft, [shelf.main, shelf.companion], records.values())
    outcomes, additions = [], _Additions(draft, shelf)
    for item in ranked:
        record = records.get(item.fingerprint)
        if held.covers(item):
            first = record and record.standing is Standing.WRITTEN and stored_item(record).time == item.time
            outcomes.append(Outcome(item, Fate.SAVED if first else Fate.KNOWN))
            removals.note_repeat(item)
            if not record and not insist:  # so that it stays out if the owner deletes the line that said it
                records[item.fingerprint] = record_of(item, Standing.KNOWN)
                draft.record(shelf.companion, put=[records[item.fingerprint]])
                removals.add(records[item.fingerprint], item)
        elif (bar := None if insist else removals.bar(item)) and not (redo and bar is Bar.UNDONE):
            fate = Fate.UNDONE if bar is Bar.UNDONE else Fate.REMOVED
            outcomes.append(Outcome(item, fate, may_be_anew=bar is Bar.UNSURE))
        else:
            outcomes.append(additions.add(item))
            records[item.fingerprint] = record_of(item, Standing.WRITTEN)
            removals.add(records[item.fingerprint], item)
            held.add(item.text)
    additions.write()
    return outcomes


def still_remembered(draft: Draft, shelf: Shelf, agent: str, day: date) -> list[Item]:
    """The items that we added and that are still there, which outlive their transcripts."""
    records = draft.records(shelf.workspace, SHELF).values()
    written = (stored_item(one) for one in records if one.standing is Standing.WRITTEN and one.agent == agent)
    items = [item for item in written if item.day == day]
    held = Holdings(draft, shelf) if items else None
    return [item for item in items if held and held.covers(item)]


def conflicts_in(shelf: Shelf) -> list[Message]:
    """Only the owner can say which side of a git conflict stands."""
    found = []
    for file in shelf.main, shelf.companion, *(MemoryFile(shelf.workspace, name) for name in _ALSO_INJECTED):
        with suppress(Problem):  # whoever needs the file reports it
            conflicts = Document.from_text(decode(file.read() or b"")).conflicts
            found += [problems.CONFLICT_MARKERS(path=file.path, line=lines.start + 1) for lines in conflicts[:1]]
    return found


def said_in(line: str) -> str:
    """An entry's own words, without the date and attribution that we put around them."""
    quoted = _QUOTED.match(line)
    return unescaped(quoted[1] or quoted[2] if quoted else line)


def stored_item(record: Record) -> Item:
    return decoded(record.item)


class Holdings:
    """What the two files say now, in any layout and any encoding."""

    def __init__(self, draft: Draft, shelf: Shelf) -> None:
        self._fingerprints: set[str] = set()
        self._knowledge = Knowledge()
        for file in shelf.main, shelf.companion:
            try:
                statements = draft.view(file).settled().outline.statements if draft.read(file) else []
            except Problem:
                if file == shelf.companion:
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


class _Additions:
    """Lines for the two files. Those after the first of a group wait, since every edit means parsing the file again."""

    def __init__(self, draft: Draft, shelf: Shelf) -> None:
        self._draft, self._shelf = draft, shelf
        self._waiting: dict[tuple[MemoryFile, Kind], list[str]] = {}
        self._size = 0  # of the main file, with what waits for it

    def add(self, item: Item) -> Outcome:
        shelf, line = self._shelf, line_of(self._shelf, item)
        detour = self._detour or self._add_to_main(item.kind, line)
        file = shelf.companion if detour else shelf.main
        if detour:
            self._waiting.setdefault((file, item.kind), []).append(line)
        self._draft.record(file, put=[record_of(item, Standing.WRITTEN)])
        return Outcome(item, Fate.ADDED, file, detour)

    def write(self) -> None:
        for (file, kind), lines in self._waiting.items():
            if lines:
                self._draft.write(file, self._with(file, kind, lines))

    @cached_property
    def _detour(self) -> Detour | None:
        if self._draft.is_guarded(self._shelf.main):
            return Detour.GUARDED
        try:
            document = self._draft.document(self._shelf.main)
        except Problem:
            return Detour.UNFIT
        self._size = characters(document.to_bytes().decode())
        return Detour.CONFLICTED if document.conflicts else None

    def _add_to_main(self, kind: Kind, line: str) -> Detour | None:
        file, capacity = self._shelf.main, self._shelf.capacity
        if self._shelf.is_layered:  # its core stays healthy, and so small enough to parse for each line
            content = self._with(file, kind, [line])
            if over_health(content) > 0 or characters(content.decode()) > capacity:
                return Detour.FULL
            self._draft.write(file, content)
            return None
        size = self._size + characters(f"- {line}\r\n")
        if size > capacity:
            return Detour.FULL
        if (file, kind) in self._waiting:
            self._waiting[file, kind].append(line)
        else:
            content = self._with(file, kind, [line])
            size = self._size + characters(content.decode()) - characters((self._draft.read(file) or b"").decode())
            if size > capacity:
                return Detour.FULL
            self._draft.write(file, content)
            self._waiting[file, kind] = []
        self._size = size
        return None

    def _with(self, file: MemoryFile, kind: Kind, lines: list[str]) -> bytes:
        lang, title = self._shelf.lang, files.SHARED_TITLE if self._shelf.shared else files.MEMORY_TITLE
        document = self._draft.document(file).titled(title.say(lang))
        return document.with_bullets(files.GROUPS[kind].wordings(lang), lines).to_bytes()


def line_of(shelf: Shelf, item: Item) -> str:
    """Rules say "you" and "I", so they are stored as quotes."""
    quote = files.POINTED_AT if item.pointer else files.QUOTE_TO if shelf.names_agent else files.QUOTE
    quote = files.POINTED_AT_QUOTE if item.is_quoted else quote
    form = files.LEARNT if item.kind is Kind.LESSON else quote
    return form.say(shelf.lang, day=item.day, agent=item.agent, text=as_text(item.text))


def record_of(item: Item, standing: Standing) -> Record:
    return Record(SHELF, item.fingerprint, standing, item.agent, item.session, item=encoded(item))
