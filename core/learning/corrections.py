"""Which of a day's items correct the agent, and which of those are about its behaviour."""

from collections.abc import Iterable
from functools import lru_cache

from core.judge.conduct import checks_of
from core.judge.history import are_alike
from core.store.items import Item, Kind, Verdict
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.overlap import share, subjects

_CORRECTS = {"corrects", "said_before"}
_DOUBTS = {"of_the_moment", "pasted", "in_a_brief", "unsure", "owner_dropped", "model_doubts"}
_SAME_MATTER = 0.75
_WORTH_COMPARING = 0.5  # the share of the shorter text's terms that two must have in common


def is_correction(item: Item) -> bool:
    """Only what is kept counts, and in the owner's own words. What the agent has saved reaches it already."""
    if item.verdict is not Verdict.KEEP or item.pointer or item.saved_in or item.kind is Kind.LESSON:
        return False
    return not _CORRECTS.isdisjoint(item.evidence) or ("forbids" in item.evidence and is_about_behaviour(item))


def insists(item: Item) -> bool:
    """Whether an item that repeats an archived rule brings it back. It need not be kept, since the rule was."""
    return not item.saved_in and (item.verdict is Verdict.KEEP or _DOUBTS.isdisjoint(item.evidence))


def is_about_behaviour(item: Item) -> bool:
    is_an_order = item.kind is Kind.CORRECTION and not {"directive", "forbids"}.isdisjoint(item.evidence)
    return item.kind in (Kind.RULE, Kind.PREFERENCE) or is_an_order


def said_again(rules: Iterable[str], text: str) -> str | None:
    """Return the first of the rules that the text repeats."""
    checks, terms = checks_of(text), _terms(text)
    for rule in rules:
        if checks.parts and checks_of(rule).overlap(checks):
            return rule
        its_terms = _terms(rule)
        if len(its_terms & terms) >= _WORTH_COMPARING * min(len(its_terms), len(terms)) and _is_reworded(rule, text):
            return rule
    return None


@lru_cache(maxsize=4096)
def _terms(text: str) -> frozenset[str]:
    return frozenset(claim_of(text).terms)


def _is_reworded(rule: str, text: str) -> bool:
    if are_alike(rule, text):
        return True
    if checks_of(rule).parts or checks_of(text).parts:  # they forbid different things
        return False
    of_rule, of_text = subjects(rule), subjects(text)
    is_close = min(share(of_rule, of_text), share(of_text, of_rule)) >= _SAME_MATTER
    return (relation := relation_of(rule, text)) is Relation.DUPLICATE or (relation is None and is_close)
