"""From an item's evidence to its four scores.

Evidence adds up to points: from 0 an item is asked about, and from 1 it is kept. The score is a curve through those
two, and the four dimensions spread around it by where the points came from.
"""

import math
from collections.abc import Collection, Iterable, Set
from functools import lru_cache

from msgspec import structs

from core.judge import weights
from core.store.items import KEEP_AT, Item, Scores

NOTE_FROM = -1.0  # points; with fewer, a statement is not even in the summary
LEANS, BESIDE = "leans_on_the_chat", "beside_a_better_one"

# The evidence that the labelled conversations cannot tell the worth of, in points.
SET_BY_HAND = {
    "pointed_at": 1.6,
    "excerpt": -1.1,
    "in_a_quote": -1.1,
    "from_the_inbox": 0.3,
    "recovered": -0.6,
    "recurred": 2.0,
    "fix_confirmed": 0.4,
    "said_again": 0.8,
    "owner_kept": 9.0,
    "owner_dropped": -9.0,
    "like_kept": 0.9,
    "like_dropped": -1.0,
    "sort_kept": 0.3,
    "sort_dropped": -0.4,
    "model_agrees": 1.2,
    "model_found": 0.5,
    "model_doubts": -1.0,
}
# What speaks for each of the four scores: reuse, durability, experience and knowledge.
DIMENSIONS = tuple(
    frozenset(names.split())
    for names in (
        """if_then on_occasion when_met wide_scope you_should wishes directive binding every_time by_default
        asks_first role agent_named_a_rule agent_agreed like_kept sort_kept recurred""",
        """firm from_now_on universal recurring periodic write_down pointed_at decided chosen timeless
        agent_noted_it agent_saved_it agent_logged_it agent_said_noted said_outright agent_restated_it
        agent_scheduled_it said_again owner_kept model_agrees model_found""",
        "corrects said_before had_to_repeat forbids recovered fix_confirmed recurred",
        """identity about_us prefers taste location defines contrast mine states specific full_sentence
        plainly_stated from_the_inbox fix_confirmed""",
    )
)
_BELOW_ASK, _ASK, _BELOW_KEEP, _KEEP = -0.1, 0.2, 0.9, 1.2  # points
_NO_ORDER = {"pasted", "scrap", "question", "errand", "passed_over"}  # then "remember" was about something else
_FOR_NOW = {"in_a_brief", "errand", "question", "report"}
_PLAIN_CUES = """from_now_on universal every_time recurring when_met prefers by_default asks_first identity role defines
    decided said_before""".split()
# Without one of these, nobody has said that the statement is to last.
_WITNESSES = """firm you_should on_occasion corrects had_to_repeat
    agent_noted_it agent_saved_it agent_logged_it agent_said_noted agent_agreed
    agent_named_a_rule agent_restated_it agent_scheduled_it agent_put_it_in_a_document""".split()
_STEEPNESS = 2 * math.atanh(2 * KEEP_AT - 1)


def weight_of(name: str) -> float:
    return SET_BY_HAND.get(name) or weights.STATEMENT.get(name, 0)


def points(evidence: Set[str]) -> float:
    """Add the evidence up. Only the owner's own answer outweighs an order to remember, or a line's need of the chat."""
    total = _of_the_statement(evidence) if "statement" in evidence else 0
    total += sum(SET_BY_HAND.get(name, 0) for name in sorted(evidence))
    if "owner_kept" in evidence or "owner_dropped" in evidence:
        return total
    if LEANS in evidence:
        return min(total, _BELOW_ASK)
    if BESIDE in evidence:
        return min(total - 1, _BELOW_KEEP)
    if "statement" in evidence and "write_down" in evidence and evidence.isdisjoint(_NO_ORDER):
        return max(total, _KEEP)
    return min(total, _BELOW_KEEP) if "model_doubts" in evidence else total


def _of_the_statement(evidence: Set[str]) -> float:
    """Return the fitted points. The plain cases are too rare in real chats for the fit alone to get them right."""
    total = sum(weights.STATEMENT.get(name, 0) for name in sorted(evidence))
    is_a_plain_rule = "said_outright" in evidence and not evidence.isdisjoint(_PLAIN_CUES)
    was_saved = "agent_saved_it" in evidence and "plainly_stated" in evidence
    if (is_a_plain_rule or was_saved) and evidence.isdisjoint(_NO_ORDER):
        return max(total, _KEEP)
    if not evidence.isdisjoint(_FOR_NOW) or evidence.isdisjoint(_WITNESSES):
        total = min(total, _BELOW_KEEP)
    return max(total, _ASK) if "plainly_stated" in evidence else total


def grade(evidence: Iterable[str]) -> Scores:
    return grade_of(frozenset(evidence))


def regraded(item: Item, more: Collection[str]) -> Item:
    """Return the item with further evidence. Nothing but the owner's answer can make a quote a keep."""
    if item.is_quoted and "owner_kept" not in more:
        more = [name for name in more if weight_of(name) < 0]
    if not more:
        return item
    evidence = {*item.evidence, *more}
    return structs.replace(item, evidence=tuple(sorted(evidence)), scores=grade(evidence))


@lru_cache(maxsize=1024)
def grade_of(evidence: frozenset[str]) -> Scores:
    score = math.floor(50 + 50 * math.tanh(_STEEPNESS * (points(evidence) - 0.5))) / 100
    shares = [math.tanh(sum(max(weight_of(name), 0) for name in sorted(evidence & names))) for names in DIMENSIONS]
    room, mean = min(score, 1 - score), sum(shares) / len(shares)
    reuse, durability, experience = (round(score + room * (share - mean), 2) for share in shares[:3])
    return Scores(reuse, durability, experience, round(4 * score - reuse - durability - experience, 2))
