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
_DOUBTS = set("of_the_moment dangling pasted in_a_brief unsure owner_dropped like_dropped model_doubts".split())
_SAME_MATTER = 0.75
_WORTH_COMPARING = 0.5  # the share of the shorter text's terms that two must have in common


def is_correction(item: Item) -> bool:
    """An item that the judge is unsure of counts only if it can be checked, or was plainly meant to last."""
    corrects = not _CORRECTS.isdisjoint(item.evidence)
    forbids = "forbids" in item.evidence and is_about_behaviour(item)
    if item.pointer or item.kind is Kind.LESSON or not (corrects or forbids):
        return False
    if item.verdict is not Verdict.ASK:
        return item.verdict is Verdict.KEEP
    lasts = bool(checks_of(item.text).parts) or (corrects and "timeless" in item.evidence)
    return lasts and is_about_behaviour(item) and not is_doubted(item)


def is_doubted(item: Item) -> bool:
    return item.verdict is not Verdict.KEEP and not _DOUBTS.isdisjoint(item.evidence)


def is_about_behaviour(item: Item) -> bool:
    is_an_order = item.kind is Kind.CORRECTION and not {"directive", "forbids"}.isdisjoint(item.evidence)
    return item.kind in (Kind.RULE, Kind.PREFERENCE) or is_an_order


def said_again(rules: Iterable[str], text: str) -> str | None:
    """Return the first of the rules that the text repeats."""
    checks, terms = checks_of(text), _terms(text)
    for rule in rules:
        if checks.parts and checks_of(rule).overlap(checks):
            return rule
        shared, shorter = len(_terms(rule) & terms), min(len(_terms(rule)), len(terms))
        if shared >= _WORTH_COMPARING * shorter and _is_reworded(rule, text):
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
