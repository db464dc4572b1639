"""Scoring passages against one query.

Each term counts once, by its rarity, from the nearest place that has it: the passage, its heading, the message before
or after, or the rest of that exchange. An answer often shares few words with a question that the one before matches.
"""

import math
import re
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from core.search import index
from core.search.index import TOPIC_MARK, Origin, Row, document_of, listed
from core.search.indexer import Corpus
from core.search.matches import Matches, match, within_corpora
from core.search.passages import BLOCK, Voice
from core.search.query import Query
from core.text.dates import Period
from core.text.patterns import either
from core.text.strings import folded
from core.text.terms import terms_of
from core.wording import files

_SEEDS = 100
_MOST_IN_PERIOD = 3000

# What a term is worth where the passage itself lacks it
_IN_HEADING = 0.7
_IN_QUESTION_BEFORE = 0.8
_IN_MESSAGE_BEFORE = 0.5
_IN_MESSAGE_AFTER = 0.4
_TWO_AWAY = 0.3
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


class Scored(NamedTuple):
    score: float
    row: Row
    origin: Origin
    day: int  # its own, or else its document's


def rank(
    db: sqlite3.Connection,
    corpora: Sequence[Corpus],
    query: Query,
    wanted: int,
    origins: frozenset[Origin] = frozenset(Origin),
    nearby: Collection[int] = (),
) -> list[Scored]:
    """Unsorted. `nearby` are passages that a model finds close in meaning, scored whatever words they hold."""
    matches = match(db, corpora, query)
    dated = _in_period(db, corpora, query.period) if query.period else set()
    count = max(_SEEDS, 2 * wanted) * (10 if query.is_only_a_date else 1)
    rough = _rough(matches, dated, count, query)
    documents = _documents(db, {*rough, *nearby}, origins)
    seeds = _seeds(rough, documents, count)
    chosen = {*seeds, *(number for number in nearby if document_of(number) in documents)}
    if query.is_question:
        talk = [number for number in chosen if documents[document_of(number)][0] is Origin.CONVERSATION]
        chosen.update(number + step for number in talk for step in (-1, 1, 2))
    rows = {row.id: row for row in index.rows(db, chosen)}

    masks = dict(matches.masks)
    if matches.unfetched:
        for row in rows.values():
            masks[row.id] = masks.get(row.id, 0) | matches.within(row.terms, matches.unfetched)
    blocks = dict.fromkeys((number // BLOCK for number in rows), 0)
    for number in [number for number in masks if number // BLOCK in blocks]:
        blocks[number // BLOCK] |= masks[number]

    scored, whole = [], sum(matches.weights) or 1
    for row in rows.values():
        origin, day = documents[document_of(row.id)]
        own = masks.get(row.id, 0)
        if origin is Origin.CONVERSATION:
            score, reach = _in_conversation(row, rows.get(row.id - 1), masks, blocks, matches)
        else:
            score, reach = _in_markdown(row, own, matches), own
        in_period = row.id in dated and query.period and row.day and row.day <= query.period.last.toordinal()
        if query.is_only_a_date:
            score = _worth_telling(row, origin) * bool(in_period) + matches.weight(own) / whole / 4
        elif not ((reach if query.is_question else own) & matches.decisive or row.id in nearby):
            continue
        elif in_period and query.is_question:
            score += whole / 10
        score *= _ORIGINS[origin] * _fit(row, query, matches, own)
        scored.append(Scored(score, row, origin, row.day or day))
    return scored


def _in_period(db: sqlite3.Connection, corpora: Sequence[Corpus], period: Period) -> set[int]:
    query = f"""
        SELECT id FROM passages INDEXED BY passages_by_day WHERE day BETWEEN ? AND ? AND {within_corpora("id", corpora)}
        ORDER BY day LIMIT {_MOST_IN_PERIOD}
    """
    days = period.first.toordinal(), period.last.toordinal() + _DAYS_AFTER * (not period.relative)
    return {number for (number,) in db.execute(query, days)}


def _documents(db: sqlite3.Connection, passages: set[int], origins: frozenset[Origin]) -> dict[int, tuple[Origin, int]]:
    ids = set(map(document_of, passages))
    by_value = {origin.value: origin for origin in origins}
    query = f"SELECT id, origin, day FROM documents WHERE id IN ({listed(ids)}) AND origin IN ({listed(by_value)})"
    return {number: (by_value[origin], day) for number, origin, day in db.execute(query)}


def _rough(matches: Matches, dated: set[int], count: int, query: Query) -> dict[int, float]:
    """Scores from the lists alone, for the passages that could be among the best `count` in any document."""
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


def _seeds(rough: Mapping[int, float], documents: Mapping[int, tuple[Origin, int]], count: int) -> list[int]:
    """The passages that are worth reading. Among equals the newest go first."""
    priors = {number: _ORIGINS[origin] * (1 + day * 1e-9) for number, (origin, day) in documents.items()}
    scores = {number: score * priors.get(document_of(number), 0) for number, score in rough.items()}
    return [number for number in sorted(scores, key=scores.__getitem__, reverse=True)[:count] if scores[number]]


def _in_markdown(row: Row, own: int, matches: Matches) -> float:
    in_text = matches.within(row.terms[: row.terms.rindex(TOPIC_MARK) + 1], own)
    return matches.weight(in_text) * _brevity(row) + _IN_HEADING * matches.weight(own & ~in_text)


def _in_conversation(
    row: Row, before: Row | None, masks: Mapping[int, int], blocks: Mapping[int, int], matches: Matches
) -> tuple[float, int]:
    """Also the terms that it or a message close by holds."""
    own, previous, following = masks.get(row.id, 0), masks.get(row.id - 1, 0), masks.get(row.id + 1, 0)
    answers = before and before.voice != row.voice and _asks(before.text[-120:])
    score = _ECHOED * matches.weight(own & (previous | following))
    counted = own
    for mask, worth in (
        (previous, _IN_QUESTION_BEFORE if answers else _IN_MESSAGE_BEFORE),
        (following, _IN_MESSAGE_AFTER),
        (masks.get(row.id - 2, 0) | masks.get(row.id + 2, 0), _TWO_AWAY),
    ):
        score += worth * matches.weight(mask & ~counted)
        counted |= mask
    score += _IN_BLOCK * matches.weight(blocks.get(row.id // BLOCK, 0) & ~counted)
    says = min(1, (row.length + _SHORT) / (2 * _SHORT))
    return score * says + matches.weight(own) * _brevity(row) * math.sqrt(says), counted


def _brevity(row: Row) -> float:
    return 1 / math.sqrt(1 + row.length / _LONG)


def _asks(text: str) -> bool:
    return "?" in text or "？" in text


def _fit(row: Row, query: Query, matches: Matches, own: int) -> float:
    """What a passage's form says, apart from the terms that it shares."""
    fit = _OWNERS_WORDS if row.voice == Voice.OWNER else 1.0
    if own and (label := _LABEL.match(row.text)):
        names = terms_of(label[1])[0]
        fit *= _LABELLED if matches.within(f" {' '.join(names)} ", own & matches.decisive) else 1
    if query.is_question:
        fit *= _ONLY_ASKS if _asks(row.text[-2:]) else 1
        fit *= _TELLS_WHEN if query.asks_when and _A_TIME.search(folded(row.text[:600])) else 1
    elif query.text.strip() in folded(row.text):
        fit *= _IN_ORDER
    if query.period and row.day and row.day >= query.period.first.toordinal():
        late = row.day - query.period.last.toordinal()
        fit *= _IN_PERIOD if late <= 0 else _JUST_AFTER if late <= _DAYS_AFTER and not query.period.relative else 1
    return fit


def _worth_telling(row: Row, origin: Origin) -> float:
    """For "what happened that day": results before requests, and those before replies and bookkeeping."""
    if origin is Origin.SUMMARY:
        return 1.5 if row.heading in files.RESULTS.wordings() else 0.3
    return min(1, row.length / _SHORT) * (0.5 if row.voice == Voice.AGENT else 1)
