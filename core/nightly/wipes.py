"""Noticing that a rewrite of long-term memory has taken many of our entries at once."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress

from core.memory.category_entries import filed_in
from core.memory.entries import entries_of
from core.memory.long_term import SHELF, Holdings, Shelf, stored_item
from core.nightly.report import AgentReport
from core.store.database import read_note, write_note
from core.store.draft import Draft
from core.store.items import ID_LENGTH, Item
from core.store.ledger import Standing
from core.store.proposals import Restore
from core.store.questions import Question, open_questions
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.neighbours import Neighbours
from core.text.strings import md5
from core.wording import Problem
from core.world import World

_AFTER_A_REWRITE, _OTHERWISE = 2, 3  # entries; fewer were deleted on purpose
_RANK = 3  # above every other question


def look_for_wipe(db: sqlite3.Connection, world: World, report: AgentReport) -> Question | None:
    """Each loss is seen once. Unless the agent was seen to write the file, it takes half of our entries."""
    shelf, draft = world.shelf(report.agent.workspace), Draft(db, world.guard)
    with suppress(Problem):  # a file that cannot be read has lost nothing
        draft.read(shelf.main)
        gone, held = _missing(draft, shelf)
        seen = _seen(db, shelf)
        write_note(db, _note(shelf), " ".join(sorted(gone)) or None)
        new = _not_reworded(draft, shelf, [item for mark, item in gone.items() if mark not in seen])
        touches = (touch for digest in report.digests for touch in digest.touches if touch.written)
        rewritten = any(touch.path.strip("`").lower().endswith("memory.md") for touch in touches)
        if len(new) >= (_AFTER_A_REWRITE if rewritten else max(_OTHERWISE, held)):
            name = md5(f"{shelf.workspace} {world.now} {[item.id for item in new]}")[:ID_LENGTH]
            return Question(name, Restore(report.agent.id, sorted(new, key=lambda item: item.time)), _RANK)
    return None


def awaiting_restore(db: sqlite3.Connection, world: World) -> set[str]:
    """The fingerprints of the entries that the owner has yet to answer about."""
    waiting = (one.intent for one in open_questions(db, world.now))
    return {item.fingerprint for intent in waiting if isinstance(intent, Restore) for item in intent.items}


def note_restored(db: sqlite3.Connection, shelf: Shelf, marks: Collection[str]) -> None:
    """So that losing them again is noticed."""
    write_note(db, _note(shelf), " ".join(sorted(_seen(db, shelf) - set(marks))) or None)


def _missing(draft: Draft, shelf: Shelf) -> tuple[dict[str, Item], int]:
    """Our entries that are nowhere, not even in the archive; and how many `MEMORY.md` still has."""
    records = draft.records(shelf.workspace, SHELF).items()
    written = {mark: stored_item(record) for mark, record in records if record.standing is Standing.WRITTEN}
    if not written:
        return {}, 0
    holdings, filed = Holdings(draft, shelf), filed_in(draft, shelf.workspace)
    copies = {(one.file, one.line + 1) for one in filed.values() if one.is_copy}
    entries = [one for one in entries_of(draft, shelf, everywhere=True) if (one.file, one.line) not in copies]
    elsewhere = {one.fingerprint for one in entries}
    gone = {mark: item for mark, item in written.items() if mark not in elsewhere and not holdings.covers(item)}
    return gone, sum(one.file == shelf.main and one.fingerprint in written for one in entries)


def _not_reworded(draft: Draft, shelf: Shelf, items: list[Item]) -> list[Item]:
    texts, neighbours = [one.text for one in entries_of(draft, shelf)] if items else [], Neighbours()
    for number, text in enumerate(texts):
        neighbours.add(number, claim_of(text))
    return [
        item
        for item in items
        if all(
            relation_of(texts[at], item.text) is not Relation.DUPLICATE for at in neighbours.near(claim_of(item.text))
        )
    ]


def _seen(db: sqlite3.Connection, shelf: Shelf) -> set[str]:
    return set((read_note(db, _note(shelf)) or "").split())


def _note(shelf: Shelf) -> str:
    return f"missing {shelf.workspace}"
