"""Scoring passages against one query.

Each term counts once, by its rarity, from the nearest place that has it: the passage, its heading, the message before
or after, or the rest of that exchange. An answer often shares few words with a question that the one before matches.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from core.search.index import DOCUMENT_SHIFT, TOPIC_MARK, Origin, among
from core.search.matches import Matches, match
from core.search.passages import BLOCK, Voice
from core.search.query import Query
from core.search.scope import Hit, Scope
from core.text.patterns import either
from core.text.words import folded, terms_of
from core.wording import files

_SEEDS = 100
_MOST_IN_PERIOD = 3000
_LEAST_SHARE = 0.2  # of the best score; what falls below is noise
_TAKING_TURNS = 0.03  # what a hit loses for each better one of its own question

# What a term is worth where the passage itself lacks it
_IN_HEADING = 0.7
_IN_QUESTION_BEFORE = 0.8
_IN_MESSAGE_BEFORE = 0.5
_IN_MESSAGE_AFTER = 0.4
_IN_BLOCK = 0.3
_ECHOED = 0.1  # more for one of its own that a neighbour has too

_LONG = 40  # words, beyond which a passage holds terms by chance
_SHORT = 8  # words, below which a message says little
_LABELLED = 2.0  # it opens with a term of the query and a colon
_TELLS_WHEN = 1.4
_ONLY_ASKS = 0.8
_OWNERS_WORDS = 1.1
_IN_PERIOD = 3.0
_JUST_AFTER = 2.0  # people tell of a day on the days that follow
_DAYS_AFTER = 7
_IN_ORDER = 1.3  # it holds the keywords exactly as they were typed
_ORIGINS = {
    Origin.LONG_TERM: 1.4,
    Origin.CATEGORY: 1.3,
    Origin.NOTES: 1.2,
    Origin.SUMMARY: 1.0,
    Origin.OTHER: 1.0,
    Origin.ARCHIVE: 0.8,
    Origin.CONVERSATION: 1.0,
}

_LABEL = re.compile(r"[*\s]*([^\s:：,，。*][^:：,，。*\n]{0,23})[*\s]*(?:：|:\**\s)")
_A_TIME = either(
    r"[今昨前明后][天晚年]|[上下这本]个?(?:周|星期|月)|去年|\d ?[年月日号点]|[周期][一二三四五六日天]"
    r"|[一二三四五六七八九十两][月号点天周]",
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(?:19|20)\d\d"
    r"|(?:last|next|this) (?:night|week|month|year|summer|winter|spring|fall|[a-z]{3,5}\b)|(?:years|months|weeks)"
    r"|since)\b",
)


def rank(
    scope: Scope, query: Query, wanted: int, origins: Collection[Origin] = tuple(Origin), nearby: Collection[int] = ()
) -> list[Hit]:
    """Score the likely passages, unsorted. `nearby` are close in meaning, and are scored whatever words they hold.

    A hit with no day of its own gets its document's.
    """
    matches, period, dated = match(scope, query), query.period, set[int]()
    if period:
        last = period.last.toordinal() + (0 if period.relative else _DAYS_AFTER)
        dated = scope.dated(period.first.toordinal(), last, _MOST_IN_PERIOD)
    count = max(_SEEDS, 2 * wanted) * (10 if query.is_only_a_date else 1)
    chosen = {*_seeds(scope, _rough(matches, dated, count, query), origins, count), *nearby}
    if query.is_question:
        talks = {key for key, document in scope.documents.items() if document.origin is Origin.CONVERSATION}
        chosen |= {number + step for number in chosen if number >> DOCUMENT_SHIFT in talks for step in (-1, 1, 2)}
    hits = {hit.id: hit for hit in scope.hits(among(chosen))}

    masks = matches.masks
    for hit in hits.values():
        masks[hit.id] |= matches.within(hit.terms, matches.unfetched)
    blocks = dict.fromkeys((number // BLOCK for number in hits), 0)
    for number in [number for number in masks if number // BLOCK in blocks]:
        blocks[number // BLOCK] |= masks[number]

    scored, whole = [], sum(matches.weights) or 1
    for hit in hits.values():
        held = masks[hit.id]
        if hit.in_file:
            score, reach = _in_markdown(hit, matches), held
        else:
            score, reach = _in_conversation(hit, hits.get(hit.id - 1), blocks[hit.id // BLOCK], matches)
        in_period = period and hit.id in dated and hit.day <= period.last.toordinal()
        if query.is_only_a_date:
            score = (_worth_telling(hit) if in_period else 0) + matches.weight(held) / whole / 4
        elif not ((reach if query.is_question else held) & matches.decisive or hit.id in nearby):
            continue
        elif in_period and query.is_question:
            score += whole / 10
        score *= _ORIGINS[hit.document.origin] * _fit(hit, query, matches)
        scored.append(structs.replace(hit, score=score, day=hit.day or hit.document.day))
    return scored


def merged(rankings: Sequence[Sequence[Hit]]) -> list[Hit]:
    """Sort all the hits, best first. Each question's own best counts as 1, so that every question gets its answers."""
    best: dict[int, Hit] = {}
    loss = _TAKING_TURNS if len(rankings) > 1 else 0
    for ranking in rankings:
        ordered = sorted(ranking, key=_best_first)
        for place, hit in enumerate(ordered):
            if hit.score <= _LEAST_SHARE * ordered[0].score or hit.score <= 0:
                break
            score = hit.score / ordered[0].score / (1 + place * loss)
            if hit.id not in best or best[hit.id].score < score:
                best[hit.id] = structs.replace(hit, score=score)
    return sorted(best.values(), key=_best_first)


