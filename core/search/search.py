"""Searching memory and conversations, by words and, with a model, by meaning."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import Literal

from msgspec import Struct, structs

from core.model import LONGEST_EMBEDDED
from core.openclaw.installation import Agent
from core.search.excerpts import answers_in, stretch_of
from core.search.index import with_index
from core.search.indexer import Indexer
from core.search.opening import note_listed
from core.search.query import Query, read_query
from core.search.ranking import merged, rank
from core.search.repeats import without_repeats
from core.search.retrievals import last_retrieved, note_retrieved
from core.search.scope import Hit, Holder, Scope
from core.store.database import open_state
from core.store.markdown import unescaped
from core.text.secrets import Secrets
from core.wording import Message, Problem, collecting, problems
from core.world import World

_EMBEDDING_SECONDS = 30  # that one search may spend on passages that have no vector yet


class Request(Struct, frozen=True):
    text: str
    agents: Sequence[Agent]
    within: Literal["memory", "conversations", "all"]
    limit: int
    own: bool  # the agents' own memory and conversations
    shared: bool  # the shared workspace


class Results(Struct, frozen=True):
    hits: list[Hit]
    agents: Sequence[Agent]
    queries: list[Query]
    by_meaning: bool
    problems: list[Message]  # what could not be read
    warnings: list[Message]

    def excerpts(self, hit: Hit, *lengths: int) -> list[str]:
        """Return what a hit shows in so many characters, for each length."""
        if hit.in_file:
            return [stretch_of(unescaped(hit.text), self.queries, length) for length in lengths]
        held = "".join(hit.found)
        query = max(self.queries, key=lambda query: sum(f" {term.text} " in held for term in query.terms))
        return answers_in(hit, query, lengths)


def find(world: World, request: Request, on_step: Callable[[str], None]) -> Results:
    """Refresh the index, find the best hits, and record that they were retrieved."""
    request = _narrowed(request, world.today)
    with open_state(world.home, writing=True) as state:

        def work(db: sqlite3.Connection) -> Results:
            indexer, warnings = Indexer(db, state, world, on_step), list[Message]()
            scope = indexer.refresh(_holders(world, request))
            latest = max((document.day for document in scope.documents.values()), default=0)
            last_day = min(date.fromordinal(latest), world.today) if latest else world.today
            queries = read_query(request.text, world.today, last_day)
            by_meaning = []
            with collecting(warnings):
                by_meaning = _by_meaning(world, scope, request, queries, warnings, on_step)
            hits: Iterable[Hit] = merged(by_meaning or [rank(scope, query, request.limit) for query in queries])
            if world.caller:  # an agent acts on what it finds
                from core.search.trust import Gate

                hits = filter(None, map(Gate(world, state, scope).admit, hits))
            best = list(map(scope.titled, without_repeats(hits, request.limit)))
            if not world.caller:
                note_listed(db, best)
            return Results(best, request.agents, queries, bool(by_meaning), indexer.problems, warnings)

        results = with_index(world.home, work, world.limits.step_seconds)
        entries = [(hit.file, hit.text) for hit in results.hits if hit.in_file]
        days = iter(last_retrieved(state, world, entries))
        note_retrieved(state, entries, world.today)
    hits = [structs.replace(hit, retrieved=next(days)) if hit.in_file else hit for hit in results.hits]
    return structs.replace(results, hits=hits)


def _narrowed(request: Request, today: date) -> Request:
    """Take an agent's name in "what did coder do yesterday" for where to look, and not what for."""
    lower = request.text.lower()
    for agent in request.agents:
        names = "|".join(re.escape(name) for name in (agent.id, agent.name) if name and name.lower() in lower)
        if not names:
            continue
        rest = re.sub(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", " ", request.text, flags=re.IGNORECASE)
        if rest != request.text and read_query(rest, today, today)[0].is_only_a_date:
            return structs.replace(request, text=rest, agents=[agent])
    return request


def _holders(world: World, request: Request) -> Iterator[Holder]:
    agents = request.agents if request.own else ()
    if request.within != "conversations":
        yield from (agent.workspace for agent in agents)
        if request.shared:
            yield world.shared_workspace
    if request.within != "memory":
        yield from agents


def _by_meaning(
    world: World,
    scope: Scope,
    request: Request,
    queries: Sequence[Query],
    warnings: list[Message],
    on_step: Callable[[str], None],
) -> list[list[Hit]]:
    """Return a ranking for each query, or none where no model may be asked."""
    if not world.embedder or any(query.is_only_a_date for query in queries):
        return []
    # A secret must not travel to a model. Some keys are known by their capitals, which only the text as typed has.
    if any(Secrets().within(text) for text in (request.text, *(query.text for query in queries))):
        return []
    # This comes first, since a model that is not ready should not cost the loading of numpy.
    asked = world.embedder.embed([query.text[:LONGEST_EMBEDDED] for query in queries], asking=True)
    try:
        from core.search import vectors
    except ImportError:
        raise Problem(problems.NO_SEMANTIC_EXTRA()) from None
    if left := vectors.fill(scope, world.embedder, _EMBEDDING_SECONDS, on_step):
        warnings.append(problems.STILL_EMBEDDING(count=left))
    return list(vectors.rankings(scope, world.embedder, queries, asked, request.limit))
