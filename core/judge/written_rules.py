"""Which lines of a memory file are standing rules, whoever wrote them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from core.judge.scope import STANDING
from core.text.patterns import either, lazy
from core.text.words import folded, terms_of

_ABOUT_RULES = either(
    r"规则|规矩|规范|守则|原则|准则|偏好|习惯|禁[止忌]|红线|铁律|底线|约定|修正|纠正|注意事项|喜好|不要|不许|不准|绝不|必须",
    r"\b(?:rules?|preferences?|principles?|guidelines?|corrections?|conventions?|polic(?:y|ies)|boundaries)\b",
    r"^\W*(?:never|always|must|do not|don'?ts?|do'?s|(?:dis)?likes)\b",
)
_AN_ORDER = either(STANDING.pattern, r"^\W*(?:不要|不许|不准|不得|禁止|必须|务必|don'?t |do not |must )")
_A_YEAR = lazy(r"(?<!\d)20\d\d(?!\d)")
_AN_ESSAY = lazy(r"\b(?:principle|the \w+ rule)\b")  # on one idea, where a list of rules has the plural
_MUSINGS = lazy(rf"{_AN_ESSAY.pattern}|principles|原则")
_LONGEST_NAME = 6  # words; a longer heading tells a story
_OPENING = 36  # characters, within which an order shows itself


def is_about_rules(headings: Iterable[str]) -> bool:
    return any(_ABOUT_RULES.search(folded(title)) for title in headings)


@lru_cache(maxsize=1024)  # the same rules are weighed before every prompt
def is_an_order(line: str) -> bool:
    return bool(_AN_ORDER.search(folded(line)))


def is_a_rule(headings: Sequence[str], line: str) -> bool:
    """Whether a line is surely a standing rule: its section is named for rules, or it opens as an order.

    A dated section is a journal, and its "always" is a thought of that day.
    """
    is_a_journal = any(map(_A_YEAR.search, headings))
    names = (name for name in map(_name_in, headings) if not (_MUSINGS if is_a_journal else _AN_ESSAY).search(name))
    return is_about_rules(names) or (not is_a_journal and is_an_order(line.replace("*", "")[:_OPENING]))


def _name_in(title: str) -> str:
    """Return a heading without its remark in brackets, or nothing if it is too long for a name."""
    name = folded(title).partition("(")[0].partition("（")[0]
    return name if max(len(name.split()), terms_of(name)[1]) <= _LONGEST_NAME else ""
