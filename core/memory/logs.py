"""The daily log, which is the agent's own file. Once the host guards it, additions go to its companion."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time
from pathlib import Path

from core.memory.draft import Draft, MemoryFile
from core.memory.markdown import Document, Section
from core.wording import Lang, Phrase, Problem

_TIMED = re.compile(
    r"(?P<open>\[?)(?P<hour>[01]?\d|2[0-3])[:：](?P<minute>[0-5]\d)(?P<half> ?[AP]M\b)?(?P<close>\]?)"
    r"(?P<dash> ?(?:--|——|[—–|·：-]) ?| )(?P<title>.*)",
    re.IGNORECASE,
)


def logs_of(workspace: Path, day: date) -> tuple[MemoryFile, MemoryFile]:
    return MemoryFile(workspace, f"memory/{day}.md"), MemoryFile(workspace, f"memory/{day}-log.md")


def first_fit(draft: Draft, file: MemoryFile, companion: MemoryFile) -> MemoryFile:
    """The file itself, unless it is guarded or could not be written back."""
    try:
        draft.document(file)
    except Problem:
        return companion
    return companion if draft.is_guarded(file) else file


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
    for file in logs_of(workspace, at.date()):
        if has_entry(draft.view(file), title, body, None if any_time else at.time()):
            return None
    file = first_fit(draft, *logs_of(workspace, at.date()))
    draft.write(file, with_entry(draft.document(file).titled(str(at.date())), at, title, body).to_bytes())
    return file


def with_entry(document: Document, at: datetime, title: str, body: Sequence[str], *, am_pm: bool = False) -> Document:
    """Its heading is like the last one in the file that begins with a time."""
    level, before, clock, after = 2, "", _clock(at, " AM" * am_pm), " -- "
    for section in document.outline.sections:
        if section.level > 1 and (found := _TIMED.fullmatch(section.title)):
            level, before, clock = section.level, found["open"], _clock(at, found["half"] or "")
            after = found["close"] + found["dash"]
    return document.appended([f"{'#' * level} {before}{clock}{after}{title}", *[""] * bool(body), *body])


def has_entry(document: Document, title: str, body: Sequence[str], at: time | None) -> bool:
    wanted = [line.strip() for line in body if line.strip()]
    for section in document.outline.sections:
        when, own = timed(section)
        if own == title and (at is None or when == time(at.hour, at.minute)):
            held = (document.text_at(number).strip() for number in range(section.body, section.end))
            if [line for line in held if line] == wanted:
                return True
    return False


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
