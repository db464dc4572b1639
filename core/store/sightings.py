"""The day on which a clean-up first saw each entry that has no date."""

import sqlite3
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from core.store.database import transaction


def note_sightings(db: sqlite3.Connection, workspace: Path, days: Mapping[str, date]) -> dict[str, date]:
    """Keep exactly these fingerprints. Return their days, of which a stored one wins."""
    stored = dict(db.execute("SELECT fingerprint, day FROM sightings WHERE workspace = ?", (str(workspace),)))
    seen = {mark: stored.get(mark) or str(day) for mark, day in days.items()}
    if seen != stored:
        with transaction(db):
            db.execute("DELETE FROM sightings WHERE workspace = ?", (str(workspace),))
            db.executemany("INSERT INTO sightings VALUES (?, ?, ?)", [(str(workspace), *row) for row in seen.items()])
    return {mark: date.fromisoformat(day) for mark, day in seen.items()}
