"""The daily log, which is the agent's own file. Once the host guards it, additions go to its companion."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, Section, unsigned
from core.wording import Lang, Phrase

_TIMED = re.compile(
    r"(?P<open>\[?)(?P<hour>[01]?\d|2[0-3])[:：](?P<minute>[0-5]\d)(?P<half> ?[AP]M\b)?(?P<close>\]?)"
    r"(?P<dash> ?(?:--|——|[—–|·：-]) ?| )(?P<title>.*)",
    re.IGNORECASE,
)


class LogEntry(NamedTuple):
    at: datetime
    title: str
    body: Sequence[str]


def logs_of(workspace: Path, day: date) -> tuple[MemoryFile, MemoryFile]:
    return MemoryFile(workspace, f"memory/{day}.md"), MemoryFile(workspace, f"memory/{day}-log.md")


def first_fit(draft: Draft, file: MemoryFile, companion: MemoryFile | None = None) -> MemoryFile:
    """Return the file itself if we may edit it, and otherwise its companion."""
    return file if draft.can_edit(file) else companion or file.companion


def add_to_log(draft: Draft, workspace: Path, day: date, title: Phrase, lines: Sequence[str], lang: Lang) -> None:
    """A move that was cut short is planned again, so lines that already end their section are not added twice."""
    file = first_fit(draft, *logs_of(workspace, day))
    document = draft.document(file).titled(str(day))
    section = document.section(title.wordings())
    held = [document.text_at(at) for at in range(section.start, section.end)] if section else []
    if held[-len(lines) :] != list(lines):
        document = document.with_lines(title.wordings(lang), lines)
    draft.write(file, document.to_bytes())


def log_entry(
    draft: Draft, workspace: Path, at: datetime, title: str, body: Sequence[str], *, any_time: bool = False
) -> MemoryFile | None:
    """None where the day's log has it already: at that minute, or with `any_time` at all. The text must be escaped."""
    return log_entries(draft, workspace, [LogEntry(at, title, body)], any_time=any_time)[0]


def log_entries(
    draft: Draft, workspace: Path, entries: Sequence[LogEntry], *, any_time: bool = False
) -> list[MemoryFile | None]:
    """As `log_entry`, for entries of one day. The log is parsed once, however many there are."""
    day = entries[0].at.date()
    held = {key for log in logs_of(workspace, day) for key in _keys(draft.view(log), any_time=any_time)}
    file, new, places = first_fit(draft, *logs_of(workspace, day)), [], list[MemoryFile | None]()
    for entry in entries:
        key = _key(None if any_time else time(entry.at.hour, entry.at.minute), entry.title, entry.body)
        places.append(None if key in held else file)
        new += [] if key in held else [entry]
        held.add(key)
    if new:
        draft.write(file, with_entries(draft.document(file).titled(str(day)), new).to_bytes())
    return places


def with_entries(document: Document, entries: Sequence[LogEntry], *, am_pm: bool = False) -> Document:
    """Their headings are like the last one in the file that begins with a time."""
    level, before, half, after = 2, "", " AM" if am_pm else "", " -- "
    for section in document.outline.sections:
        if section.level > 1 and (found := _TIMED.fullmatch(section.title)):
            level, before, half, after = (
                section.level,
                found["open"],
                found["half"] or "",
                found["close"] + found["dash"],
            )
    lines = []
    for at, title, body in entries:
        lines += ["", f"{'#' * level} {before}{_clock(at, half)}{after}{title}", *(["", *body] if body else [])]
    return document.appended(lines[1:])


def has_entry(document: Document, title: str, body: Sequence[str]) -> bool:
    return _key(None, title, body) in _keys(document, any_time=True)


def _keys(document: Document, *, any_time: bool) -> Iterator[object]:
    for section in document.outline.sections:
        when, title = timed(section)
        yield _key(None if any_time else when, title, map(document.text_at, range(section.body, section.end)))


def _key(at: time | None, title: str, body: Iterable[str]) -> object:
    return at, title, tuple(unsigned(line).strip() for line in body if line.strip())


def timed(section: Section) -> tuple[time | None, str]:
    """A heading's time, and the rest of it."""
    if not (found := _TIMED.fullmatch(section.title)):
        return None, section.title
    hour, half = int(found["hour"]), (found["half"] or "").strip().lower()
    return time(hour % 12 + 12 * (half == "pm") if half else hour, int(found["minute"])), found["title"].strip()


def _clock(at: datetime, like: str) -> str:
    if not like:
        return f"{at:%H:%M}"
    half = like[:-2] + ("AM" if at.hour < 12 else "PM")
    return f"{at:%I:%M}{half.lower() if like.islower() else half}"
