"""A text without a form's signs is not searched for that form, so a missing sign would let a secret through."""

from re import _parser

from core.text.secrets.credentials import NAMES
from core.text.secrets.forms import FORMS


def spellings(kind, value):
    """Every text that a part of a pattern can match, if those are a few plain words."""
    if kind is _parser.LITERAL:
        return [chr(value).lower()]
    if kind is _parser.IN and all(member is _parser.LITERAL for member, _ in value):
        return [chr(code) for _, code in value]
    return []


def without_a_sign(parts, signs, starts):
    """Follow a pattern, and return how the matches that hold no sign can end."""
    for kind, value in parts:
        if letters := spellings(kind, value):
            longer = {start + letter for start in starts for letter in letters}
            starts = {text for text in longer if not text.endswith(signs)}
        elif kind is _parser.BRANCH:
            starts = {end for branch in value[1] for end in without_a_sign(branch, signs, starts)}
        elif kind is _parser.SUBPATTERN:
            starts = without_a_sign(value[3], signs, starts)
        elif kind.name.endswith("_REPEAT"):
            least, most, repeated = value
            ends = without_a_sign(repeated, signs, starts) | (set() if least else starts)
            starts = {""} if ends and most > 1 else ends
        elif starts:
            starts = {""}
    return starts


def test_no_form_of_a_secret_can_match_without_one_of_its_signs():
    for form in *FORMS, *NAMES:
        assert not without_a_sign(_parser.parse(form.pattern.pattern), tuple(form.signs), {""}), form.pattern.pattern
