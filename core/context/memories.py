"""What one agent could be reminded of: its rules, its working state, its logs, and what bears on a message."""

import sqlite3
from collections.abc import Iterable, Iterator

from core.learning.rules import readable_rules
from core.memory import session_state
from core.memory.logs import logs_of
from core.openclaw.installation import Agent
from core.openclaw.speakers import Session
from core.search.index import Document, Origin
from core.search.indexer import Indexer
from core.search.passages import Voice
from core.search.query import IDLE_CHARACTERS, Query, read_query
from core.search.ranking import merged, rank
from core.search.scope import Hit
from core.search.trust import Gate
from core.store.attribution import words_of
from core.store.draft import Draft, MemoryFile
from core.text.days import ONE_DAY
from core.text.secrets import holds_secret
from core.text.strings import decode
from core.todo import lines_for_agents
from core.wording import files
from core.world import World

_MOST_RULES = 200  # of one file
_MOST_LOOKED_AT = 60
_LEAST_SCORE = 0.3  # of the best
_INJECTED = (Origin.LONG_TERM, Origin.CATEGORY, Origin.NOTES, Origin.SUMMARY)
_NEVER_INJECTED = ("memory/diary/", "memory/dreams/", "memory/cron-inbox", ".learnings/FEATURE")
_SUMMARY_SECTIONS = (files.FILES, files.WORKFLOW, files.ERRORS, files.DOCS, files.RESULTS)
_INJECTED_SECTIONS = {title for section in _SUMMARY_SECTIONS for title in section.wordings()}


class Memories:
    """Nothing comes out that the gate refuses. `audience` is the session of a public turn, and None in private."""

    def __init__(
        self, db: sqlite3.Connection, state: sqlite3.Connection, world: World, agent: Agent, audience: Session | None
    ) -> None:
        self._state, self._world, self._workspace, self._audience = state, world, agent.workspace, audience
        self._agent = agent
        indexer = Indexer(db, state, world)
        self._scope = indexer.refresh([agent.workspace, world.shared_workspace])
        self._keys = {document.place: key for key, document in self._scope.documents_of(agent.workspace).items()}
        self.gate, self.problems = Gate(world, state, self._scope), indexer.problems

    def rules(self) -> list[Hit]:
        """Return those with no date, which are the owner's own writing, and then the newest."""
        keys = (key for key, document in self._scope.documents.items() if document.origin is Origin.LONG_TERM)
        rules = self._admitted(hit for key in keys for hit in self._scope.rules_of(key, _MOST_RULES))
        return sorted(rules, key=lambda rule: (bool(rule.day), -rule.day))

    def on_probation(self) -> Iterator[Hit]:
        """Yield the pending and active rules that corrections have made, the newest first."""
        rules = [] if self._audience else readable_rules(Draft(self._state, self._world.guard), self._workspace)
        for rule in sorted((rule for rule in rules if rule.is_live), key=lambda rule: rule.day, reverse=True):
            text = files.QUOTE.say(self._world.lang, day=rule.day, text=rule.text)
            if self.gate.allows(rule.file, text) and not holds_secret(rule.text):
                day, document = rule.day.toordinal(), Document(rule.file.relative, "", Origin.NOTES)
                yield Hit(0, Voice.RULE, day, rule.line, text, holder=self._workspace, document=document)

    def state(self) -> list[Hit]:
        """Return the working state, the oldest line first."""
        return [hit for file in session_state.state_files(self._workspace) for hit in self._last_lines(file)]

    def open_items(self) -> list[str]:
        """Return a line for each of the agent's chief open items. They are for the owner alone."""
        return [] if self._audience else lines_for_agents(self._state, self._world, [self._agent])

    def logs(self) -> list[Hit]:
        days = self._world.today - ONE_DAY, self._world.today
        return [hit for day in days for file in logs_of(self._workspace, day) for hit in self._last_lines(file)]

    def about(self, message: str) -> Iterator[Hit]:
        """Yield what bears on a message, the best first."""
        queries = read_query(message, self._world.today, self._world.today, loosely=True)
        relevant = [
            hit
            for hit in merged([rank(self._scope, query, _MOST_LOOKED_AT // 2, _INJECTED) for query in queries])
            if (hit.score >= _LEAST_SCORE or hit.voice == Voice.RULE)
            and any(_bears_on(query, hit) for query in queries)
        ]
        return self._admitted(filter(_is_injected, relevant[:_MOST_LOOKED_AT]))

    def _last_lines(self, file: MemoryFile) -> list[Hit]:
        """Read the end of a file. A group gets only the lines that we noted in that group."""
        hits = self._scope.last_of(self._keys[file.relative], _MOST_LOOKED_AT) if file.relative in self._keys else []
        if self._audience:
            mark = session_state.chat_mark(self._audience.key)
            lines = decode(file.read() or b"").splitlines() if hits and self._audience.is_group else []
            marked = {number for number, line in enumerate(lines, 1) if line.rstrip().endswith(mark)}
            hits = [hit for hit in hits if hit.line in marked and words_of(hit.text)]
        return [hit for hit in hits if hit.text != hit.heading and self.gate.allows(file, hit.text)]

    def _admitted(self, hits: Iterable[Hit]) -> Iterator[Hit]:
        for hit in hits:
            if shown := self.gate.admit_in_public(hit, self._audience) if self._audience else self.gate.admit(hit):
                yield shown


def _is_injected(hit: Hit) -> bool:
    if hit.document.place.startswith(_NEVER_INJECTED) or hit.text == hit.heading:
        return False
    return hit.document.origin is not Origin.SUMMARY or hit.heading in _INJECTED_SECTIONS


def _bears_on(query: Query, hit: Hit) -> bool:
    """Whether they share more than a character or two. A search shows its best guess, but a prompt should not."""
    if query.is_only_a_date:
        return True
    held = [term for term in query.terms if (f" {term.text}" if term.extends else f" {term.text} ") in hit.terms]
    characters = {term.text for term in query.terms if len(term.text) == 1} - IDLE_CHARACTERS
    shared = characters & {term.text for term in held}
    return any(term.decisive and len(term.text) > 1 for term in held) or 0 < len(characters) <= 2 * len(shared)
