"""`forget`: finding an entry, and taking it out of memory, its copies, the index and `state.db`."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from core.diary.summary import line_fingerprint, short_session
from core.judge.history import sayings
from core.learning.removal import withdraw
from core.learning.rules import readable_rules
from core.memory.category_entries import DETAIL_SHELF
from core.memory.entries import Held, entries_in, files_named, lasting_files, remove_lines
from core.memory.long_term import SHELF, Shelf, stored_item
from core.memory.lookup import has_words_of, named_by
from core.memory.session_state import state_files, words_of
from core.openclaw.installation import Agent
from core.search.files import is_chat_dump, markdown_files
from core.search.indexer import refresh_and_scrub
from core.store import forgotten as traces
from core.store.database import keep_spare, transaction
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.erasure import erase
from core.store.forgotten import Forgotten, Source, quotes
from core.store.items import Item
from core.store.markdown import COPY_MARK
from core.store.proposals import Forget
from core.text.overlap import share, subjects
from core.text.secrets import holds_secret
from core.text.strings import decode, fingerprint
from core.wording import Problem, files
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
    held: list[Held] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    @property
    def is_secret(self) -> bool:
        return any(held.is_secret for held in self.held) or holds_secret(self.text)

    def intent(self, *, by_agent: bool) -> Forget:
        """It is stored, so it names a secret by a digest alone."""
        mark, text = fingerprint(self.text), self.text
        return Forget(
            *((mark[:_SECRET_ID], "") if self.is_secret else (mark, text)),
            agents=sorted(self.agents - {SHARED}),
            by_agent=by_agent,
            files=sorted({str(held.file.path) for held in self.held}),
            sources=self.sources,
        )


def find(
    draft: Draft, world: World, agents: Sequence[Agent], query: str, pending: Callable[[], list[Item]] | None
) -> list[Match]:
    """What lasts is looked through first. `pending` gives what a run would add; it is None where an agent asks."""
    places = [*((agent.id, agent.workspace) for agent in agents), (SHARED, world.shared_workspace)]

    def in_files(files_of: Callable[[Path], Iterable[MemoryFile]]) -> list[Match]:
        found = [
            Match(held.text, {name}, [held]) for name, place in places for held in entries_in(draft, files_of(place))
        ]
        found = found if pending else [match for match in found if not match.is_secret]
        return named_by(query, found) or [match for match in found if has_words_of(query, match.held[0].whole)]

    found = in_files(lambda place: lasting_files(world.shelf(place)))
    if pending and not found:
        rules = (Match(rule.text, {agent.id}) for agent in agents for rule in readable_rules(draft, agent.workspace))
        found = named_by(query, list(rules)) or named_by(
            query, [Match(item.text, {item.agent}, sources=[(item.session, item.entry)]) for item in pending()]
        )
    found = found or [match for match in in_files(_working_files) if not match.held[0].by_hand]
    if pending and not found:
        found = in_files(partial(_searched_files, world))
    merged: dict[str, Match] = {}
    for match in found:
        first = merged.setdefault(fingerprint(match.text), match)
        if first is not match:
            first.agents |= match.agents
            first.held += match.held
            first.sources += match.sources
    return list(merged.values())


def plan_forget(db: sqlite3.Connection, world: World, intent: Forget, draft: Draft) -> list[MemoryFile]:
    """Returns the files that hold it and are guarded."""
    places = {agent.workspace: agent.id for agent in world.installation.agents if agent.id in intent.agents}
    places.setdefault(world.shared_workspace, SHARED)
    shelves = list(map(world.shelf, places))
    texts = _wordings(draft, shelves, intent.text)
    marks = (intent.fingerprint, *map(fingerprint, texts))
    said = [item for shelf in shelves for item in _recorded(draft, shelf)]
    said += (item for item in sayings(db) if item.agent in intent.agents)
    sources = {(item.session, item.entry) for item in said if item.fingerprint in marks and item.entry}
    sources.update(intent.sources)

    guarded = []
    for shelf in shelves:
        named = (
            path.relative_to(shelf.workspace) for path in map(Path, intent.files) if shelf.workspace in path.parents
        )
        for file in dict.fromkeys([*lasting_files(shelf), *(MemoryFile(shelf.workspace, str(path)) for path in named)]):
            holding = [held for held in entries_in(draft, [file]) if held.fingerprint.startswith(marks)]
            if holding and draft.is_guarded(file):
                guarded.append(file)
            elif holding:
                remove_lines(draft, file, {line for held in holding for line in held.span})
        for text in texts:
            _remove_copies(draft, shelf.workspace, text, sources)
            withdraw(draft, shelf.workspace, text)
    for shelf in shelves:
        for text in texts:
            _leave_a_trace(
                draft, shelf, places[shelf.workspace], text, Forgotten.of(text, world.now.timestamp(), sources)
            )
    return guarded


def erase_words(db: sqlite3.Connection, world: World, intent: Forget) -> None:
    """Once the files are changed. The words then stand only in the journal, for as long as undo needs them."""
    agents = [agent for agent in world.installation.agents if agent.id in intent.agents]
    draft = Draft(db, world.guard)
    forgotten = [entry for agent in agents for entry in traces.forgotten_in(draft, agent.workspace)]
    latest = [entry.trace for entry in forgotten if entry.at == world.now.timestamp()]
    with transaction(db):
        erase(db, lambda text: any(trace.is_in(text) for trace in latest), intent.agents)
    keep_spare(world.home)
    refresh_and_scrub(db, world, [*agents, *(agent.workspace for agent in agents), world.shared_workspace])


def _searched_files(world: World, workspace: Path) -> Iterator[MemoryFile]:
    for name, _ in markdown_files(workspace, world.workspaces):
        with suppress(Problem):
            if not is_chat_dump(decode((file := MemoryFile(workspace, name)).read() or b"")):
                yield file


def _working_files(workspace: Path) -> list[MemoryFile]:
    """The working state, and the logs that its lines move to."""
    return [*state_files(workspace), *files_named(workspace, "????-??-??.md", "????-??-??-log.md")]


def _recorded(draft: Draft, shelf: Shelf) -> Iterator[Item]:
    for name in SHELF, DETAIL_SHELF:
        yield from map(stored_item, draft.records(shelf.workspace, name).values())


def _wordings(draft: Draft, shelves: Sequence[Shelf], text: str) -> list[str]:
    """With the words in which we wrote it, where the owner has edited the entry since."""
    texts = [text] if text else []
    for shelf in shelves[:-1] if text else ():
        if fingerprint(text) in draft.records(shelf.workspace, SHELF):
            continue
        held = {entry.fingerprint for entry in entries_in(draft, [shelf.main, shelf.companion])}
        for item in _recorded(draft, shelf):
            is_edited = quotes(f"“{text}”", item.text) or share(subjects(item.text), subjects(text)) > _MOSTLY
            if is_edited and item.fingerprint not in held and not _is_held_elsewhere(draft, shelf, item, text):
                texts.append(item.text)
    return list(dict.fromkeys(texts))


def _is_held_elsewhere(draft: Draft, shelf: Shelf, item: Item, text: str) -> bool:
    """Such as in a category file, to which a clean-up has moved it."""
    others = (held for held in entries_in(draft, lasting_files(shelf)[2:]) if held.fingerprint == item.fingerprint)
    return any(COPY_MARK not in draft.view(held.file).text_at(held.span.start) for held in others)


def _remove_copies(draft: Draft, workspace: Path, text: str, sources: set[Source]) -> None:
    """Our mark stands in the title of a file that is all ours, and otherwise ends each line that is."""
    for file in *state_files(workspace), *files_named(workspace, "reflections/*.md", "????-??-??*.md"):
        with suppress(Problem):  # a file that we cannot edit holds no line of ours
            lines = decode(file.read() or b"").split("\n")
            is_all_ours, gone = SUMMARY_MARK in lines[0], set()
            if any(f"[{short_session(session)}]" in line for session, _ in sources for line in lines if is_all_ours):
                gone = set(_caused_by(draft, file, text, sources))
            if gone or any(quotes(line, text) for line in lines):
                entries = (entry for section in draft.document(file).outline.sections for entry in section.entries)
                for entry in entries:
                    is_ours = is_all_ours or SUMMARY_MARK in entry.text or words_of(entry.text)
                    if is_ours and quotes(entry.text, text):
                        gone.update(range(entry.start, entry.end))
            if gone and not draft.is_guarded(file):
                remove_lines(draft, file, gone)


def _caused_by(draft: Draft, file: MemoryFile, text: str, sources: set[Source]) -> Iterator[int]:
    """The lines of a summary that quote one of these messages or the reply to it, in whatever words."""
    day, document = _SUMMARY_DAY.search(file.relative), draft.document(file)
    records = draft.records(file.workspace, f"summary {day[1]}") if day else {}
    for phrase in files.SECTIONS:
        section = document.section(phrase.wordings())
        for entry in section.entries if section else ():
            record = records.get(line_fingerprint(phrase, entry.text))
            if record and record.entry:
                is_caused = (record.session, record.entry) in sources
            else:  # up to format 7, the ledger knew only a line's conversation
                is_a_reply = record and phrase in (files.STATE, files.RESULTS) and record.session in dict(sources)
                is_caused = bool(is_a_reply) and share(subjects(text), subjects(entry.text)) >= _MOSTLY / 2
            yield from range(entry.start, entry.end) if is_caused else ()


def _leave_a_trace(draft: Draft, shelf: Shelf, agent: str, text: str, forgotten: Forgotten) -> None:
    """Tied to an edit, so that undo takes the record back with the line."""
    workspace, mark = shelf.workspace, fingerprint(text)
    carrier = next((edit.file for edit in draft.edits if edit.file.workspace == workspace), shelf.companion)
    earlier = (draft.records(workspace, name).get(mark) for name in (SHELF, DETAIL_SHELF, traces.SHELF))
    draft.record(carrier, put=[forgotten.as_record(mark, agent)], drop=list(filter(None, earlier)))
