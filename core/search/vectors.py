"""Closeness in meaning. Each text is embedded once, and its vector kept in the index. It needs the `semantic` extra."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.model import Embedder
from core.search.index import digest_of
from core.search.indexer import Corpus
from core.search.matches import within_corpora
from core.store.database import transaction
from core.wording import Problem, problems

_BATCH = 64
_READ_AT_ONCE = 4096  # vectors, so that memory does not grow with the index
_ROWS_AT_ONCE = 256
_CLOSEST = 3
_LONGEST = 1000  # characters; the models read no further
_SCALE = 127  # a vector is stored as one byte a dimension


@dataclass(frozen=True)
class Closeness:
    """The cosine of one query with every passage that has a vector."""

    ids: NDArray[np.int64]  # in order
    cosines: NDArray[np.float32]

    def closest(self, count: int, least: float) -> list[int]:
        places = np.argsort(-self.cosines, kind="stable")[:count]
        return [int(self.ids[place]) for place in places if self.cosines[place] >= least]

    def standing(self, ids: Sequence[int]) -> list[float]:
        """1 for the closest and 0 for the average, since each model has its own range. No vector counts as average."""
        if not len(self.ids):
            return [0.0] * len(ids)
        places = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        mean = float(self.cosines.mean())
        standing = (self.cosines[places] - mean) / max(float(self.cosines.max()) - mean, 0.1)
        return [float(value) for value in np.where(self.ids[places] == np.array(ids, dtype=np.int64), standing, 0)]


def fill(
    db: sqlite3.Connection,
    embedder: Embedder,
    corpora: Sequence[Corpus],
    seconds: float,
    on_step: Callable[[str], None],
) -> int:
    """Embeds what has no vector yet, memory before conversations and the newest first. Returns how many are left."""
    query = f"""
        SELECT id FROM passages WHERE {within_corpora("id", corpora)}
        AND NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.digest = passages.digest AND model = ?)
        GROUP BY digest ORDER BY entry != '', day DESC
    """
    missing = [number for (number,) in db.execute(query, (embedder.name,))]
    deadline = time.monotonic() + seconds
    for start in range(0, len(missing), _BATCH):
        if time.monotonic() > deadline:
            return len(missing) - start
        on_step(f"{start}/{len(missing)}")
        ids = ",".join(map(str, missing[start : start + _BATCH]))
        texts = dict(db.execute(f"SELECT digest, text FROM passages WHERE id IN ({ids})"))
        _store(db, embedder, texts)
    return 0


def closeness(
    db: sqlite3.Connection, embedder: Embedder, corpora: Sequence[Corpus], texts: Sequence[str]
) -> list[Closeness]:
    asked = _unit(embedder.embed([text[:_LONGEST] for text in texts], asking=True))
    query = f"""
        SELECT id, vector FROM passages JOIN vectors USING (digest)
        WHERE {within_corpora("id", corpora)} AND model = ? ORDER BY id
    """
    found = db.execute(query, (embedder.name,))
    ids: list[int] = []
    cosines = [np.zeros((0, len(texts)), np.float32)]
    while rows := found.fetchmany(_READ_AT_ONCE):
        if any(len(vector) != asked.shape[1] for _, vector in rows):
            found.close()
            raise _changed(db, embedder)
        ids += [number for number, _ in rows]
        packed = np.frombuffer(b"".join(vector for _, vector in rows), np.int8).reshape(len(rows), -1)
        cosines.append(_unit(packed) @ asked.T)
    return [Closeness(np.array(ids, np.int64), column) for column in np.concatenate(cosines).T]


def closest_pairs(
    db: sqlite3.Connection, embedder: Embedder, texts: Mapping[int, str], least: float, on_step: Callable[[str], None]
) -> dict[int, dict[int, float]]:
    """For each text, by its number, the few closest others with their cosines."""
    numbers, digests = list(texts), [digest_of(text) for text in texts.values()]
    query = "SELECT vector FROM vectors WHERE digest = ? AND model = ?"
    missing = [
        pair
        for pair in dict(zip(digests, texts.values(), strict=True)).items()
        if not db.execute(query, (pair[0], embedder.name)).fetchone()
    ]
    for start in range(0, len(missing), _BATCH):
        on_step(f"{start}/{len(missing)}")
        _store(db, embedder, dict(missing[start : start + _BATCH]))
    stored = [(db.execute(query, (digest, embedder.name)).fetchone() or [b""])[0] for digest in digests]
    if len(set(map(len, stored))) > 1:
        raise _changed(db, embedder)
    found: dict[int, dict[int, float]] = {number: {} for number in numbers}
    vectors = _unit(np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)) if stored else np.zeros((0, 0))
    for start in range(0, len(numbers), _ROWS_AT_ONCE):
        for place, cosines in enumerate(vectors[start : start + _ROWS_AT_ONCE] @ vectors.T, start):
            cosines[place] = 0
            close = np.flatnonzero(cosines >= least)
            for other in close[np.argsort(-cosines[close], kind="stable")[:_CLOSEST]]:
                found[numbers[place]][numbers[other]] = found[numbers[other]][numbers[place]] = float(cosines[other])
    return found


def _store(db: sqlite3.Connection, embedder: Embedder, texts: Mapping[str, str]) -> None:
    """`texts` are by digest."""
    if texts:
        vectors = _unit(embedder.embed([text[:_LONGEST] for text in texts.values()], asking=False))
        packed = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9) * _SCALE).astype(np.int8)
        with transaction(db):
            rows = [(digest, embedder.name, vector.tobytes()) for digest, vector in zip(texts, packed, strict=True)]
            db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)


def _changed(db: sqlite3.Connection, embedder: Embedder) -> Problem:
    """Another model now goes by this name."""
    db.execute("DELETE FROM vectors WHERE model = ?", (embedder.name,))
    return Problem(problems.EMBEDDER_CHANGED())


def _unit(vectors: Sequence[Sequence[float]] | NDArray[np.int8]) -> NDArray[np.float32]:
    array = np.asarray(vectors, np.float32)
    unit: NDArray[np.float32] = array / np.linalg.norm(array, axis=1, keepdims=True).clip(1e-9)
    return unit
