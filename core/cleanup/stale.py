"""Entries that nobody has asked for in a long time. We do not see every use, so many are spared."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby, pairwise
from pathlib import Path

from core.cleanup.layout import is_pinned, is_rule, stands_alone
from core.search.markdown import markdown_passages
from core.search.retrievals import last_retrieved, note_retrieved
from core.store.database import read_note
from core.store.draft import MemoryFile, files_matching
from core.store.entries import Entry, ParsedFile
from core.store.retrievals import WATCHING_SINCE
from core.store.sightings import note_sightings
from core.text.secrets import Secrets
from core.text.strings import decode
from core.text.words import fingerprint
from core.wording import Problem
from core.world import World

_A_DECISION = re.compile(r"- \*\*(?:决策|Decision)\*\*")  # it holds until it is reversed, asked for or not


def stale_entries(db: sqlite3.Connection, world: World, workspace: Path, entries: Sequence[Entry]) -> list[Entry]:
    """Return those that no search has found lately, the oldest first."""
    note_retrieved(db, [], world.today)
    loaded = world.memory_of(workspace).main if world.sharers(workspace) else None
    plain = (entry for entry in entries if entry.file != loaded and stands_alone(entry))
    days = _first_seen(db, world, workspace, [entry for entry in plain if not _A_DECISION.match(entry.lines[0])])
    cutoff = world.today - timedelta(days=world.ages.unretrieved)
    if (read_note(db, WATCHING_SINCE) or "") >= str(cutoff):
        return []
    summaries = _summaries(workspace, cutoff, world.today)  # they name the files that the agent opened by itself
    old = (entry for entry, day in days.items() if day < cutoff and entry.file.relative not in summaries)
    unused = []
    for source, in_file in groupby(old, lambda entry: entry.source):
        used = _used_lines(db, world, source, cutoff)
        unused += [
            entry for entry in in_file if used.isdisjoint(entry.span) and not (is_rule(entry) or is_pinned(entry))
        ]
    return sorted(unused, key=days.__getitem__)


def _first_seen(db: sqlite3.Connection, world: World, workspace: Path, entries: Sequence[Entry]) -> dict[Entry, date]:
    """An entry with no date is at least as old as its file's last change, and as our first sight of it."""
    undated = {fingerprint(entry.statement): entry.file for entry in entries if not entry.day}
    changed = {file: _changed_on(world, file) for file in set(undated.values())}
    seen = note_sightings(db, workspace, {mark: changed[file] for mark, file in undated.items()})
    return {entry: entry.day or seen[fingerprint(entry.statement)] for entry in entries}


def _changed_on(world: World, file: MemoryFile) -> date:
    try:
        return world.day_of(file.path.stat().st_mtime)
    except OSError:
        return world.today


def _used_lines(db: sqlite3.Connection, world: World, source: ParsedFile, cutoff: date) -> set[int]:
    """A passage lasts until the next. A line in no passage counts as used, since no search could have found it."""
    file, lines = source.file, source.document.lines
    passages = list(markdown_passages("".join(lines), file.relative, Secrets(), long_term=False))
    days = last_retrieved(db, world, [(file, passage.text) for passage in passages])
    spans = pairwise([*(passage.line - 1 for passage in passages), len(lines)])
    unused = (range(*span) for span, day in zip(spans, days, strict=True) if not day or day < cutoff)
    return set(range(len(lines))).difference(*unused)


def _summaries(workspace: Path, first: date, last: date) -> str:
    texts = []
    for file in files_matching(workspace, ["memory/*-Summary.md"]):
        if str(first) <= file.path.name[:10] <= str(last):
            with suppress(Problem):
                texts.append(decode(file.read() or b""))
    return "\n".join(texts)
