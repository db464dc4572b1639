"""Moving `cron-inbox.md` into the daily log, each entry once, while other programs append to it.

The ledger says what has been moved, so clearing the inbox is only tidiness: it waits for a quiet moment, and a guarded
inbox is never cleared. The file that a clearing replaces keeps a second name for a day and is read again, since a job
that had it open goes on writing there.
"""

import re
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from functools import partial
from pathlib import Path

from msgspec import structs

from core.judge import grades
from core.judge.written_rules import is_an_order
from core.memory.logs import LogEntry, first_fit, log_entries
from core.openclaw.installation import Agent
from core.openclaw.trust import read_trust
from core.store.draft import Draft, MemoryFile, files_matching
from core.store.items import Item, Kind
from core.store.ledger import Record, Standing
from core.store.markdown import Document, as_lines, as_text, unsigned
from core.store.writer import Writer
from core.text.days import YEARS
from core.text.secrets import Secrets, holds_secret
from core.text.strings import md5, one_line, shorten
from core.text.words import folded
from core.wording import workspace_files
from core.world import World

FILE = "memory/cron-inbox.md"
SHELF = "inbox"

_SPARES = "memory/.cron-inbox"
_SPARE_SECONDS = 24 * 3600
_QUIET_SECONDS = 0.5  # without a write, after which the last entry is taken to be whole
_BODY_SECONDS = 600  # that a bare heading waits for its lines
_KEPT_FOR = timedelta(days=7)  # the record of an entry that has left the inbox
_HEADING = re.compile(
    r"#{2,4} ?[\[【]? ?(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]+(\d\d?):(\d\d)(?::\d\d)? ?([AP]M)?"
    r"(?: ?(Z|UTC|[+-]\d\d:?\d\d))?(?: ?[A-Z]{3,4}(?=[\]】]))?)? ?[\]】]?",
    re.IGNORECASE,
)
_FENCE = re.compile(r" {0,3}(?:```|~~~)")
_OTHER_HEADING = re.compile(r"#{1,2} ")
_SIGNIFICANT = re.compile(
    r"重要|重大|里程碑|永久|从今|今后|迁移到|改[为成到]|更换为|停止(?:服务|维护|支持)|下线|弃用|停用|到期|涨价|续约|签约|封[号禁]"
    r"|\b(?:important|significant|milestone|permanent(?:ly)?|from now|(?:mov|migrat|chang|switch|renam)ed to"
    r"|deprecat\w+|discontinued|shut(?:ting|s)? down|end of life|expires?|banned|suspended|lesson)\b",
    re.IGNORECASE,
)
_ROUTINE = re.compile(
    r"(?:没有?|无|不|未)\S{0,3}(?:重要|重大|到期)|\b(?:no|nothing|not)\b(?: \w+)? (?:important|significant)", re.I
)


@dataclass(frozen=True)
class InboxEntry:
    time: datetime
    title: str  # with its source
    body: tuple[str, ...]  # without blank lines at either end
    span: range

    def key(self, lines: int | None = None) -> str:
        """Return the key of the whole entry, or of its first so many lines."""
        return md5("\n".join([f"{self.time:%F %R} {self.title}", *(line.strip() for line in self.body[:lines])]))


def entries_in(document: Document, zone: tzinfo) -> Iterator[InboxEntry]:
    """Go line by line, so that an open fence cannot hide later entries. An example in the header is no entry."""
    visible, opened, in_fence = document.as_read(), None, False
    for number in range(len(document.lines) + 1):
        line = visible.text_at(number) if number < len(document.lines) else "# "
        heading = None if in_fence and not opened else _heading(line, zone)
        if heading or number == len(document.lines) or (_OTHER_HEADING.match(line) and not in_fence):
            if opened:
                start, time, title = opened
                body = "\n".join(document.text_at(at).rstrip() for at in range(start + 1, number)).strip("\n")
                yield InboxEntry(time, title, tuple(body.split("\n")) if body else (), range(start, number))
            opened, in_fence = (number, *heading) if heading else None, False
        elif _FENCE.match(line):
            in_fence = not in_fence


def add_to_inbox(draft: Draft, agent: Agent, at: datetime, title: str, text: str) -> MemoryFile:
    file = first_fit(draft, MemoryFile(agent.workspace, FILE))
    lines = [f"## [{at:%Y-%m-%d %H:%M}] {as_text(agent.id)} -- {as_text(title)}", *as_lines(text)]
    # The inbox is read line by line, and a closing fence would change the entry above.
    _replace(draft, file, draft.document(file).titled("Cron Inbox").appended(lines, close_fence=False))
    return file


def move_to_log(world: World, writer: Writer, agent: Agent) -> tuple[int, list[Item]]:
    """Return how many entries moved, and those that may be worth keeping for long."""
    workspace, usual = agent.workspace, MemoryFile(agent.workspace, FILE)
    inboxes = [file for file in (usual, usual.companion) if file.path.exists()]
    spares = files_matching(workspace, [f"{_SPARES}/*"])
    if not (files := [*spares, *inboxes]):
        return 0, []
    time.sleep(max(0, _QUIET_SECONDS - min(map(_idle_seconds, files))))
    moved = writer.apply(partial(_copy, world, agent, files))
    writer.apply(partial(_clear, world, workspace, inboxes, spares))
    return moved


