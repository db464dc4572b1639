"""Carrying findings out, in two halves: the copies that are made, and the entries that leave."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from core.cleanup.layout import Shape, Unit, units_of
from core.cleanup.secrets import secret_units
from core.memory import category_entries
from core.memory.archive import archive, archive_of
from core.memory.categories import INDEX, unless_emptied, with_room
from core.memory.long_term import SHELF, record_of
from core.store.draft import Draft, MemoryFile
from core.store.findings import Finding, Flaw, Spot
from core.store.items import Kind, dictated
from core.store.ledger import Standing
from core.store.markdown import Document
from core.text.strings import fingerprint
from core.wording import Problem, files
from core.world import World

_GROUPS = {title: group.wordings() for group in files.GROUPS.values() for title in group.wordings()}


@dataclass(frozen=True)
class Located:
    finding: Finding
    leaving: list[Unit]
    to: MemoryFile | None  # None for the archive

    @property
    def files(self) -> set[MemoryFile]:
        return {unit.file for unit in self.leaving} | ({self.to} if self.to else set())


def locate(draft: Draft, findings: Iterable[Finding]) -> list[Located]:
    """Leaves out a finding if any of its entries has changed, or was taken by a finding before it."""
    by_look: dict[MemoryFile, dict[object, list[Unit]]] = {}
    gone: set[tuple[MemoryFile, int]] = set()
    located = []
    for finding in findings:
        if finding.kind is Flaw.SECRET:
            leaking = list(secret_units(draft, finding))
            located += [Located(finding, leaking, None)] if leaking else []
            continue
        units: list[Unit] = []
        claimed: set[tuple[MemoryFile, int]] = set()
        for spot in finding.spots:
            file = finding.file(spot)
            if file not in by_look:
                by_look[file] = _by_look(draft, file)
            same = (one for one in by_look[file].get(_look(spot), ()) if (file, one.start) not in gone)
            free = (one for one in same if (file, one.start) not in claimed)
            if unit := min(free, key=lambda one: abs(one.start + 1 - spot.line), default=None):
                units.append(unit)
                claimed.add((file, unit.start))
        is_filed = finding.to != INDEX or _marks(units) <= category_entries.copies(draft, Path(finding.workspace))
        if len(units) == len(finding.spots) and is_filed:
            leaving = [units[place] for place in finding.goes]
            gone.update((unit.file, at) for unit in leaving for at in unit.span)
            located.append(Located(finding, leaving, _destination(draft, finding)))
    return located


def add_copies(draft: Draft, world: World, located: Sequence[Located]) -> None:
    archived: dict[MemoryFile, list[Unit]] = defaultdict(list)
    for one in located:
        for unit in () if one.to or one.finding.kind is Flaw.SECRET else one.leaving:
            archived[unit.file].append(unit)
        if one.finding.to == INDEX:
            category_entries.make_home(draft, Path(one.finding.workspace), _marks(one.leaving))
            continue
        for headings, moving in groupby(one.leaving if one.to else (), lambda unit: unit.headings):
            assert one.to
            draft.write(one.to, _with_units(draft.document(one.to), one.to, headings, list(moving), world).to_bytes())
    for file, units in archived.items():
        for headings, own in groupby(sorted(units, key=lambda unit: unit.headings), lambda unit: unit.headings):
            archive(draft, file, _apart(list(own)), world.today, world.lang, " / ".join(headings))


def take_out(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """The files must be as they were when these were located."""
    leaving: dict[MemoryFile, list[Unit]] = defaultdict(list)
    pointers: dict[MemoryFile, dict[int, list[str]]] = defaultdict(dict)
    for one in located:
        for unit in one.leaving:
            leaving[unit.file].append(unit)
        if one.finding.kind is Flaw.SLIM and one.to:
            first, pointer = one.leaving[0], files.SEE_FILE.say(world.lang, path=one.to.relative)
            if one.to.relative.encode() not in (draft.read(first.file) or b""):
                bullet = (
                    first.lines[0][:2] if first.shape is Shape.BULLET and first.lines[0][:2] in ("* ", "+ ") else "- "
                )
                lines = {Shape.LINE: [pointer], Shape.SECTION: ["", bullet + pointer]}.get(
                    first.shape, [bullet + pointer]
                )
                pointers[first.file][first.start] = lines
    for file, units in leaving.items():
        rest = _without(draft.document(file), units, pointers[file])
        draft.write(file, unless_emptied(rest, (unit.lines[0] for unit in units)))


def keep_out(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """So that reading old conversations again does not bring back what was archived."""
    workspaces = {Path(one.finding.workspace) for one in located}
    records = {workspace: set(draft.records(workspace, SHELF)) for workspace in workspaces}
    for one in located:
        workspace = Path(one.finding.workspace)
        for unit in one.leaving if one.finding.kind in (Flaw.CONFLICT, Flaw.STALE) else ():
            item = dictated(unit.text, Kind.FACT, "", world.now)
            if item.fingerprint not in records[workspace]:
                draft.record(archive_of(workspace, world.today), put=[record_of(item, Standing.ARCHIVED)])


def release_copies(draft: Draft, world: World, located: Sequence[Located]) -> None:
    """Call it once the entries are out."""
    for workspace in dict.fromkeys(one.finding.workspace for one in located):
        units = (unit for one in located if one.finding.workspace == workspace for unit in one.leaving)
        category_entries.archive_orphans(draft, world.shelf(Path(workspace)), world.today, _marks(units).__contains__)


def _marks(units: Iterable[Unit]) -> set[str]:
    return {fingerprint(unit.text) for unit in units}


def _look(spot: Spot) -> object:
    return tuple(line.rstrip() for line in spot.lines), spot.headings, spot.text


def _by_look(draft: Draft, file: MemoryFile) -> dict[object, list[Unit]]:
    found: dict[object, list[Unit]] = defaultdict(list)
    try:
        units = units_of(file, draft.document(file))
    except Problem:  # it has been saved in another encoding since, or cannot be read
        return found
    for unit in units:
        twins = found[_look(unit.spot)]
        twins[:] = [*(twin for twin in twins if twin.start != unit.start), unit]  # a section of one line is that line
    return found


def _destination(draft: Draft, finding: Finding) -> MemoryFile | None:
    if not finding.to:
        return None
    file = MemoryFile(Path(finding.workspace), finding.to)
    size = sum(len(line.encode()) + 2 for spot in finding.spots for line in (*spot.lines, *spot.headings))
    return file if finding.kind is Flaw.MOVE or finding.to == INDEX else with_room(draft, file, size)


def _apart(units: Sequence[Unit]) -> list[str]:
    """Their lines, with a blank one wherever two would otherwise run together."""
    lines: list[str] = []
    for before, unit in zip([None, *units], units, strict=False):
        own = "\n".join(unit.lines).strip("\n").split("\n")
        indent = len(own[0]) - len(own[0].lstrip()) if unit.shape is Shape.NESTED else 0
        in_one_list = before and before.shape is unit.shape and unit.shape not in (Shape.LINE, Shape.SECTION)
        lines += [
            *[""] * bool(before and not in_one_list),
            *(line[indent:] if line[:indent].isspace() else line for line in own),
        ]
    return lines


def _with_units(
    document: Document, file: MemoryFile, headings: tuple[str, ...], units: Sequence[Unit], world: World
) -> Document:
    title = " / ".join(headings) or files.GROUPS[Kind.FACT].say(world.lang)
    name = files.MEMORY_TITLE.say(world.lang) if "/" not in file.relative else file.path.name.partition(".")[0]
    return document.titled(name).with_lines([title, *_GROUPS.get(title, ())], _apart(units))


def _without(document: Document, units: Sequence[Unit], pointers: dict[int, list[str]]) -> Document:
    """A heading goes with its last entry if it is ours, or if that entry took it along to another file."""
    remove = {at for unit in units for at in unit.span}
    sections = document.outline.sections
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        body = range(section.body, section.end)
        emptied = not remove.isdisjoint(body) and all(at in remove or not document.text_at(at).strip() for at in body)
        is_leaf = section.level > 1 and not (following and following.level > section.level)
        if emptied and is_leaf and pointers.keys().isdisjoint(body) and (section.title in _GROUPS or pointers):
            remove.update(range(section.start, section.end))
    for _, run in groupby(enumerate(sorted(remove)), lambda pair: pair[1] - pair[0]):
        lines = [at for _, at in run]
        around = (document.text_at(at) for at in (lines[0] - 1, lines[-1] + 1) if 0 <= at < len(document.lines))
        if lines[0] and pointers.keys().isdisjoint(lines) and not "".join(around).strip():
            remove.add(lines[0] - 1)  # or else two blank lines would be left together
    return document.edited(pointers, remove)
