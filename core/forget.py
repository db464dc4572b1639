"""`forget`: finding an entry, and taking it out of memory, its copies, the index and `state.db`."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from core.diary.summary import line_fingerprint, short_session
from core.edit import earlier_wordings
from core.learning.removal import withdraw
from core.learning.rules import readable_rules
from core.memory import handover
from core.memory.category_entries import DETAIL_SHELF
from core.memory.entries import entries_in, files_named, lasting_files
from core.memory.long_term import LongTermMemory, stored_item
from core.memory.lookup import has_words_of, is_id_of, named_by
from core.memory.result import Result, result_of
from core.memory.saved_by_agent import held_by_agents
from core.memory.session_state import state_files
from core.nightly.recent import recent
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.search.files import is_chat_dump, markdown_files
from core.search.indexer import refresh_and_scrub
from core.store import forgotten
from core.store.attribution import words_of
from core.store.backup import keep_spare
from core.store.database import open_state, transaction
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.entries import Entry, remove_lines
from core.store.erasure import erase
from core.store.forgotten import Forgotten, Source, quotes
from core.store.items import Item
from core.store.ledger import LONG_TERM
from core.store.opinions import forget_opinions, originals_of
from core.store.proposals import Forget, operation_of, propose
from core.store.sayings import sayings
from core.store.task_days import replace_task_days
from core.store.writer import Writer
from core.text.overlap import share, subjects
from core.text.secrets import holds_secret
from core.text.strings import decode
from core.text.words import fingerprint
from core.wording import Problem, files
from core.workspace.now import now_file, stuck_open_items
from core.world import World

SHARED = ""  # in place of an agent's id

_SECRET_ID = 12  # characters of a fingerprint; enough to find the line again
_MOSTLY = 0.6  # of one text's subjects
_SUMMARY_DAY = re.compile(r"(\d{4}-\d\d-\d\d)-(?:clawdiary-)?Summary\.md$")


@dataclass
class Match:
    """One entry, with its copies in every workspace."""

    text: str
    agents: set[str]
    held: list[Entry] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    @property
    def is_secret(self) -> bool:
        return any(held.is_secret for held in self.held) or holds_secret(self.text)

    @property
    def by_hand(self) -> list[Entry]:
        """The copies that somebody wrote by hand, where a heading may give the same words another subject."""
        return [held for held in self.held if held.by_hand]


class Proposed(NamedTuple):
    proposal: str
    agents: list[str]
    match: Match


class Forgot(NamedTuple):
    intent: Forget
    result: Result
    with_agents: Sequence[Item] = ()  # what their own files still say


def forget_entry(
    world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress, *, ask_first: bool
) -> Forgot | Proposed | list[Match]:
    """Remove the entry that an id or some words name, or propose to. Return the matches if there is not just one."""
    matches = world.look(lambda draft: _find(draft, world, agents, query, on_progress))
    if len(matches) != 1:
        return matches
    (match,) = matches
    mark, text = fingerprint(match.text), match.text
    if match.is_secret:  # the intent is stored, so it names a secret by a digest alone
        mark, text = mark[:_SECRET_ID], ""
    paths = sorted({str(held.file.path) for held in match.held})
    intent = Forget(mark, text, sorted(match.agents - {SHARED}), bool(world.caller), files=paths, sources=match.sources)
    with open_state(world.home, writing=True) as db:
        if ask_first or not is_id_of(query, match.text) or len(match.by_hand) > 1:
            return Proposed(propose(db, intent, world.now), intent.agents, match)
        forgot = carry_out(world, world.writer(db, operation_of(intent, world.now)), intent)
    world.changed()
    return forgot


def carry_out(world: World, writer: Writer, intent: Forget, ask_agent: handover.AskAgent | None = None) -> Forgot:
    """Remove an entry and its copies. With `ask_agent`, the agent edits the guarded files."""
    plan, db = partial(_plan, world, intent), writer.db
    checked = handover.guarded_part(db, world.installation, ask_agent, plan) if ask_agent else []
    writer.adopt(handover.edits_made(checked))
    agents = [agent for agent in world.installation.agents if agent.id in intent.agents]
    saved = [item for item in _saved(Draft(db, world.guard), agents) if item.fingerprint == intent.fingerprint]
    left = writer.apply(plan)
    _erase_words(db, world, intent)
    offer = propose(db, structs.replace(intent, hand_over=True, by_agent=False), world.now) if left else None
    result = result_of(writer, left, checked, offer)
    return Forgot(intent, result if intent.text else result._replace(operation=None), saved)  # a secret has no undo


def _find(draft: Draft, world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress) -> list[Match]:
    """What lasts is looked through first. An agent reaches no secret, no rule and nothing that is still to be run."""
    places = [*((agent.id, agent.workspace) for agent in agents), (SHARED, world.shared_workspace)]
    is_owner = not world.caller

    def in_files(files_of: Callable[[Path], Iterable[MemoryFile]]) -> list[Match]:
        every = [
            Match(held.text, {name}, [held]) for name, place in places for held in entries_in(draft, files_of(place))
        ]
        allowed = [match for match in every if is_owner or not match.is_secret]
        return named_by(query, allowed) or [match for match in allowed if has_words_of(query, match.held[0].whole)]

    matches = in_files(lambda place: lasting_files(world.memory_of(place)))
    if is_owner and not matches:
        rules = [Match(rule.text, {agent.id}) for agent in agents for rule in readable_rules(draft, agent.workspace)]
        matches = named_by(query, rules)
    if is_owner and not matches:
        matches = named_by(query, [Match(item.text, {item.agent}) for item in _saved(draft, agents)])
    if is_owner and not matches:
        added = recent(world, agents, on_progress).added
        matches = named_by(query, [Match(item.text, {item.agent}, [], [(item.session, item.entry)]) for item in added])
    if not matches:
        matches = [match for match in in_files(_working_files) if not match.by_hand]
    if is_owner and not matches:
        matches = in_files(partial(_searched_files, world))
    merged: dict[str, Match] = {}
    for match in matches:
        whole = merged.setdefault(fingerprint(match.text), Match(match.text, set()))
        whole.agents |= match.agents
        whole.held += match.held
        whole.sources += match.sources
    return list(merged.values())


def _plan(world: World, intent: Forget, draft: Draft) -> list[MemoryFile]:
    """Take the entry out, and return the guarded files that keep it."""
    places = {agent.workspace: agent.id for agent in world.installation.agents if agent.id in intent.agents}
    places.setdefault(world.shared_workspace, SHARED)
    memories = list(map(world.memory_of, places))
    texts = _wordings(draft, memories, intent.text) if intent.text else []
    marks = (intent.fingerprint, *map(fingerprint, texts))
    said = [item for memory in memories for item in _recorded(draft, memory)]
    said += (item for item in sayings(draft.db) if item.agent in intent.agents)
    sources = {(item.session, item.entry) for item in said if item.fingerprint in marks and item.entry}
    sources.update(intent.sources)

    guarded = []
    for memory in memories:
        inside = [path for path in map(Path, intent.files) if memory.workspace in path.parents]
        named = [MemoryFile(memory.workspace, str(path.relative_to(memory.workspace))) for path in inside]
        for file in dict.fromkeys([*lasting_files(memory), *named]):
            holding = [held for held in entries_in(draft, [file]) if held.fingerprint.startswith(marks)]
            if holding and draft.is_guarded(file):
                guarded.append(file)
            elif holding:
                remove_lines(draft, file, {line for held in holding for line in held.span})
        for text in texts:
            _remove_copies(draft, memory.workspace, text, sources)
            withdraw(draft, memory.workspace, text)
        if stuck := {line for text in texts for line in stuck_open_items(draft, world, memory.workspace, text)}:
            if draft.is_guarded(file := now_file(memory.workspace)):
                guarded.append(file)
            else:  # the edit is being planned for the agent
                remove_lines(draft, file, stuck)
        for text in texts:
            trace = Forgotten.of(text, world.now.timestamp(), sources)
            _leave_a_trace(draft, memory, places[memory.workspace], text, trace)
    return guarded


def _erase_words(db: sqlite3.Connection, world: World, intent: Forget) -> None:
    """Clear the databases, once the files are changed. Only the journal keeps the words, while undo needs them."""
    agents = [agent for agent in world.installation.agents if agent.id in intent.agents]
    draft = Draft(db, world.guard)
    entries = [entry for agent in agents for entry in forgotten.forgotten_in(draft, agent.workspace)]
    latest = [entry for entry in entries if entry.at == world.now.timestamp()]
    with transaction(db):
        erase(db, lambda text: any(entry.trace.is_in(text) for entry in latest), intent.agents)
        forget_opinions(db, {name for entry in latest for _, name in entry.sources}, intent.text)
        for agent in agents:  # a task may hold it in other words, so they are all found again
            replace_task_days(db, agent.id, [])
    keep_spare(world.home)
    refresh_and_scrub(db, world, [*agents, *(agent.workspace for agent in agents), world.shared_workspace])


def _saved(draft: Draft, agents: Sequence[Agent]) -> list[Item]:
    return [item for agent in agents for item in held_by_agents(draft, agent.workspace) if item.agent == agent.id]


def _searched_files(world: World, workspace: Path) -> Iterator[MemoryFile]:
    for name, _ in markdown_files(workspace, world.workspaces):
        with suppress(Problem):
            if not is_chat_dump(decode((file := MemoryFile(workspace, name)).read() or b"")):
                yield file


def _working_files(workspace: Path) -> list[MemoryFile]:
    """Return the working state, and the logs that its lines move to."""
    return [*state_files(workspace), *files_named(workspace, "????-??-??.md", "????-??-??-log.md")]


def _recorded(draft: Draft, memory: LongTermMemory) -> Iterator[Item]:
    for name in LONG_TERM, DETAIL_SHELF:
        yield from map(stored_item, draft.records(memory.workspace, name).values())


def _wordings(draft: Draft, memories: Sequence[LongTermMemory], text: str) -> list[str]:
    """Return the text, and the words that it had before the owner edited it or a model reworded it."""
    texts = [text, *(old for memory in memories for old in earlier_wordings(draft, memory.workspace, text))]
    for memory in memories[:-1]:
        if fingerprint(text) in draft.records(memory.workspace, LONG_TERM):
            continue
        held = {entry.fingerprint for entry in entries_in(draft, [memory.main, memory.companion])}
        # A clean-up may have moved it to a category file.
        held |= {entry.fingerprint for entry in entries_in(draft, lasting_files(memory)[2:]) if not entry.is_copy}
        for item in _recorded(draft, memory):
            is_edited = quotes(f"“{text}”", item.text) or share(subjects(item.text), subjects(text)) > _MOSTLY
            if is_edited and item.fingerprint not in held:
                texts.append(item.text)
    texts += [original for text in texts for original in originals_of(draft.db, text)]
    return list(dict.fromkeys(texts))


def _remove_copies(draft: Draft, workspace: Path, text: str, sources: set[Source]) -> None:
    """Remove our own lines that quote it. Our mark ends each of them, or stands in the title of their file."""
    for file in *state_files(workspace), *files_named(workspace, "reflections/*.md", "????-??-??*.md"):
        with suppress(Problem):  # a file that we cannot edit holds no line of ours
            lines = decode(file.read() or b"").split("\n")
            is_all_ours, gone = SUMMARY_MARK in lines[0], set()
            if any(f"[{short_session(session)}]" in line for session, _ in sources for line in lines if is_all_ours):
                gone = set(_caused_by(draft, file, text, sources))
            if gone or any(quotes(line, text) for line in lines):
                document = draft.document(file)
                for span in document.bullets:
                    line = document.bullet_text(span)
                    if (is_all_ours or SUMMARY_MARK in line or words_of(line)) and quotes(line, text):
                        gone.update(span)
            if gone and not draft.is_guarded(file):
                remove_lines(draft, file, gone)


def _caused_by(draft: Draft, file: MemoryFile, text: str, sources: set[Source]) -> Iterator[int]:
    """Yield the lines of a summary that quote one of these messages or the reply to it, in whatever words."""
    day, document = _SUMMARY_DAY.search(file.relative), draft.document(file)
    records = draft.records(file.workspace, f"summary {day[1]}") if day else {}
    for phrase in files.SECTIONS:
        section = document.section(phrase.wordings())
        for span in section.bullets if section else ():
            line = document.bullet_text(span)
            record = records.get(line_fingerprint(phrase, line))
            if record and record.entry:
                quoted, *answered = record.entry.split()  # a task's outcome may come from a later conversation
                is_caused = (record.session, quoted) in sources or any(entry in answered for _, entry in sources)
            else:  # up to format 7, the ledger knew only a line's conversation
                is_a_reply = record and phrase in (files.STATE, files.RESULTS) and record.session in dict(sources)
                is_caused = bool(is_a_reply) and share(subjects(text), subjects(line)) >= _MOSTLY / 2
            if is_caused:
                yield from span


def _leave_a_trace(draft: Draft, memory: LongTermMemory, agent: str, text: str, trace: Forgotten) -> None:
    """Record that it was forgotten. The record is tied to an edit, so that undo takes it back with the line."""
    workspace, mark = memory.workspace, fingerprint(text)
    carrier = next((edit.file for edit in draft.edits if edit.file.workspace == workspace), memory.companion)
    earlier = (draft.records(workspace, name).get(mark) for name in (LONG_TERM, DETAIL_SHELF, forgotten.SHELF))
    draft.record(carrier, put=[trace.as_record(mark, agent)], drop=list(filter(None, earlier)))
