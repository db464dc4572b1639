"""The memory tree: a category, a file for each subject, and entries with their time and source.

An entry that long-term memory holds is filed as a copy, which is neither searched nor cleaned up, and leaves with its
original. When `MEMORY.md` needs room, the original goes and the copy becomes the entry itself.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from msgspec import structs

from core.memory.archive import archive
from core.memory.categories import HOME_MARK, category_file, category_files, is_filed, safe_name, with_room
from core.memory.entries import remove_entries
from core.memory.long_term import SHELF, Fate, Holdings, Outcome, Shelf, line_of, record_of, said_in, stored_item
from core.memory.subjects import PREFERENCES, Route, route
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, Kind
from core.store.ledger import Standing
from core.store.likeness import Knowledge
from core.store.markdown import COPY_MARK, as_text
from core.text.strings import fingerprint
from core.wording import Problem, workspace_files

DETAIL_SHELF = "detail"  # entries that were filed without passing through long-term memory

_SOURCE = re.compile(r" <!-- (?:copy|filed) (\d\d:\d\d) (.{0,500}?) -->")
_REASON = re.compile(r"(?:因为|原因是|免得|省得|\bbecause\b(?: of\b)?|\bsince\b)\s*([^。；「」“”]+)", re.IGNORECASE)
_HEADING_BYTES = 120


@dataclass(frozen=True)
class Filed:
    file: MemoryFile
    line: int  # from 0
    is_copy: bool


def filed_in(draft: Draft, workspace: Path) -> dict[str, Filed]:
    """By fingerprint."""
    found = {}
    for file in _files(draft, workspace):
        with suppress(Problem):  # a file that we cannot edit holds no entry of ours
            for number, line in enumerate(draft.document(file).lines):
                if line.startswith("- ") and is_filed(line):
                    found[fingerprint(said_in(line[2:]))] = Filed(file, number, COPY_MARK in line)
    return found


def source_of(line: str) -> tuple[str, str]:
    """The time of day and the source; both empty unless we filed it."""
    found = _SOURCE.search(line)
    return (found[1], found[2]) if found else ("", "")


def file_copies(draft: Draft, shelf: Shelf, outcomes: Iterable[Outcome]) -> dict[Item, MemoryFile]:
    """Of what has just been added to long-term memory."""
    items = [outcome.item for outcome in outcomes if outcome.fate is Fate.ADDED]
    if not items or not shelf.is_layered:
        return {}
    filed, places = filed_in(draft, shelf.workspace), {}
    for item in items:
        if earlier := filed.get(item.fingerprint):
            _remark(draft, earlier, HOME_MARK, COPY_MARK)
            places[item] = earlier.file
        elif (way := route(item, _files(draft, shelf.workspace))) and (
            file := _file(draft, shelf, item, way, COPY_MARK)
        ):
            places[item] = file
    return places


def file_detail(draft: Draft, shelf: Shelf, item: Item, way: Route) -> MemoryFile | None:
    """Something that is not to be loaded on every turn. None where its file says so already."""
    if file := _file(draft, shelf, item, way, HOME_MARK):
        draft.record(file, put=[structs.replace(record_of(item, Standing.WRITTEN), shelf=DETAIL_SHELF)])
    return file


def file_lessons(draft: Draft, shelf: Shelf, lessons: Sequence[Item], *, redo: bool) -> None:
    """Each once: one that was removed, forgotten or undone stays out."""
    if not lessons or not shelf.is_layered:
        return
    records = draft.records(shelf.workspace, DETAIL_SHELF) | draft.records(shelf.workspace, SHELF)
    settled = {mark for mark, one in records.items() if not (redo and one.standing is Standing.UNDONE)}
    for item in lessons:
        if item.fingerprint not in settled and (way := route(item, [])):
            file_detail(draft, shelf, item, way)


def add_entry(draft: Draft, shelf: Shelf, way: Route, day: date, text: str, lines: Sequence[str]) -> MemoryFile | None:
    """Reads before it writes: None where one of the subject's files says `text` already."""
    is_decision, size = way.folder == "decisions", len("\r\n".join(lines).encode()) + _HEADING_BYTES
    fresh = category_file(shelf.workspace, way.folder, way.subject, day if is_decision else None)
    own = [file for file in _files(draft, shelf.workspace) if _is_about(file, way.folder, _name_of(fresh))]
    known = Knowledge()
    for file in own:
        with suppress(Problem):
            for statement in draft.view(file).outline.statements:
                known.add(said_in(statement))
    if known.covers(text):
        return None
    plain = [file for file in own if _name_of(file) == _name_of(fresh) and file.path.name.count(".") == 1]
    file = with_room(draft, plain[-1] if plain else fresh, size)
    document, subject = draft.document(file), as_text(way.subject)
    if is_decision:
        document = document.with_section(f"{day} — {subject}", lines)
    else:
        document = document.titled(workspace_files.PREFERENCES.say(shelf.lang) if subject == PREFERENCES else subject)
        last = document.outline.sections[-1]
        is_ours = last.entries and is_filed(last.entries[-1].text) and last.end <= document.outline.append_at
        if is_ours or (last.level == 1 and last.end == last.body):
            document = document.edited({last.end: lines if is_ours else ["", *lines]})
        else:  # under somebody's last heading, it would seem to be about that
            document = document.with_lines(workspace_files.FILED.wordings(shelf.lang), lines)
    draft.write(file, document.to_bytes())
    return file


