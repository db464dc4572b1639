"""What the owner has had forgotten, or has dropped, leaves the rules and the learnings too."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.learning import learnings
from core.learning.learnings import Revision
from core.learning.rules import remove_rule
from core.memory.long_term import Outcome
from core.store.draft import Draft, files_matching
from core.store.entries import remove_entries
from core.store.forgotten import quotes
from core.text.words import fingerprint
from core.wording import Problem


def withdraw(draft: Draft, workspace: Path, text: str) -> None:
    """Remove the rule, the learning and the lines of retrospectives with this text, from the files that we can edit."""
    with suppress(Problem):
        remove_rule(draft, workspace, fingerprint(text))
    with suppress(Problem):
        ours = (entry for entry in learnings.learnings_of(draft, workspace) if entry.field("recurrence-count"))
        gone = (entry for entry in ours if fingerprint(entry.summary) == fingerprint(text))
        learnings.revise(draft, [Revision(entry, remove=list(range(len(entry.lines)))) for entry in gone])
    for file in files_matching(workspace, ["evolution/retrospectives/*.md"]):
        with suppress(Problem):
            if not draft.is_guarded(file):
                remove_entries(draft, file, lambda entry: quotes(entry.written, text))


def withdraw_replaced(draft: Draft, workspace: Path, outcomes: Iterable[Outcome]) -> None:
    for outcome in outcomes:
        for old in outcome.replaced:
            withdraw(draft, workspace, old.text)
