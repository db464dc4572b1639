"""Duplicates and conflicts in lines that are put differently. Only for what the owner will confirm."""

from functools import lru_cache

from core.text.alignment import Role, Side, align, stand_against_each_other
from core.text.claims import Claim, claim_of, is_value, weight
from core.text.comparison import (
    QUALIFIERS,
    TELLING_CHARACTERS,
    Relation,
    agree_in_particulars,
    allows_others,
    has_the_same_conditions,
    have_other_units,
    relation,
    relation_of,
)
from core.text.patterns import lazy
from core.text.succession import succession
from core.text.values import TIME, WEEKDAY

_LEAST_SUBJECT, _LEAST_SHARED, _LONGEST_ANSWER = 2, 4, 6  # as `weight` counts
_CLAUSE_END = lazy(r"[,;。]|\. ")
# A verb of this sort turns a line round, as "not" does.
_TAKES_AWAY = lazy(
    r"[删关停退撤拒禁减卖扔戒]|取消|去掉|隐藏|忽略|跳过|屏蔽|清[空理除]"
    r"|\b(?:hid|remov|delet|skip|drop|omit|exclud|ignor|cancel|mut|block|strip|clos|end|paus|stop|quit|sell|leav)"
    r"(?:e|e?s|p?ed|p?ing)?\b"
)
_THE_ONE = lazy(r"默认|一律|统一|都|姓|\b(?:as|default|always)\b")


@lru_cache(maxsize=4096)
def compare(first: str, second: str) -> Relation | None:
    found, claims = relation_of(first, second), (claim_of(first), claim_of(second))
    if found is Relation.DUPLICATE or not (found or _may_line_up(*claims)):
        return found
    sides = align(*claims)
    if found is Relation.CONFLICT and _is_a_special_case(*sides):
        return None
    if found:
        return found
    common = {term for term in sides[0].claim.terms if term in sides[1].claim.terms and not is_value(term)}
    if weight(common) < _LEAST_SUBJECT or not sides[0].shared:
        return None
    if _say_the_same(*sides):
        return Relation.DUPLICATE
    contradicts = (
        _gives_another_value(*sides)
        or _shares_out_otherwise(*sides)
        or any(_denies(*order) or _replaces(*order) for order in (sides, sides[::-1]))
        or (len(sides[0].leftovers) == len(sides[1].leftovers) == 1 and succession(first, second))
    )
    return Relation.CONFLICT if contradicts else None


def _may_line_up(first: Claim, second: Claim) -> bool:
    """Test quickly. Lines that both have several words of their own are related only where one tells of a change."""
    own = [mine.weighty.difference(theirs.terms, mine.values) for mine, theirs in ((first, second), (second, first))]
    most = _LONGEST_ANSWER if first.changed or second.changed else _LEAST_SUBJECT
    return min(map(weight, own)) <= most


def _is_a_special_case(first: Side, second: Side) -> bool:
    """Tell "bad reviews within 2 hours" from "reviews within 24": one line narrows what the other's value is for."""
    if first.claim.changed or second.claim.changed or (first.leftovers and second.leftovers):
        return False
    has_new_value = first.claim.values and second.claim.values and first.claim.values != second.claim.values
    return bool(has_new_value) and (_narrows(first, second) or _narrows(second, first))


def _narrows(side: Side, other: Side) -> bool:
    """Whether a whole word of its own narrows the line before its value is given."""
    if other.is_framed_unlike(side) and not side.opens_alone and QUALIFIERS.isdisjoint(side.own):
        return False
    terms = side.claim.terms
    value = max((at for at, term in enumerate(terms) if is_value(term)), default=len(terms))
    return any(
        leftover.role is Role.NARROWING
        and leftover.start < value
        and (weight(leftover.terms) > 1 or not leftover.start)
        for leftover in side.leftovers
    )


def _say_the_same(first: Side, second: Side) -> bool:
    """The same subject and values, and nothing left over that could say something of its own."""
    shared = weight(first.shared + first.claim.values)
    if shared < _LEAST_SHARED or not agree_in_particulars(first.claim, second.claim):
        return False
    if first.own or second.own:
        if _TAKES_AWAY.findall(first.claim.text) != _TAKES_AWAY.findall(second.claim.text):
            return False
        spells_out = _spells_out_the_verb(first, second) or _spells_out_the_verb(second, first)
        if not (spells_out or _only_complete_words(first, second)):
            return False
    return relation(first.lined_up(), second.lined_up()) is Relation.DUPLICATE


def _spells_out_the_verb(fuller: Side, vaguer: Side) -> bool:
    """Whether all that one line adds is a verb for the other's "is"."""
    if vaguer.leftovers or len(fuller.leftovers) > 1:
        return False
    (verb,) = fuller.leftovers
    return verb.role is Role.VERB and verb.start > 0 and vaguer.has_only_is_for_a_verb and _is_pinned_down(fuller)


