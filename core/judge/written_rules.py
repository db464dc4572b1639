"""Which lines of a memory file are standing rules, whoever wrote them."""

from collections.abc import Iterable

from core.judge.scope import STANDING
from core.text.patterns import either
from core.text.words import folded

_ABOUT_RULES = either(
    r"规则|规矩|规范|守则|原则|准则|偏好|习惯|禁[止忌]|红线|铁律|底线|约定|修正|纠正|注意事项|喜好|不要|不许|不准|绝不|必须",
    r"\b(?:rules?|preferences?|principles?|guidelines?|corrections?|conventions?|polic(?:y|ies)|boundaries)\b",
    r"^\W*(?:never|always|must|do not|don'?ts?|do'?s|(?:dis)?likes)\b",
)
_AN_ORDER = either(STANDING.pattern, r"^\W*(?:不要|不许|不准|不得|禁止|必须|务必|don'?t |do not |must )")


def is_about_rules(headings: Iterable[str]) -> bool:
    return any(_ABOUT_RULES.search(folded(title)) for title in headings)


def is_an_order(line: str) -> bool:
    return bool(_AN_ORDER.search(folded(line)))
