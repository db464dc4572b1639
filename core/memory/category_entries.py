"""The memory tree: a category, a file for each subject, and entries with their time and source.

An entry that long-term memory holds is filed as a copy, which is neither searched nor cleaned up, and leaves with its
original. When `MEMORY.md` needs room, the original goes and the copy becomes the entry itself.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from msgspec import structs

from core.memory.archive import archive
from core.memory.categories import category_file, category_files, safe_name, with_room
from core.memory.long_term import AddStatus, LongTermMemory, MemoryContents, Outcome, line_of, record_of, stored_item
from core.memory.subjects import PREFERENCES, Route, route
from core.store.attribution import HOME_MARK, is_filed, said_in
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, ParsedFile, Shape, remove_entries
from core.store.items import Item, Kind
from core.store.ledger import LONG_TERM, Standing
from core.store.likeness import Knowledge
from core.store.markdown import COPY_MARK, as_text
from core.text.patterns import lazy
from core.wording import Problem, workspace_files

DETAIL_SHELF = "detail"  # entries that were filed without passing through long-term memory

_REASON = lazy(r"(?:因为|原因是|免得|省得|\bbecause\b(?: of\b)?|\bsince\b)\s*([^。；「」“”]+)", re.IGNORECASE)
_HEADING_BYTES = 120


def filed_entries(draft: Draft, workspace: Path) -> dict[str, Entry]:
    """Return the first line of each entry that we filed, by fingerprint. Our marks find them, so nothing is parsed."""
    entries: list[Entry] = []
    for file in _files(draft, workspace):
        with suppress(Problem):  # a file that we cannot edit holds no entry of ours
            source = ParsedFile(file, draft.document(file))
            ours = (at for at, line in enumerate(source.document.lines) if line.startswith("- ") and is_filed(line))
            entries += (Entry(source, Shape.BULLET, range(at, at + 1), at + 1) for at in ours)
    return {entry.fingerprint: entry for entry in entries}


def file_copies(draft: Draft, memory: LongTermMemory, outcomes: Iterable[Outcome]) -> dict[Item, MemoryFile]:
    """File a copy of each item that has just been added to long-term memory, and return where they went."""
    items = [outcome.item for outcome in outcomes if outcome.fate is AddStatus.ADDED]
    if not items or not memory.has_tree:
        return {}
    filed, places = filed_entries(draft, memory.workspace), {}
    for item in items:
        if earlier := filed.get(item.fingerprint):
            _change_mark(draft, earlier, HOME_MARK, COPY_MARK)
            places[item] = earlier.file
            continue
        way = route(item, _files(draft, memory.workspace))
        if way and (file := _file(draft, memory, item, way, COPY_MARK)):
            places[item] = file
    return places


def file_detail(draft: Draft, memory: LongTermMemory, item: Item, way: Route) -> MemoryFile | None:
    """File an item that is not to be loaded on every turn. Return None if its file says so already."""
    if file := _file(draft, memory, item, way, HOME_MARK):
        draft.record(file, put=[structs.replace(record_of(item, Standing.WRITTEN), shelf=DETAIL_SHELF)])
    return file


def file_lessons(draft: Draft, memory: LongTermMemory, lessons: Sequence[Item], *, redo: bool) -> None:
    """File each lesson once. One that was removed, forgotten or undone stays out."""
    if not lessons or not memory.has_tree:
        return
    records = draft.records(memory.workspace, DETAIL_SHELF) | draft.records(memory.workspace, LONG_TERM)
    settled = {mark for mark, record in records.items() if not (redo and record.standing is Standing.UNDONE)}
    for item in lessons:
        if item.fingerprint not in settled and (way := route(item, [])):
            file_detail(draft, memory, item, way)


def add_entry(
    draft: Draft, memory: LongTermMemory, way: Route, day: date, text: str, lines: Sequence[str]
) -> MemoryFile | None:
    """Add lines to the subject's file. Return None if one of the subject's files says `text` already."""
    is_decision, size = way.folder == "decisions", len("\r\n".join(lines).encode()) + _HEADING_BYTES
    fresh = category_file(memory.workspace, way.folder, way.subject, day if is_decision else None)
    in_folder = (file for file in _files(draft, memory.workspace) if file.path.parent == fresh.path.parent)
    on_subject = [file for file in in_folder if re.fullmatch(rf"{re.escape(_name_of(fresh))}(?:-\d+)?", _name_of(file))]
    known = Knowledge()
    for file in on_subject:
        with suppress(Problem):
            for statement in draft.view(file).outline.statements:
                known.add(said_in(statement))
    if known.covers(text):
        return None
    plain = [file for file in on_subject if _name_of(file) == _name_of(fresh) and file.path.name.count(".") == 1]
    file = with_room(draft, plain[-1] if plain else fresh, size)
    document, subject = draft.document(file), as_text(way.subject)
    if is_decision:
        document = document.with_section(f"{day} — {subject}", lines)
    else:
        document = document.titled(workspace_files.PREFERENCES.say(memory.lang) if subject == PREFERENCES else subject)
        last = document.outline.sections[-1]
        is_ours = last.bullets and is_filed(document.bullet_text(last.bullets[-1]))
        is_ours = is_ours and last.end <= document.outline.append_at
        if is_ours or (last.level == 1 and last.end == last.body):
            document = document.edited({last.end: lines if is_ours else ["", *lines]})
        else:  # under somebody's last heading, it would seem to be about that
            document = document.with_lines(workspace_files.FILED.wordings(memory.lang), lines)
    draft.save(file, document)
    return file


def make_home(draft: Draft, workspace: Path, marks: Iterable[str]) -> None:
    """Turn the copies with these fingerprints into the entries themselves, as their originals are leaving."""
    filed = filed_entries(draft, workspace)
    for mark in filed.keys() & marks:
        _change_mark(draft, filed[mark], COPY_MARK, HOME_MARK)


def copies(draft: Draft, workspace: Path) -> set[str]:
    """Return the fingerprints of the copies that we can still edit."""
    is_guarded = cache(draft.is_guarded)
    return {
        mark for mark, entry in filed_entries(draft, workspace).items() if entry.is_copy and not is_guarded(entry.file)
    }


def archive_orphans(draft: Draft, memory: LongTermMemory, today: date, may_go: Callable[[str], bool]) -> None:
    """Archive the copies whose entry has left long-term memory. `may_go` is asked about their fingerprints."""
    filed = {
        mark: entry for mark, entry in filed_entries(draft, memory.workspace).items() if entry.is_copy and may_go(mark)
    }
    if not filed:
        return
    records, holdings = draft.records(memory.workspace, LONG_TERM), MemoryContents(draft, memory)
    orphans = {mark for mark in filed.keys() & records if not holdings.covers(stored_item(records[mark]))}
    for file in sorted({filed[mark].file for mark in orphans}, key=lambda file: file.relative):
        if draft.is_guarded(file):
            continue
        if lines := remove_entries(draft, file, lambda entry: entry.is_copy and entry.fingerprint in orphans):
            archive(draft, file, [line.replace(COPY_MARK, HOME_MARK) for line in lines], today, memory.lang)


def _file(draft: Draft, memory: LongTermMemory, item: Item, way: Route, mark: str) -> MemoryFile | None:
    return add_entry(draft, memory, way, item.day, item.text, list(_lines(memory, item, way, mark)))


def _lines(memory: LongTermMemory, item: Item, way: Route, mark: str) -> Iterator[str]:
    source = re.sub(r"[^\w./]+", "_", f"{item.agent}/{item.session[:8] or 'remember'}")
    line, lang = f"{line_of(memory, item)}{mark}{item.time:%H:%M} {source} -->", memory.lang
    if way.folder != "decisions" or item.kind is Kind.LESSON:
        yield f"- {line}"
        return
    reason = _REASON.search(item.text)
    yield f"- {workspace_files.DECISION.say(lang, text=line)}"
    yield f"  {workspace_files.REASON.say(lang, text=as_text(reason[1]) if reason else workspace_files.NOT_GIVEN())}"
    yield f"  {workspace_files.ACTION.say(lang, agent=item.agent)}"
    yield f"  {workspace_files.DECIDED.say(lang)}"


def _change_mark(draft: Draft, entry: Entry, old: str, new: str) -> None:
    if not draft.is_guarded(entry.file):
        draft.save(entry.file, draft.document(entry.file).with_line(entry.start, entry.lines[0].replace(old, new)))


def _files(draft: Draft, workspace: Path) -> list[MemoryFile]:
    return category_files(workspace, (edit.file for edit in draft.edits))


def _name_of(file: MemoryFile) -> str:
    return safe_name(re.sub(r"^\d{4}-\d\d-\d\d-", "", file.path.name.partition(".")[0]))
