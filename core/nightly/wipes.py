"""Noticing that a rewrite of long-term memory has taken many of our entries at once."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress

from core.judge.questions import SimilarEntries
from core.memory.category_entries import file_copies
from core.memory.entries import entries_of
from core.memory.long_term import AddStatus, LongTermMemory, MemoryContents, Outcome, remember, stored_item
from core.nightly.report import AgentReport, Report
from core.store.database import read_note, transaction, write_note
from core.store.draft import Draft
from core.store.items import ID_LENGTH, Item
from core.store.ledger import LONG_TERM, Standing
from core.store.proposals import Restore
from core.store.questions import Question, open_questions, store
from core.store.writer import Writer
from core.text.comparison import Relation
from core.text.strings import md5
from core.wording import Problem
from core.world import World

_AFTER_A_REWRITE, _OTHERWISE = 2, 3  # entries; fewer were deleted on purpose
_RANK = 3  # above every other question


def ask_about_wipes(db: sqlite3.Connection, world: World, report: Report) -> None:
    """Store an offer for each wipe. Where agents share a workspace, the one that was seen to write comes first."""
    with transaction(db):
        for agent in sorted(report.agents, key=lambda agent: -sum(len(digest.touches) for digest in agent.digests)):
            with suppress(Problem):  # a file that cannot be read has lost nothing
                _ask_about_wipe(Draft(db, world.guard), world, agent)


def awaiting_restore(db: sqlite3.Connection, world: World) -> set[str]:
    """Return the fingerprints of the entries that the owner has yet to answer about."""
    waiting = (question.intent for question in open_questions(db, world.now))
    return {item.fingerprint for intent in waiting if isinstance(intent, Restore) for item in intent.items}


def restore(world: World, writer: Writer, offer: Restore) -> list[Outcome]:
    """Write the wiped entries again, except those removed on purpose since. Return the ones that were added."""
    memory = world.memory_of(world.installation.agent(offer.agent).workspace)

    def plan(draft: Draft) -> list[Outcome]:
        written = _written(draft, memory)
        outcomes = remember(draft, memory, [item for item in offer.items if item.fingerprint in written], insist=True)
        file_copies(draft, memory, outcomes)
        return [outcome for outcome in outcomes if outcome.fate is AddStatus.ADDED]

    restored = writer.apply(plan)
    back = {outcome.item.fingerprint for outcome in restored}
    _save_seen(writer.db, memory, _seen(writer.db, memory) - back)  # so that losing them again is noticed
    return restored


def _ask_about_wipe(draft: Draft, world: World, report: AgentReport) -> None:
    """Each loss is seen once. Unless the agent was seen to write the file, it takes half of our entries."""
    memory = world.memory_of(report.agent.workspace)
    draft.read(memory.main)
    gone, held = _missing(draft, memory)
    seen = _seen(draft.db, memory)
    _save_seen(draft.db, memory, gone)
    new = [item for mark, item in gone.items() if mark not in seen]
    if not new:
        return
    similar = SimilarEntries(list(entries_of(draft, memory)))
    lost = [item for item in new if not any(similar.related(item.text, Relation.DUPLICATE))]
    paths = (touch.path for digest in report.digests for touch in digest.touches if touch.written)
    rewritten = any(path.strip("`").lower().endswith("memory.md") for path in paths)
    if len(lost) >= (_AFTER_A_REWRITE if rewritten else max(_OTHERWISE, held)):
        name = md5(f"{memory.workspace} {world.now} {[item.id for item in lost]}")[:ID_LENGTH]
        offer = Restore(report.agent.id, sorted(lost, key=lambda item: item.time))
        store(draft.db, [Question(name, offer, _RANK)], world.now)


def _written(draft: Draft, memory: LongTermMemory) -> dict[str, Item]:
    records = draft.records(memory.workspace, LONG_TERM).items()
    return {mark: stored_item(record) for mark, record in records if record.standing is Standing.WRITTEN}


def _missing(draft: Draft, memory: LongTermMemory) -> tuple[dict[str, Item], int]:
    """Return our entries that are nowhere, not even in the archive; and how many `MEMORY.md` still has."""
    written = _written(draft, memory)
    if not written:
        return {}, 0
    holdings = MemoryContents(draft, memory)
    entries = [entry for entry in entries_of(draft, memory, everywhere=True) if not entry.is_copy]
    elsewhere = {entry.fingerprint for entry in entries}
    gone = {mark: item for mark, item in written.items() if mark not in elsewhere and not holdings.covers(item)}
    return gone, sum(entry.file == memory.main and entry.fingerprint in written for entry in entries)


def _seen(db: sqlite3.Connection, memory: LongTermMemory) -> set[str]:
    return set((read_note(db, f"missing {memory.workspace}") or "").split())


def _save_seen(db: sqlite3.Connection, memory: LongTermMemory, fingerprints: Collection[str]) -> None:
    write_note(db, f"missing {memory.workspace}", " ".join(sorted(fingerprints)) or None)