def _best_first(hit: Hit) -> tuple[float, int, int]:
    return -hit.score, -hit.day, hit.id


def _rough(matches: Matches, dated: set[int], count: int, query: Query) -> dict[int, float]:
    """Score, without reading them, the passages that could be among the best `count` in any sort of document."""
    masks, needed = matches.masks, -1 if query.is_only_a_date else matches.decisive
    weights = {mask: matches.weight(mask) for mask in set(masks.values()) if mask & needed}
    best = sorted(filter(None, map(weights.get, masks.values())), reverse=True)[:count]
    least = best[-1] * min(_ORIGINS.values()) / max(_ORIGINS.values()) if best else 0
    enough = {mask for mask, weight in weights.items() if weight >= least}
    rough = {number: weights[mask] for number, mask in masks.items() if mask in enough}
    for number in dated:
        if (weight := weights.get(masks.get(number, 0), 0)) or query.is_only_a_date:
            rough[number] = (weight + 1) * _IN_PERIOD
    return rough


def _seeds(scope: Scope, rough: Mapping[int, float], origins: Collection[Origin], count: int) -> list[int]:
    """Choose the passages that are worth reading. Among equals the newest go first."""
    priors = {
        key: _ORIGINS[document.origin] * (1 + document.day * 1e-9)
        for key, document in scope.documents.items()
        if document.origin in origins
    }
    scores = {number: score * priors.get(number >> DOCUMENT_SHIFT, 0) for number, score in rough.items()}
    return [number for number in sorted(scores, key=scores.__getitem__, reverse=True)[:count] if scores[number]]


def _in_markdown(hit: Hit, matches: Matches) -> float:
    held = matches.masks[hit.id]
    in_text = matches.within(hit.terms[: hit.terms.rindex(TOPIC_MARK) + 1], held)
    return matches.weight(in_text) * _brevity(hit) + _IN_HEADING * matches.weight(held & ~in_text)


def _in_conversation(hit: Hit, before: Hit | None, in_block: int, matches: Matches) -> tuple[float, int]:
    """Return a message's score, and the terms that it or a message close by holds."""
    two_before, previous, held, following, two_after = (matches.masks.get(hit.id + step, 0) for step in range(-2, 3))
    answers = before and before.voice != hit.voice and _asks(before.text[-120:])
    near = previous | held | following
    score = _ECHOED * matches.weight(held & (previous | following))
    score += (_IN_QUESTION_BEFORE if answers else _IN_MESSAGE_BEFORE) * matches.weight(previous & ~held)
    score += _IN_MESSAGE_AFTER * matches.weight(following & ~held & ~previous)
    score += _IN_BLOCK * matches.weight(in_block & ~near)
    substance = min(1, (hit.length + _SHORT) / (2 * _SHORT))
    score = score * substance + matches.weight(held) * _brevity(hit) * math.sqrt(substance)
    return score, near | two_before | two_after


def _brevity(hit: Hit) -> float:
    return 1 / math.sqrt(1 + hit.length / _LONG)


def _asks(text: str) -> bool:
    return "?" in text or "？" in text


def _fit(hit: Hit, query: Query, matches: Matches) -> float:
    """Weigh a passage's form and day, apart from the terms that it shares."""
    fit = _OWNERS_WORDS if hit.voice == Voice.OWNER else 1.0
    decisive = matches.masks[hit.id] & matches.decisive
    if decisive and (label := _LABEL.match(hit.text)):
        fit *= _LABELLED if matches.within(f" {' '.join(terms_of(label[1])[0])} ", decisive) else 1
    if query.is_question:
        fit *= _ONLY_ASKS if _asks(hit.text[-2:]) else 1
        fit *= _TELLS_WHEN if query.asks_when and _A_TIME.search(folded(hit.text[:600])) else 1
    elif query.text.strip() in folded(hit.text):
        fit *= _IN_ORDER
    if query.period and hit.day >= query.period.first.toordinal():
        late = hit.day - query.period.last.toordinal()
        if late <= 0:
            fit *= _IN_PERIOD
        elif late <= _DAYS_AFTER and not query.period.relative:
            fit *= _JUST_AFTER
    return fit


def _worth_telling(hit: Hit) -> float:
    """Score for "what happened that day": results before requests, and those before replies and bookkeeping."""
    if hit.document.origin is Origin.SUMMARY:
        return 1.5 if hit.heading in files.RESULTS.wordings() else 0.3
    return min(1, hit.length / _SHORT) * (0.5 if hit.voice == Voice.AGENT else 1)
