"""The write path: lock, plan, journal, stage, check, replace.

Every file of a change is staged before any is replaced, so a full disk changes nothing. After a crash the next
writer finishes what was staged and discards what was not. Lines leave a file only once every addition has landed, so
those that move are never in neither place.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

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
    """Writes plans to disk. All that one writer applies is one operation in the journal."""

    def __init__(self, db: sqlite3.Connection, home: Path, guard: Guard, operation: Operation, patience: float) -> None:
        import filelock

        self.db, self._guard, self._operation = db, guard, operation
        self._lock = filelock.FileLock(home / "write.lock", timeout=patience, mode=0o600)
        self.operation_id: int | None = None
        self.edits: list[Edit] = []

    def apply(self, plan: Callable[[Draft], T]) -> T:
        """Run a plan and write its edits. It runs again if a file changes under it, so it must do nothing else."""
        with self.locked():
            for _ in range(ATTEMPTS):
                draft = Draft(self.db, self._guard)
                result = plan(draft)
                if not (missed := self._commit(draft.edits)):
                    return result
            raise Problem(problems.KEEPS_CHANGING(path=missed[0].file.path))

    def adopt(self, edits: list[Edit]) -> None:
        """Journal edits that the agent made at our request, so that they are undone with the rest."""
        with self.locked(), transaction(self.db):
            for edit in edits:
                self.operation_id = self.operation_id or journal.add_operation(self.db, self._operation)
                secret = self._secret_lines((edit.file, content) for content in (edit.before, edit.after))
                step = journal.add_step(self.db, self.operation_id, edit, Path(), secret)
                journal.set_status(self.db, step.id, Status.DONE)
        self.edits += edits

    def disown(self) -> None:
        """Drop the operation from the journal, when its edits have cancelled each other out."""
        journal.drop_operation(self.db, self.operation_id)
        self.operation_id, self.edits = None, []

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock, having first settled whatever a crashed writer left."""
        import filelock

        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise Problem(problems.BUSY(seconds=self._lock.timeout)) from None
        try:
            if planned := journal.steps(self.db, Status.PLANNED):
                self._discard(planned)
            if staged := journal.steps(self.db, Status.STAGED):
                self._land(staged, recovering=True)
            yield
        finally:
            self._lock.release()

    def _commit(self, edits: list[Edit]) -> list[Edit]:
        """Return the edits that did not land because their file had changed."""
        writes = [edit for edit in edits if edit.changes_file]
        writes.sort(key=lambda edit: bool(edit.removed_lines) or edit.after is None)
        for edit in writes:
            if edit.is_barred(self._guard):
                raise Problem(problems.GUARDED(path=edit.file.path))
        if writes and (missed := self._write(writes)):
            return missed
        if records_only := [edit for edit in edits if not edit.changes_file]:
            with transaction(self.db):
                for edit in records_only:
                    journal.apply_effects(self.db, edit)
        return []

    def _write(self, edits: list[Edit]) -> list[Edit]:
        # What we add has passed the policy on secrets, unless it moves here from another of these files.
        secret, steps = self._secret_lines((edit.file, edit.before) for edit in edits), []
        with transaction(self.db):
            operation = self.operation_id or journal.add_operation(self.db, self._operation)
            for edit in edits:
                target = edit.file.real_path
                edit.effects.made_folders = [str(folder) for folder in disk.missing_folders(target)]
                steps.append(journal.add_step(self.db, operation, edit, disk.temporary_beside(target), secret))
        self.operation_id = operation
        try:
            for step in steps:
                file, moved_from = step.edit.file, step.edit.effects.moved_from
                source = file.workspace / moved_from if moved_from else None
                with _writing(step):
                    disk.stage(step.temporary, file.real_path, step.edit.after or b"", source)
            disk.sync_folders(step.temporary for step in steps)
            if changed := [edit for edit in edits if edit.file.read() != edit.before]:
                self._discard(steps)
                return changed
            self._set_status(steps, Status.STAGED)
        except (Problem, sqlite3.Error):
            self._discard(steps)
            raise
        landed, failures = self._land(steps, recovering=False)
        self.edits += [step.edit for step in landed]
        if failures:
            raise failures[0]
        return [step.edit for step in steps if step not in landed]

    def _secret_lines(self, contents: Iterable[tuple[MemoryFile, bytes | None]]) -> set[bytes]:
        known = known_passwords(self.db)
        return {line for file, content in contents if content for line in secret_lines(content, file.relative, known)}

    def _land(self, steps: list[Step], *, recovering: bool) -> tuple[list[Step], list[Problem]]:
        """Put staged files in place. Return the steps that landed, and what went wrong. The others are discarded."""
        landed, failures, synced = list[Step](), [], 0
        for place, step in enumerate(steps):
            if removes := bool(step.edit.removed_lines):  # the lines must be safe in their new place first
                disk.sync_folders(earlier.temporary for earlier in landed[synced:])
                synced = len(landed)
            try:
                with _writing(step):
                    if self._land_one(step, held_back=len(landed) < place and removes, recovering=recovering):
                        landed.append(step)
            except Problem as problem:
                failures.append(problem)
        disk.sync_folders(step.temporary for step in landed[synced:])
        with transaction(self.db):
            for step in landed:
                journal.apply_effects(self.db, step.edit)
                journal.set_status(self.db, step.id, Status.DONE)
        if missed := [step for step in steps if step not in landed]:
            self._set_status(missed, Status.PLANNED)  # or else a crash in discarding would make them look landed
            self._discard(missed)
        disk.remove_if_empty(folder for step in landed for folder in step.edit.effects.prune_folders)
        return landed, failures

    def _land_one(self, step: Step, *, held_back: bool, recovering: bool) -> bool:
        edit, target = step.edit, step.edit.file.real_path
        if not step.temporary.exists():  # renamed before a crash, unless somebody tidied it away
            return edit.file.read() != edit.before
        if recovering and disk.finish_rewrite(step.temporary, target, edit.before or b""):
            return True
        # The host shares no lock with us, so the check stands as close to the rename as it can.
        if held_back or edit.is_barred(self._guard) or edit.file.read() != edit.before:
            return False
        deleting = edit.after is None
        if edit.effects.spare:
            disk.link(target, edit.file.workspace / edit.effects.spare)
        elif edit.before is not None and (not deleting or (not edit.effects.moved and disk.is_being_written(target))):
            return disk.replace(step.temporary, target, edit.before)
        disk.land(step.temporary, target, deleting=deleting)
        return True

    def _set_status(self, steps: list[Step], status: Status) -> None:
        with transaction(self.db):
            for step in steps:
                journal.set_status(self.db, step.id, status)

    def _discard(self, steps: list[Step]) -> None:
        for step in steps:
            with suppress(OSError):
                step.temporary.unlink()
        disk.remove_if_empty(folder for step in steps for folder in step.edit.effects.made_folders)
        with transaction(self.db):
            journal.drop_steps(self.db, steps)


Changes = Writer | Rehearsal  # where plans go


@contextmanager
def _writing(step: Step) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(problems.CANNOT_WRITE(path=step.edit.file.path, cause=cause_of(error))) from error
