"""What the owner has had forgotten, or has dropped, leaves the rules and the learnings too."""

from contextlib import suppress
from pathlib import Path

from core.learning import learnings
from core.learning.learnings import Revision
from core.learning.rules import remove_rule
from core.memory.entries import remove_entries
from core.store.draft import Draft, MemoryFile
from core.store.forgotten import quotes
from core.text.strings import fingerprint
from core.wording import Problem


def withdraw(draft: Draft, workspace: Path, text: str) -> None:
    """A file that we cannot edit holds no line of ours."""
    with suppress(Problem):
        remove_rule(draft, workspace, fingerprint(text))
    with suppress(Problem):
        held = learnings.learnings_of(draft, workspace)
        gone = [
            Revision(one)
            for one in held
            if one.field("recurrence-count") and fingerprint(one.summary) == fingerprint(text)
        ]
        for one in gone:
            one.remove.update(range(len(one.learning.lines)))
        learnings.revise(draft, gone)
    for path in workspace.glob("evolution/retrospectives/*.md"):
        file = MemoryFile(workspace, path.relative_to(workspace).as_posix())
        with suppress(Problem):
            if not draft.is_guarded(file):
                remove_entries(draft, file, lambda entry: quotes(entry.text, text))
