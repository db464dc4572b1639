"""What a task is about: the terms that both sides keep using, and how much of that a line says."""

import math
from collections import Counter
from collections.abc import Sequence

from core.diary.tasks.requests import Request, Terms
from core.text.words import terms_of

_TERMS_COUNTED = 3  # of a line: more of them only make it longer


def subject_of(requests: Sequence[Request]) -> Terms:
    """Return the weight of each term, from 0 to 1."""
    said, answered = Counter[str](), Counter[str]()
    for request in requests:
        said.update(request.said)
        answered.update(request.answered)
    weights = {
        term: math.sqrt(said[term] * answered[term]) + 0.15 * (said[term] + answered[term])
        for term in said.keys() | answered.keys()
        if len(term) > 1
    }
    top = max(weights.values(), default=1)
    return {term: weight / top for term, weight in weights.items()}


def coverage(line: str, subject: Terms) -> float:
    """Return how well the line names the subject, from 0 to 1."""
    weights = sorted((subject.get(term, 0) for term in set(terms_of(line)[0])), reverse=True)
    return sum(weight / 2 ** (place + 1) for place, weight in enumerate(weights[:_TERMS_COUNTED])) / 0.875
