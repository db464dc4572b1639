"""Searching memory and conversations, by words and, with a model, by meaning."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from pathlib import Path

from core.model import Embedder
from core.openclaw.trust import read_trust
from core.search.index import CORPUS_SHIFT, Origin, document_of, listed, with_index
from core.search.indexer import Corpus, Holder, Upkeep
from core.search.passages import Voice
from core.search.query import Query, read_query
from core.search.ranking import Scored, rank
from core.search.retrievals import last_retrieved, note_retrieved
from core.search.trust import Gate
from core.store.database import open_state
from core.store.draft import MemoryFile
from core.text.secrets import Secrets
from core.wording import Message, Problem, problems
from core.world import World

_LEAST_SHARE = 0.2  # of the best score; what falls below is noise
_TAKING_TURNS = 0.03  # what a hit loses for each better one of its own question
_MEANING = 0.4  # against 1 for words
_MEANING_NEARBY = {0: 1, -1: 0.3, 1: 0.15}  # a message's own, and those before and after it
_MEANINGFUL = 14  # words; a model finds a shorter text close to anything that shares a name with it
_CLOSEST = 30
_LEAST_COSINE = 0.35  # for a passage that shares no word with the query
_EMBEDDING_SECONDS = 30  # that one search may spend on passages that have no vector yet


@dataclass(frozen=True)
class Hit:
    holder: Holder
    origin: Origin
    voice: Voice
    text: str
    day: date | None
    score: float
    place: str  # a path within the workspace, or a transcript
    line: int
    heading: str
    session: str
    entry: str
    retrieved: date | None = None  # when it was last found before now

    @property
    def file(self) -> MemoryFile | None:
        return MemoryFile(self.holder, self.place) if isinstance(self.holder, Path) else None


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    by_meaning: bool = False
    problems: list[Message] = field(default_factory=list)  # what could not be read
    warnings: list[Message] = field(default_factory=list)


def search(
    world: World, holders: Sequence[Holder], text: str, limit: int, on_step: Callable[[str], None], *, for_agent: bool
) -> Results:
    with open_state(world.home, writing=True) as state:

        def work(db: sqlite3.Connection) -> Results:
            upkeep = Upkeep(db, state, world, on_step)
            corpora = [upkeep.corpus(holder) for holder in holders]
            latest = max((one.latest for one in corpora if one.latest), default=world.today)
            results = Results(queries=read_query(text, world.today, min(latest, world.today)), problems=upkeep.problems)
            if corpora:
                ranked = _ranked(db, _model_for(world, text, results.queries), corpora, results, limit, on_step)
                hits = as_hits(db, corpora, ranked)
                results.hits = list(islice(_admitted(state, db, world, corpora, hits) if for_agent else hits, limit))
            return results

        results = with_index(world.home, work, world.limits.step_seconds)
        entries = [(hit.file, hit.text) for hit in results.hits if hit.file]
        days = iter(last_retrieved(state, world, entries))
        results.hits = [replace(hit, retrieved=next(days)) if hit.file else hit for hit in results.hits]
        note_retrieved(state, entries, world.today)
    return results


def _admitted(
    state: sqlite3.Connection, db: sqlite3.Connection, world: World, corpora: Sequence[Corpus], hits: Iterable[Hit]
) -> Iterator[Hit]:
    """An agent acts on what it finds, so it gets nothing that is untrusted or was removed."""
    trust = read_trust(world.installation)
    gates = {
        one.holder: Gate(state, db, trust, world.shelf(one.holder), one)
        for one in corpora
        if isinstance(one.holder, Path)
    }
    for hit in hits:
        gate = gates.get(hit.holder) if isinstance(hit.holder, Path) else None
        if not gate:
            yield hit
        elif text := gate.admit(hit.place, hit.origin, hit.text):
            yield replace(hit, text=text, heading="" if gate.is_untrusted(hit.place) else hit.heading)


def catch_up(world: World, on_step: Callable[[str], None]) -> None:
    """For the night, so that the day's first search has little to do. A search reports whatever fails here."""

    def work(db: sqlite3.Connection) -> None:
        with open_state(world.home, writing=False) as state:
            corpora = Upkeep(db, state, world, on_step).everything()
        if world.embedder:
            from core.search import vectors

            vectors.fill(db, world.embedder, corpora, world.limits.step_seconds, on_step)

    try:
        with_index(world.home, work, world.limits.step_seconds)
    except (Problem, ImportError):
        return


