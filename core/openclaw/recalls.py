"""The host's own records of what its `memory_search` returned."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from core.openclaw.installation import Installation
from core.openclaw.sqlite import columns, read_only
from core.wording import Problem

_QUERY = (
    "SELECT value_json FROM plugin_state_entries WHERE plugin_id = 'memory-core' AND namespace = 'short-term-recall'"
)


class _Value(msgspec.Struct, rename="camel"):
    path: str
    last_recalled_at: datetime
    snippet: str = ""
    recall_count: int = 0


class _Row(msgspec.Struct, rename="camel"):
    workspace_dir: str
    value: _Value


class Recall(NamedTuple):
    path: Path
    snippet: str
    at: datetime


def host_recalls(installation: Installation) -> Iterator[Recall]:
    """Records that cannot be read are no evidence, so they are passed over."""
    if not os.path.isfile(installation.shared_database):  # noqa: PTH113
        return
    try:
        with read_only(installation.shared_database) as db:
            rows = db.execute(_QUERY).fetchall() if columns(db, "plugin_state_entries") else []
    except Problem:
        return
    workspaces: dict[str, Path] = {}
    for (text,) in rows:
        try:
            row = msgspec.json.decode(text, type=_Row)
            if row.value.recall_count > 0:  # dreaming stamps what it merely takes in, too
                if row.workspace_dir not in workspaces:
                    workspaces[row.workspace_dir] = Path(row.workspace_dir).resolve()
                at = row.value.last_recalled_at
                path = workspaces[row.workspace_dir] / row.value.path
                yield Recall(path, row.value.snippet, at if at.tzinfo else at.replace(tzinfo=UTC))
        except (ValueError, TypeError, OSError, msgspec.DecodeError):
            continue
