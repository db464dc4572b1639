"""Looking a workspace over for what a clean-up could do. No memory file changes."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from core.cleanup import meaning, slim
from core.cleanup.duplicates import Cosines, Pairing, is_comparable
from core.cleanup.layout import can_leave, can_merge, movable_entries, pointed_at, spot_of
from core.cleanup.repeats import repeated_units
from core.cleanup.secrets import written_secrets
from core.cleanup.stale import stale_entries
from core.cleanup.units import is_lead_in
from core.memory import category_entries
from core.memory.categories import category_files
from core.memory.long_term import LongTermMemory
from core.search import index
from core.search.index import with_index
from core.store.dismissals import dismissed
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, ParsedFile
from core.store.erasure import known_passwords
from core.store.findings import Finding, Flaw, Spot, key_of, size_key
from core.text.secrets import Secrets
from core.text.words import fingerprint
from core.wording import Message, Problem, collecting, problems
from core.world import World

_MOST_STALE = 20  # for one workspace at a time
_RANKS = {Flaw.SECRET: 0, Flaw.CONFLICT: 1, Flaw.SLIM: 2, Flaw.DUPLICATE: 2, Flaw.STALE: 3}


@dataclass
class Scan:
    """Collects the findings of one workspace after another."""

    db: sqlite3.Connection
    world: World
    on_step: Callable[[str], None]
    findings: list[Finding] = field(default_factory=list)
    moves: list[Finding] = field(default_factory=list)  # offered apart, since nothing is wrong with those lines
    problems: list[Message] = field(default_factory=list)  # files that were not looked at
    warnings: list[Message] = field(default_factory=list)
    by_meaning: bool = False
    entries: int = 0

    def __post_init__(self) -> None:
        self._dismissed = dismissed(self.db)
        indexed = with_index(self.world.home, index.known_passwords, self.world.limits.step_seconds)
        self._passwords = known_passwords(self.db) | indexed
        self._sources: dict[str, ParsedFile] = {}  # of the workspace in hand, by relative path

    def look_at(self, workspace: Path) -> None:
        memory, draft = self.world.memory_of(workspace), Draft(self.db, self.world.guard)
        self.on_step(workspace.name)
        self._sources = self._read(draft, [memory.main, memory.companion, *category_files(workspace)])
        leaked = written_secrets(draft, memory, self._passwords)
        entries, findings = list[Entry](), list[Finding]()
        for source in self._sources.values():
            in_file = movable_entries(source)
            repeats = self._repeats(source, in_file)
            spots = (spot for finding in repeats for spot in finding.leaving)
            repeated = {spot.line + offset for spot in spots for offset in range(len(spot.lines))}
            entries += (entry for entry in in_file if entry.line not in repeated)
            findings += repeats
        findings += self._pairs(memory, entries)
        taken = {(spot.relative, spot.line - 1) for finding in findings for spot in finding.spots}

        def may_offer(kind: Flaw, entry: Entry) -> bool:
            is_dismissed = key_of(kind, workspace, fingerprint(entry.statement)) in self._dismissed
            return not (is_dismissed or self._holds_secret(spot_of(entry)))

        free = [entry for entry in entries if all((entry.file.relative, at) not in taken for at in entry.span)]
        main = self._sources.get(memory.main.relative)
        pointed = pointed_at(main.document.lines) if main else []  # such a file is a part of `MEMORY.md`
        copied = category_entries.copies(draft, workspace) if memory.has_tree else set()
        unlinked = [entry for entry in free if entry.file.relative not in pointed]
        stale = stale_entries(self.db, self.world, workspace, unlinked)
        offered = (entry for entry in stale if may_offer(Flaw.STALE, entry) and may_offer(Flaw.SLIM, entry))
        aside = list(islice(offered, _MOST_STALE))
        findings += slim.set_aside(memory, aside, copied)

        if main:
            size = len(main.document.to_bytes())
            if size_key(workspace, size) not in self._dismissed:
                in_main, may_move = [entry for entry in entries if entry.source is main], partial(may_offer, Flaw.SLIM)
                findings += slim.slim(draft.branch(), memory, main, in_main, findings, copied, may_move)
            waiting = (entry for entry in free if entry.file == memory.companion and entry not in aside)
            self.moves += slim.move_in(memory, size, filter(partial(may_offer, Flaw.MOVE), waiting))
        findings += (finding for finding in leaked if not self._dismissed.issuperset(finding.keys))
        self.findings = sorted([*self.findings, *findings], key=_worth)

    def _repeats(self, source: ParsedFile, entries: Sequence[Entry]) -> list[Finding]:
        pairs = ((spot_of(first), spot_of(later)) for first, later in repeated_units(source, entries))
        findings = (Finding(Flaw.DUPLICATE, str(source.file.workspace), pair, (1,)) for pair in pairs)
        return list(filter(self._is_wanted, findings))

    def _pairs(self, memory: LongTermMemory, entries: Sequence[Entry]) -> Iterator[Finding]:
        """Yield the duplicates and conflicts whose entry can leave without harm to its document."""
        comparable = [entry for entry in entries if is_comparable(entry) and not _introduces(entry)]
        self.entries += len(comparable)
        comparable = [entry for entry in comparable if not entry.is_secret]  # no finding may show one
        by_place = {(entry.file.relative, entry.line): entry for entry in comparable}

        def is_wanted(finding: Finding) -> bool:
            pair = [by_place[spot.relative, spot.line] for spot in finding.spots]
            if finding.kind is Flaw.DUPLICATE and not can_merge(pair[1], pair[0]):
                return False
            return all(can_leave(pair[place]) for place in finding.goes or (0, 1)) and self._is_wanted(finding)

        standing = {memory.main: 2, memory.companion: 1}
        pairing = Pairing(comparable, self._cosines(comparable), is_wanted, standing, by_agent=not memory.shared)
        return pairing.findings()

    def _read(self, draft: Draft, files: Sequence[MemoryFile]) -> dict[str, ParsedFile]:
        """A file with two names is read under the first, or it would be a duplicate of itself."""
        sources = {}
        for file in {file.real_path: file for file in reversed(files)}.values():
            with collecting(self.problems):
                sources[file] = ParsedFile(file, draft.document(file), self._passwords)
        return {file.relative: sources[file] for file in files if file in sources}

    def _holds_secret(self, spot: Spot) -> bool:
        """Look in its own lines, and in the headings that a report shows with it."""
        lines = range(spot.line - 1, spot.line - 1 + len(spot.lines))
        in_lines = not self._sources[spot.relative].secret_lines.isdisjoint(lines)
        return in_lines or any(map(Secrets().within, spot.headings))

    def _is_wanted(self, finding: Finding) -> bool:
        """A line that holds a secret is left where it is, since a report would carry it to a chat."""
        return not any(map(self._holds_secret, finding.spots)) and self._dismissed.isdisjoint(finding.keys)

    def _cosines(self, entries: Sequence[Entry]) -> Cosines:
        embedder = self.world.embedder
        if embedder is None or len(entries) < 2 or self.warnings:
            return {}
        safe = {place: entry.statement for place, entry in enumerate(entries) if not self._holds_secret(spot_of(entry))}
        try:
            from core.search.vectors import closest_pairs

            cosines = with_index(
                self.world.home,
                lambda db: closest_pairs(db, embedder, safe, meaning.RELATED, self.on_step),
                self.world.limits.step_seconds,
            )
        except (Problem, ImportError) as error:
            self.warnings.append(error.message if isinstance(error, Problem) else problems.NO_SEMANTIC_EXTRA())
            cosines = {}
        self.by_meaning = not self.warnings
        return cosines


def _introduces(entry: Entry) -> bool:
    return entry.has_more and is_lead_in(entry.visible)


def _worth(finding: Finding) -> tuple[int, int]:
    """Secrets come first, then what is wrong, and then what frees the most room."""
    freed = sum(spot.size for spot in finding.leaving) if finding.kind in (Flaw.SLIM, Flaw.DUPLICATE) else 0
    return _RANKS[finding.kind], -freed if finding.goes else 1