def make_home(draft: Draft, workspace: Path, marks: Iterable[str]) -> None:
    """For entries that are leaving long-term memory."""
    filed = filed_in(draft, workspace)
    for mark in filed.keys() & marks:
        _remark(draft, filed[mark], COPY_MARK, HOME_MARK)


def copies(draft: Draft, workspace: Path) -> set[str]:
    """The fingerprints of those that we can still edit."""
    filed = {mark: one.file for mark, one in filed_in(draft, workspace).items() if one.is_copy}
    guarded = set(filter(draft.is_guarded, set(filed.values())))
    return {mark for mark, file in filed.items() if file not in guarded}


def archive_orphans(draft: Draft, shelf: Shelf, today: date, may_go: Callable[[str], bool]) -> None:
    """The copies whose entry has left long-term memory. `may_go` is asked about their fingerprints."""
    filed = {mark: one.file for mark, one in filed_in(draft, shelf.workspace).items() if one.is_copy and may_go(mark)}
    if not filed:
        return
    records, holdings = draft.records(shelf.workspace, SHELF), Holdings(draft, shelf)
    orphans = {mark for mark in filed.keys() & records if not holdings.covers(stored_item(records[mark]))}
    for file in sorted({filed[mark] for mark in orphans}, key=lambda file: file.relative):
        if draft.is_guarded(file):
            continue
        lines = remove_entries(
            draft, file, lambda one: COPY_MARK in one.text and fingerprint(said_in(one.text)) in orphans
        )
        if lines:
            archive(draft, file, [line.replace(COPY_MARK, HOME_MARK) for line in lines], today, shelf.lang)


def _file(draft: Draft, shelf: Shelf, item: Item, way: Route, mark: str) -> MemoryFile | None:
    return add_entry(draft, shelf, way, item.day, item.text, list(_lines(shelf, item, way, mark)))


def _lines(shelf: Shelf, item: Item, way: Route, mark: str) -> Iterator[str]:
    source = re.sub(r"[^\w./]+", "_", f"{item.agent}/{item.session[:8] or 'remember'}")
    line, lang = f"{line_of(shelf, item)}{mark}{item.time:%H:%M} {source} -->", shelf.lang
    if way.folder != "decisions" or item.kind is Kind.LESSON:
        yield f"- {line}"
        return
    reason = _REASON.search(item.text)
    yield f"- {workspace_files.DECISION.say(lang, text=line)}"
    yield f"  {workspace_files.REASON.say(lang, text=as_text(reason[1]) if reason else workspace_files.NOT_GIVEN())}"
    yield f"  {workspace_files.ACTION.say(lang, agent=item.agent)}"
    yield f"  {workspace_files.DECIDED.say(lang)}"


def _remark(draft: Draft, filed: Filed, old: str, new: str) -> None:
    if not draft.is_guarded(filed.file):
        document = draft.document(filed.file)
        line = document.text_at(filed.line).replace(old, new)
        draft.write(filed.file, document.edited({filed.line: [line]}, [filed.line]).to_bytes())


def _files(draft: Draft, workspace: Path) -> list[MemoryFile]:
    return category_files(workspace, (edit.file for edit in draft.edits))


def _name_of(file: MemoryFile) -> str:
    return safe_name(re.sub(r"^\d{4}-\d\d-\d\d-", "", file.path.name.partition(".")[0]))


def _is_about(file: MemoryFile, folder: str, name: str) -> bool:
    return file.relative.split("/")[1:-1] == [folder] and bool(
        re.fullmatch(rf"{re.escape(name)}(?:-\d+)?", _name_of(file))
    )
