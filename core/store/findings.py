"""What a clean-up proposes. Proposals store these as JSON, so a new field needs a default."""

from datetime import date
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from core.store.draft import MemoryFile
from core.text.strings import md5
from core.text.words import fingerprint


class Flaw(StrEnum):
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    STALE = "stale"
    SLIM = "slim"
    SECRET = "secret"  # its spots hold a digest and a count in place of their lines
    MOVE = "move"  # from the companion into `MEMORY.md`


class Spot(Struct, frozen=True):
    """An entry as it stood when it was found. It is found again by its lines and headings, wherever they have moved."""

    relative: str
    line: int  # from 1
    text: str
    lines: tuple[str, ...]
    headings: tuple[str, ...]
    day: date | None = None
    is_section: bool = False  # it is all that stands under the last of its headings

    @property
    def size(self) -> int:
        return sum(len(line.encode()) + 1 for line in self.lines)


class Finding(Struct, frozen=True):
    kind: Flaw
    workspace: str
    spots: tuple[Spot, ...]
    goes: tuple[int, ...]  # the spots that leave their place; none where the owner must say which
    to: str = ""  # the file that they move to; otherwise the archive
    size: int = 0  # of the file that is to be slimmed

    def file(self, spot: Spot) -> MemoryFile:
        return MemoryFile(Path(self.workspace), spot.relative)

    @property
    def leaving(self) -> list[Spot]:
        return [self.spots[place] for place in self.goes]

    def action(self, place: int) -> str:
        """Return what confirming does to one of the spots."""
        if not self.goes:
            return "ask"
        if self.to:
            return "move"
        if place not in self.goes:
            return "keep"
        return "delete" if self.kind is Flaw.SECRET else "archive"

    @property
    def keys(self) -> list[str]:
        """The keys under which it is dismissed: a pair as a whole, and otherwise entry by entry."""
        marks = sorted(spot.lines[0] if self.kind is Flaw.SECRET else fingerprint(spot.text) for spot in self.spots)
        if self.kind in (Flaw.DUPLICATE, Flaw.CONFLICT):
            return [key_of("pair", self.workspace, " ".join(marks))]
        keys = [key_of(self.kind, self.workspace, mark) for mark in marks]
        return [size_key(self.workspace, self.size), *keys] if self.size else keys


def size_key(workspace: Path | str, size: int) -> str:
    """Return the key that keeps an owner who declines slimming from another offer, until the file has grown."""
    return key_of("size", workspace, str(size // 1024))


def key_of(kind: str, workspace: Path | str, mark: str) -> str:
    return md5(f"{kind} {workspace} {mark}")
