"""The few lines of an exchange that are likeliest to answer a query."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice

from core.search.index import Row
from core.search.lines import Line, lines_of
from core.search.passages import Voice
from core.search.query import Query
from core.search.scope import Hit
from core.text.evidence import weigh
from core.text.patterns import either, lazy
from core.text.words import simplified, terms_of

# The log odds that a line holds the answer. docs/figures.md says how they were fitted.
_ANSWERS = {
    "terms": 1.9,
    "terms_above": 0.3,
    "terms_before": 1.2,
    "terms_after": 0.8,
    "last_reply": 1.5,
    "place": -0.2,
    "length": 0.5,
    "name": 0.8,
    "digit": 0.4,
    "number_wanted": 1.3,
    "code": 1.0,
    "listed": 0.7,
    "asks": -0.6,
    "first_below": 0.4,
    "sought": 5.0,
}
_MOST_READ = 12_000  # characters of one exchange
_TELLING = 30  # bytes; a longer heading says something by itself
_UNLIKELY = 2.7  # log odds below the best line
_JOINT = 3  # characters that joining a line may add

_NAME = lazy(r"`|\w[._/:-]\w|[a-z][A-Z]|[A-Z]{2}| [A-Z][a-z]+ [A-Z]", re.ASCII)
_DIGIT = lazy(r"..\d")  # not a step's number
_HOW_MUCH = either(r"多[少久大长高]|几|端口", r"\b(?:how (?:many|much|long|old)|what (?:time|hour)|port)\b")


def answers_in(hit: Hit, query: Query, lengths: Sequence[int]) -> list[str]:
    """Join the best lines in their order, for each length. Where both sides speak, the owner's words are quoted."""
    lines = dict(_candidates(hit, query))
    ranked = _best_first(lines, hit, query)
    if not ranked:
        return [hit.text[:length] for length in lengths]
    texts = []
    for length in lengths:
        chosen = _fitting(ranked, length)
        sides = groupby((line for line in lines if line in chosen), lambda line: lines[line].voice == Voice.OWNER)
        parts = [(by_owner, _joined(list(said), list(lines))) for by_owner, said in sides]
        text = "\n".join(f"“{part}”" if by_owner and len(parts) > 1 else part for by_owner, part in parts)
        texts.append(text or stretch_of(_with_header(ranked[0]), [query], length - 2))
    return texts


def _fitting(ranked: Sequence[Line], length: int) -> set[Line]:
    """Take lines while they fit, a row with its header, and each text once. None, if the best is too long."""
    chosen: dict[str, Line] = {}
    room = length - _JOINT
    for line in ranked:
        needed = [line.under, line] if line.is_row and line.under else [line]
        new = {part.text: part for part in needed if part.text not in chosen}
        size = sum(len(text) + _JOINT for text in new)
        if size <= room:
            chosen, room = chosen | new, room - size
        elif not chosen:
            break
    above = {line.under for line in chosen.values()}
    return {line for line in chosen.values() if line in above or line is ranked[0] or not _dangles(line)}


def _dangles(line: Line) -> bool:
    """Whether it says nothing without the lines below it."""
    return line.leads_in and len(line.text.encode()) < _TELLING and not _NAME.search(line.text)


def _with_header(line: Line) -> str:
    return f"{line.under.text}\n{line.text}" if line.is_row and line.under else line.text


def stretch_of(text: str, queries: Sequence[Query], length: int) -> str:
    """Return the stretch of a text that holds the most of what was asked for."""
    if len(text) <= length:
        return text
    terms = {term.text for query in queries for term in query.terms if term.decisive}
    pattern = "|".join(map(re.escape, sorted(terms, key=len, reverse=True))) or "^"
    spots = list(islice(re.finditer(pattern, simplified(text), re.IGNORECASE), 100))

    def terms_shown(start: int) -> int:
        return len({spot[0].lower() for spot in spots if start <= spot.start() and spot.end() <= start + length})

    starts = (max(0, min(spot.start() - length // 4, len(text) - length)) for spot in spots)
    start = max([0, *starts], key=terms_shown)
    end = start + length
    return f"{'…' if start else ''}{text[start:end].strip()}{'…' if end < len(text) else ''}"


def _candidates(hit: Hit, query: Query) -> Iterator[tuple[Line, Row]]:
    """Yield the lines of the replies, and the owner's where they matched best. A question is not answered by itself."""
    is_answered = hit.exchange[-1].voice == Voice.AGENT
    read = {hit.id, hit.exchange[-1].id}
    room = _MOST_READ
    for message in sorted(hit.exchange, key=lambda message: (message.id not in read, -message.id)):
        room -= len(message.text)
        if room > 0 and (message.voice == Voice.AGENT or not is_answered):
            read.add(message.id)
    for message in hit.exchange:
        skips_questions = is_answered and query.is_question and message.voice == Voice.OWNER
        if message.id in read:
            yield from ((line, message) for line in lines_of(message.text) if not (skips_questions and line.asks))


def _best_first(lines: Mapping[Line, Row], hit: Hit, query: Query) -> list[Line]:
    """Sort by the chance of holding the answer, for each character. A term that many lines have tells little."""
    held = {line: _held(line, hit.found) for line in lines}
    spread = Counter(needle for needles in held.values() for needle in needles)
    worth = {needle: hit.found[needle] / math.sqrt(count) for needle, count in spread.items()}
    most = max((sum(map(worth.__getitem__, needles)) for needles in held.values()), default=0) or 1
    wants_a_number = query.asks_when or bool(_HOW_MUCH.search(query.text))

    def share(line: Line | None, without: Line | None = None) -> float:
        needles = held.get(line, set()) if line else set()
        return sum(worth[needle] for needle in (needles - held[without] if without else needles)) / most

    scores = {}
    ordered: list[Line | None] = [None, *lines, None]
    for before, line, after in zip(ordered, lines, ordered[2:], strict=False):
        has_digit = bool(_DIGIT.search(line.text))
        signals = {
            "terms": share(line),
            "terms_above": share(line.under, line),
            "terms_before": share(before, line),
            "terms_after": share(after, line),
            "last_reply": lines[line].id == hit.exchange[-1].id,
            "place": math.log1p(line.number),
            "length": math.log(len(line.text) + 5),
            "name": bool(_NAME.search(line.text, 2)),
            "digit": has_digit,
            "number_wanted": has_digit and wants_a_number,
            "code": line.is_code,
            "listed": line.is_listed,
            "asks": line.asks,
            "first_below": bool(before and line.under is before),
            "sought": not query.is_question and share(line) == 1,
        }
        scores[line] = weigh(_ANSWERS, signals)
    least = max(scores.values(), default=0) - (_UNLIKELY if query.is_question else _UNLIKELY + _ANSWERS["sought"])
    return sorted((line for line in lines if scores[line] >= least), key=scores.__getitem__, reverse=True)


def _held(line: Line, needles: Mapping[str, float]) -> set[str]:
    terms = f" {' '.join(terms_of(line.text)[0])} "
    return {needle for needle in needles if needle in terms}


def _joined(chosen: Sequence[Line], lines: Sequence[Line]) -> str:
    """Put the sentences of one line together again, and mark what was left out."""
    places = {line: place for place, line in enumerate(lines)}
    text, previous = "", None
    for line in chosen:
        if previous:
            is_next = places[line] == places[previous] + 1
            if line.number == previous.number:
                text += " … " if not is_next else " " if text[-1].isascii() else ""
            else:
                text += "\n" if is_next else " …\n"
        text, previous = text + line.text, line
    return text
