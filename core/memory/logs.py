"""The daily log, which is the agent's own file. Once the host guards it, additions go to its companion."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, unsigned
from core.store.outline import Section
from core.text.patterns import lazy
from core.wording import Lang, Phrase

_TIMED = lazy(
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
    """Add lines under a heading, unless they end that section already: a move that was cut short is planned again."""
    file = first_fit(draft, *logs_of(workspace, day))
    document = draft.document(file).titled(str(day))
    section = document.section(title.wordings())
    if not section or document.texts(range(section.start, section.end))[-len(lines) :] != list(lines):
        draft.save(file, document.with_lines(title.wordings(lang), lines))


def log_entry(
    draft: Draft, workspace: Path, at: datetime, title: str, body: Sequence[str], *, any_time: bool = False
) -> MemoryFile | None:
    return log_entries(draft, workspace, [LogEntry(at, title, body)], any_time=any_time)[0]


def log_entries(
    draft: Draft, workspace: Path, entries: Sequence[LogEntry], *, any_time: bool = False
) -> list[MemoryFile | None]:
    """Append entries of one day, whose text must be escaped, and return the file of each.

    None stands for one that the log has already: at that minute, or with `any_time` at all.
    """
    day = entries[0].at.date()
    held = {key for log in logs_of(workspace, day) for key in _keys(draft.view(log), any_time=any_time)}
    file, new, places = first_fit(draft, *logs_of(workspace, day)), [], list[MemoryFile | None]()
    for entry in entries:
        key = _key(None if any_time else time(entry.at.hour, entry.at.minute), entry.title, entry.body)
        places.append(None if key in held else file)
        if key not in held:
            new.append(entry)
            held.add(key)
    if new:
        draft.save(file, with_entries(draft.document(file).titled(str(day)), new))
    return places


def with_entries(document: Document, entries: Sequence[LogEntry], *, am_pm: bool = False) -> Document:
    """Append entries, under headings in the style of the file's last one that begins with a time."""
    before, half, after = "## ", " AM" if am_pm else "", " -- "
    for section in document.outline.sections:
        if section.level > 1 and (like := _TIMED.fullmatch(section.title)):
            before, half, after = f"{'#' * section.level} {like['open']}", like["half"], like["close"] + like["dash"]
    lines = []
    for at, title, body in entries:
        lines += ["", f"{before}{_clock(at, half)}{after}{title}", *(["", *body] if body else [])]
    return document.appended(lines[1:])


def has_entry(document: Document, title: str, body: Sequence[str]) -> bool:
    return _key(None, title, body) in _keys(document, any_time=True)


def timed(section: Section) -> tuple[time | None, str]:
    """Split a heading into its time and the rest."""
    if not (match := _TIMED.fullmatch(section.title)):
        return None, section.title
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if "p" in match["half"].lower() else 0)
    return time(hour, int(match["minute"])), match["title"].strip()


def _keys(document: Document, *, any_time: bool) -> Iterator[object]:
    for section in document.outline.sections:
        when, title = timed(section)
        yield _key(None if any_time else when, title, document.texts(range(section.body, section.end)))


def _key(at: time | None, title: str, body: Iterable[str]) -> object:
    return at, title, tuple(unsigned(line).strip() for line in body if line.strip())


def _clock(at: datetime, like: str | None) -> str:
    if not like:
        return f"{at:%H:%M}"
    half = like[:-2] + ("AM" if at.hour < 12 else "PM")
    return f"{at:%I:%M}{half.lower() if like.islower() else half}"
