"""Reversing an operation entry by entry, so that later edits to the same files survive."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from msgspec import structs

from core.store import forgotten, journal
from core.store.draft import Draft, Edit, MemoryFile
from core.store.entries import remove_entries
from core.store.items import decoded
from core.store.journal import Operation, Status, Step
from core.store.ledger import LONG_TERM, Standing
from core.store.markdown import Document
from core.store.sealed_lines import without_seals
from core.wording import UsageProblem, problems

ARCHIVING, RULE_REVIEW = "archive", "rules"
HOUSEKEEPING = ARCHIVING, RULE_REVIEW  # undone only by their numbers

_HEADING = re.compile(r"#{1,6}(?= )")


def choose(db: sqlite3.Connection, number: int | None) -> Operation | None:
    """Find an operation, or else the latest that stands. One that a guard held up is tried again only by its number."""
    if number is not None:
        return standing(db, number)
    done = journal.operations(db, Status.DONE)
    return next((operation for operation in done if operation.command not in HOUSEKEEPING), None)


def standing(db: sqlite3.Connection, number: int) -> Operation:
    for operation in journal.operations(db, Status.DONE, Status.LEFT):
        if operation.id == number:
            return operation
    raise UsageProblem(problems.NO_SUCH_OPERATION(id=number, days=journal.KEEP_DAYS))


def plan_undo(
    db: sqlite3.Connection, operation: Operation, now: datetime, draft: Draft, by_agent: Collection[MemoryFile] = ()
) -> dict[MemoryFile, list[str]]:
    """Reverse an operation in the draft. The files `by_agent` have been reverted already.

    Return the guarded files, each with our lines that must stay in it.
    """
    steps = journal.steps(db, Status.DONE, Status.LEFT, operation=operation.id)
    _move_back(draft, [step for step in steps if step.edit.effects.moved])
    steps = [step for step in steps if not step.edit.effects.moved]
    removals = [step.edit for step in steps if step.edit.removed_lines]
    # If lines cannot return to a guarded file, their copies in the archive are all there is.
    guarded = (edit for edit in removals if edit.file not in by_agent and draft.is_guarded(edit.file))
    if stuck := [edit.file for edit in guarded if reverted(draft, edit) != draft.read(edit.file)]:
        for step in steps:
            draft.effects(step.edit.file).marks[step.id] = Status.LEFT
        return {file: [] for file in stuck}
    left: dict[MemoryFile, list[str]] = {}
    for step in reversed(steps):
        edit, effects = step.edit, draft.effects(step.edit.file)
        content = draft.read(edit.file) if edit.file in by_agent else reverted(draft, edit)
        if content != draft.read(edit.file) and draft.is_guarded(edit.file):
            effects.marks[step.id] = Status.LEFT
            before = set(_texts(_document(edit.before)))
            lines = [line for line in _texts(_document(edit.after)) if line.startswith("- ") and line not in before]
            left.setdefault(edit.file, []).extend(lines)
        else:
            draft.write(edit.file, content)
            effects.marks[step.id] = Status.UNDONE
            effects.prune_folders += edit.effects.made_folders
            _reverse_records(draft, edit, now)
    for file in dict.fromkeys(edit.file for edit in removals if edit.file not in left):
        _keep_forgotten(draft, file)
    return left


def _reverse_records(draft: Draft, edit: Edit, now: datetime) -> None:
    """Of a long-term entry, the time is noted: what the owner says after it is new. What was forgotten stays so."""
    put, drop = list(edit.effects.drop), []
    for record in edit.effects.put:
        if record.standing is Standing.WRITTEN:
            slot = str(now.timestamp()) if record.shelf == LONG_TERM else record.slot
            put.append(structs.replace(record, standing=Standing.UNDONE, slot=slot))
        elif record.standing in (Standing.FORGOTTEN, Standing.ARCHIVED):
            drop.append(record)
    draft.record(edit.file, drop=drop)
    for entry in forgotten.forgotten_in(draft, edit.file.workspace):
        put = [record for record in put if not (record.item and entry.bars(decoded(record.item)))]
    draft.record(edit.file, put=put)


def _move_back(draft: Draft, steps: Collection[Step]) -> None:
    """Move files back, with whatever was changed in them since. One whose old name is taken again stays where it is."""
    for step in steps:
        file, effects = step.edit.file, step.edit.effects
        source = MemoryFile(file.workspace, effects.moved_from)
        if effects.moved_from and draft.read(source) is None and draft.read(file) is not None:
            draft.move(file, source)
        draft.effects(file).marks[step.id] = Status.UNDONE
        draft.effects(file).prune_folders += effects.made_folders


def _keep_forgotten(draft: Draft, file: MemoryFile) -> None:
    """A line that the owner has had forgotten since does not return with the rest."""
    marks = draft.records(file.workspace, forgotten.SHELF).keys() - draft.records(file.workspace, LONG_TERM).keys()
    if marks and draft.read(file) and not draft.is_guarded(file):
        remove_entries(draft, file, lambda entry: entry.fingerprint in marks)


def reverted(draft: Draft, edit: Edit) -> bytes | None:
    """Return what the file would hold with this edit taken back."""
    current = draft.read(edit.file)
    if current == edit.after:
        return without_seals(edit.before)
    if current is None:
        return None
    before, after, now = _document(edit.before), _document(edit.after), draft.document(edit.file)
    if after.region and now.region and not before.region and edit.file.relative.startswith("memory/"):
        now = now.with_region(after.texts(after.region))  # generated again since
    result = reverse(before, after, now)
    return None if edit.before is None and not "".join(result.lines).strip() else without_seals(result.to_bytes())


def reverse(before: Document, after: Document, current: Document) -> Document:
    """Take out of `current` the lines that `after` added to `before`, and put back those that it removed."""
    old, new, now = _texts(before), _texts(after), _texts(current)
    survived = _matching(new, old)
    added = [number for number in range(len(new)) if number not in survived]
    places = _matching(new, now)  # where each line of `after` stands now

    unclaimed = defaultdict(list)
    for place in sorted(set(range(len(now))) - set(places.values())):
        unclaimed[now[place]].append(place)
    for number in added:  # an entry may have been moved
        if number not in places and new[number].startswith("- ") and unclaimed[new[number]]:
            places[number] = unclaimed[new[number]].pop(0)

    ours = {places[number] for number in added if number in places}
    remove = {place for place in ours if now[place].strip() and not _level(now[place])}
    for place in sorted(ours, reverse=True):  # a heading goes only if nothing is left under it
        if _level(now[place]) and _is_bare(now, place, remove):
            remove.add(place)
    blanks = {place for place in ours if not now[place].strip()}
    remove |= {place for place in blanks if _spaced_a_removed_line(now, place, remove)}

    insert, anchors, anchor, present = defaultdict(list), {was: number for number, was in survived.items()}, 0, set(now)
    for number, line in enumerate(old):
        if number in anchors:
            anchor = places[anchors[number]] + 1 if anchors[number] in places else anchor
        elif line not in present or not line.startswith("- ") or line in new:
            insert[anchor].append(before.text_at(number))
    return current.edited(insert, remove)


def _spaced_a_removed_line(lines: list[str], place: int, removed: set[int]) -> bool:
    """A blank line that we added belongs to the heading above it, or else to the line below."""
    if place and _level(lines[place - 1]) and place - 1 in removed:
        return True
    below = place + 1
    while below in removed and not _level(lines[below]):
        below += 1
    if below in removed or below == len(lines):
        return True
    return not lines[below].strip() or (place - 1 in removed and not _level(lines[below]))


def _is_bare(lines: list[str], heading: int, removed: set[int]) -> bool:
    for place in range(heading + 1, len(lines)):
        if 0 < _level(lines[place]) <= _level(lines[heading]):
            break
        if place not in removed and lines[place].strip():
            return False
    return True


def _level(line: str) -> int:
    return len(marks[0]) if (marks := _HEADING.match(line)) else 0


def _matching(left: list[str], right: list[str]) -> dict[int, int]:
    from rapidfuzz.distance import Indel

    blocks = Indel.opcodes(left, right).as_matching_blocks()
    return {block.a + offset: block.b + offset for block in blocks for offset in range(block.size)}


def _texts(document: Document) -> list[str]:
    """Leave out a bullet's comments: an entry is still ours after the host or the owner has annotated it."""
    return [(line.partition(" <!--")[0] if line.startswith("- ") else line).rstrip() for line in document.lines]


def _document(content: bytes | None) -> Document:
    return Document.from_text((content or b"").decode())
