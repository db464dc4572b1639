"""`share`: giving one agent's memory to all of them, as a copy in shared memory."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import structs

from core.judge.written_rules import is_about_rules, is_an_order
from core.memories import Memory, prose_in
from core.memory import long_term
from core.memory.category_entries import DETAIL_SHELF
from core.memory.long_term import AddStatus, stored_item
from core.memory.result import Result, result_of
from core.store.draft import Draft, MemoryFile
from core.store.entries import GROUP_TITLES
from core.store.items import Item, Kind, dictated
from core.store.ledger import LONG_TERM, Standing
from core.store.markdown import as_lines, as_text
from core.text.strings import shorten
from core.world import World

_LONGEST_SUBJECT = 80


class Shared(NamedTuple):
    added: bool
    result: Result


def share_memory(world: World, places: Sequence[Memory]) -> Shared:
    """Copy an entry to shared memory, unless that says so already. The copy has the same id."""
    memory, shared = places[0], world.memory_of(world.shared_workspace)

    def plan(draft: Draft) -> bool:
        if any(place.entry.file.workspace == shared.workspace for place in places):
            return False
        (outcome,) = long_term.remember(draft, shared, [_item_of(draft, world, memory)], insist=True)
        if outcome.file and memory.entry.by_hand:
            _complete(draft, outcome.file, memory)
        return outcome.fate is AddStatus.ADDED

    return _apply(world, plan)


def share_saved(world: World, item: Item) -> Shared:
    """Share what one agent saved in a file of its own, which the others do not read."""

    def plan(draft: Draft) -> bool:
        shared = world.memory_of(world.shared_workspace)
        (outcome,) = long_term.remember(draft, shared, [structs.replace(item, saved_in="")], insist=True)
        return outcome.fate is AddStatus.ADDED

    return _apply(world, plan)


def _apply(world: World, plan: Callable[[Draft], bool]) -> Shared:
    with world.writing("share") as writer:
        added = writer.apply(plan)
    world.changed()
    return Shared(added, result_of(writer))


def _item_of(draft: Draft, world: World, memory: Memory) -> Item:
    for shelf in LONG_TERM, DETAIL_SHELF:
        record = draft.records(memory.entry.file.workspace, shelf).get(memory.entry.fingerprint)
        if record and record.standing is Standing.WRITTEN:
            return stored_item(record)
    is_a_rule = is_about_rules(memory.headings) or is_an_order(memory.wording)
    return dictated(memory.text, Kind.RULE if is_a_rule else Kind.FACT, memory.agent, world.local_now)


def _complete(draft: Draft, file: MemoryFile, memory: Memory) -> None:
    """Give the copy of a document's line what it needs to stand alone: its heading, and the lines under it."""
    entry = memory.entry
    copy = next(held for held in prose_in(draft, [file]) if held.fingerprint == entry.fingerprint)
    secret, visible = entry.source.secret_lines, entry.source.visible
    above = [heading for heading in memory.headings if heading not in GROUP_TITLES]
    above += (parent.text for parent in entry.parents if parent.start not in secret)
    subject = shorten(re.sub(r"[「」“”*]", "", " › ".join(above)), _LONGEST_SUBJECT)
    first = f"{copy.lines[0]} ({as_text(subject)})" if subject else copy.lines[0]
    rest = entry.span[1:] if entry.text != memory.wording or entry.own_end < entry.span.stop else range(0)
    below = [f"  {line}" for at in rest if at not in secret for line in as_lines(visible.text_at(at).strip())]
    draft.save(file, draft.document(file).edited({copy.start: [first, *below]}, [copy.start]))
