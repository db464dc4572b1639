"""Taking an entry out of long-term memory, with its copies, for good."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.memory.agent_notes import notes_file
from core.memory.categories import category_files, is_filed, unless_emptied
from core.memory.draft import SUMMARY_MARK, Draft, MemoryFile
from core.memory.items import Item
from core.memory.ledger import Standing, load_records
from core.memory.longterm import SHELF, Shelf, record_of, said_in, stored_item
from core.memory.markdown import Document, Entry, unescaped
from core.memory.working import state_files, words_of
from core.text import decode, fingerprint, spaced, words
from core.wording import Problem, files

_GROUP_TITLES = {title for group in files.GROUPS.values() for title in group.wordings()}
_SHORTEST_COPY = 8  # words that a shortened quote must share with the entry; fewer could be anything


@dataclass(frozen=True)
class Held:
    file: MemoryFile
    text: str
    lines_under: int  # nested or continued, which go with it
    line: int  # from 1
    heading: str = ""
    by_hand: bool = False

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)


def entries_of(draft: Draft, shelf: Shelf, *, everywhere: bool = False) -> Iterator[Held]:
    """Every top-level bullet of long-term memory; on request, of category files, notes and the archive too."""
    place = shelf.workspace
    more = [*category_files(place), notes_file(place), *_files(place, "removed-entries.md")] if everywhere else []
    for file in shelf.main, shelf.companion:
        yield from _bullets(file, draft.read(file))
    for file in more:
        with suppress(Problem):  # one that cannot be read must not keep the owner from the rest
            yield from _bullets(file, draft.read(file))


def noted_in(workspace: Path) -> Iterator[Held]:
    """Our lines of working state, in the state file and in the logs that they moved to."""
    for file in *state_files(workspace), *_files(workspace, "????-??-??*.md"):
        with suppress(Problem):  # a file that we cannot read holds no line of ours
            for number, line in enumerate(decode(file.read() or b"").splitlines(), 1):
                if said := words_of(line.removeprefix("- ").strip()):
                    yield Held(file, said, 0, number)


def _files(workspace: Path, *patterns: str) -> list[MemoryFile]:
    """Under `memory/`, and in its archive."""
    paths = {path for one in patterns for at in ("", ".archive/*/") for path in workspace.glob(f"memory/{at}{one}")}
    return [MemoryFile(workspace, path.relative_to(workspace).as_posix()) for path in sorted(paths)]


def _bullets(file: MemoryFile, content: bytes | None) -> Iterator[Held]:
    for section in Document.from_text(decode(content or b"")).outline.sections:
        for entry in section.entries:
            said, under = said_in(entry.text), entry.end - entry.start - 1
            yield Held(file, said, under, entry.start + 1, section.title, by_hand=said == unescaped(entry.text))


def forget(draft: Draft, shelf: Shelf, item: Item) -> list[MemoryFile]:
    """Returns the files that hold it and are guarded."""
    held_now = entries_of(draft, shelf, everywhere=True)
    holders = dict.fromkeys(held.file for held in held_now if held.fingerprint == item.fingerprint)
    guarded = [file for file in holders if draft.is_guarded(file)]
    for file in holders:
        if file not in guarded:
            remove_entries(draft, file, lambda entry: fingerprint(said_in(entry.text)) == item.fingerprint)
    _forget_quotations(draft, shelf.workspace, item.text)
    _forget_working_state(draft, shelf.workspace, item.text)
    # Tied to an edit, so that undo takes the record back with the line.
    carrier = next((edit.file for edit in draft.edits if edit.file.workspace == shelf.workspace), shelf.companion)
    earlier = draft.records(shelf.workspace, SHELF).get(item.fingerprint)
    draft.record(carrier, put=[record_of(item, Standing.FORGOTTEN)], drop=[earlier] if earlier else [])
    return guarded


def _forget_quotations(draft: Draft, workspace: Path, text: str) -> None:
    """Our mark stands in the title of a file that is all ours, and otherwise ends each line that is."""
    for file in _files(workspace, "*-Summary.md", "reflections/*.md", "????-??-??*.md"):
        with suppress(Problem):  # a file that we cannot read holds no line of ours
            title, *lines = decode(file.read() or b"").split("\n")
            whole = SUMMARY_MARK in title
            if any((whole or SUMMARY_MARK in line) and quotes(line, text) for line in lines) and not draft.is_guarded(
                file
            ):
                remove_entries(draft, file, partial(_is_our_quotation, text, whole))


def _is_our_quotation(text: str, all_ours: bool, entry: Entry) -> bool:
    return (all_ours or SUMMARY_MARK in entry.text) and quotes(entry.text, text)


def _forget_working_state(draft: Draft, workspace: Path, text: str) -> None:
    for file in dict.fromkeys(held.file for held in noted_in(workspace) if quotes(f"“{held.text}”", text)):
        if not draft.is_guarded(file):
            remove_entries(draft, file, lambda entry: quotes(f"“{words_of(entry.text) or ''}”", text))


def forgotten(draft: Draft, shelf: Shelf) -> list[str]:
    records = draft.records(shelf.workspace, SHELF).values()
    return [stored_item(record).text for record in records if record.standing is Standing.FORGOTTEN]


def forgotten_in(db: sqlite3.Connection, workspace: Path) -> list[str]:
    return [stored_item(record).text for record in load_records(db, workspace, SHELF, Standing.FORGOTTEN).values()]


def quotes(line: str, text: str) -> bool:
    """Whether a summary's line holds these words, whole or cut short."""
    said, wanted = spaced(unescaped(line)), spaced(text)
    if len(words(text)) < _SHORTEST_COPY // 2:  # a word or two counts only as a quote of its own
        return any(f"{left}{text}{right}" in line for left, right in ("「」", "“”"))
    start = spaced(" ".join(words(text)[:_SHORTEST_COPY]))
    cut = (spaced(part) for part in unescaped(line).split("…")[:-1])
    return wanted in said or any(
        start in part and part[part.rindex(start) :].rsplit(" ", 2)[0] in wanted for part in cut
    )


def remove_entries(draft: Draft, file: MemoryFile, goes: Callable[[Entry], bool]) -> list[str]:
    """Returns their lines."""
    document = draft.document(file)
    remove: set[int] = set()
    lines: list[str] = []
    for section in document.outline.sections:
        gone = {line for entry in section.entries if goes(entry) for line in range(entry.start, entry.end)}
        lines += map(document.text_at, sorted(gone))
        rest = [
            line
            for line in range(section.start + 1, section.end)
            if line not in gone and document.text_at(line).strip()
        ]
        is_ours = section.title in _GROUP_TITLES or (
            section.level > 1 and any(map(is_filed, map(document.text_at, gone)))
        )
        if gone and not rest and is_ours:  # a heading of ours goes with its last entry
            blank_above = section.start > 0 and not document.text_at(section.start - 1).strip()
            gone |= set(range(section.start - blank_above, section.end))
        remove |= gone
    draft.write(file, unless_emptied(document.edited({}, remove), lines))
    return lines
