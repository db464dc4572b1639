"""Closeness in meaning. Each text is embedded once, and its vector kept in the index. It needs the `semantic` extra."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from core.model import LONGEST_EMBEDDED, Embedder
from core.search.index import among, digest_of
from core.search.query import Query
from core.search.ranking import rank
from core.search.scope import Hit, Scope
from core.store.database import transaction
from core.wording import Problem, problems

_BATCH = 64
_READ_AT_ONCE = 4096  # vectors, so that memory does not grow with the index
_ROWS_AT_ONCE = 256
_SCALE = 127  # a vector is stored as one byte a dimension
_CLOSEST_TEXTS, _CLOSEST_PASSAGES = 3, 30
_LEAST_COSINE = 0.35  # for a passage that shares no word with the query
_MEANING = 0.4  # against 1 for words
_MESSAGE_BEFORE, _MESSAGE_AFTER = 0.3, 0.15  # against 1 for a message's own meaning
_MEANINGFUL = 14  # words; a model finds a shorter text close to anything that shares a name with it


def fill(scope: Scope, embedder: Embedder, seconds: float, on_step: Callable[[str], None]) -> int:
    """Embed what has no vector yet, memory before conversations and the newest first. Return how many are left."""
    query = f"""
        SELECT id FROM passages WHERE {scope.inside}
        AND NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.digest = passages.digest AND model = ?)
        GROUP BY digest ORDER BY entry != '', day DESC
    """
    missing = [number for (number,) in scope.db.execute(query, (embedder.name,))]
    deadline = time.monotonic() + seconds
    for start in range(0, len(missing), _BATCH):
        if time.monotonic() > deadline:
            return len(missing) - start
        on_step(f"{start}/{len(missing)}")
        if hits := scope.hits(among(missing[start : start + _BATCH])):
            _embed(scope.db, embedder, [hit.text for hit in hits])
    return 0


def rankings(
    scope: Scope, embedder: Embedder, queries: Sequence[Query], asked: list[list[float]], wanted: int
) -> Iterator[list[Hit]]:
    """Rank for each query, whose vector is in `asked`, adding the model's opinion to that of the words."""
    ids, table = _cosines(scope, embedder, _unit(asked))
    for query, cosines in zip(queries, table.T, strict=True):
        closest = np.argsort(-cosines, kind="stable")[:_CLOSEST_PASSAGES]
        hits = rank(scope, query, wanted, nearby=[ids[place] for place in closest if cosines[place] >= _LEAST_COSINE])
        top = max((hit.score for hit in hits), default=0) or 1
        # 1 for the closest and 0 for the average, since each model has its own range. No vector counts as average.
        above = cosines - cosines.mean() if ids else cosines
        closeness = dict(zip(ids, (above / above.max(initial=0.1)).tolist(), strict=True))
        yield [structs.replace(hit, score=hit.score / top + _meaning(hit, closeness)) for hit in hits]


def _meaning(hit: Hit, closeness: Mapping[int, float]) -> float:
    total = closeness.get(hit.id, 0)
    if not hit.in_file:
        total += _MESSAGE_BEFORE * closeness.get(hit.id - 1, 0) + _MESSAGE_AFTER * closeness.get(hit.id + 1, 0)
    return _MEANING * total * min(1, (hit.length + 2) / _MEANINGFUL)


def _cosines(scope: Scope, embedder: Embedder, asked: NDArray[np.float32]) -> tuple[list[int], NDArray[np.float32]]:
    """Return the passages that have a vector, and a row for each with its cosine to each question."""
    query = f"""
        SELECT id, vector FROM (SELECT id, digest FROM passages WHERE {scope.inside}) JOIN vectors USING (digest)
        WHERE model = ? ORDER BY id
    """
    cursor = scope.db.execute(query, (embedder.name,))
    ids: list[int] = []
    cosines = [np.zeros((0, len(asked)), np.float32)]
    while rows := cursor.fetchmany(_READ_AT_ONCE):
        if any(len(vector) != asked.shape[1] for _, vector in rows):
            cursor.close()
            raise _model_changed(scope.db, embedder)
        ids += [number for number, _ in rows]
        cosines.append(_unpacked([vector for _, vector in rows]) @ asked.T)
    return ids, np.concatenate(cosines)


def closest_pairs(
    db: sqlite3.Connection, embedder: Embedder, texts: Mapping[int, str], least: float, on_step: Callable[[str], None]
) -> dict[int, dict[int, float]]:
    """Return for each text, by its number, the few closest others with their cosines."""

    def stored(text: str) -> bytes:
        query = "SELECT vector FROM vectors WHERE digest = ? AND model = ?"
        row = db.execute(query, (digest_of(text), embedder.name)).fetchone()
        return row[0] if row else b""

    missing = [text for text in dict.fromkeys(texts.values()) if not stored(text)]
    for start in range(0, len(missing), _BATCH):
        on_step(f"{start}/{len(missing)}")
        _embed(db, embedder, missing[start : start + _BATCH])
    numbers, packed = list(texts), list(map(stored, texts.values()))
    if len(set(map(len, packed))) > 1:
        raise _model_changed(db, embedder)
    pairs: dict[int, dict[int, float]] = {number: {} for number in numbers}
    vectors = _unpacked(packed) if packed else np.zeros((0, 0))
    for start in range(0, len(numbers), _ROWS_AT_ONCE):
        for place, cosines in enumerate(vectors[start : start + _ROWS_AT_ONCE] @ vectors.T, start):
            cosines[place] = 0
            close = np.flatnonzero(cosines >= least)
            for other in close[np.argsort(-cosines[close], kind="stable")[:_CLOSEST_TEXTS]]:
                pairs[numbers[place]][numbers[other]] = pairs[numbers[other]][numbers[place]] = float(cosines[other])
    return pairs


def _embed(db: sqlite3.Connection, embedder: Embedder, texts: Sequence[str]) -> None:
    vectors = _unit(embedder.embed([text[:LONGEST_EMBEDDED] for text in texts], asking=False))
    packed = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9) * _SCALE).astype(np.int8)
    rows = [(digest_of(text), embedder.name, vector.tobytes()) for text, vector in zip(texts, packed, strict=True)]
    with transaction(db):
        db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)


def _model_changed(db: sqlite3.Connection, embedder: Embedder) -> Problem:
    """Drop the vectors of the model that went by this name before."""
    db.execute("DELETE FROM vectors WHERE model = ?", (embedder.name,))
    return Problem(problems.EMBEDDER_CHANGED())


def _unpacked(packed: Sequence[bytes]) -> NDArray[np.float32]:
    return _unit(np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1))


def _unit(vectors: Sequence[Sequence[float]] | NDArray[np.int8]) -> NDArray[np.float32]:
    array = np.asarray(vectors, np.float32)
    unit: NDArray[np.float32] = array / np.linalg.norm(array, axis=1, keepdims=True).clip(1e-9)
    return unit
