"""What was said and answered before, and how that shifts a verdict."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import chain

from rapidfuzz import fuzz, process

from core.judge import cues
from core.store.items import Item, Kind, decoded, encoded
from core.text.claims import claim_of
from core.text.comparison import agree_in_particulars

SAYINGS_LAST = timedelta(days=60)
UNATTENDED = "unattended"  # evidence of a lesson from work that the owner did not ask for

# Of 100, between the terms of two texts.
_SAME, _REWORDED, _ALIKE = 90, 70, 60
_RECURS_ON = 3  # days
_ANSWERS_FOR_A_SORT = 3  # more of one answer than of the other


class History:
    """Give it each day's items in order. Only earlier days and items count, so one long run equals many short ones."""

    def __init__(self, db: sqlite3.Connection, first: date) -> None:
        self._said: dict[str, tuple[str, set[date]]] = {}  # by gist
        for (stored,) in db.execute("SELECT item FROM sayings WHERE day >= ?", (str(first - SAYINGS_LAST),)):
            self._note(decoded(stored))
        self._answers = [(decoded(stored), bool(kept)) for kept, stored in db.execute("SELECT kept, item FROM answers")]
        self._answer_gists = [_gist(item.text) for item, _ in self._answers]

    def reconsider(self, items: Iterable[Item]) -> list[Item]:
        found = [cues.regraded(item, {*self._repeated(item), *self._answered(item)}) for item in items]
        for item in found:
            self._note(item)
        return found

    def _note(self, item: Item) -> None:
        self._said.setdefault(_gist(item.text), (item.text, set()))[1].add(item.day)

    def _repeated(self, item: Item) -> Iterator[str]:
        if "recovered" in item.evidence and UNATTENDED not in item.evidence:
            text, days = self._said.get(_gist(item.text), ("", set()))
            if text == item.text and sum(item.day - SAYINGS_LAST <= day < item.day for day in days) + 1 >= _RECURS_ON:
                yield "recurred"
        if item.kind is Kind.LESSON or item.pointer:
            return
        own = _gist(item.text)
        alike = process.extract_iter(own, self._said.keys(), scorer=fuzz.ratio, score_cutoff=_REWORDED)
        for gist in chain([own] * (own in self._said), (found[0] for found in alike)):  # the quickest to find first
            text, days = self._said[gist]
            if any(item.day - SAYINGS_LAST <= day < item.day for day in days) and _agree(text, item.text):
                yield "said_again"
                return

    def _answered(self, item: Item) -> set[str]:
        """The answer about the likest item decides. With none alike, those about the same sort of item do."""
        if not self._answers:
            return set()
        gist, mark = _gist(item.text), item.fingerprint
        alike = process.extract(gist, self._answer_gists, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
        for _, likeness, place in sorted(
            alike, key=lambda one: (self._answers[one[2]][0].fingerprint != mark, -one[1])
        ):
            earlier, kept = self._answers[place]
            same = earlier.fingerprint == mark
            if not kept and cues.is_firm(set(item.evidence) - set(earlier.evidence) - {"agent_noted_it"}):
                continue  # this time the owner has said so outright
            if not kept and (same or (likeness >= _SAME and _agree(earlier.text, item.text))):
                return {"owner_dropped"}
            if same:
                return {"owner_kept"}
            if earlier.time < item.time:
                return {"like_kept" if kept else "like_dropped"}
        sort = cues.leading(item.evidence)
        votes = Counter(
            kept for one, kept in self._answers if one.time < item.time and cues.leading(one.evidence) == sort
        )
        if abs(lead := votes[True] - votes[False]) < _ANSWERS_FOR_A_SORT:
            return set()
        return {"sort_kept"} if lead > 0 else set() if cues.is_firm(item.evidence) else {"sort_dropped"}


def are_alike(one: str, other: str) -> bool:
    return fuzz.ratio(_gist(one), _gist(other)) >= _REWORDED and _agree(one, other)


def save_sayings(db: sqlite3.Connection, items: Iterable[Item], now: datetime) -> None:
    db.execute("DELETE FROM sayings WHERE noted < ?", ((now - SAYINGS_LAST).timestamp(),))
    rows = [(one.agent, one.fingerprint, str(one.day), now.timestamp(), encoded(one)) for one in items]
    query = """
        INSERT INTO sayings VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (agent, fingerprint, day) DO UPDATE SET item = excluded.item WHERE item != excluded.item
    """
    db.executemany(query, {row[:3]: row for row in rows}.values())


def sayings(db: sqlite3.Connection) -> list[Item]:
    """Every item of recent runs, whatever its verdict, the latest first."""
    return [decoded(stored) for (stored,) in db.execute("SELECT item FROM sayings ORDER BY day DESC, agent")]


def save_answer(db: sqlite3.Connection, item: Item, *, kept: bool) -> None:
    db.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", (item.fingerprint, kept, encoded(item)))


def was_answered(db: sqlite3.Connection, item: Item) -> bool:
    return db.execute("SELECT 1 FROM answers WHERE fingerprint = ?", (item.fingerprint,)).fetchone() is not None


@lru_cache(maxsize=8192)
def _gist(text: str) -> str:
    return "".join(claim_of(text).terms) or text


def _agree(one: str, other: str) -> bool:
    """Texts that open with different subjects are about different things, however alike the rest."""
    left, right = claim_of(one), claim_of(other)
    same_subject = set(left.terms[:1]) <= set(right.terms) or set(right.terms[:1]) <= set(left.terms)
    return one == other or (same_subject and agree_in_particulars(left, right))