def merged(rankings: Sequence[Sequence[Scored]]) -> list[Scored]:
    """The best first. Each question's own best counts as 1, so that every question gets its answers."""
    best: dict[int, Scored] = {}
    for ranking in rankings:
        ordered = sorted(ranking, key=_best_first)
        for place, one in enumerate(ordered):
            if one.score <= _LEAST_SHARE * ordered[0].score or one.score <= 0:
                break
            score = one.score / ordered[0].score / (1 + place * _TAKING_TURNS * (len(rankings) > 1))
            if one.row.id not in best or best[one.row.id].score < score:
                best[one.row.id] = one._replace(score=score)
    return sorted(best.values(), key=_best_first)


def _best_first(one: Scored) -> tuple[float, int, int]:
    return -one.score, -one.day, one.row.id


def as_hits(db: sqlite3.Connection, corpora: Sequence[Corpus], ranked: Sequence[Scored]) -> Iterator[Hit]:
    """Archives and forks copy a transcript's entries, and each is shown once."""
    holders = {corpus.id: corpus.holder for corpus in corpora}
    query = (
        f"SELECT id, place, session FROM documents WHERE id IN ({listed({document_of(one.row.id) for one in ranked})})"
    )
    documents = {number: rest for number, *rest in db.execute(query)}
    seen = set()
    for score, row, origin, day in ranked:
        copy = (row.id >> CORPUS_SHIFT, row.entry or row.id, row.day, row.digest)
        if copy not in seen and document_of(row.id) in documents:
            seen.add(copy)
            place, session = documents[document_of(row.id)]
            holder, when = holders[row.id >> CORPUS_SHIFT], date.fromordinal(day) if day else None
            yield Hit(
                holder,
                origin,
                Voice(row.voice),
                row.text,
                when,
                score,
                place,
                row.line,
                row.heading,
                session,
                row.entry,
            )


def _model_for(world: World, text: str, queries: Sequence[Query]) -> Embedder | None:
    """A secret must not travel to a model. Some keys are known by their capitals, which only the text as typed has."""
    if not world.embedder or any(query.is_only_a_date for query in queries):
        return None
    return None if any(Secrets().within(one) for one in (text, *(query.text for query in queries))) else world.embedder


def _ranked(
    db: sqlite3.Connection,
    embedder: Embedder | None,
    corpora: Sequence[Corpus],
    results: Results,
    limit: int,
    on_step: Callable[[str], None],
) -> list[Scored]:
    if embedder:
        try:
            rankings = _with_meaning(db, embedder, corpora, results, limit, on_step)
        except Problem as problem:
            results.warnings.append(problem.message)
        else:
            results.by_meaning = True
            return merged(rankings)
    return merged([rank(db, corpora, query, limit) for query in results.queries])


def _with_meaning(
    db: sqlite3.Connection,
    embedder: Embedder,
    corpora: Sequence[Corpus],
    results: Results,
    limit: int,
    on_step: Callable[[str], None],
) -> list[list[Scored]]:
    try:
        from core.search import vectors
    except ImportError:
        raise Problem(problems.NO_SEMANTIC_EXTRA()) from None
    if left := vectors.fill(db, embedder, corpora, _EMBEDDING_SECONDS, on_step):
        results.warnings.append(problems.STILL_EMBEDDING(count=left))
    rankings = []
    texts = [query.text for query in results.queries]
    for query, close in zip(results.queries, vectors.closeness(db, embedder, corpora, texts), strict=True):
        scored = rank(db, corpora, query, limit, nearby=close.closest(_CLOSEST, _LEAST_COSINE))
        top = max((one.score for one in scored), default=0) or 1
        near = [0.0] * len(scored)
        for step, worth in _MEANING_NEARBY.items():
            for place, standing in enumerate(close.standing([one.row.id + step for one in scored])):
                if not step or scored[place].origin is Origin.CONVERSATION:
                    near[place] += worth * standing * min(1, (scored[place].row.length + 2) / _MEANINGFUL)
        fused = zip(scored, near, strict=True)
        rankings.append([one._replace(score=one.score / top + _MEANING * meaning) for one, meaning in fused])
    return rankings
