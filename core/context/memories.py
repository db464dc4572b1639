"""What one agent could be reminded of: its rules, its working state, its logs, and what bears on a message."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache

from core.context.lessons import Lessons
from core.context.lines import is_an_outcome, own_words, substance
from core.context.relevance import Topic
from core.judge.written_rules import is_an_order
from core.learning.rules import readable_rules
from core.memory import session_state
from core.memory.logs import logs_of
from core.openclaw.installation import Agent
from core.openclaw.speakers import Session
from core.search.index import Document, Origin, quoted
from core.search.indexer import Indexer
from core.search.passages import Voice
from core.search.query import Query, read_query
from core.search.ranking import merged, rank
from core.search.scope import Hit
from core.search.trust import Gate
from core.store.attribution import words_of
from core.store.draft import Draft, MemoryFile
from core.store.tasks import Task
from core.text.days import ONE_DAY
from core.text.secrets import holds_secret
from core.text.strings import decode, tokens
from core.text.words import folded
from core.todo import lines_for_agents
from core.wording import files
from core.world import World

_MOST_RULES = 200  # of one file
_LONG_RULE = 50  # tokens; a longer one is for some occasion, and its words bring it in there
_MOST_LOOKED_AT = 60
_LEAST_SCORE = 0.3  # of the best
_COMMON_SHARE, _COMMON_FROM = 0.005, 6  # of all passages, and in passages
_INJECTED = (Origin.LONG_TERM, Origin.CATEGORY, Origin.NOTES, Origin.SUMMARY)
_NEVER_INJECTED = ("memory/diary/", "memory/dreams/", "memory/cron-inbox", ".learnings/FEATURE")
_BY_AN_AGENT = re.compile(r"Noted by the agent |\S+ 自己记的：")
_ASKS = re.compile(r"[?？]|什么|啥|哪些|\bwhat\b")


class Memories:
    """Nothing comes out that the gate refuses. `audience` is the session of a public turn, and None in private."""

    def __init__(
        self, db: sqlite3.Connection, state: sqlite3.Connection, world: World, agent: Agent, audience: Session | None
    ) -> None:
        self._state, self._world, self._workspace, self._audience = state, world, agent.workspace, audience
        self._agent, self.names_agents = agent, len(world.sharers(agent.workspace)) > 1
        indexer = Indexer(db, state, world)
        self._scope = indexer.refresh([agent.workspace, world.shared_workspace])
        self._keys = {document.place: key for key, document in self._scope.documents_of(agent.workspace).items()}
        self.topic_of = cache(self._topic_of)
        self._lessons = Lessons(Draft(state, world.guard))
        self.gate, self.problems = Gate(world, state, self._scope), indexer.problems

    def rules(self) -> list[Hit]:
        """Return the standing rules, the firmest first: those on probation, plain orders, and then the newest."""
        keys = (key for key, document in self._scope.documents.items() if document.origin is Origin.LONG_TERM)
        written = self._admitted(hit for key in keys for hit in self._scope.rules_of(key, _MOST_RULES))
        on_probation = list(self._on_probation())
        checked = set(map(own_words, on_probation))

        def firmness(rule: Hit) -> tuple[int, bool, int, int]:
            words = own_words(rule)
            signs = (is_an_order(words) or not rule.day) + (words in checked) - (tokens(words) > _LONG_RULE)
            return -signs, bool(rule.day), -rule.day, -rule.line if rule.day else rule.line

        return sorted(filter(is_standing, [*written, *on_probation]), key=firmness)

    def _on_probation(self) -> Iterator[Hit]:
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

    def open_items(self, topic: Topic | None) -> list[str]:
        """Return a line for each of the agent's chief open items, or those on a topic. They are for the owner alone."""

        def is_wanted(task: Task) -> bool:
            return not topic or topic.is_borne_on_by(f"{task.title} {task.outcome}")

        return [] if self._audience else lines_for_agents(self._state, self._world, [self._agent], is_wanted)

    def logs(self) -> list[Hit]:
        days = self._world.today - ONE_DAY, self._world.today
        return [hit for day in days for file in logs_of(self._workspace, day) for hit in self._last_lines(file)]

    def _topic_of(self, message: str) -> Topic:
        least = max(_COMMON_FROM, _COMMON_SHARE * self._scope.size)
        return Topic(message, self._queries(message), lambda term: self._scope.count(quoted(term)) > least)

    def about(self, message: str) -> Iterator[Hit]:
        """Yield what is confirmed and bears on a message, the best first."""
        queries, topic = self._queries(message), self.topic_of(message)
        asks_about_a_day = topic.is_empty and any(
            query.is_only_a_date and _ASKS.search(folded(message)) for query in queries
        )
        ranked = merged([rank(self._scope, query, _MOST_LOOKED_AT // 2, _INJECTED) for query in queries])
        hits = list(filter(self._is_injected, ranked[: 2 * _MOST_LOOKED_AT]))[:_MOST_LOOKED_AT]
        return self._admitted(
            hit
            for hit in hits
            if hit.score >= _LEAST_SCORE * hits[0].score or hit.voice == Voice.RULE
            if asks_about_a_day or topic.is_borne_on_by(substance(hit), surely=is_an_outcome(hit))
        )

    def _queries(self, message: str) -> list[Query]:
        return read_query(message, self._world.today, self._world.today, loosely=True)

    def _is_injected(self, hit: Hit) -> bool:
        """Of a summary only the outcomes count, since the rest is bookkeeping, or copies, or unconfirmed."""
        place = hit.document.place
        if place.startswith(_NEVER_INJECTED) or hit.text == hit.heading or hit.text.rstrip("*").endswith((":", "：")):
            return False
        if hit.document.origin is Origin.SUMMARY:
            return is_an_outcome(hit)
        return not place.startswith(".learnings/") or self._lessons.allows(hit)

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


def is_standing(hit: Hit) -> bool:
    """Whether a line holds for any message. A correction that gives no order only puts one fact right."""
    if hit.voice != Voice.RULE or _BY_AN_AGENT.match(hit.text):
        return False
    return hit.heading not in files.GROUPS["correction"].wordings() or is_an_order(own_words(hit))
