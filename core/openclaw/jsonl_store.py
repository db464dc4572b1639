"""Transcripts kept as files: all of them up to 2026.7, and the archives that a migration leaves behind."""

import stat
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from core.openclaw.config import lookup_text
from core.openclaw.events import UNREADABLE
from core.openclaw.sources import Line, Source, read_lines, read_zstd_lines
from core.openclaw.speakers import Session
from core.text.patterns import lazy
from core.text.strings import cause_of, decode
from core.wording import Problem, problems

_NAME = lazy(r"(?P<id>[^.].*?)\.jsonl(?:\.(?P<archive>reset|deleted)\.\d[\w.:+-]*|\.zst)?")
_COPY = lazy(r"\.(?:trajectory|checkpoint|acp-stream|bak|migrated|pre-doctor)\b")


def file_sources(folder: Path, read_deleted: bool) -> Iterator[Source]:
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise Problem(problems.UNREADABLE(path=folder, cause=cause_of(error))) from error
    index: dict[str, Session] = {}
    caveat = None
    try:
        index = _read_index(folder / "sessions.json")
    except FileNotFoundError:
        pass
    except (OSError, *UNREADABLE):
        caveat = problems.BAD_INDEX(path=folder / "sessions.json")
    for path in paths:
        name = _NAME.fullmatch(path.name)
        if not name or _COPY.search(path.name) or (name["archive"] == "deleted" and not read_deleted):
            continue
        try:
            status = path.stat()
        except OSError:  # opening it reports the cause
            stamp, modified = "", float("inf")
        else:
            regular = stat.S_ISREG(status.st_mode)
            stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}" if regular else ""
            modified = max(status.st_mtime, status.st_ctime)
        session = index.get(name["id"]) or Session(name["id"])
        yield Source(session, str(path), stamp, modified, partial(file_lines, path), caveat)


def file_lines(path: Path) -> Iterator[Line]:
    try:
        file = path.open("rb", buffering=256 * 1024)
    except FileNotFoundError:
        # `/new` renames a live transcript, and may do so between our listing and our reading.
        renamed = sorted(other for other in path.parent.iterdir() if other.name.startswith(f"{path.name}.reset."))
        if not renamed:
            raise
        yield from file_lines(renamed[-1])
        return
    with file:
        yield from read_zstd_lines(file) if path.suffix == ".zst" else read_lines(file)


def _read_index(path: Path) -> dict[str, Session]:
    """The sessions, by file name without `.jsonl`. A transcript that is not listed is judged by its wrappers alone."""
    entries = msgspec.json.decode(decode(path.read_bytes()), type=dict[str, Any])
    index = {}
    for key, entry in entries.items():
        session = Session(lookup_text(entry, "sessionId"), key, lookup_text(entry, "chatType"))
        if session.id:
            index[session.id] = session
            index[PureWindowsPath(lookup_text(entry, "sessionFile")).stem] = session
    return index
