"""clawdiary's own small files and locks. Memory is never written this way."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import filelock

from core.text.strings import cause_of
from core.wording import Message, Problem, problems

_PICTURES_KEPT = 10


class Busy(Problem):
    """Another process holds the lock."""


def write_file(path: Path, content: bytes, mode: int = 0o600) -> None:
    temporary = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        temporary.touch(mode)
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError as error:
        raise Problem(problems.CANNOT_WRITE(path=path, cause=cause_of(error))) from error


def keep_picture(home: Path, name: str, png: bytes) -> Path:
    """Save a picture, and keep only the latest few. It may wait to be sent, so its name follows its content."""
    path = home / "pictures" / f"{name}-{sha256(png).hexdigest()[:8]}.png"
    write_file(path, png)
    with suppress(OSError):  # another process is deleting them too
        others = sorted(set(path.parent.glob("*.png")) - {path}, key=lambda other: -other.stat().st_mtime_ns)
        for old in others[_PICTURES_KEPT - 1 :]:
            old.unlink()
    return path


@contextmanager
def locked(path: Path, seconds: float, when_busy: Message) -> Iterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path, timeout=seconds, mode=0o600).acquire()
    except filelock.Timeout:
        raise Busy(when_busy) from None
    with lock:
        yield
