"""A change in the making. Features read and write through a draft, and never open a workspace file themselves."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from core.store.ledger import Record, find_record, load_records
from core.store.markdown import Document
from core.text.patterns import lazy
from core.text.secrets import holds_secret
from core.text.strings import cause_of, decode, is_utf8
from core.wording import Problem, problems

MAX_MEGABYTES = 4
COMPANION_SUFFIX = ".clawdiary.md"
SUMMARY_MARK = "<!-- clawdiary -->"

Guard = Callable[[Path], bool]  # whether the host would stop trusting this file if we edited it

_OURS_BY_NAME = lazy(
    r"(?:INDEX|long-term|removed-entries|agent-notes|working-state|.+\.clawdiary)\.md|\d{4}-\d\d-\d\d-(?:log|(?:clawdiary-)?Summary)\.md"
)


class MemoryFile(Struct, frozen=True, dict=True):
    workspace: Path
    relative: str

    @cached_property
    def path(self) -> Path:
        return self.workspace / self.relative

    @property
    def real_path(self) -> Path:
        return Path(os.path.realpath(self.path))

    @property
    def companion(self) -> "MemoryFile":
        """The file that takes what is meant for this one, once this one is guarded."""
        return MemoryFile(self.workspace, self.relative.removesuffix(".md") + COMPANION_SUFFIX)

    def is_guarded(self, guard: Guard) -> bool:
        return not _OURS_BY_NAME.fullmatch(self.real_path.name) and guard(self.path)

    def read(self) -> bytes | None:
        """Return its content, or None if there is no such file."""
        limit = MAX_MEGABYTES * 1024 * 1024
        try:
            # Not blocking, so that a pipe in a file's place cannot hang the run.
            with open(self.path, "rb", opener=lambda path, flags: os.open(path, flags | os.O_NONBLOCK)) as file:
                data = file.read(limit + 1) or b""
        except FileNotFoundError:
            return None
        except OSError as error:
            raise Problem(problems.UNREADABLE(path=self.path, cause=cause_of(error))) from error
        if len(data) > limit:
            raise Problem(problems.FILE_TOO_LARGE(path=self.path, megabytes=MAX_MEGABYTES))
        return data


def files_matching(workspace: Path, patterns: Iterable[str]) -> list[MemoryFile]:
    paths = {path for pattern in patterns for path in workspace.glob(pattern)}
    return [MemoryFile(workspace, path.relative_to(workspace).as_posix()) for path in sorted(paths)]


class Effects(Struct):
    """What becomes true in `state.db` at the moment that an edit lands."""

    put: list[Record] = []
    drop: list[Record] = []
    marks: dict[int, str] = {}  # the new status of earlier edits
    made_folders: list[str] = []
    prune_folders: list[str] = []  # to remove if they are left empty
    moved: bool = False  # the whole file comes or goes, which the host takes for no edit
    moved_from: str = ""  # within the workspace; its mode and time come along
    spare: str = ""  # a second name for the file that is replaced, since somebody may still be appending to it


class Edit(Struct):
    file: MemoryFile
    before: bytes | None  # None where there is no file
    after: bytes | None
    effects: Effects

    @property
    def changes_file(self) -> bool:
        return self.before != self.after

    @property
    def removed_lines(self) -> set[bytes]:
        return set((self.before or b"").splitlines()) - set((self.after or b"").splitlines())

    def is_barred(self, guard: Guard) -> bool:
        return not self.effects.moved and self.file.is_guarded(guard)

    def diff(self) -> str:
        """Show the change without context lines, since the owner's own may hold credentials."""
        import difflib

        before, after = ((data or b"").decode(errors="replace").splitlines() for data in (self.before, self.after))
        name = str(self.file.path)
        lines = difflib.unified_diff(before, after, name, name, n=0, lineterm="")
        return "\n".join(line for line in lines if line[:1] != "-" or line[:3] == "---" or not holds_secret(line[1:]))


