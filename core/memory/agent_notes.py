"""What agents write down themselves. It stands apart from long-term memory, and is never a rule."""

from datetime import date
from pathlib import Path

from core.memory.draft import Draft, MemoryFile
from core.memory.markdown import as_text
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
