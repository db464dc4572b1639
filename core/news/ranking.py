"""Scoring stories against the owner's interests and marks, with no model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from msgspec import structs

from core.news import topics
from core.news.stories import opening_of
from core.store.stories import Story
from core.text.words import pairs, pieces, plain, word_terms
from core.wording import Lang

HIGH = 0.6

_BASE = 0.1
_IN_TITLE, _IN_TEXT = 0.65, 0.4
_POPULAR, _ELSEWHERE_TOO = 0.1, 0.1  # the most that each adds
_MARKS = 0.9  # of the way to 0 or to 1: the farthest that the owner's marks move a score
_OLD, _OLD_COUNTS = timedelta(days=7), 0.7
_JOINER = re.compile("[._/:@-]")

Terms = frozenset[str]


def _terms(text: str) -> Terms:
    """Return its terms, with joined words taken apart, so that "open-source" meets "open source"."""
    terms: set[str] = set()
    for piece, is_run in pieces(_JOINER.sub(" ", plain(text))):
        terms.update([*piece, *pairs(piece)] if is_run else word_terms(piece)[:1])
    return frozenset(terms)


def rank(
    stories: Sequence[Story], interests: Sequence[str], echoes: Mapping[str, int], now: datetime, lang: Lang
) -> list[Story]:
    """Give each story its summary, category and score. `echoes` counts the other sources that had it, by id."""
    wanted = {interest: _forms(interest) for interest in interests}
    categories = {
        name.say(lang): [_terms(word) for word in listed.split(",")] for name, listed in topics.CATEGORIES.items()
    }
    ranked = []
    for story in stories:
        title = _terms(story.title)
        whole = title | _terms(story.text)
        met = {
            name: _IN_TITLE if _meets(forms, title) else _IN_TEXT
            for name, forms in wanted.items()
            if _meets(forms, whole)
        }
        popular = _POPULAR * min(1, math.log10(1 + story.votes) / 3)
        signs = [_BASE, *met.values(), popular, _ELSEWHERE_TOO if echoes.get(story.id) else 0]
        score = 1 - math.prod(1 - sign for sign in signs)
        if story.published and story.published < now - _OLD:
            score *= _OLD_COUNTS
        hits = met or {name: sum(form <= whole for form in forms) for name, forms in categories.items()}
        category = max(hits, key=hits.__getitem__) if any(hits.values()) else topics.OTHER.say(lang)
        opening = opening_of(story.text)
        summary = "" if opening == story.title else opening
        ranked.append(structs.replace(story, summary=summary, category=category, score=score))
    return ranked


class Taste:
    """What the owner's marks say. A word counts for more the fewer of these stories have it."""

    def __init__(self, marked: Iterable[tuple[Story, int]], stories: Sequence[Story]) -> None:
        votes = [(_telling(story), vote) for story, vote in marked]
        self._terms = {story.id: _telling(story) for story in stories} if votes else {}
        self._spread = Counter(term for terms in self._terms.values() for term in terms)
        self._liking: dict[str, float] = defaultdict(float)
        for terms, vote in votes:
            for term, weight in self._vector(terms).items():
                self._liking[term] += vote * weight

    def applied(self, story: Story) -> Story:
        score, vector = story.score, self._vector(self._terms.get(story.id, frozenset()))
        likeness = sum(weight * self._liking.get(term, 0) for term, weight in vector.items())
        shift = math.copysign(_MARKS * min(1, math.sqrt(abs(likeness))), likeness)
        return structs.replace(story, score=round(score + shift * (1 - score if shift > 0 else score), 4))

    def _vector(self, terms: Terms) -> dict[str, float]:
        weights = {term: math.log(1 + (len(self._terms) + 1) / (self._spread[term] + 1)) for term in terms}
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


def _telling(story: Story) -> Terms:
    terms = _terms(f"{story.title} {story.text[:200]}")
    return frozenset(term for term in terms if len(term) > 1 and not term.isdecimal())


def _forms(interest: str) -> list[Terms]:
    """Return the sets of terms that meet the interest: "AI agents" is also met by 智能体 with 人工智能."""
    terms = _terms(interest)
    forms = [terms]
    for group in topics.SAME.split(";"):
        same = [_terms(word) for word in group.split(",")]
        if part := next((name for name in same if name <= terms), None):
            forms += [(form - part) | other for form in forms[:20] if part <= form for other in same if other != part]
    return [form for form in forms if form]


def _meets(forms: Sequence[Terms], terms: Terms) -> bool:
    return any(form <= terms for form in forms)
