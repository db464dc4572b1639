"""`SESSION-STATE.md`: what the owner has said in the work at hand, kept where compaction cannot reach it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from core.memory.logs import add_to_log, first_fit
from core.memory.long_term import LongTermMemory
from core.store.attribution import words_of
from core.store.draft import Draft, MemoryFile
from core.store.ledger import Record, Standing
from core.store.markdown import Document, as_text
from core.text.strings import md5
from core.text.words import fingerprint
from core.wording import files

NAME, COMPANION = "SESSION-STATE.md", "memory/working-state.md"
SHELF = "state"
MOST_LINES = 50
LOOK_BACK = timedelta(days=2)  # for what compaction finds unsaved
_SPARED = 10  # of our newest lines, which spill only after everybody else's
_REMEMBERED_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Saying:
    text: str
    time: datetime
    agent: str
    session: str  # its key


def state_files(workspace: Path) -> tuple[MemoryFile, MemoryFile]:
    return MemoryFile(workspace, NAME), MemoryFile(workspace, COMPANION)


def chat_mark(session_key: str) -> str:
    """Return the comment that ends each line of ours, so that a group can be given only what was said in it."""
    return f"<!-- chat:{md5(session_key)[:8]} -->"


def note(draft: Draft, memory: LongTermMemory, sayings: Sequence[Saying], today: date, *, late: bool) -> None:
    """Add the owner's words. Said again, a line moves to the end. One found `late` is noted only if it never was."""
    workspace, lang = memory.workspace, memory.lang
    file = first_fit(draft, *state_files(workspace))
    document = draft.document(file)
    noted = draft.records(workspace, SHELF) if late else {}
    latest = {mark: saying for saying in sayings if (mark := fingerprint(saying.text)) not in noted}
    ours = {span: fingerprint(said) for span in document.bullets if (said := words_of(document.bullet_text(span)))}
    if not latest or list(ours.values())[-len(latest) :] == list(latest):
        return
    document = document.edited({}, [span.start for span, mark in ours.items() if mark in latest and len(span) == 1])
    if not "".join(document.lines).strip():
        document = Document(bom=document.bom).titled(files.STATE_TITLE.say(lang))
    quote = files.QUOTE_TO if memory.names_agent else files.QUOTE
    lines, records = [], []
    for mark, saying in latest.items():
        line = quote.say(lang, day=f"{saying.time:%Y-%m-%d %H:%M}", agent=saying.agent, text=as_text(saying.text))
        lines.append(f"{line} {chat_mark(saying.session)}")
        records.append(Record(SHELF, mark, Standing.WRITTEN, saying.agent, "", str(today)))
    document = document.with_bullets(files.STATE_TITLE.wordings(lang), lines)
    if spilled := _overflow(document, only_ours=not memory.is_layered):
        add_to_log(draft, workspace, today, files.FROM_STATE, list(map(document.text_at, spilled)), lang)
    draft.save(file, document.edited({}, spilled))
    draft.record(file, put=records)


def archive(draft: Draft, memory: LongTermMemory, today: date) -> int:
    """Move the state to the daily log, in one change, and return how many lines moved.

    Headings and comments stay, and until the owner has accepted the layers, so does all that is not ours.
    """
    workspace, moved = memory.workspace, list[str]()
    for file in state_files(workspace):
        if not draft.read(file) or (file.relative == NAME and not draft.can_edit(file)):
            continue
        document, gone = draft.document(file), list[int]()
        for section in document.outline.sections:
            body = list(range(section.body, section.end))
            if not memory.is_layered:
                body = [at for span in section.bullets if words_of(document.bullet_text(span)) for at in span]
            elif section.end > document.outline.append_at:  # a fence that was never closed would swallow the log
                body = [at for span in section.bullets for at in span]
            text = "\n".join(map(document.text_at, body)).strip("\n")
            if "".join(Document.from_text(text).as_read().lines).strip():
                if moved:
                    moved.append("")
                if section.title and (moved or section.title not in files.STATE_TITLE.wordings()):
                    moved += [f"**{section.title}**", ""]
                moved += text.split("\n")
                gone += body
        draft.save(file, document.edited({}, gone))
    if moved:
        add_to_log(draft, workspace, today, files.FROM_STATE, moved, memory.lang)
    old = [record for record in draft.records(workspace, SHELF).values() if record.slot < str(today - _REMEMBERED_FOR)]
    draft.record(MemoryFile(workspace, COMPANION), drop=old)
    return sum(bool(line.strip()) for line in moved)


def _overflow(document: Document, *, only_ours: bool) -> list[int]:
    """Return the lines of the oldest entries, which must leave for the rest to fit."""
    ours = [span for span in document.bullets if words_of(document.bullet_text(span))]
    ours.sort(key=lambda span: document.bullet_text(span)[:16])  # by date and time
    others = [] if only_ours else [span for span in document.bullets if span not in ours]
    spilled: list[int] = []
    for span in *ours[:-_SPARED], *others:
        if len(document.lines) - len(spilled) > MOST_LINES:
            spilled += span
    return sorted(spilled)
