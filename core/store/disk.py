"""The file operations behind the write path."""

import errno
import fcntl
import io
import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

_PATIENCE = 1.0  # seconds, for a program that opened a file just as it was replaced


def temporary_beside(target: Path) -> Path:
    """Name a temporary file. It is hidden, and not named `.md`, so that the host does not index it."""
    return target.with_name(f".clawdiary-{os.urandom(8).hex()}.tmp")


def missing_folders(target: Path) -> list[Path]:
    """List the folders that a file would need, the innermost first."""
    return [folder for folder in target.parents if not os.path.lexists(folder)]


def stage(temporary: Path, target: Path, content: bytes, moved_from: Path | None) -> None:
    """Write the coming content beside its target, with the mode, owner and attributes that it should have."""
    import shutil

    for folder in reversed(missing_folders(target)):
        folder.mkdir(exist_ok=True)
        _set_owner(folder, folder.parent.stat())
    existing = target.stat() if target.exists() else None
    if existing and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    existing = moved_from.stat() if moved_from else existing
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if existing else 0o666)
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        _set_owner(temporary, existing or target.parent.stat())
        if existing:
            with suppress(OSError, AttributeError):  # an ACL that it has inherited from its folder
                os.removexattr(descriptor, "system.posix_acl_access")
            shutil.copystat(moved_from or target, temporary)  # with its ACL and extended attributes
            if not moved_from:
                os.utime(descriptor)
        os.fsync(descriptor)


def link(target: Path, name: Path) -> None:
    with suppress(OSError):  # some file systems have no hard links
        name.parent.mkdir(exist_ok=True)
        name.hardlink_to(target)


def land(temporary: Path, target: Path, *, deleting: bool) -> None:
    if deleting:
        target.unlink(missing_ok=True)
        temporary.unlink()
    else:
        temporary.replace(target)


def replace(temporary: Path, target: Path, before: bytes) -> bool:
    """Replace a file. Return False if another program wrote to it in the last instant: its version then stands."""
    with target.open("rb") as old:
        if not _has_no_writer(old):
            rewrite(temporary, target, len(before))
            return True
        size = temporary.stat().st_size
        land(temporary, target, deleting=False)
        deadline = time.monotonic() + _PATIENCE
        while not _has_no_writer(old) and time.monotonic() < deadline:
            time.sleep(_PATIENCE / 100)
        theirs = old.read()
    if theirs != before:
        temporary.touch(mode=0o600)
        temporary.write_bytes(theirs)
        rewrite(temporary, target, size)
    return theirs == before


def is_being_written(target: Path) -> bool:
    """Whether another program may be writing it. If we deleted it, that program's next lines would go nowhere."""
    with target.open("rb") as file:
        return sys.platform == "linux" and not _has_no_writer(file)


def _has_no_writer(file: io.BufferedReader) -> bool:
    """Whether it is certain that no program has the file open for writing. Only Linux can tell, by a lease."""
    if sys.platform != "linux":
        return False
    try:
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # the usual signal would end us if a writer came now
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except OSError:
        return False
    return True


def rewrite(temporary: Path, target: Path, size: int) -> None:
    """Write in place, since a program that has the file open would go on writing to the one that a rename replaces.

    `size` is that of the content which is replaced. Whatever has been appended to that since stays, at the end.
    """
    content = temporary.read_bytes()
    with target.open("ab", buffering=0) as appending, target.open("r+b", buffering=0) as file:
        if growth := content[size:]:
            try:  # room is made by appending, so that no line which arrives meanwhile is written over
                _write_all(appending, growth)
            except OSError:
                file.truncate(size)
                raise
            _write_all(file, content + os.pread(file.fileno(), appending.tell() - len(content), size))
        else:
            _write_all(file, content)
            _write_all(file, os.pread(file.fileno(), os.fstat(file.fileno()).st_size, size))
            file.truncate()
        os.fsync(file.fileno())
    temporary.unlink()


def finish_rewrite(temporary: Path, target: Path, before: bytes) -> bool:
    """Finish a `rewrite` if a crash cut it short, and say so. Each byte is then that of one content or the other."""
    content, held = temporary.read_bytes(), target.read_bytes() if target.exists() else b""
    size = max(len(before), len(content))
    if content and held == content:
        temporary.unlink()
        return True
    is_untouched = held.startswith(before) and (len(content) <= len(before) or len(held) < size)
    pairs = zip_longest(before, content)
    if is_untouched or len(held) < size or not all(byte in pair for byte, pair in zip(held, pairs, strict=False)):
        return False
    with target.open("r+b", buffering=0) as file:
        _write_all(file, content + held[size:])
        file.truncate()
        os.fsync(file.fileno())
    temporary.unlink()
    return True


def _write_all(file: io.RawIOBase, data: bytes) -> None:
    while data:
        data = data[file.write(data) or 0 :]


def sync_folders(files: Iterable[Path]) -> None:
    """Make the files' names last through a power cut."""
    for folder in {file.parent for file in files}:
        with suppress(OSError):  # some network file systems cannot
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def remove_if_empty(folders: Iterable[str]) -> None:
    for folder in sorted(set(folders), reverse=True):
        with suppress(OSError):
            Path(folder).rmdir()


def _set_owner(path: Path, like: os.stat_result) -> None:
    """Run by root, we would otherwise leave files that the gateway's own account cannot write."""
    with suppress(OSError):
        os.chown(path, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
