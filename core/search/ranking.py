"""Scoring passages against one query.

A term counts by its rarity. A line of Markdown is scored with its headings, and a message with the rest of its
exchange, since an answer often shares few words with a question that the prompt before it matches.
"""

from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from core.search.conversations import Conversations, brevity
from core.search.index import DOCUMENT_SHIFT, TOPIC_MARK, Origin, among
from core.search.matches import Matches, match
from core.search.passages import BLOCK, SCHEDULED, Voice
from core.search.query import Query
from core.search.scope import Hit, Scope
from core.text.patterns import either, lazy
from core.text.words import folded, terms_of
from core.wording import files

_SEEDS = 100
_MOST_IN_PERIOD = 3000
_LEAST_SHARE = 0.2  # of the best score; what falls below is noise
_TAKING_TURNS = 0.03  # what a hit loses for each better one of its own question

_IN_HEADING = 0.7  # what a term is worth where the line itself lacks it

_SHORT = 8  # words, below which a message says little
_LABELLED = 2.0  # it opens with a term of the query and a colon
_TELLS_WHEN = 1.4
_ONLY_ASKS = 0.8
_SCHEDULED_RUN = 0.6
_LEADS = 10  # the best exchanges, whose neighbours are read too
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

_LABEL = lazy(r"[*\s]*([^\s:：,，。*][^:：,，。*\n]{0,23})[*\s]*(?:：|:\**\s)")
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
    count = max(_SEEDS, 3 * wanted) * (10 if query.is_only_a_date else 1)
    talks = {key for key, document in scope.documents.items() if document.origin is Origin.CONVERSATION}
    units = _by_exchange(matches.masks, talks)
    rough = _rough(matches, units, set(_by_exchange(dict.fromkeys(dated, 0), talks)), count, query)
    seeds = _seeds(scope, rough, origins, count)
    close = _by_exchange(dict.fromkeys(nearby, 0), talks)
    lines = scope.hits(among(number for number in {*seeds, *close} if number >> DOCUMENT_SHIFT not in talks))
    starts = [number for number in seeds if number >> DOCUMENT_SHIFT in talks][: count // 2]  # they are longer to read
    starts += [number for number in close if number >> DOCUMENT_SHIFT in talks]
    if query.is_question:
        starts += [start + step for start in starts[:_LEADS] for step in (-BLOCK, BLOCK)]

    scored, whole = [], sum(matches.weights) or 1
    exchanges = [parts for parts in scope.blocks(set(starts)) if parts[0].voice != Voice.TASK]
    conversations = Conversations(exchanges, query, matches, units)

    def fit(hit: Hit) -> float:
        return _fit(hit, query, matches)

    for parts in *([line] for line in lines), *exchanges:
        held = 0
        for part in parts:
            matches.masks[part.id] |= matches.within(part.terms, matches.unfetched)
            held |= matches.masks[part.id]
        hit, reach = parts[0], held
        if hit.in_file:
            score = _in_markdown(hit, matches) * fit(hit)
        else:
            hit, score = conversations.best_of(parts, held, fit, nearby)
            reach |= conversations.terms_around(hit.id, 1) if query.is_question else 0
        in_period = period and hit.id in dated and hit.day <= period.last.toordinal()
        if query.is_only_a_date:
            score = (_worth_telling(hit, parts) if in_period else 0) + matches.weight(held) / whole / 4
        elif not (reach & matches.decisive or any(part.id in nearby for part in parts)):
            continue
        elif in_period and query.is_question:
            score += whole / 10
        score *= _prior(hit.id, hit.document.origin) * _timely(hit, query)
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


def _by_exchange(masks: Mapping[int, int], talks: Collection[int]) -> dict[int, int]:
    """Join the masks of each exchange, under the id at which its block starts. `talks` are the transcripts' keys."""
    units: dict[int, int] = {}
    for number, mask in masks.items():
        unit = number & -BLOCK if number >> DOCUMENT_SHIFT in talks else number
        units[unit] = units.get(unit, 0) | mask
    return units


def _prior(number: int, origin: Origin) -> float:
    return _SCHEDULED_RUN if number & SCHEDULED and origin is Origin.CONVERSATION else _ORIGINS[origin]


def _rough(matches: Matches, masks: Mapping[int, int], dated: set[int], count: int, query: Query) -> dict[int, float]:
    """Score, without reading them, the passages that could be among the best `count` in any sort of document."""
    needed = -1 if query.is_only_a_date else matches.decisive
    weights = {mask: matches.weight(mask) for mask in set(masks.values()) if mask & needed}
    best = sorted(filter(None, map(weights.get, masks.values())), reverse=True)[:count]
    least = best[-1] * _SCHEDULED_RUN / max(_ORIGINS.values()) if best else 0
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
    scores |= {number: score * _SCHEDULED_RUN for number, score in scores.items() if number & SCHEDULED}
    return [number for number in sorted(scores, key=scores.__getitem__, reverse=True)[:count] if scores[number]]


def _in_markdown(hit: Hit, matches: Matches) -> float:
    held = matches.masks[hit.id]
    in_text = matches.within(hit.terms[: hit.terms.rindex(TOPIC_MARK) + 1], held)
    return matches.weight(in_text) * brevity(hit) + _IN_HEADING * matches.weight(held & ~in_text)


def _fit(hit: Hit, query: Query, matches: Matches) -> float:
    """Weigh a passage's form, apart from the terms that it shares."""
    fit = 1.0
    decisive = matches.masks[hit.id] & matches.decisive
    if decisive and (label := _LABEL.match(hit.text)):
        named = [term for term in terms_of(label[1])[0] if len(term) > 1 or term.isascii()]
        is_sought = [bool(matches.within(f" {term} ", decisive)) for term in named or label[1]]
        fit *= _LABELLED if (any if hit.in_file else all)(is_sought) else 1
    if query.is_question:
        fit *= _ONLY_ASKS if hit.text[-2:].strip().endswith(("?", "？")) else 1
        fit *= _TELLS_WHEN if query.asks_when and _A_TIME.search(folded(hit.text[:600])) else 1
    elif query.text.strip() in folded(hit.text):
        fit *= _IN_ORDER
    return fit


def _timely(hit: Hit, query: Query) -> float:
    if not query.period or hit.day < query.period.first.toordinal():
        return 1
    late = hit.day - query.period.last.toordinal()
    if late <= 0:
        return _IN_PERIOD
    return _JUST_AFTER if late <= _DAYS_AFTER and not query.period.relative else 1


def _worth_telling(hit: Hit, parts: Sequence[Hit]) -> float:
    """Score for "what happened that day": results before tasks, and those before other talk and bookkeeping."""
    if hit.document.origin is Origin.SUMMARY:
        return 1.5 if hit.heading in files.RESULTS.wordings() else 0.3
    if parts[-1].voice == Voice.TASK:
        return 1.2
    return min(1, parts[0].length / _SHORT) * (0.5 if parts[0].voice == Voice.AGENT else 1)
