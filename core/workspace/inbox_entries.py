"""The entries of `cron-inbox.md`. They are found line by line, so that one open fence cannot hide those after it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo

from core.store.markdown import Document
from core.text.days import YEARS
from core.text.strings import md5

_HEADING = re.compile(
    r"#{2,4} ?[\[【]? ?(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]+(\d\d?):(\d\d)(?::\d\d)? ?([AP]M)?"
    r"(?: ?(Z|UTC|[+-]\d\d:?\d\d))?(?: ?[A-Z]{3,4}(?=[\]】]))?)? ?[\]】]?",
    re.IGNORECASE,
)
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_OTHER_HEADING = re.compile(r"#{1,2} ")


@dataclass(frozen=True)
class Entry:
    time: datetime
    title: str  # with its source
    body: tuple[str, ...]  # without blank lines at either end
    span: range

    def key(self, lines: int | None = None) -> str:
        """Return the key of the whole entry, or of its first so many lines."""
        return md5("\n".join([f"{self.time:%F %R} {self.title}", *(line.strip() for line in self.body[:lines])]))


def entries_in(document: Document, zone: tzinfo) -> Iterator[Entry]:
    """An entry ends at the next heading of its level. An example in the header's code or comments is no entry."""
    visible, opened, in_fence = document.as_read(), None, False
    for number in range(len(document.lines) + 1):
        line = visible.text_at(number) if number < len(document.lines) else "# "
        heading = None if in_fence and not opened else _heading(line, zone)
        if heading or number == len(document.lines) or (_OTHER_HEADING.match(line) and not in_fence):
            if opened:
                start, time, title = opened
                body = "\n".join(document.text_at(at).rstrip() for at in range(start + 1, number)).strip("\n")
                yield Entry(time, title, tuple(body.split("\n")) if body else (), range(start, number))
            opened, in_fence = (number, *heading) if heading else None, False
        elif _FENCE.match(line):
            in_fence = not in_fence


def closed(lines: list[str]) -> list[str]:
    """Close a fence or a comment that is left open, so that it cannot swallow the rest of a log."""
    fences = [line.strip()[:3] for line in lines if _FENCE.match(line)]
    text = "\n".join(lines)
    if len(fences) % 2:
        lines = [*lines, fences[-1]]
    return [*lines, "-->"] if text.rfind("<!--") > text.rfind("-->") else lines


def _heading(line: str, zone: tzinfo) -> tuple[datetime, str] | None:
    # Each character keeps its place, so that the title is taken as it was typed.
    plain = "".join(unicodedata.normalize("NFKC", character)[0] for character in line[:60]) if line[:1] == "#" else ""
    if not (heading := _HEADING.match(plain)):
        return None
    year, month, day, hour, minute = (int(part or 0) for part in heading.groups()[:5])
    offset = (heading[7] or "").upper().replace("UTC", "Z")
    if half := heading[6]:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    try:
        time = datetime(year, month, day, hour, minute, tzinfo=zone)
        time = datetime.fromisoformat(f"{time:%FT%R}{offset}").astimezone(zone) if offset else time
    except (ValueError, OverflowError):
        return None
    return (time, line[heading.end() :].strip().lstrip("-—–:： ")) if year in YEARS else None
