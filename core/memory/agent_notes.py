"""What agents write down themselves. It stands apart from long-term memory, and is never a rule."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, as_lines, as_text, signed
from core.text.strings import decode
from core.wording import Lang, files


def notes_file(workspace: Path) -> MemoryFile:
    """Its name has no date, so the host's dreaming never promotes from it."""
    return MemoryFile(workspace, "memory/agent-notes.md")


def add_note(draft: Draft, workspace: Path, agent: str, text: str, today: date, lang: Lang) -> bool:
    """Add a note, and return whether it was new."""
    file, title, text = notes_file(workspace), files.AGENT_NOTES_TITLE, as_text(text)
    document = draft.document(file)
    endings = tuple(files.AGENT_NOTE.say(language, day="", agent=agent, text=text) for language in ("zh", "en"))
    if any(line.rstrip().endswith(endings) for line in document.lines):
        return False
    line = files.AGENT_NOTE.say(lang, day=today, agent=agent, text=text)
    draft.save(file, document.titled(title.say(lang)).with_bullets(title.wordings(lang), [line]))
    return True


def sign(draft: Draft, agent: str, texts: Iterable[str]) -> None:
    """Mark each new line that holds the agent's words. A heading is covered by the lines under it."""
    from rapidfuzz.distance import Indel

    words = [line.strip() for text in texts for line in (*as_lines(text), as_text(text)) if line.strip()]
    for edit in draft.edits if words else ():
        document = draft.document(edit.file)
        old, new = Document.from_text(decode(edit.before or b"")).texts(), document.texts()
        inserts = (step for step in Indel.opcodes(old, new) if step.tag == "insert")
        added = (at for step in inserts for at in range(step.dest_start, step.dest_end) if not new[at].startswith("#"))
        if marked := {at: [signed(new[at], agent)] for at in added if any(text in new[at] for text in words)}:
            draft.save(edit.file, document.edited(marked, remove=marked))
