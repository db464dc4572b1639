"""Scoring stories against the owner's interests and marks, with no model."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from msgspec import structs

from core.news import topics
from core.news.stories import Story, opening_of
from core.text.stems import stem
from core.text.strings import CJK
from core.wording import Lang

HIGH = 0.6

_BASE = 0.1
_IN_TITLE, _IN_TEXT = 0.65, 0.4
_POPULAR, _ELSEWHERE_TOO = 0.1, 0.1  # the most that each adds
_MARKS = 0.9  # of the way to 0 or to 1: the farthest that the owner's marks move a score
_OLD, _OLD_COUNTS = timedelta(days=7), 0.7
_PIECE = re.compile(rf"[{CJK}]+|[^\W_{CJK}]+[+#]*")
_IDLE = frozenset(topics.IDLE.split())

Terms = frozenset[str]


def terms_of(text: str) -> Terms:
    """Stems, and in Chinese each character and each two together."""
    found: set[str] = set()
    for piece in _PIECE.findall(unicodedata.normalize("NFKC", text).lower()):
        if piece.isascii():
            found.add(_stem(piece))
        else:
            found.update(piece, map("".join, pairwise(piece)))
    return frozenset(found - {""})


def rank(
    stories: Sequence[Story], interests: Sequence[str], echoes: Mapping[str, int], now: datetime, lang: Lang
) -> list[Story]:
    """Each with its summary, category and score. `echoes` counts the other sources that had it, by id."""
    wanted = {interest: _forms(interest) for interest in interests}
    categories = {
        name.say(lang): [terms_of(word) for word in listed.split(",")] for name, listed in topics.CATEGORIES.items()
    }
    ranked = []
    for story in stories:
        title = terms_of(story.title)
        whole = title | terms_of(story.text)
        met = {
            name: _IN_TITLE if _meets(forms, title) else _IN_TEXT * _meets(forms, whole)
            for name, forms in wanted.items()
        }
        signs = [
            _BASE,
            *met.values(),
            _POPULAR * min(1, math.log10(1 + story.votes) / 3),
            _ELSEWHERE_TOO * bool(echoes.get(story.id)),
        ]
        score = 1 - math.prod(1 - sign for sign in signs)
        score *= _OLD_COUNTS if story.published and story.published < now - _OLD else 1
        hits = (
            met
            if any(met.values())
            else {name: sum(form <= whole for form in forms) for name, forms in categories.items()}
        )
        category = max(hits, key=hits.__getitem__) if any(hits.values()) else topics.OTHER.say(lang)
        summary = opening_of(story.text)
        ranked.append(
            structs.replace(story, summary=summary * (summary != story.title), category=category, score=score)
        )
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
        score = story.score
        likeness = sum(
            weight * self._liking.get(term, 0)
            for term, weight in self._vector(self._terms.get(story.id, frozenset())).items()
        )
        shift = math.copysign(_MARKS * min(1, math.sqrt(abs(likeness))), likeness)
        return structs.replace(story, score=round(score + shift * (1 - score if shift > 0 else score), 4))

    def _vector(self, terms: Terms) -> dict[str, float]:
        weights = {term: math.log(1 + (len(self._terms) + 1) / (self._spread[term] + 1)) for term in terms}
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


def _telling(story: Story) -> Terms:
    return frozenset(
        term for term in terms_of(f"{story.title} {story.text[:200]}") if len(term) > 1 and not term.isdecimal()
    )


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return "" if word in _IDLE else stem(word)


def _forms(interest: str) -> list[Terms]:
    """The ways in which a story can meet it: "AI agents" is met by 智能体 with 人工智能."""
    own = terms_of(interest)
    forms = [own]
    for group in topics.SAME.split(";"):
        same = [terms_of(word) for word in group.split(",")]
        if part := next((one for one in same if one <= own), None):
            forms += [(form - part) | other for form in forms[:20] if part <= form for other in same if other != part]
    return [form for form in forms if form]


def _meets(forms: Sequence[Terms], terms: Terms) -> bool:
    return any(form <= terms for form in forms)
