"""Putting words into memory because the owner says so: by `remember`, or in answer to a question."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from core.judge import cues, grades
from core.judge.questions import items_to_ask_about, questions_of
from core.learning.removal import withdraw, withdraw_replaced
from core.memory import archive, category_entries, long_term
from core.memory.agent_notes import add_note, notes_file
from core.memory.categories import category_files
from core.memory.replacements import remember_latest
from core.memory.result import Result, result_of
from core.memory.subjects import Route, route_within
from core.openclaw.installation import Agent
from core.store import questions
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, Kind, dictated
from core.store.markdown import as_text
from core.store.proposals import Keep
from core.store.questions import Question
from core.store.sayings import save_answer
from core.store.writer import Writer
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint, folded
from core.wording import files
from core.world import World

LONGEST_DETAIL = 2000

_KINDS = {"decisions": Kind.DECISION, "preferences": Kind.PREFERENCE}


class Kept(NamedTuple):
    agent: Agent
    outcome: long_term.Outcome
    shared: bool


class Remembered(NamedTuple):
    kept: Kept
    questions: list[Question]  # about entries that it contradicts


class Noted(NamedTuple):
    file: MemoryFile
    added: bool


class Decided(NamedTuple):
    item: Item
    kept: list[Kept]  # none if it was dropped
    archived: str  # the entry that it replaced, if any
    result: Result


def remember_words(world: World, agent: Agent, text: str) -> Remembered | Noted:
    """Add the owner's words to long-term memory, unjudged. An agent's words go to its notes instead."""
    refuse_secrets(text)
    text, workspace = one_line(text), agent.workspace
    if world.caller:
        world.check_workspace(agent)
        with world.writing("note", undoable=False) as writer:
            added = writer.apply(lambda draft: add_note(draft, workspace, world.caller, text, world.today, world.lang))
        return Noted(notes_file(workspace), added)
    kind = cues.kind_of(cues.found_in(folded(text)) | {"write_down"}) or Kind.FACT
    item = dictated(text, kind, agent.id, world.local_now)

    def plan(draft: Draft) -> tuple[Kept, list[Keep]]:
        return _add(draft, world, item), list(items_to_ask_about(draft, world.memory_of(workspace), [item]))

    with world.writing("remember") as writer:
        kept, conflicts = writer.apply(plan)
        raised = {question.id: question for question in questions_of(conflicts)}
        questions.store(writer.db, raised.values(), world.now)
        still_open = [question for question in questions.open_questions(writer.db, world.now) if question.id in raised]
    world.changed()
    return Remembered(kept, still_open)


def remember_now(world: World, items: Sequence[Item]) -> None:
    """Write items that the next run would have written."""
    with world.writing("remember") as writer:
        writer.apply(lambda draft: [_add(draft, world, item) for item in items])


def remember_under(world: World, agent: Agent, text: str, folder: str, subject: str | None) -> MemoryFile | None:
    """Put detail straight into its category file. Return the file, or None if it was there already."""
    refuse_secrets(subject, text)
    text = one_line(text)
    route = Route(folder, subject) if subject else route_within(folder, text, category_files(agent.workspace))
    return world.change("remember", agent, lambda draft: file_detail(draft, world, agent, text, route))


def file_detail(draft: Draft, world: World, agent: Agent, text: str, route: Route) -> MemoryFile | None:
    """Add an entry to a category file, unless it is there. An agent's is marked, and never taken as the owner's."""
    memory = world.memory_of(agent.workspace)
    if world.caller:
        line = files.AGENT_NOTE.say(world.lang, day=world.today, agent=world.caller, text=as_text(text))
        return category_entries.add_entry(draft, memory, route, world.today, text, [f"- {line}"])
    item = dictated(text, _KINDS.get(route.folder, Kind.FACT), agent.id, world.local_now)
    return category_entries.file_detail(draft, memory, item, route)


def keep(world: World, writer: Writer, intent: Keep, *, both: bool) -> Decided:
    """Keep an item that was asked about. The entry that it contradicts is archived, unless `both` are to stand."""
    old = "" if both else intent.old
    items = [grades.regraded(item, {"owner_kept"}) for item in intent.items]

    def plan(draft: Draft) -> tuple[list[Kept], list[MemoryFile]]:
        left = _archive(draft, world, old, items) if old else []  # first, since that makes room
        return [_add(draft, world, item, replacing=not both) for item in items], left

    kept, left = writer.apply(plan)
    save_answer(writer.db, intent.item, kept=True)
    return Decided(intent.item, kept, "" if left else old, result_of(writer, left))


def drop(world: World, writer: Writer, intent: Keep) -> Decided:
    """Drop an item that was asked about. If it contradicts an entry, it may have been kept already."""

    def plan(draft: Draft) -> list[MemoryFile]:
        for item in intent.items:
            withdraw(draft, world.installation.agent(item.agent).workspace, item.text)
        return _archive(draft, world, intent.item.text, intent.items) if intent.old else []

    left = writer.apply(plan)
    save_answer(writer.db, intent.item, kept=False)
    return Decided(intent.item, [], "", result_of(writer, left))


def _add(draft: Draft, world: World, item: Item, *, replacing: bool = True) -> Kept:
    agent = world.installation.agent(item.agent)
    world.check_workspace(agent)
    memory, shared = world.memory_of(agent.workspace), world.float_up.lifts(item, world.installation.agents)
    if replacing:
        (outcome,) = remember_latest(draft, memory, world.memory_of(world.shared_workspace), [item], insist=True)
        withdraw_replaced(draft, memory.workspace, [outcome])
    else:
        (outcome,) = long_term.remember(draft, memory, [item], insist=True)
    if shared and not memory.shared:
        long_term.remember(draft, world.memory_of(world.shared_workspace), [item], insist=True)
    filed = category_entries.file_copies(draft, memory, [outcome])
    return Kept(agent, structs.replace(outcome, filed=filed.get(item)), shared)


def _archive(draft: Draft, world: World, text: str, items: Sequence[Item]) -> list[MemoryFile]:
    """Archive an entry for the agents of these items, and in shared memory. Return the guarded files that keep it."""
    workspaces = [world.installation.agent(item.agent).workspace for item in items]
    left = []
    for memory in map(world.memory_of, dict.fromkeys([*workspaces, world.shared_workspace])):
        left += archive.retire(draft, memory, text, world.today)
        category_entries.archive_orphans(draft, memory, world.today, lambda mark: mark == fingerprint(text))
    return left
