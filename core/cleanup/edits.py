"""Carrying findings out, in two halves: the copies that are made, and the entries that leave."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from core.cleanup.layout import movable_entries, spot_of
from core.cleanup.secrets import secret_entries
from core.memory import category_entries
from core.memory.archive import archive, archive_of
from core.memory.categories import INDEX, with_room
from core.memory.long_term import record_of
from core.store.draft import Draft, MemoryFile
from core.store.entries import GROUP_TITLES, Entry, ParsedFile, Shape, unless_emptied
from core.store.findings import Finding, Flaw, Spot
from core.store.items import Kind, dictated
from core.store.ledger import LONG_TERM, Standing
from core.store.markdown import Document
from core.text.words import fingerprint
from core.wording import Lang, Problem, files
from core.world import World


@dataclass(frozen=True)
class Located:
    """A finding, with its entries where they stand now."""

    finding: Finding
    leaving: list[Entry]
    to: MemoryFile | None  # None for the archive

    @property
    def workspace(self) -> Path:
        return Path(self.finding.workspace)

    @property
    def files(self) -> set[MemoryFile]:
        return {entry.file for entry in self.leaving} | ({self.to} if self.to else set())


def locate(draft: Draft, findings: Iterable[Finding]) -> list[Located]:
    """Find the entries again. A finding is left out if one has changed, or leaves with an earlier finding."""
    by_content = cache(partial(_by_content, draft))
    gone: set[tuple[MemoryFile, int]] = set()
    located = []
    for finding in findings:
        if finding.kind is Flaw.SECRET:
            if leaking := list(secret_entries(draft, finding)):
                located.append(Located(finding, leaking, None))
            continue
        entries: list[Entry] = []
        for spot in finding.spots:
            same = by_content(finding.file(spot))[_content(spot)].values()
            free = (entry for entry in same if (entry.file, entry.start) not in gone and entry not in entries)
            if nearest := min(free, key=lambda entry: abs(entry.line - spot.line), default=None):
                entries.append(nearest)
        is_filed = finding.to != INDEX or _marks(entries) <= category_entries.copies(draft, Path(finding.workspace))
        if len(entries) == len(finding.spots) and is_filed:
            leaving = [entries[place] for place in finding.goes]
            gone.update((entry.file, number) for entry in leaving for number in entry.span)
            located.append(Located(finding, leaving, _destination(draft, finding)))
    return located


def add_copies(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Write the leaving entries to their new file, or to the archive. A secret gets no copy."""
    archived: dict[MemoryFile, list[Entry]] = defaultdict(list)
    for move in located:
        if move.finding.to == INDEX:
            category_entries.make_home(draft, move.workspace, _marks(move.leaving))
        elif move.to:
            for headings, entries in groupby(move.leaving, _headings):
                _add_to(draft, move.to, " / ".join(headings), _joined(entries), world.lang)
        elif move.finding.kind is not Flaw.SECRET:
            for entry in move.leaving:
                archived[entry.file].append(entry)
    for file, leaving in archived.items():
        for headings, entries in groupby(sorted(leaving, key=_headings), _headings):
            archive(draft, file, _joined(entries), world.today, world.lang, " / ".join(headings))