def _only_complete_words(first: Side, second: Side) -> bool:
    """Whether each leftover is a lone character in a place of its own, as 完 and 点 are in 发完版 and 盘点."""
    own = first.own + second.own
    if weight(own) > len(first.leftovers + second.leftovers) or not TELLING_CHARACTERS.isdisjoint(own):
        return False
    if first.opens_alone or second.opens_alone or stand_against_each_other(first, second):
        return False
    return weight(first.shared) >= _LEAST_SHARED * len(own)


def _is_pinned_down(side: Side) -> bool:
    """Whether the lines share a value, an address, or a Latin name amid Chinese. These leave a verb little to say."""
    names = [term for term in side.shared if term.isascii() and ("@" in term or not side.claim.text.isascii())]
    return bool(side.claim.values or names)


def _gives_another_value(first: Side, second: Side) -> bool:
    """The same subject has another value of the same type, and no word of one line stands against the other's."""
    claims = first.claim, second.claim
    was, now = (
        [value for value in mine.values if value not in theirs.values] for mine, theirs in (claims, claims[::-1])
    )
    if not was or sorted(value[0] for value in was) != sorted(value[0] for value in now):
        return False
    if bool(first.claim.negated) != bool(second.claim.negated) or not has_the_same_conditions(*claims):
        return False
    is_changed = first.claim.changed or second.claim.changed
    if len(was) > 1 and not (is_changed and {value[0] for value in was} == {TIME, WEEKDAY}):
        return False
    if _names_its_subject(first.claim, was[0]) and _names_its_subject(second.claim, now[0]):
        return False
    if have_other_units(first.claim, was[0], second.claim, now[0]):
        return False
    if weight(first.own + second.own) > 2 * weight(first.shared) or (first.opens_alone and second.opens_alone):
        return False
    if is_changed:
        return True
    if _leads(first, was[0]) != _leads(second, now[0]):
        return weight(first.own + second.own) <= weight(first.shared) + _LEAST_SUBJECT
    return not (_narrows(first, second) or _narrows(second, first) or stand_against_each_other(first, second))


def _shares_out_otherwise(first: Side, second: Side) -> bool:
    """The same words, and the same values in each other's places: "70% stocks, 30% bonds" and the reverse."""
    mine, theirs = first.claim.values, second.claim.values
    is_permuted = mine != theirs and sorted(mine) == sorted(theirs) and len({value[0] for value in mine}) == 1
    return is_permuted and first.shared == second.shared and not (first.own or second.own or first.claim.negated)


def _leads(side: Side, value: str) -> bool:
    """Whether the value comes before all that the lines share."""
    terms = side.claim.terms
    return all(term not in side.shared for term in terms[: terms.index(value)])


def _names_its_subject(claim: Claim, value: str) -> bool:
    """As in "disk 2 is full" and "on Mondays, water the ferns"."""
    place = claim.terms.index(value)
    return not place or place < min(filter(None, claim.links), default=0)


def _denies(denying: Side, other: Side) -> bool:
    """One line holds all of the other, and says "not" of it."""
    if other.claim.negated or not has_the_same_conditions(denying.claim, other.claim):
        return False
    if not denying.claim.negated or not set(denying.claim.values) <= set(other.claim.values):
        return False
    if weight(other.own) > 1 or (other.own and not other.leftovers[0].neighbours[1]):
        return False
    if (other.own or other.claim.values != denying.claim.values) and not denying.claim.changed:
        return False
    clauses = [claim_of(clause) for clause in _CLAUSE_END.split(denying.claim.text)]
    denied = {term for clause in clauses if clause.negated for term in clause.terms}
    narrowing = [leftover for leftover in denying.leftovers if leftover.role is Role.NARROWING]
    if other.claim.light - set(denying.claim.terms):  # its verb is vague, and the denial may spell it out
        narrowing = [leftover for leftover in narrowing if leftover.start not in denying.claim.negated]
    is_narrower = any(not leftover.start or denied.issuperset(leftover.terms) for leftover in narrowing)
    return not (is_narrower or denied.isdisjoint(denying.shared))


def _replaces(newer: Side, older: Side) -> bool:
    """One line says "now" or "moved", and ends with another answer about the same subject."""
    if older.claim.negated or newer.claim.negated or allows_others(older.claim) or len(newer.leftovers) != 1:
        return False
    (answer,) = newer.leftovers
    if not answer.neighbours[0] or weight(answer.terms) > _LONGEST_ANSWER:
        return False
    if not older.leftovers:  # "moved from Slack to Teams"
        return newer.claim.changed and not answer.neighbours[1] and newer.claim.names_a_source
    is_last = not (answer.neighbours[1] or older.leftovers[-1].neighbours[1])
    if not is_last or older.opens_alone or weight(older.own) > _LONGEST_ANSWER:
        return False
    if older.claim.changed or not set(older.claim.values) <= set(newer.claim.values):
        return False
    is_the_one = len(older.leftovers) == 1 and all(_THE_ONE.search(side.claim.text) for side in (newer, older))
    return newer.claim.changed or (is_the_one and not allows_others(newer.claim) and newer.shared == older.shared)
