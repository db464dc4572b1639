"""The write path: lock, plan, journal, stage, check, replace.

Every file of a change is staged before any is replaced, so a full disk changes nothing. After a crash the next
writer finishes what was staged and discards what was not. Lines leave a file only once every addition has landed, so
those that move are never in neither place.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol, TypeVar

import filelock

from core.store import disk, journal
from core.store.database import transaction
from core.store.draft import Draft, Edit, Guard, MemoryFile
from core.store.erasure import known_passwords
from core.store.journal import Operation, Status, Step
from core.store.sealed_lines import secret_lines
from core.text.strings import cause_of
from core.wording import Problem, problems

ATTEMPTS = 5

T = TypeVar("T")


class Changes(Protocol):
    """Where plans go: to disk, or to a rehearsal."""

    @property
    def edits(self) -> list[Edit]: ...

    def apply(self, plan: Callable[[Draft], T]) -> T: ...


class Rehearsal:
    """Runs plans against the real files and writes nothing."""

    def __init__(self, db: sqlite3.Connection, guard: Guard) -> None:
        self._draft = Draft(db, guard)

    @property
    def edits(self) -> list[Edit]:
        return [edit for edit in self._draft.edits if edit.changes_file]

    def apply(self, plan: Callable[[Draft], T]) -> T:
        return plan(self._draft)


class Writer:
    """All that one writer applies is one operation in the journal."""

    def __init__(self, db: sqlite3.Connection, home: Path, guard: Guard, operation: Operation, patience: float) -> None:
        self.db, self._guard, self._operation = db, guard, operation
        self._lock = filelock.FileLock(home / "write.lock", timeout=patience, mode=0o600)
        self.operation_id: int | None = None
        self.edits: list[Edit] = []

    def apply(self, plan: Callable[[Draft], T]) -> T:
        """The plan is made again if a file changes under it, so it must have no other effect."""
        with self.locked():
            for _ in range(ATTEMPTS):
                draft = Draft(self.db, self._guard)
                result = plan(draft)
                missed = self._commit(draft.edits)
                if not missed:
                    return result
            raise Problem(problems.KEEPS_CHANGING(path=missed[0].file.path))

    def adopt(self, edits: list[Edit]) -> None:
        """Journals edits that the agent made at our request, so that they are undone with the rest."""
        with self.locked(), transaction(self.db):
            for edit in edits:
                self.operation_id = self.operation_id or journal.add_operation(self.db, self._operation)
                secret = self._secret_lines((edit.file, content) for content in (edit.before, edit.after))
                step = journal.add_step(self.db, self.operation_id, edit, Path(), secret)
                journal.set_status(self.db, step.id, Status.DONE)
        self.edits += edits

    def disown(self) -> None:
        """For an operation whose edits have cancelled each other out."""
        self.db.execute("DELETE FROM operations WHERE id = ?", (self.operation_id,))
        self.operation_id, self.edits = None, []

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Taking the lock also settles whatever a crashed writer left."""
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise Problem(problems.BUSY(seconds=self._lock.timeout)) from None
        try:
            self._recover()
            yield
        finally:
            self._lock.release()

    def _commit(self, edits: list[Edit]) -> list[Edit]:
        """Returns the edits that did not land because their file had changed."""
        writes = sorted(
            (edit for edit in edits if edit.changes_file), key=lambda edit: edit.removes_lines or edit.after is None
        )
        for edit in writes:
            if edit.is_barred(self._guard):
                raise Problem(problems.GUARDED(path=edit.file.path))
        if writes and (missed := self._write(writes)):
            return missed
        if notes := [edit for edit in edits if not edit.changes_file]:
            with transaction(self.db):
                for edit in notes:
                    journal.apply_effects(self.db, edit)
        return []

    def _write(self, edits: list[Edit]) -> list[Edit]:
        # What we add has passed the policy on secrets, unless it moves here from another of these files.
        secret = self._secret_lines((edit.file, edit.before) for edit in edits)
        with transaction(self.db):
            operation = self.operation_id or journal.add_operation(self.db, self._operation)
            steps = [self._plan_step(operation, edit, secret) for edit in edits]
        self.operation_id = operation
        try:
            for step in steps:
                with _writing(step):
                    file, source = step.edit.file, step.edit.effects.moved_from
                    disk.stage(
                        step.temporary, file.real_path, step.edit.after or b"", source and file.workspace / source
                    )
            disk.sync_folders(step.temporary for step in steps)
            if changed := [edit for edit in edits if edit.file.read() != edit.before]:
                self._discard(steps)
                return changed
            with transaction(self.db):
                for step in steps:
                    journal.set_status(self.db, step.id, Status.STAGED)
        except (Problem, sqlite3.Error):
            self._discard(steps)
            raise
        return [step.edit for step in _others(steps, self._land(steps))]

    def _secret_lines(self, contents: Iterable[tuple[MemoryFile, bytes | None]]) -> set[bytes]:
        known = known_passwords(self.db)
        return {line for file, content in contents if content for line in secret_lines(content, file.relative, known)}

    def _plan_step(self, operation: int, edit: Edit, secret: set[bytes]) -> Step:
        target = edit.file.real_path
        edit.effects.made_folders = [str(folder) for folder in disk.missing_folders(target)]
        return journal.add_step(self.db, operation, edit, disk.temporary_beside(target), secret)

    def _land(self, steps: list[Step], *, recovering: bool = False) -> list[Step]:
        landed, failure, synced = list[Step](), None, 0
        for place, step in enumerate(steps):
            try:
                if removes := step.edit.removes_lines:  # the lines must be safe in their new place first
                    disk.sync_folders(one.temporary for one in landed[synced:])
                    synced = len(landed)
                if self._land_one(step, held_back=len(landed) < place and removes, recovering=recovering):
                    landed.append(step)
            except Problem as problem:
                failure = failure or problem
        disk.sync_folders(step.temporary for step in landed[synced:])
        with transaction(self.db):
            for step in landed:
                journal.apply_effects(self.db, step.edit)
                journal.set_status(self.db, step.id, Status.DONE)
        self._discard(_others(steps, landed), journalled_as=Status.STAGED)
        disk.remove_if_empty(folder for step in landed for folder in step.edit.effects.prune_folders)
        if not recovering:
            self.edits += [step.edit for step in landed]
            if failure:
                raise failure
        return landed

    def _land_one(self, step: Step, *, held_back: bool, recovering: bool) -> bool:
        edit = step.edit
        with _writing(step):
            if not step.temporary.exists():  # renamed before a crash, unless somebody tidied it away
                return edit.file.read() != edit.before
            if recovering and disk.finish_rewrite(step.temporary, edit.file.real_path, edit.before or b""):
                return True
            # The host shares no lock with us, so the check stands as close to the rename as it can.
            if held_back or edit.is_barred(self._guard) or edit.file.read() != edit.before:
                return False
            if edit.effects.spare:
                disk.link(edit.file.real_path, edit.file.workspace / edit.effects.spare)
            if (
                edit.before is not None
                and not edit.effects.spare
                and (edit.after is not None or (not edit.effects.moved and disk.is_being_written(edit.file.real_path)))
            ):
                return disk.replace(step.temporary, edit.file.real_path, edit.before)
            disk.land(step.temporary, edit.file.real_path, deleting=edit.after is None)
        return True

    def _discard(self, steps: list[Step], journalled_as: Status = Status.PLANNED) -> None:
        if not steps:
            return
        if journalled_as is Status.STAGED:  # or else a crash below would make them look landed
            with transaction(self.db):
                for step in steps:
                    journal.set_status(self.db, step.id, Status.PLANNED)
        for step in steps:
            with suppress(OSError):
                step.temporary.unlink()
        disk.remove_if_empty(folder for step in steps for folder in step.edit.effects.made_folders)
        with transaction(self.db):
            for step in steps:
                journal.drop_step(self.db, step.id)

    def _recover(self) -> None:
        self._discard(journal.steps(self.db, Status.PLANNED))
        if staged := journal.steps(self.db, Status.STAGED):
            self._land(staged, recovering=True)


def _others(steps: list[Step], some: list[Step]) -> list[Step]:
    numbers = {step.id for step in some}
    return [step for step in steps if step.id not in numbers]


@contextmanager
def _writing(step: Step) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(problems.CANNOT_WRITE(path=step.edit.file.path, cause=cause_of(error))) from error
