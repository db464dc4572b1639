"""The file operations behind the write path."""

import errno
import os
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def temporary_beside(target: Path) -> Path:
    """Hidden, and not named `.md`, so that the host does not index it."""
    return target.with_name(f".clawdiary-{secrets.token_hex(8)}.tmp")


def missing_folders(target: Path) -> list[Path]:
    """Innermost first."""
    return [folder for folder in target.parents if not os.path.lexists(folder)]


def stage(temporary: Path, target: Path, content: bytes, moved_from: Path | str = "") -> None:
    """Write the coming content beside its target, with the mode and owner that the target has or should get."""
    for folder in reversed(missing_folders(target)):
        folder.mkdir(exist_ok=True)
        _hand_over(folder, folder.parent.stat())
    existing = target.stat() if target.exists() else None
    if existing and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    existing = Path(moved_from).stat() if moved_from else existing
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if existing else 0o666)
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        _hand_over(temporary, existing or target.parent.stat())
        if existing:
            os.fchmod(descriptor, stat.S_IMODE(existing.st_mode))
        if existing and moved_from:
            os.utime(descriptor, ns=(existing.st_atime_ns, existing.st_mtime_ns))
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


def sync_folders(files: Iterable[Path]) -> None:
    """Makes their names last through a power cut."""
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


def _hand_over(path: Path, like: os.stat_result) -> None:
    """Run by root, we would otherwise leave files that the gateway's own account cannot write."""
    with suppress(OSError):
        os.chown(path, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
