"""Looking a workspace over. No memory file changes."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec import structs

from core.cleanup import meaning, slim
from core.cleanup.duplicates import Cosines, Pairing, is_comparable
from core.cleanup.layout import Shape, Unit, units_of
from core.cleanup.secrets import written_secrets
from core.cleanup.stale import stale
from core.memory import category_entries
from core.memory.categories import INDEX, category_files
from core.memory.long_term import COMPANION, HEALTHY_BYTES, Shelf, over_health
from core.search import index
from core.search.index import with_index
from core.store.draft import Draft, MemoryFile
from core.store.erasure import known_passwords
from core.store.findings import Finding, Flaw, Spot, key_of, size_key
from core.store.markdown import Document
from core.text.secrets import Secrets
from core.text.strings import fingerprint
from core.wording import Message, Problem, problems
from core.world import World

_MOST_STALE = 20  # for one workspace at a time


@dataclass
class Scan:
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
        self._secret_lines: dict[str, set[int]] = {}  # of the workspace in hand, by file

    def look_at(self, workspace: Path) -> None:
        world, shelf = self.world, self.world.shelf(workspace)
        self.on_step(workspace.name)
        documents = self._read([shelf.main, shelf.companion, *category_files(workspace)])
        self._secret_lines = {
            file.relative: document.secret_lines(file.relative, Secrets(self._passwords))
            for file, document in documents.items()
        }
        leaked = written_secrets(Draft(self.db, world.guard), shelf, self._passwords)
        units = [unit for file, document in documents.items() for unit in units_of(file, document)]
        comparable = list(filter(is_comparable, units))
        self.entries += len(comparable)

        standing = {shelf.main: 2, shelf.companion: 1}
        pairing = Pairing(comparable, self._cosines(comparable), self._is_wanted, standing, by_agent=not shelf.shared)
        found = list(pairing.findings())
        taken = {(spot.relative, spot.line) for one in found for spot in one.spots}

        def is_free(unit: Unit) -> bool:
            return not any((unit.file.relative, at + 1) in taken for at in unit.span)

        unused = (one for one in stale(self.db, world, workspace, units, documents) if self._is_wanted(one))
        copied = category_entries.copies(Draft(self.db, world.guard), workspace) if shelf.is_layered else set()
        found += _shelved(shelf, list(islice((one for one in unused if not _touches(one, taken)), _MOST_STALE)), copied)
        taken |= {(spot.relative, spot.line) for one in found for spot in one.spots}

        def may(kind: Flaw, unit: Unit) -> bool:
            is_dismissed = key_of(kind, workspace, fingerprint(unit.text)) in self._dismissed
            return is_free(unit) and not is_dismissed and not self._holds_secret(unit.spot)

        if shelf.main in documents:
            content = documents[shelf.main].to_bytes()
            size, excess = len(content), over_health(content) if shelf.is_layered else len(content) - HEALTHY_BYTES + 1
            if size_key(workspace, size) not in self._dismissed:
                in_main = [unit for unit in units if unit.file == shelf.main]
                slimmer = _slim(shelf, in_main, copied, excess - _freed(shelf, found), partial(may, Flaw.SLIM))
                found += (structs.replace(one, size=size) for one in slimmer)
            room = slim.room_in(shelf, size)
            waiting = [unit for unit in units if room > 0 and unit.file == shelf.companion and may(Flaw.MOVE, unit)]
            self.moves += slim.move_in(shelf, waiting, room)
        self.findings[:0] = (finding for finding in leaked if not self._dismissed.issuperset(finding.keys))
        self.findings += found

    def _holds_secret(self, spot: Spot) -> bool:
        """In its own lines, or in the headings that a report shows with it."""
        lines = range(spot.line - 1, spot.line - 1 + len(spot.lines))
        return not self._secret_lines[spot.relative].isdisjoint(lines) or any(map(Secrets().within, spot.headings))

    def _read(self, files: Sequence[MemoryFile]) -> dict[MemoryFile, Document]:
        """One file under two names would be a duplicate of itself."""
        draft, documents = Draft(self.db, self.world.guard), {}
        for file in {file.real_path: file for file in reversed(files)}.values():
            try:
                documents[file] = draft.document(file)
            except Problem as problem:
                self.problems.append(problem.message)
        return {file: documents[file] for file in files if file in documents}

    def _is_wanted(self, finding: Finding) -> bool:
        """A line that holds a secret is left where it is, since a report would carry it to a chat."""
        secret = any(map(self._holds_secret, finding.spots))
        kinds = (
            (Flaw.STALE, Flaw.SLIM) if finding.kind is Flaw.STALE else (finding.kind,)
        )  # it may be offered as either
        return not secret and all(self._dismissed.isdisjoint(structs.replace(finding, kind=one).keys) for one in kinds)

    def _cosines(self, units: Sequence[Unit]) -> Cosines:
        embedder = self.world.embedder
        if embedder is None or len(units) < 2 or self.warnings:
            return {}
        safe = {place: unit.text for place, unit in enumerate(units) if not self._holds_secret(unit.spot)}
        try:
            from core.search.vectors import closest_pairs

            cosines = with_index(
                self.world.home,
                lambda db: closest_pairs(db, embedder, safe, meaning.RELATED, self.on_step),
                self.world.limits.step_seconds,
            )
        except (Problem, ImportError) as error:
            self.warnings.append(error.message if isinstance(error, Problem) else problems.NO_SEMANTIC_EXTRA())
            self.by_meaning = False
            return {}
        self.by_meaning = True
        return cosines


def dismissed(db: sqlite3.Connection) -> set[str]:
    return {key for (key,) in db.execute("SELECT finding FROM dismissals")}


def dismiss(db: sqlite3.Connection, findings: Sequence[Finding]) -> None:
    db.executemany("INSERT OR IGNORE INTO dismissals VALUES (?)", [(key,) for one in findings for key in one.keys])


def _shelved(shelf: Shelf, unused: Sequence[Finding], copied: set[str]) -> list[Finding]:
    """An unused entry of the companion that the tree holds too is left to its copy, and not archived."""
    plain = (one.spots[0] for one in unused if one.spots[0].relative == COMPANION and len(one.spots[0].lines) == 1)
    spots = tuple(spot for spot in plain if fingerprint(spot.text) in copied)
    moving = [Finding(Flaw.SLIM, str(shelf.workspace), spots, tuple(range(len(spots))), INDEX)] * bool(spots)
    return [*moving, *(one for one in unused if one.spots[0] not in spots)]


def _slim(
    shelf: Shelf, units: Sequence[Unit], copied: set[str], excess: int, may: Callable[[Unit], bool]
) -> list[Finding]:
    bullets = (unit for unit in units if copied and unit.shape is Shape.BULLET)
    found = list(
        slim.leave_to_copies(shelf, [one for one in bullets if fingerprint(one.text) in copied and may(one)], excess)
    )
    taken = {spot.line - 1 for one in found for spot in one.spots}
    rest = slim.slim(shelf, units, excess - _freed(shelf, found), lambda one: taken.isdisjoint(one.span) and may(one))
    return [*found, *rest]


def _freed(shelf: Shelf, findings: Sequence[Finding]) -> int:
    """Bytes of `MEMORY.md`."""
    spots = (one.spots[at] for one in findings for at in one.goes)
    return sum(len("\n".join(spot.lines).encode()) for spot in spots if spot.relative == shelf.main.relative)


def _touches(finding: Finding, taken: set[tuple[str, int]]) -> bool:
    return any((spot.relative, spot.line + at) in taken for spot in finding.spots for at in range(len(spot.lines)))
