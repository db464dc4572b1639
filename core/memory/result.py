"""What an owner's command changed, and what it had to leave."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.memory.handover import Checked
from core.store.draft import MemoryFile
from core.store.writer import Writer


class Result(NamedTuple):
    operation: int | None  # for `undo`
    files: list[str]
    left: list[str]  # guarded, and so not changed
    checked: Sequence[Checked]  # handed to the agent
    offer: str | None  # the id of a proposal to hand over what is left

    @property
    def failed(self) -> bool:
        return bool(self.left) or not all(check.is_exact for check in self.checked)


def result_of(
    writer: Writer, left: Iterable[MemoryFile] = (), checked: Sequence[Checked] = (), offer: str | None = None
) -> Result:
    files = list(dict.fromkeys(str(edit.file.path) for edit in writer.edits))
    return Result(writer.operation_id, files, [str(file.path) for file in left], checked, offer)
