"""The host's own records of what its `memory_search` returned."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from core.openclaw.installation import Installation
from core.openclaw.sqlite import optional_rows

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
    """What the host has recalled, and when. Records that cannot be read are passed over."""
    resolved = cache(lambda workspace: Path(workspace).resolve())
    for (text,) in optional_rows(installation.shared_database, _QUERY):
        with suppress(ValueError, TypeError, OSError, msgspec.DecodeError):
            row = msgspec.json.decode(text, type=_Row)
            if row.value.recall_count > 0:  # dreaming stamps what it merely takes in, too
                path, at = resolved(row.workspace_dir) / row.value.path, row.value.last_recalled_at
                yield Recall(path, row.value.snippet, at if at.tzinfo else at.replace(tzinfo=UTC))
