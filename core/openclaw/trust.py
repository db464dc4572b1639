"""The host's trust records.

OpenClaw records a memory file's hash whenever the agent writes it. If the file is then edited from outside, the
agent's next write marks it untrusted, and the host silently stops loading all of it.
"""

import hashlib
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from core.openclaw.installation import Installation
from core.openclaw.paths import CONTAINER_HOME
from core.openclaw.sqlite import columns, read_only
from core.openclaw.stamps import stamps_of_database
from core.wording import Message, Problem, problems

_QUERY = """
    SELECT entry_key, value_json FROM plugin_state_entries
    WHERE plugin_id = 'core:memory-artifact-provenance' AND namespace = 'workspace-files'
"""
_FIRST_SCHEMA_WITH_RECORDS = 2
_RECORDS_COMPARED = 5
_LARGEST_COMPARED = 1024 * 1024  # bytes


class Record(msgspec.Struct, frozen=True, rename="camel"):
    relative_path: str = ""
    file_hash: str = ""
    origin_class: str = ""

    @property
    def untrusted(self) -> bool:
        return self.origin_class == "untrusted"

    def matches(self, content: bytes) -> bool:
        return self.file_hash == hashlib.sha256(content).hexdigest()


class Trust(Struct, frozen=True, dict=True):
    keys: frozenset[str]
    records: dict[Path, list[Record]]  # by agent's workspace
    problem: Message | None = None  # the records exist but could not be read
    untrusted: frozenset[str] = frozenset()  # keys

    def distrusts(self, workspace: Path, relative: str) -> bool:
        """Whether the host has stopped loading this file, under any name; or may have, for all we can read."""
        if self.problem:
            return relative.lower().startswith(("memory", "user.md"))
        return self._has(workspace / relative, self.untrusted, only_untrusted=True)

    def guards(self, path: Path) -> bool:
        """Whether the host has a record for this file under any name: through a link, or in another letter case."""
        return bool(self.problem) or self._has(path, self.keys, only_untrusted=False)

    @cached_property
    def _paths(self) -> dict[str, bool]:
        """The real path of each file with a record, and whether it is untrusted."""
        paths: dict[str, bool] = {}
        for workspace, records in self.records.items():
            for record in records:
                real = os.path.realpath(workspace / record.relative_path).casefold()
                paths[real] = record.untrusted or paths.get(real, False)
        return paths

    def _has(self, path: Path, keys: frozenset[str], *, only_untrusted: bool) -> bool:
        if not keys:
            return False
        real = os.path.realpath(path)
        if real.casefold() in self._paths and (self._paths[real.casefold()] or not only_untrusted):
            return True
        # A workspace that is in no roster, such as the shared one, can have records too.
        names = {path, Path(real)}
        return any(_key(folder, name.relative_to(folder)) in keys for name in names for folder in name.parents)


class Guard:
    """Tells whether a file is guarded. The records are read again whenever their database has changed."""

    def __init__(self, installation: Installation) -> None:
        self._installation = installation
        self._read: tuple[list[str], Trust] | None = None

    def __call__(self, path: Path) -> bool:
        stamps = stamps_of_database(self._installation.shared_database)
        if not self._read or self._read[0] != stamps or self._read[1].problem:
            self._read = stamps, read_trust(self._installation)
        return self._read[1].guards(path)


def read_trust(installation: Installation) -> Trust:
    try:
        rows = _rows(installation.shared_database)
    except Problem as problem:
        return Trust(frozenset(), {}, problem.message)
    by_key: dict[str, list[Record]] = {}
    untrusted = set()
    for key, value in rows.items():
        try:
            record = msgspec.json.decode(value, type=Record)
        except (msgspec.DecodeError, TypeError):
            untrusted.add(key)  # its key alone still guards the file
            continue
        if record.untrusted:
            untrusted.add(key)
        by_key.setdefault(key.partition(":")[0], []).append(record)
    known, records = _workspaces_by_key(installation) if rows else {}, dict[Path, list[Record]]()
    workspaces = list(dict.fromkeys(agent.workspace for agent in installation.agents))
    for key, group in by_key.items():
        if key in known:
            records.setdefault(known[key], []).extend(group)
            continue
        # The gateway sees this workspace at a path that we do not know, so a file of that name may be any of ours.
        for workspace in [place for place in workspaces if _holds_one_of(place, group)] or workspaces:
            named = (record for record in group if os.path.isfile(workspace / record.relative_path))  # noqa: PTH113
            records.setdefault(workspace, []).extend(named)
    return Trust(frozenset(rows), records, untrusted=frozenset(untrusted))


def _workspaces_by_key(installation: Installation) -> dict[str, Path]:
    """The workspaces, by the hash of each path that the gateway may see them at."""
    state, places = installation.state.resolve(), {}
    for workspace in (*state.glob("workspace*"), *(agent.workspace for agent in installation.agents)):
        places[workspace] = workspace
        if workspace.is_relative_to(state):
            places[CONTAINER_HOME / ".openclaw" / workspace.relative_to(state)] = workspace
    places |= {agent.written_as: agent.workspace for agent in installation.agents if agent.written_as}
    return {_sha256(seen_at.as_posix()): workspace for seen_at, workspace in places.items()}


def _holds_one_of(workspace: Path, records: list[Record]) -> bool:
    for record in records[:_RECORDS_COMPARED]:
        with suppress(OSError, ValueError):
            path = workspace / record.relative_path
            if path.is_file() and path.stat().st_size <= _LARGEST_COMPARED and record.matches(path.read_bytes()):
                return True
    return False


def _rows(path: Path) -> dict[str, str]:
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError:
        pass  # opening it reports the cause
    with read_only(path) as db:
        if columns(db, "plugin_state_entries"):
            return {str(key): value for key, value in db.execute(_QUERY)}
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version >= _FIRST_SCHEMA_WITH_RECORDS:
            raise Problem(problems.UNKNOWN_SCHEMA(path=path, version=version))
        return {}


def _key(workspace: Path, relative: Path) -> str:
    return f"{_sha256(workspace.as_posix())}:{_sha256(relative.as_posix())}"


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()
