"""Transcripts kept in an agent's database, from 2026.8 on."""

import io
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
import zstandard

from core.openclaw.events import UNREADABLE
from core.openclaw.jsonl_store import file_lines
from core.openclaw.paths import first_existing
from core.openclaw.sources import MAX_LINE, Line, Source, inflate_row, read_lines, read_zstd_lines
from core.openclaw.speakers import Session
from core.openclaw.sqlite import FIRST_TRANSCRIPT_SCHEMA, columns, read_only, translated
from core.wording import Problem, problems

_PAGE = 500  # rows in one read transaction; a long one would stop the gateway from trimming its log
_DAMAGED_ROW = b"?"  # no entry, so it is counted like a torn line
_NEVER_STALE = float("inf")


class _ColdRow(msgspec.Struct):
    event_json: str | None = None


class _ColdLine(msgspec.Struct):
    kind: str
    row: _ColdRow | None = None


def database_sources(
    path: Path, folders: tuple[Path, ...], *, registered: bool, read_deleted: bool
) -> Iterator[Source]:
    """The transcripts in a database. The connection lives as long as this iterator, so read each as it comes."""
    with read_only(path) as db:
        events = columns(db, "transcript_events")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if not events and not (registered or version >= FIRST_TRANSCRIPT_SCHEMA or columns(db, "session_windows")):
            return  # 2026.7 has this file too, for other things
        if not {"session_id", "seq", "event_json"} <= events:
            raise Problem(problems.UNKNOWN_SCHEMA(path=path, version=version))

        windows = _by_session(db, "session_windows", "session_key", "chat_type", "hook_external_content_source")
        sessions = {
            name: Session(name, key or "", chat or "", bool(hook)) for name, (key, chat, hook) in windows.items()
        }
        rewrites = _by_session(db, "transcript_rewrite_watermarks", "generation")
        sizes = "SELECT session_id, count(*), max(seq), max(rowid) FROM transcript_events GROUP BY session_id"
        for name, *size in db.execute(sizes).fetchall():
            lines = partial(_event_lines, db, path, name, compressed="event_zstd" in events)
            stamp = f"{size}:{rewrites.get(name)}"
            yield Source(sessions.get(name, Session(name)), f"{path}#{name}", stamp, _NEVER_STALE, lines)

        if columns(db, table := "session_transcript_archives"):
            query = f"SELECT rowid, session_id, session_key, reason, encoding, archive_name, created_at FROM {table}"
            for row, name, key, reason, encoding, archive, created in db.execute(query).fetchall():
                if reason != "deleted" or read_deleted:
                    lines = partial(_blob_lines, db, path, table, row, compressed=encoding == "zstd")
                    yield Source(Session(name, key), f"{path}#{archive}", str(created), created / 1000, lines)

        if columns(db, table := "session_transcript_cold_archives"):
            query = f"SELECT rowid, session_id, storage, archive_name, archived_at FROM {table}"
            for row, name, storage, archive, archived in db.execute(query).fetchall():
                if storage == "file":
                    file = first_existing([folder / "cold" / Path(archive).name for folder in folders])
                    place, stored = str(file), partial(file_lines, file)
                else:
                    place, stored = f"{path}#{archive}", partial(_blob_lines, db, path, table, row, compressed=True)
                session = sessions.get(name, Session(name))
                yield Source(session, place, str(archived), _NEVER_STALE, partial(_cold_lines, stored))


def _by_session(db: sqlite3.Connection, table: str, *wanted: str) -> dict[str, list[str | None]]:
    """Some columns of a table, by session. Those that this schema lacks read as None."""
    present = columns(db, table)
    if "session_id" not in present:
        return {}
    chosen = ", ".join(name if name in present else "NULL" for name in wanted)
    return {name: values for name, *values in db.execute(f"SELECT session_id, {chosen} FROM {table}")}


def _event_lines(db: sqlite3.Connection, path: Path, session: str, *, compressed: bool) -> Iterator[Line]:
    query = f"""
        SELECT seq, CAST(event_json AS BLOB), {"event_zstd" if compressed else "NULL"} FROM transcript_events
        WHERE session_id = ? AND seq > ? ORDER BY seq LIMIT {_PAGE}
    """
    seq, last, inflater = -1, None, zstandard.ZstdDecompressor()  # making one costs more than a row does
    with translated(path):
        while seq != last:
            last = seq
            for seq, plain, packed in db.execute(query, (session, last)):  # noqa: B007
                if plain is not None:
                    yield plain if len(plain) <= MAX_LINE else None
                    continue
                try:
                    line = inflate_row(packed, inflater) if isinstance(packed, bytes) else _DAMAGED_ROW
                except zstandard.ZstdError:
                    line = _DAMAGED_ROW
                yield _DAMAGED_ROW if line == b"" else line


def _blob_lines(db: sqlite3.Connection, path: Path, table: str, row: int, *, compressed: bool) -> Iterator[Line]:
    with translated(path):
        blob = db.execute(f"SELECT CAST(archive_blob AS BLOB) FROM {table} WHERE rowid = ?", (row,)).fetchone()
    stream = io.BytesIO(blob[0] if blob and blob[0] else b"")
    yield from read_zstd_lines(stream) if compressed else read_lines(stream)


def _cold_lines(stored: Callable[[], Iterator[Line]]) -> Iterator[Line]:
    """The events among the database rows that a cold archive holds."""
    for line in stored():
        if line is None or line.isspace():
            yield line
            continue
        try:
            cold = msgspec.json.decode(line, type=_ColdLine)
        except UNREADABLE:
            yield _DAMAGED_ROW
            continue
        if cold.kind == "event":
            yield cold.row.event_json.encode() if cold.row and cold.row.event_json else _DAMAGED_ROW
