"""Looking a workspace over for what a clean-up could do. No memory file changes."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from core.cleanup import meaning, slim
from core.cleanup.duplicates import Cosines, Pairing, is_comparable
from core.cleanup.layout import movable_entries, spot_of
from core.cleanup.secrets import written_secrets
from core.cleanup.stale import stale_entries
from core.memory import category_entries
from core.memory.categories import category_files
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
        entries = [entry for source in self._sources.values() for entry in movable_entries(source)]
        comparable = list(filter(is_comparable, entries))
        self.entries += len(comparable)

        standing = {memory.main: 2, memory.companion: 1}
        pairing = Pairing(comparable, self._cosines(comparable), self._is_wanted, standing, by_agent=not memory.shared)
        findings = list(pairing.findings())
        taken = _first_lines(findings)

        def may_offer(kind: Flaw, entry: Entry) -> bool:
            is_taken = any((entry.file.relative, number) in taken for number in entry.span)
            is_dismissed = key_of(kind, workspace, fingerprint(entry.statement)) in self._dismissed
            return not (is_taken or is_dismissed or self._holds_secret(spot_of(entry)))

        copied = category_entries.copies(draft, workspace) if memory.is_layered else set()
        stale = stale_entries(self.db, self.world, workspace, entries)
        offered = (entry for entry in stale if may_offer(Flaw.STALE, entry) and may_offer(Flaw.SLIM, entry))
        findings += slim.set_aside(memory, list(islice(offered, _MOST_STALE)), copied)
        taken = _first_lines(findings)

        if main := self._sources.get(memory.main.relative):
            content = main.document.to_bytes()
            if size_key(workspace, len(content)) not in self._dismissed:
                in_main = [entry for entry in entries if entry.source is main]
                findings += slim.slim(memory, content, in_main, findings, copied, partial(may_offer, Flaw.SLIM))
            waiting = (entry for entry in entries if entry.file == memory.companion and may_offer(Flaw.MOVE, entry))
            self.moves += slim.move_in(memory, len(content), waiting)
        self.findings[:0] = (finding for finding in leaked if not self._dismissed.issuperset(finding.keys))
        self.findings += findings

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


def _first_lines(findings: Iterable[Finding]) -> set[tuple[str, int]]:
    return {(spot.relative, spot.line - 1) for finding in findings for spot in finding.spots}
