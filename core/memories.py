"""`list`: what the agents remember. `edit` and `share` find their entry among the same lines."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from core.memory.categories import category_files
from core.memory.entries import entries_in
from core.memory.lookup import closest_to, has_words_of, is_id_of, named_by
from core.memory.saved_by_agent import held_by_agents
from core.nightly.recent import recent
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.remember import remember_now
from core.store.attribution import is_filed
from core.store.draft import Draft, MemoryFile
from core.store.entries import Entry, Shape
from core.store.items import ID_LENGTH, Item
from core.store.ledger import LONG_TERM
from core.store.markdown import unescaped, without_bullet
from core.text.secrets import Secrets, holds_secret
from core.text.strings import one_line, width
from core.text.words import words
from core.wording import Message, Problem, UsageProblem, collecting, problems
from core.world import World

_LONGEST_LABEL = 50


@dataclass(frozen=True)
class Memory:
    entry: Entry
    agent: str  # empty in shared memory
    label: str = ""  # the line that introduces its list, such as "To do:"

    @property
    def text(self) -> str:
        return self.entry.text

    @property
    def id(self) -> str:
        return self.entry.fingerprint[:ID_LENGTH]

    @property
    def is_secret(self) -> bool:
        """Whether its own words hold one. The lines under it are entries of their own."""
        return not self.entry.source.secret_lines.isdisjoint(self.sentence.span) or holds_secret(self.text)

    @cached_property
    def sentence(self) -> Entry:
        """Its first line, with those that an editor has wrapped it onto."""
        entry = self.entry
        return next(entry.part(entry.start, max(entry.own_end, entry.start + 1)).sentences())

    @cached_property
    def wording(self) -> str:
        """All its words. `text`, which gives the id, has only the first line of a bullet."""
        if not self.entry.by_hand:
            return self.text
        visible = self.entry.source.visible.texts(self.sentence.span)
        return unescaped(one_line(" ".join(map(without_bullet, visible))))

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """Those above it and its label, less any with a secret."""
        secrets = Secrets(self.entry.source.passwords)
        return tuple(title for title in (*self.entry.headings, self.label) if title and not secrets.within(title))


class Candidate(NamedTuple):
    id: str
    text: str
    is_kept: bool = True  # in long-term memory already


class Listing(NamedTuple):
    memories: list[Memory]
    saved_by_agents: list[Item]  # in a persona or skill file of their own, so that we wrote no entry
    secrets: int  # lines that were left out
    problems: list[Message]


def all_memories(world: World, agents: Sequence[Agent], query: str = "") -> Listing:
    """List long-term memory, what we filed beside it, and shared memory, or only the part with these words."""
    unreadable: list[Message] = []

    def plan(draft: Draft) -> tuple[list[Memory], list[Item]]:
        for memory in map(world.memory_of, _workspaces(world, agents)):
            for file in memory.main, memory.companion:
                with collecting(unreadable):
                    draft.read(file)
        return _memories(draft, world, agents, with_details=False), _saved_by_agents(draft, world, agents)

    every, saved = world.look(plan)
    shown = [memory for memory in every if not memory.is_secret]
    if query:
        return Listing([memory for memory in shown if _is_about(memory, query)], named_by(query, saved), 0, unreadable)
    return Listing(shown, saved, len(every) - len(shown), unreadable)


def find_memory(world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress) -> list[list[Memory]]:
    """Return each entry that an id or some words name, as all the places that hold it.

    A diary shows what tonight's run will keep. If that is what they name, it is written now.
    """
    matches = world.look(lambda draft: _named(draft, world, agents, query))
    if not matches:
        pending = named_by(query, recent(world, agents, on_progress).added)
        if pending:
            remember_now(world, pending)
            matches = world.look(lambda draft: _named(draft, world, agents, query))
    by_fingerprint: dict[str, list[Memory]] = {}
    for memory in matches:
        if not memory.is_secret:
            by_fingerprint.setdefault(memory.entry.fingerprint, []).append(memory)
    if matches and not by_fingerprint:
        raise UsageProblem(problems.LINE_HOLDS_SECRET(id=matches[0].id, program=world.program))
    return list(by_fingerprint.values())


def closest_memories(world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress) -> list[Candidate]:
    """Return the memories that some loose words most likely mean, else those that tonight's run will keep.

    Nothing is written, and no line with a secret is offered.
    """
    listing = all_memories(world, agents)
    kept = {memory.id: Candidate(memory.id, memory.wording) for memory in listing.memories}
    if (name := query.lstrip("#").lower()) in kept:
        return [kept[name]]
    if closest := closest_to(query, list(kept.values())):
        return closest
    items = [*listing.saved_by_agents, *recent(world, agents, on_progress).added]
    others = {item.id: Candidate(item.id, item.text, is_kept=False) for item in items}
    return closest_to(query, list(others.values()))


def prose_in(draft: Draft, files: Iterable[MemoryFile]) -> Iterator[Entry]:
    """Yield the entries that are words and not code."""
    for entry in entries_in(draft, files):
        is_code = entry.shape is Shape.QUOTED and not entry.lines[0].lstrip().startswith(">")
        if words(entry.text) and not is_code:
            yield entry


def find_saved(world: World, agents: Sequence[Agent], query: str) -> Item | None:
    """Return the item that an id or some words name, among those that the agents saved in files of their own."""
    named = named_by(query, world.look(lambda draft: _saved_by_agents(draft, world, agents)))
    return named[0] if len({item.fingerprint for item in named}) == 1 else None


def _saved_by_agents(draft: Draft, world: World, agents: Sequence[Agent]) -> list[Item]:
    """What an agent saved in long-term memory is left out, since its own line is listed."""
    workspaces = dict.fromkeys(agent.workspace for agent in agents)
    held = (item for workspace in workspaces for item in held_by_agents(draft, workspace))
    saved = [item for item in held if Path(item.saved_in).name.lower() != "memory.md"]
    return sorted(saved, key=lambda item: item.time, reverse=True)


def _labelled(entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
    """Yield what agents read, each with its label. A short line that ends in a colon is a label and no memory."""
    label, section = "", None
    for entry in entries:
        if not words(entry.source.visible.text_at(entry.start)):  # a comment, a copy or a side of a git conflict
            continue
        if entry.shape is Shape.LINE or section != (entry.file, entry.headings):
            label, section = "", (entry.file, entry.headings)
        bare = entry.visible.strip("*_ ") if entry.shape is Shape.LINE else ""
        if bare.endswith((":", "：")) and width(bare) <= _LONGEST_LABEL and not entry.is_secret:
            label = bare.rstrip("*_ :：")
        else:
            yield entry, label


def _named(draft: Draft, world: World, agents: Sequence[Agent], query: str) -> list[Memory]:
    for with_details in False, True:
        memories = _memories(draft, world, agents, with_details=with_details)
        if named := named_by(query, memories) or [one for one in memories if has_words_of(query, one.wording)]:
            return named
    return []


def _memories(draft: Draft, world: World, agents: Sequence[Agent], *, with_details: bool) -> list[Memory]:
    """Of category files only our own entries count, unless `with_details`."""
    memories = []
    for workspace in _workspaces(world, agents):
        long_term, records = world.memory_of(workspace), draft.records(workspace, LONG_TERM)
        sharers = [agent.id for agent in agents if agent.workspace == workspace]
        details = [file for file in category_files(workspace) if with_details or _has_entries_of_ours(draft, file)]
        entries = list(prose_in(draft, [long_term.main, long_term.companion]))
        entries += (entry for entry in prose_in(draft, details) if with_details or is_filed(entry.lines[0]))
        for entry, label in _labelled(entries):
            told = record.agent if (record := records.get(entry.fingerprint)) else ""
            memories.append(Memory(entry, told if told in sharers else next(iter(sharers), ""), label))
    return memories


def _has_entries_of_ours(draft: Draft, file: MemoryFile) -> bool:
    with suppress(Problem):
        return any(map(is_filed, draft.view(file).lines))
    return False


def _workspaces(world: World, agents: Sequence[Agent]) -> list[Path]:
    return list(dict.fromkeys([*(agent.workspace for agent in agents), world.shared_workspace]))


def _is_about(memory: Memory, query: str) -> bool:
    in_place = " ".join([*memory.headings, memory.wording])
    parts = [part for part in query.split() if words(part)]
    return is_id_of(query, memory.text) or (bool(parts) and all(has_words_of(part, in_place) for part in parts))
