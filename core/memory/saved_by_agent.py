"""Whether the file in which an agent noted something still holds it."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from core.store.attribution import OWNERS_FORM
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, decoded
from core.store.ledger import LONG_TERM, Standing
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.forms_of_address import Topic, choices_in
from core.text.overlap import share, subjects
from core.text.strings import decode
from core.text.succession import succession
from core.text.words import folded
from core.wording import Problem

_HOLDS = 0.5  # of the item's subjects; the agent writes in its own words
_LINES = 3  # over which it may spread them


def is_saved_by_agent(workspace: Path, item: Item) -> bool:
    """In doubt it is not, since a second copy costs less than a lost note."""
    name = PurePosixPath(item.saved_in)
    if not item.saved_in or name.is_absolute() or ".." in name.parts:
        return False
    folders = [workspace, workspace.parent] if name.parts[0] == "skills" else [workspace]  # or among all agents' skills
    for folder in folders:
        with suppress(Problem):
            lines = decode(MemoryFile(folder, item.saved_in).read() or b"").splitlines()
            if _says([line for line in lines if line.strip() and not OWNERS_FORM.search(line)], item.owners_view):
                return True
    return False


def held_by_agents(draft: Draft, workspace: Path) -> list[Item]:
    """Return the items for which we wrote no line, and that an agent's own file still holds."""
    known = (record for record in draft.records(workspace, LONG_TERM).values() if record.standing is Standing.KNOWN)
    return [item for record in known if is_saved_by_agent(workspace, item := decoded(record.item))]


def _says(lines: list[str], text: str) -> bool:
    names = [
        choice.value for choice in choices_in(text) if choice.topic is not Topic.LANGUAGE and not choice.is_refused
    ]
    if names:  # the agent's note may be in another language, and share nothing else
        return all(any(name in folded(line) for line in lines) for name in names)
    wanted, values = subjects(text), set(claim_of(text).values)
    for at in (at for at, line in enumerate(lines) if not wanted.isdisjoint(subjects(line))):
        passage = lines[at : at + _LINES]
        found = {subject for line in passage for subject in subjects(line)}
        has_values = values <= {value for line in passage for value in claim_of(line).values}
        if share(wanted, found) >= _HOLDS and has_values and not any(_differs(line, text) for line in passage):
            return True
    return False


def _differs(line: str, text: str) -> bool:
    """Whether the line is the note as it was before, with another value."""
    line = line.lstrip(" -*")
    return bool(succession(line, text)) or relation_of(line, text) is Relation.CONFLICT
