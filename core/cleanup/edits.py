"""Carrying findings out, in two halves: the copies that are made, and the entries that leave."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from core.cleanup import gaps
from core.cleanup.landing import joined, with_entries
from core.cleanup.layout import pointed_at
from core.cleanup.locate import Located, marks_of
from core.cleanup.units import in_runs, is_lead_in
from core.memory import category_entries
from core.memory.archive import archive, archive_of
from core.memory.categories import INDEX
from core.memory.long_term import record_of
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, ParsedFile, Shape, unless_emptied
from core.store.findings import Flaw
from core.store.items import Kind, dictated
from core.store.ledger import LONG_TERM, Standing
from core.wording import Lang, files
from core.wording.cleanup import AND_SECTIONS, MOVED_TITLE
from core.world import World

_Piece = tuple[Entry, list[str]]  # an entry, with those of its lines that travel


def add_copies(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Write the leaving entries to their new file, or to the archive. A secret gets no copy."""
    archived: dict[MemoryFile, list[_Piece]] = defaultdict(list)
    for move, pieces in zip(located, _pieces(located), strict=True):
        if move.finding.to == INDEX:
            category_entries.make_home(draft, move.workspace, marks_of(move.leaving))
        elif move.to:
            _add_to(draft, move.to, pieces, world.lang)
        elif move.finding.kind is not Flaw.SECRET:
            for entry, lines in pieces:
                archived[entry.file].append((entry, lines))
    for file, leaving in archived.items():
        for headings, together in groupby(sorted(leaving, key=_headings), _headings):
            archive(draft, file, joined(together), world.today, world.lang, " / ".join(headings))


def take_out(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Remove the leaving entries, and point to where they went. The files must be as they were when located."""
    leaving: dict[MemoryFile, list[Entry]] = defaultdict(list)
    pointers: dict[MemoryFile, dict[range, list[str]]] = defaultdict(dict)
    pointed: set[tuple[MemoryFile, int, str]] = set()
    for move, pieces in zip(located, _pieces(located), strict=True):
        for entry in move.leaving:
            leaving[entry.file].append(entry)
        if move.finding.kind is not Flaw.SLIM or not move.to:
            continue
        to = move.to.relative
        for entry, *others in in_runs(entry for entry, _ in pieces):
            section = entry.section
            is_told = (entry.file, section.start, to) in pointed
            is_told = is_told or to in pointed_at(entry.source.document.lines[section.body : section.end])
            if entry.shape in (Shape.SECTION, Shape.PASSAGE) or not is_told:
                text = files.SEE_FILE.say(world.lang, path=to)
                if others:
                    text += AND_SECTIONS.say(world.lang, count=len(others), last=others[-1].headings[-1])
                pointers[entry.file][entry.span] = _pointer(entry, text)
                pointed.add((entry.file, section.start, to))
    for file, entries in leaving.items():
        rest = gaps.without(entries[0].source, {at for entry in entries for at in entry.span}, pointers[file])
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
        marks = marks_of(entry for move in located if move.workspace == workspace for entry in move.leaving)
        category_entries.archive_orphans(draft, world.memory_of(workspace), world.today, marks.__contains__)


def _pieces(located: Sequence[Located]) -> list[list[_Piece]]:
    """Return what travels for each finding. What moves to another file leaves behind what is archived out of it."""
    archived: dict[ParsedFile, set[int]] = defaultdict(set)
    for move in located:
        for entry in () if move.to or move.finding.kind is Flaw.SECRET else move.leaving:
            archived[entry.source].update(entry.span)
    moving = {entry.source for move in located if move.to for entry in move.leaving}
    changes = {source: gaps.changes(source, archived[source], {}) for source in moving}

    def rest_of(entry: Entry) -> list[str]:
        insert, remove = changes[entry.source]
        lines = list[str]()
        for number, line in enumerate(entry.lines, entry.start):
            lines += insert.get(number, []) if number in remove else [line]
        text = "\n".join(lines).strip("\n")
        return text.split("\n") if text.strip() else []

    return [
        [(entry, lines) for entry in move.leaving if (lines := rest_of(entry) if move.to else list(entry.lines))]
        for move in located
    ]


def _headings(piece: _Piece) -> tuple[str, ...]:
    return piece[0].headings


def _add_to(draft: Draft, file: MemoryFile, pieces: Sequence[_Piece], lang: Lang) -> None:
    name = file.path.name.partition(".")[0]
    title = MOVED_TITLE.say(lang, name=name) if "/" in file.relative else files.MEMORY_TITLE.say(lang)
    for _, group in groupby(pieces, lambda piece: (piece[0].section.start, piece[0].headings)):
        together = list(group)
        draft.save(file, with_entries(draft.document(file).titled(title), together[0][0], joined(together), lang))


def _pointer(entry: Entry, text: str) -> list[str]:
    """A section keeps its heading and a passage its lead-in, so that the file keeps its outline."""
    first = entry.lines[0]
    if entry.shape is Shape.PASSAGE and is_lead_in(first):
        return [first, f"- {text}"]
    bullet = first[:2] if first.startswith(("* ", "+ ")) else "- "
    return [text if entry.shape is Shape.LINE else bullet + text]
