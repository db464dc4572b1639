"""What one agent could be reminded of: its rules, its working state, its logs, and what bears on a message."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from core.learning.rules import readable_rules
from core.memory import session_state
from core.memory.logs import logs_of
from core.memory.long_term import said_in
from core.openclaw.installation import Agent
from core.openclaw.speakers import Session
from core.openclaw.trust import read_trust
from core.search import index
from core.search.index import Origin, Row
from core.search.indexer import Upkeep
from core.search.passages import Voice
from core.search.query import IDLE_CHARACTERS, Query, read_query
from core.search.ranking import rank
from core.search.search import as_hits, merged
from core.search.trust import Gate
from core.store.draft import Draft, MemoryFile
from core.text.days import ONE_DAY
from core.text.secrets import holds_secret
from core.text.strings import decode
from core.wording import files
from core.world import World

_MOST_RULES = 200  # of one file
_MOST_LOOKED_AT = 60
_LEAST_SCORE = 0.3  # of the best
_INJECTED = frozenset({Origin.LONG_TERM, Origin.CATEGORY, Origin.NOTES, Origin.SUMMARY})
_NEVER_INJECTED = ("memory/diary/", "memory/dreams/", "memory/cron-inbox", ".learnings/FEATURE")
_TELLING = {  # sections of a summary
    title for one in (files.FILES, files.WORKFLOW, files.ERRORS, files.DOCS, files.RESULTS) for title in one.wordings()
}
_NEWEST_RULES = f"AND voice = {Voice.RULE:d} ORDER BY day IS NULL DESC, day DESC, iif(day, -id, id) LIMIT {_MOST_RULES}"


@dataclass(frozen=True)
class Memory:
    file: MemoryFile
    text: str
    origin: Origin
    day: int  # 0 where it has none
    line: int
    heading: str = ""
    is_rule: bool = False

    @property
    def words(self) -> str:
        """Without the date and attribution around them."""
        return session_state.words_of(self.text) or said_in(self.text)


class Memories:
    """Nothing comes out that the gate refuses. In public, that is everything private."""

    def __init__(
        self,
        state: sqlite3.Connection,
        db: sqlite3.Connection,
        world: World,
        agent: Agent,
        session: Session,
        *,
        public: bool,
    ) -> None:
        self._db, self._world, self._agent, self._session, self._public = db, world, agent, session, public
        upkeep = Upkeep(db, state, world)
        self.trust, self.problems = read_trust(world.installation), upkeep.problems
        self._gates = {
            place: Gate(state, db, self.trust, world.shelf(place), upkeep.corpus(place))
            for place in dict.fromkeys([agent.workspace, world.shared_workspace])
        }

    def rules(self) -> list[Memory]:
        """Those with no date are the owner's own writing, and come first; then the newest."""
        found = (
            self._from_row(workspace, place, row)
            for workspace, gate in self._gates.items()
            for place, row in index.passages_of(self._db, gate.corpus.id, Origin.LONG_TERM, _NEWEST_RULES)
        )
        return sorted(filter(None, found), key=lambda one: (bool(one.day), -one.day))

    def on_probation(self) -> list[Memory]:
        """The pending and active rules that corrections have made, the newest first."""
        gate, world = self._gates[self._agent.workspace], self._world
        rules = [] if self._public else readable_rules(Draft(gate.state, world.guard), self._agent.workspace)
        found = []
        for rule in sorted((rule for rule in rules if rule.is_live), key=lambda rule: rule.day, reverse=True):
            text = files.QUOTE.say(world.lang, day=rule.day, text=rule.text)
            if gate.admit(rule.file.relative, Origin.NOTES, text) and not holds_secret(rule.text):
                found.append(Memory(rule.file, text, Origin.NOTES, rule.day.toordinal(), rule.line, is_rule=True))
        return found

    def state(self) -> list[Memory]:
        """The oldest first."""
        return [one for file in session_state.state_files(self._agent.workspace) for one in self._of_file(file)]

    def logs(self) -> list[Memory]:
        days = self._world.today - ONE_DAY, self._world.today
        return [one for day in days for file in logs_of(self._agent.workspace, day) for one in self._of_file(file)]

    def about(self, message: str) -> Iterator[Memory]:
        """The best first."""
        corpora = [gate.corpus for gate in self._gates.values()]
        queries = read_query(message, self._world.today, self._world.today, loosely=True)
        ranked = merged([rank(self._db, corpora, query, _MOST_LOOKED_AT // 2, _INJECTED) for query in queries])
        telling = [
            one
            for one in ranked
            if (one.score >= _LEAST_SCORE or one.row.voice == Voice.RULE)
            and any(_bears_on(query, one.row) for query in queries)
        ]
        for hit in as_hits(self._db, corpora, telling[:_MOST_LOOKED_AT]):
            if hit.place.startswith(_NEVER_INJECTED):
                continue
            if hit.file and hit.text != hit.heading and (hit.origin is not Origin.SUMMARY or hit.heading in _TELLING):
                day, is_rule = hit.day.toordinal() if hit.day else 0, hit.voice is Voice.RULE
                if memory := self._admitted(
                    Memory(hit.file, hit.text, hit.origin, day, hit.line, hit.heading, is_rule)
                ):
                    yield memory

    def _of_file(self, file: MemoryFile) -> list[Memory]:
        """A group gets the lines that we noted in that group."""
        gate = self._gates[file.workspace]
        rows = index.last_passages(self._db, gate.corpus.id, file.relative, _MOST_LOOKED_AT)
        rows = [row for row in rows if row.text != row.heading]
        if self._public:
            mark = session_state.chat_mark(self._session.key)
            lines = decode(file.read() or b"").splitlines() if rows and self._session.is_group else []
            own = {number for number, line in enumerate(lines, 1) if line.rstrip().endswith(mark)}
            rows = [row for row in rows if row.line in own and session_state.words_of(row.text)]
        admitted = (row for row in rows if gate.admit(file.relative, Origin.NOTES, row.text))
        return [Memory(file, row.text, Origin.NOTES, row.day or 0, row.line, row.heading) for row in admitted]

    def _from_row(self, workspace: Path, place: str, row: Row) -> Memory | None:
        return self._admitted(
            Memory(MemoryFile(workspace, place), row.text, Origin.LONG_TERM, row.day or 0, row.line, row.heading, True)
        )

    def _admitted(self, memory: Memory) -> Memory | None:
        gate = self._gates[memory.file.workspace]
        if not self._public:
            text = gate.admit(memory.file.relative, memory.origin, memory.text)
        elif memory.origin is Origin.LONG_TERM:
            floats = partial(self._world.float_up.lifts, agents=self._world.installation.agents)
            text = gate.public(memory.text, self._session.id * self._session.is_group, floats)
        else:
            text = None
        vouched = self._public or gate.is_untrusted(memory.file.relative)  # by our ledger, which knows no heading
        return replace(memory, text=text, heading="" if vouched else memory.heading) if text else None


def _bears_on(query: Query, row: Row) -> bool:
    """A search shows its best guess, but a prompt is better off without one: a character or two in common is chance."""
    if query.is_only_a_date:
        return True
    held = [
        term for term in query.terms if f" {term.text} " in row.terms or (term.extends and f" {term.text}" in row.terms)
    ]
    characters = {term.text for term in query.terms if len(term.text) == 1} - IDLE_CHARACTERS
    shared = characters & {term.text for term in held}
    return any(term.decisive and len(term.text) > 1 for term in held) or 0 < len(characters) <= 2 * len(shared)
