"""What was said and answered before, and how that shifts a verdict."""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from itertools import chain

from core.judge import cues
from core.judge.grades import regraded
from core.store.items import Item, Kind
from core.store.sayings import (
    SAYINGS_LAST,
    load_answers,
    sayings_since,
)
from core.text.claims import claim_of
from core.text.comparison import agree_in_particulars

UNATTENDED = "unattended"  # evidence of a lesson from work that the owner did not ask for

# Of 100, between the terms of two texts.
_SAME, _REWORDED, _ALIKE = 90, 70, 60
_RECURS_ON = 3  # days
_ANSWERS_FOR_A_SORT = 3  # more of one answer than of the other


class History:
    """Regrades items, day after day. Only earlier items count, so one long run equals many short ones."""

    def __init__(self, db: sqlite3.Connection, first: date) -> None:
        self._said: dict[str, tuple[str, set[date]]] = {}  # by gist
        for item in sayings_since(db, first - SAYINGS_LAST):
            self._note(item)
        self._answers = load_answers(db)
        self._answer_gists = [_gist(item.text) for item, _ in self._answers]

    def reconsider(self, items: Iterable[Item]) -> list[Item]:
        weighed = [regraded(item, {*self._repeated(item), *self._answered(item)}) for item in items]
        for item in weighed:
            self._note(item)
        return weighed

    def _note(self, item: Item) -> None:
        self._said.setdefault(_gist(item.text), (item.text, set()))[1].add(item.day)

    def _repeated(self, item: Item) -> Iterator[str]:
        from rapidfuzz import fuzz, process

        gist = _gist(item.text)
        if "recovered" in item.evidence and UNATTENDED not in item.evidence:
            text, days = self._said.get(gist, ("", set()))
            if text == item.text and sum(item.day - SAYINGS_LAST <= day < item.day for day in days) + 1 >= _RECURS_ON:
                yield "recurred"
        if item.kind is Kind.LESSON or item.pointer:
            return
        alike = process.extract_iter(gist, self._said.keys(), scorer=fuzz.ratio, score_cutoff=_REWORDED)
        for earlier in chain([gist], (match[0] for match in alike)):  # the quickest to find first
            text, days = self._said.get(earlier, ("", set()))
            if any(item.day - SAYINGS_LAST <= day < item.day for day in days) and _agree(text, item.text):
                yield "said_again"
                return

    def _answered(self, item: Item) -> set[str]:
        """Return the evidence from the answer about the most alike item, else from those with the same leading cue."""
        from rapidfuzz import fuzz, process

        if not self._answers:
            return set()
        gist, mark = _gist(item.text), item.fingerprint
        alike = process.extract(gist, self._answer_gists, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
        answers = [(*self._answers[place], likeness) for _, likeness, place in alike]  # the most alike first
        for earlier, kept, likeness in sorted(answers, key=lambda answer: answer[0].fingerprint != mark):
            same = earlier.fingerprint == mark
            if not kept and cues.is_firm(set(item.evidence) - set(earlier.evidence)):
                continue  # this time the owner has said so outright
            if not kept and (same or (likeness >= _SAME and _agree(earlier.text, item.text))):
                return {"owner_dropped"}
            if same:
                return {"owner_kept"}
            if earlier.time < item.time:
                return {"like_kept" if kept else "like_dropped"}
        cue = cues.leading(item.evidence)
        votes = [kept for old, kept in self._answers if old.time < item.time and cues.leading(old.evidence) == cue]
        lead = votes.count(True) - votes.count(False)
        if lead >= _ANSWERS_FOR_A_SORT:
            return {"sort_kept"}
        return {"sort_dropped"} if -lead >= _ANSWERS_FOR_A_SORT and not cues.is_firm(item.evidence) else set()


def are_alike(text: str, other: str) -> bool:
    from rapidfuzz import fuzz

    return fuzz.ratio(_gist(text), _gist(other)) >= _REWORDED and _agree(text, other)


@lru_cache(maxsize=8192)
def _gist(text: str) -> str:
    return "".join(claim_of(text).terms) or text


def _agree(text: str, other: str) -> bool:
    """Texts that open with different subjects are about different things, however alike the rest."""
    left, right = claim_of(text), claim_of(other)
    same_subject = set(left.terms[:1]) <= set(right.terms) or set(right.terms[:1]) <= set(left.terms)
    return text == other or (same_subject and agree_in_particulars(left, right))
