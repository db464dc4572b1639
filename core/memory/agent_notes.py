"""What agents write down themselves. It stands apart from long-term memory, and is never a rule."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from rapidfuzz.distance import Indel

from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, as_lines, as_text, signed
from core.text.strings import decode
from core.wording import Lang, files


def notes_file(workspace: Path) -> MemoryFile:
    """Its name has no date, so the host's dreaming never promotes from it."""
    return MemoryFile(workspace, "memory/agent-notes.md")


def add_note(draft: Draft, workspace: Path, agent: str, text: str, today: date, lang: Lang) -> bool:
    """Whether it was new."""
    file, title = notes_file(workspace), files.AGENT_NOTES_TITLE
    document = draft.document(file)
    endings = tuple(files.AGENT_NOTE.say(one, day="", agent=agent, text=as_text(text)) for one in ("zh", "en"))
    if any(line.rstrip().endswith(endings) for line in document.lines):
        return False
    line = files.AGENT_NOTE.say(lang, day=today, agent=agent, text=as_text(text))
    draft.write(file, document.titled(title.say(lang)).with_bullets(title.wordings(lang), [line]).to_bytes())
    return True


def sign(draft: Draft, agent: str, texts: Iterable[str]) -> None:
    """Marks each new line that holds the agent's words. A heading is covered by the lines under it."""
    words = [line.strip() for text in texts for line in (*as_lines(text), as_text(text)) if line.strip()]
    for edit in draft.edits if words else ():
        document, old = draft.document(edit.file), Document.from_text(decode(edit.before or b""))
        lines = [list(map(own.text_at, range(len(own.lines)))) for own in (old, document)]
        added = (
            at for step in Indel.opcodes(*lines) if step.tag == "insert" for at in range(step.dest_start, step.dest_end)
        )
        own = [at for at in added if lines[1][at][:1] != "#" and any(text in lines[1][at] for text in words)]
        if own:
            draft.write(edit.file, document.edited({at: [signed(lines[1][at], agent)] for at in own}, own).to_bytes())
