"""Entries that nobody has asked for in a long time. No evidence is not evidence of disuse, so much is spared."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

from core.cleanup.layout import Shape, Unit
from core.search.passages import markdown_passages
from core.search.retrievals import WATCHING_SINCE, last_retrieved, note_retrieved
from core.store.database import read_note, transaction
from core.store.draft import MemoryFile
from core.store.findings import Finding, Flaw
from core.store.markdown import Document
from core.text.secrets import Secrets
from core.text.strings import decode, fingerprint
from core.wording import Problem
from core.world import World

_A_DECISION = re.compile(r"- \*\*(?:决策|Decision)\*\*")  # it holds until it is reversed, asked for or not


def stale(
    db: sqlite3.Connection, world: World, workspace: Path, units: Sequence[Unit], texts: dict[MemoryFile, Document]
) -> Iterator[Finding]:
    """The oldest first."""
    note_retrieved(db, [], world.today)
    loaded = world.shelf(workspace).main if world.sharers(workspace) else None
    candidates = [unit for unit in units if unit.shape in (Shape.BULLET, Shape.LINE) and unit.file != loaded]
    candidates = [unit for unit in candidates if not _A_DECISION.match(unit.lines[0])]
    cutoff = world.today - timedelta(days=world.ages.unretrieved)
    ages = _first_seen(db, world, workspace, candidates)
    if (read_note(db, WATCHING_SINCE) or "") >= str(cutoff):
        return
    lately = _summaries(workspace, cutoff, world.today)
    old = [
        unit
        for unit in candidates
        if ages[unit] < cutoff and not (unit.is_rule or unit.is_pinned or unit.file.relative in lately)
    ]
    unused = []
    for file, own in groupby(old, lambda unit: unit.file):
        used = _used_lines(db, world, file, texts[file], cutoff)
        unused += [unit for unit in own if used.isdisjoint(unit.span)]
    for unit in sorted(unused, key=ages.__getitem__):
        yield Finding(Flaw.STALE, str(workspace), (unit.spot,), (0,))


def _first_seen(db: sqlite3.Connection, world: World, workspace: Path, units: Sequence[Unit]) -> dict[Unit, date]:
    """An entry with no date is at least as old as its file's last change, and as our first sight of it."""
    known = dict(db.execute("SELECT fingerprint, day FROM sightings WHERE workspace = ?", (str(workspace),)))
    changed = {file: _changed_on(world, file) for file in {unit.file for unit in units if not unit.day}}
    undated = {unit: fingerprint(unit.text) for unit in units if not unit.day}
    seen = {mark: known.get(mark) or str(changed[unit.file]) for unit, mark in undated.items()}
    if seen != known:
        with transaction(db):
            db.execute("DELETE FROM sightings WHERE workspace = ?", (str(workspace),))
            db.executemany("INSERT INTO sightings VALUES (?, ?, ?)", [(str(workspace), *row) for row in seen.items()])
    return {unit: unit.day or date.fromisoformat(seen[undated[unit]]) for unit in units}


def _changed_on(world: World, file: MemoryFile) -> date:
    try:
        return world.day_of(file.path.stat().st_mtime)
    except OSError:
        return world.today


def _used_lines(db: sqlite3.Connection, world: World, file: MemoryFile, document: Document, cutoff: date) -> set[int]:
    """A search returns passages, and each lasts until the next. One that it cannot return proves nothing."""
    passages = list(markdown_passages("".join(document.lines), file.relative, Secrets(), long_term=False))
    days = last_retrieved(db, world, [(file, one.text) for one in passages])
    starts = [one.line - 1 for one in passages]
    used = set(range(starts[0] if starts else len(document.lines)))
    for start, end, day in zip(starts, [*starts[1:], len(document.lines)], days, strict=False):
        used.update(range(start, end) if day and day >= cutoff else ())
    return used


def _summaries(workspace: Path, first: date, last: date) -> str:
    """They name the files that the agent opened by itself."""
    texts = []
    for path in workspace.glob("memory/*-Summary.md"):
        if str(first) <= path.name[:10] <= str(last):
            with suppress(Problem):
                texts.append(decode(MemoryFile(workspace, f"memory/{path.name}").read() or b""))
    return "\n".join(texts)
