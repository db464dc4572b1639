"""`SESSION-STATE.md`: what the owner has said in the work at hand, kept where compaction cannot reach it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from core.memory.logs import add_to_log, first_fit
from core.memory.long_term import Shelf
from core.store.draft import Draft, MemoryFile
from core.store.ledger import Record, Standing
from core.store.markdown import Document, Entry, as_text, unescaped
from core.text.strings import fingerprint, md5
from core.wording import files

NAME, COMPANION = "SESSION-STATE.md", "memory/working-state.md"
SHELF = "state"
MOST_LINES = 50
LOOK_BACK = timedelta(days=2)  # for what compaction finds unsaved
_SPARED = 10  # of our newest lines, which spill only after everybody else's
_REMEMBERED_FOR = timedelta(days=7)

_OURS = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d) (?:主人|Owner)[^「“]{0,80}[「“](.+)[」”](?: <!-- chat:\w+ -->)?")


@dataclass(frozen=True)
class Saying:
    text: str
    time: datetime
    agent: str
    session: str  # its key


def state_files(workspace: Path) -> tuple[MemoryFile, MemoryFile]:
    return MemoryFile(workspace, NAME), MemoryFile(workspace, COMPANION)


def chat_mark(session_key: str) -> str:
    """It ends each line of ours, so that a group can be given what was said in that group alone."""
    return f"<!-- chat:{md5(session_key)[:8]} -->"


def words_of(line: str) -> str | None:
    """The owner's own, where the line is one of ours."""
    found = _OURS.fullmatch(line)
    return unescaped(found[2]) if found else None


def note(draft: Draft, shelf: Shelf, sayings: Sequence[Saying], today: date, *, late: bool) -> None:
    """Said again, a line moves to the end. One that is found `late` is noted only if it never was."""
    workspace, lang = shelf.workspace, shelf.lang
    file = first_fit(draft, *state_files(workspace))
    document = draft.document(file)
    noted = draft.records(workspace, SHELF) if late else {}
    latest = {fingerprint(one.text): one for one in sayings}
    latest = {mark: one for mark, one in latest.items() if mark not in noted}
    ours = {entry: fingerprint(said) for entry in _entries(document) if (said := words_of(entry.text))}
    if not latest or list(ours.values())[-len(latest) :] == list(latest):
        return
    again = [entry.start for entry, mark in ours.items() if mark in latest and entry.end == entry.start + 1]
    document = document.edited({}, again)
    if not "".join(document.lines).strip():
        document = Document(bom=document.bom).titled(files.STATE_TITLE.say(lang))
    quote = files.QUOTE_TO if shelf.names_agent else files.QUOTE
    lines = [
        quote.say(lang, day=f"{one.time:%Y-%m-%d %H:%M}", agent=one.agent, text=as_text(one.text))
        + f" {chat_mark(one.session)}"
        for one in latest.values()
    ]
    document = document.with_bullets(files.STATE_TITLE.wordings(lang), lines)
    spilled = sorted(
        at for entry in _overflow(document, only_ours=not shelf.is_layered) for at in range(entry.start, entry.end)
    )
    if spilled:
        add_to_log(draft, workspace, today, files.FROM_STATE, [document.text_at(at) for at in spilled], lang)
    draft.write(file, document.edited({}, spilled).to_bytes())
    draft.record(
        file, put=[Record(SHELF, mark, Standing.WRITTEN, one.agent, "", str(today)) for mark, one in latest.items()]
    )


def archive(draft: Draft, shelf: Shelf, today: date) -> int:
    """Copies to the daily log and clears, in one change. Returns how many lines moved.

    Headings and comments stay, and until the owner has accepted the layers, so does all that is not ours.
    """
    workspace, lang = shelf.workspace, shelf.lang
    moved: list[str] = []
    for file in state_files(workspace):
        if not draft.read(file) or first_fit(draft, file, MemoryFile(workspace, COMPANION)) != file:
            continue
        document, gone = draft.document(file), list[int]()
        for section in document.outline.sections:
            body = list(range(section.body, section.end))
            if not shelf.is_layered:
                body = [at for entry in section.entries if words_of(entry.text) for at in range(entry.start, entry.end)]
            elif section.end > document.outline.append_at:  # a fence that was never closed would swallow the log
                body = [at for entry in section.entries for at in range(entry.start, entry.end)]
            text = "\n".join(map(document.text_at, body)).strip("\n")
            if "".join(Document.from_text(text).as_read().lines).strip():
                named = section.title and (moved or section.title not in files.STATE_TITLE.wordings())
                moved += [*[""] * bool(moved), *[f"**{section.title}**", ""] * bool(named), *text.split("\n")]
                gone += body
        draft.write(file, document.edited({}, gone).to_bytes())
    if moved:
        add_to_log(draft, workspace, today, files.FROM_STATE, moved, lang)
    old = [one for one in draft.records(workspace, SHELF).values() if one.slot < str(today - _REMEMBERED_FOR)]
    draft.record(MemoryFile(workspace, COMPANION), drop=old)
    return sum(bool(line.strip()) for line in moved)


def _entries(document: Document) -> list[Entry]:
    return [entry for section in document.outline.sections for entry in section.entries]


def _overflow(document: Document, *, only_ours: bool) -> list[Entry]:
    """The oldest entries, until the rest fits."""
    entries = _entries(document)
    ours = sorted((entry for entry in entries if words_of(entry.text)), key=lambda entry: entry.text[:16])
    excess, spilled = len(document.lines) - MOST_LINES, []
    for entry in *ours[:-_SPARED], *(entry for entry in entries if not only_ours and entry not in ours):
        if excess > 0:
            spilled.append(entry)
            excess -= entry.end - entry.start
    return spilled