class Draft:
    """Edits that are not on disk yet. Reads see earlier writes to the same draft."""

    def __init__(self, db: sqlite3.Connection, guard: Guard) -> None:
        self.db = db  # for reading only, since a plan may run more than once
        self._guard = guard
        self._edits: dict[Path, Edit] = {}
        self._stored: dict[tuple[Path, str], dict[str, Record]] = {}

    @property
    def edits(self) -> list[Edit]:
        return [edit for edit in self._edits.values() if edit.changes_file or edit.effects != Effects()]

    def branch(self) -> "Draft":
        """Start a draft on top of this one, to try a change out. This one stays as it is."""
        other = Draft(self.db, self._guard)
        other._edits = {path: Edit(edit.file, edit.after, edit.after, Effects()) for path, edit in self._edits.items()}
        return other

    def read(self, file: MemoryFile) -> bytes | None:
        return self._edit(file).after

    def document(self, file: MemoryFile) -> Document:
        """Read a file in order to edit it. A missing file is empty. One that is not UTF-8 could not be written back."""
        data = self.read(file) or b""
        if not is_utf8(data):
            raise Problem(problems.NOT_UTF8(path=file.path))
        return Document.from_text(data.decode())

    def view(self, file: MemoryFile) -> Document:
        """Read a file in any encoding. The result must not be written back."""
        return Document.from_text(decode(self.read(file) or b""))

    def is_guarded(self, file: MemoryFile) -> bool:
        return file.is_guarded(self._guard)

    def editable(self, file: MemoryFile) -> Document:
        """Like `document`, but refuse a guarded file too."""
        if self.is_guarded(file):
            raise Problem(problems.GUARDED(path=file.path))
        return self.document(file)

    def can_edit(self, file: MemoryFile) -> bool:
        try:
            self.document(file)
        except Problem:
            return False
        return not self.is_guarded(file)

    def records(self, workspace: Path, shelf: str) -> dict[str, Record]:
        """Return a shelf of the ledger by fingerprint, as it will be once this draft has landed."""
        if (workspace, shelf) not in self._stored:
            self._stored[workspace, shelf] = load_records(self.db, workspace, shelf)
        records = self._stored[workspace, shelf].copy()
        for edit in self._edits.values():
            if edit.file.workspace == workspace:
                for record in edit.effects.drop:
                    if record.shelf == shelf:
                        records.pop(record.fingerprint, None)
                records |= {record.fingerprint: record for record in edit.effects.put if record.shelf == shelf}
        return records

    def write(self, file: MemoryFile, content: bytes | None) -> None:
        """Set a file's content. None deletes the file."""
        self._edit(file).after = content

    def save(self, file: MemoryFile, document: Document) -> None:
        self.write(file, document.to_bytes())

    def move(self, source: MemoryFile, target: MemoryFile) -> None:
        """Rename a file within its workspace."""
        self.write(target, self.read(source))
        self.write(source, None)
        self.effects(target).moved = self.effects(source).moved = True
        self.effects(target).moved_from = source.relative

    def effects(self, file: MemoryFile) -> Effects:
        return self._edit(file).effects

    def record(self, file: MemoryFile, put: Iterable[Record] = (), drop: Iterable[Record] = ()) -> None:
        """Change the ledger at the moment that this file's edit lands."""
        effects = self.effects(file)
        effects.put += put
        effects.drop += drop

    def revise(self, file: MemoryFile, record: Record) -> None:
        """Replace a record so that undo brings the earlier one back. One that this draft made keeps its standing."""
        effects = self.effects(file)
        for place, pending in enumerate(effects.put):
            if (pending.shelf, pending.fingerprint) == (record.shelf, record.fingerprint):
                effects.put[place] = structs.replace(record, standing=pending.standing)
                return
        earlier = find_record(self.db, file.workspace, record.shelf, record.fingerprint)
        self.record(file, put=[record], drop=[earlier] if earlier else [])

    def _edit(self, file: MemoryFile) -> Edit:
        if file.path not in self._edits:
            content = file.read()
            self._edits[file.path] = Edit(file, content, content, Effects())
        return self._edits[file.path]