def _copy(world: World, agent: Agent, files: list[MemoryFile], draft: Draft) -> tuple[int, list[Item]]:
    workspace, trust, significant = agent.workspace, read_trust(world.installation), list[Item]()
    taken = draft.records(workspace, SHELF)
    entries = [(file, entry) for file in files for entry in _whole(draft, world, file)]
    vanished = taken.keys() - {entry.key() for _, entry in entries}
    latest = world.local_now.replace(hour=23, minute=59)  # a mistyped year must not start a log in the future
    by_day: dict[date, list[tuple[LogEntry, MemoryFile, Record]]] = defaultdict(list)
    for file, entry in entries:
        if (key := entry.key()) in taken:
            continue
        # Lines may have been added to an entry since it was moved.
        grown = (size for size in reversed(range(min(len(entry.body), 50))) if entry.key(size) in vanished)
        title, body = _without_secrets(entry.title, entry.body[next(grown, 0) :])
        if trust.distrusts(workspace, file.relative):  # a copy in the log would be trusted
            title = workspace_files.UNTRUSTED_TITLE.say(world.lang)
            body = [workspace_files.UNTRUSTED.say(world.lang, line=entry.span.start + 1)]
        else:
            significant += _significant(agent, entry, title, body)
        at = min(entry.time, latest)
        taken[key] = Record(SHELF, key, Standing.WRITTEN, agent.id, "", str(world.today))
        by_day[at.date()].append((LogEntry(at, as_text(title) or "cron", _closed(body)), file, taken[key]))
    for moves in by_day.values():
        logs = log_entries(draft, workspace, [entry for entry, _, _ in moves])
        for log, (_, file, record) in zip(logs, moves, strict=True):
            draft.record(log or file, put=[record])
    draft.record(files[-1], drop=[taken[key] for key in vanished if taken[key].slot < str(world.today - _KEPT_FOR)])
    return sum(map(len, by_day.values())), significant


def _clear(world: World, workspace: Path, inboxes: list[MemoryFile], spares: list[MemoryFile], draft: Draft) -> None:
    """An entry with a secret stays, since the log got only the rest of it."""
    taken = draft.records(workspace, SHELF)
    for file in inboxes:
        if _idle_seconds(file) >= _QUIET_SECONDS and draft.can_edit(file):
            entries = list(entries_in(document := draft.document(file), world.zone))
            gone = [at for entry in entries if not holds_secret(f"## {entry.title}", *entry.body) for at in entry.span]
            if gone and all(entry.key() in taken for entry in entries):
                _replace(draft, file, structs.replace(document.edited({}, gone), last_newline=True))
    for file in spares:
        if _idle_seconds(file, "st_ctime") > _SPARE_SECONDS:
            draft.write(file, None)
            draft.effects(file).prune_folders.append(str(file.path.parent))


def _replace(draft: Draft, file: MemoryFile, document: Document) -> None:
    """Write an inbox, and keep the file that this replaces as a spare."""
    draft.save(file, document)
    if file.path.exists():
        draft.effects(file).spare = f"{_SPARES}/{time.time_ns()}"


def _whole(draft: Draft, world: World, file: MemoryFile) -> list[InboxEntry]:
    """Return the entries, without a last one that may still be being written."""
    entries = list(entries_in(draft.view(file), world.zone))
    patience = _QUIET_SECONDS if entries and entries[-1].body else _BODY_SECONDS
    return entries[:-1] if _idle_seconds(file) < patience else entries


def _idle_seconds(file: MemoryFile, since: str = "st_mtime") -> float:
    with suppress(OSError):
        return abs(time.time() - float(getattr(file.path.stat(), since)))
    return _SPARE_SECONDS


def _without_secrets(title: str, body: Sequence[str]) -> tuple[str, list[str]]:
    heading, *lines = Secrets().clean_lines([f"## {title}", *body])
    text = "\n".join(clean for line, clean in zip(body, lines, strict=True) if clean or not line).strip("\n")
    return heading.removeprefix("## "), text.split("\n") if text else []


def _significant(agent: Agent, entry: InboxEntry, title: str, body: Sequence[str]) -> Iterator[Item]:
    """A job's words are never a rule, so one that reads as an order is not even offered."""
    parts = re.split(r" (?:--|—) ", title, maxsplit=1)
    source, topic = parts[0] or "cron", parts[-1]
    lines = [one_line(unsigned(line).lstrip(" -*")) for line in body[:3] if line.strip()]
    text = shorten(": ".join(filter(None, [topic, " ".join(lines)])), 200)
    is_significant = _SIGNIFICANT.search(folded(text)) and not _ROUTINE.search(folded(text))
    if is_significant and not any(map(is_an_order, [topic, *lines])):
        evidence = ("from_the_inbox",)
        yield Item(text, Kind.FACT, grades.grade(evidence), evidence, agent.id, "", "", entry.time, pointer=source)


def _closed(lines: list[str]) -> list[str]:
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
