"""What a task is about: how likely each of its terms is to name it, and how much of that a line says."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from core.diary.tasks import weights
from core.diary.tasks.lines import terms_in
from core.diary.tasks.requests import Request, Terms, added_up
from core.text.claims import is_light
from core.text.evidence import Signals, chance
from core.text.patterns import lazy
from core.text.words import terms_of

_TERMS_COUNTED = 3  # of a line: more of them only make it longer
_STRESSED = lazy(r"(?m)\*\*[^*\n]{2,40}\*\*|`[^`\n]{2,40}`|^#+ .*|(?<=[a-z] )[A-Z]\w+")
_GRAMMAR = frozenset("的了吗呢吧啊是我你这那个一不就在有")


def subject_of(requests: Sequence[Request]) -> Terms:
    """Return each term's chance of naming the task, relative to the likeliest."""
    chances = {term: chance(weights.KEY_TERM, signals) for term, signals in term_signals(requests)}
    top = max(chances.values(), default=1)
    return {term: value / top for term, value in chances.items()}


def term_signals(requests: Sequence[Request]) -> Iterator[tuple[str, Signals]]:
    """Yield the evidence on each term that the owner used, or that the agent used again and again."""
    said = Counter(chain.from_iterable(request.said for request in requests))
    answered = Counter(chain.from_iterable(request.answered for request in requests))
    first = next((request.said for request in requests if request.said), {})
    worked = set[str]().union(*(request.worked for request in requests))
    replies = "\n".join(request.answer.reply for request in requests)
    stressed, rarity = (
        set(terms_of(" ".join(_STRESSED.findall(replies)), singles=False)[0]),
        added_up(request.subject for request in requests),
    )
    top = max(rarity.values(), default=1)
    for term, weight in rarity.items():
        if len(term) > 1 and (term in said or answered[term] > 1):
            signals = {
                "always": 1,
                "weight": weight / top,
                "said": math.log1p(said[term]),
                "answered": math.log1p(answered[term]),
                "messages": math.log(len(requests)),
                "in_the_first": term in first,
                "in_the_work": term in worked,
                "stressed": term in stressed,
                "length": min(len(term), 8) / 8 if term.isascii() else 0.6,
                "light": is_light(term),
                "grammar": not _GRAMMAR.isdisjoint(term),
            }
            yield term, signals


def coverage(line: str, subject: Terms) -> float:
    """Return how well the line names the subject, from 0 to 1."""
    best = sorted(map(subject.__getitem__, subject.keys() & terms_in(line)[0]), reverse=True)[:_TERMS_COUNTED]
    return sum(weight / 2**place for place, weight in enumerate(best)) / 1.75