def take_out(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Remove the leaving entries, and point to where they went. The files must be as they were when located."""
    leaving: dict[MemoryFile, list[Entry]] = defaultdict(list)
    pointers: dict[MemoryFile, dict[int, list[str]]] = defaultdict(dict)
    for move in located:
        for entry in move.leaving:
            leaving[entry.file].append(entry)
        if move.finding.kind is Flaw.SLIM and move.to:
            first, pointer = move.leaving[0], files.SEE_FILE.say(world.lang, path=move.to.relative)
            if move.to.relative.encode() not in (draft.read(first.file) or b""):
                pointers[first.file][first.start] = _shaped_like(first, pointer)
    for file, entries in leaving.items():
        rest = _without(draft.document(file), entries, pointers[file])
        draft.write(file, unless_emptied(rest, (entry.lines[0] for entry in entries)))


def keep_out(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Put what was archived in the ledger, so that reading old conversations again does not bring it back."""
    records = {workspace: draft.records(workspace, LONG_TERM) for workspace in {move.workspace for move in located}}
    for move in located:
        for entry in move.leaving if move.finding.kind in (Flaw.CONFLICT, Flaw.STALE) else ():
            item = dictated(entry.statement, Kind.FACT, "", world.now)
            if item.fingerprint not in records[move.workspace]:
                draft.record(archive_of(move.workspace, world.today), put=[record_of(item, Standing.ARCHIVED)])


def release_copies(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Archive the copies that category files hold of the entries. Call it once those are out."""
    for workspace in dict.fromkeys(move.workspace for move in located):
        marks = _marks(entry for move in located if move.workspace == workspace for entry in move.leaving)
        category_entries.archive_orphans(draft, world.memory_of(workspace), world.today, marks.__contains__)


def _marks(entries: Iterable[Entry]) -> set[str]:
    return {fingerprint(entry.statement) for entry in entries}


def _headings(entry: Entry) -> tuple[str, ...]:
    return entry.headings


def _content(spot: Spot) -> object:
    return tuple(line.rstrip() for line in spot.lines), spot.headings, spot.text


def _by_content(draft: Draft, file: MemoryFile) -> dict[object, dict[int, Entry]]:
    """Index a file's entries by content, and then by first line, so that a section of one line is that line."""
    entries: dict[object, dict[int, Entry]] = defaultdict(dict)
    with suppress(Problem):  # it has been saved in another encoding since, or cannot be read
        for entry in movable_entries(ParsedFile(file, draft.document(file))):
            entries[_content(spot_of(entry))][entry.start] = entry
    return entries


def _destination(draft: Draft, finding: Finding) -> MemoryFile | None:
    if not finding.to:
        return None
    file = MemoryFile(Path(finding.workspace), finding.to)
    size = sum(len(line.encode()) + 2 for spot in finding.spots for line in (*spot.lines, *spot.headings))
    return file if finding.kind is Flaw.MOVE or finding.to == INDEX else with_room(draft, file, size)


def _joined(entries: Iterable[Entry]) -> list[str]:
    """Return their lines, with a blank one wherever two would otherwise run together."""
    joined, previous = list[str](), None
    for entry in entries:
        if previous and (entry.shape is not previous or entry.shape in (Shape.LINE, Shape.SECTION)):
            joined.append("")
        lines, previous = "\n".join(entry.lines).strip("\n").split("\n"), entry.shape
        indent = len(lines[0]) - len(lines[0].lstrip()) if entry.shape is Shape.NESTED else 0
        joined += (line[indent:] if line[:indent].isspace() else line for line in lines)
    return joined


def _add_to(draft: Draft, file: MemoryFile, heading: str, lines: Sequence[str], lang: Lang) -> None:
    heading = heading or files.GROUPS[Kind.FACT].say(lang)
    title = file.path.name.partition(".")[0] if "/" in file.relative else files.MEMORY_TITLE.say(lang)
    draft.save(file, draft.document(file).titled(title).with_lines([heading, *GROUP_TITLES.get(heading, ())], lines))


def _shaped_like(entry: Entry, text: str) -> list[str]:
    if entry.shape is Shape.SECTION:
        return ["", f"- {text}"]
    bullet = entry.lines[0][:2] if entry.lines[0].startswith(("* ", "+ ")) else "- "
    return [text if entry.shape is Shape.LINE else bullet + text]


def _without(document: Document, entries: Sequence[Entry], pointers: dict[int, list[str]]) -> Document:
    """A heading goes with its last entry if it is ours, or if that entry took it along to another file."""
    remove = {number for entry in entries for number in entry.span}
    parents = {parent.start for section in document.outline.sections for parent in section.parents if parent.level}
    for section in document.outline.sections:
        body = range(section.body, section.end)
        is_emptied = not remove.isdisjoint(body) and all(at in remove or document.is_blank(at) for at in body)
        is_leaf = section.level > 1 and section.start not in parents
        if is_emptied and is_leaf and pointers.keys().isdisjoint(body) and (section.title in GROUP_TITLES or pointers):
            remove.update(range(section.start, section.end))
    for _, run in groupby(enumerate(sorted(remove)), lambda pair: pair[1] - pair[0]):
        lines = [number for _, number in run]
        if pointers.keys().isdisjoint(lines) and document.is_blank(lines[0] - 1) and document.is_blank(lines[-1] + 1):
            remove.add(lines[0] - 1)  # or else two blank lines would be left together
    return document.edited(pointers, remove)
