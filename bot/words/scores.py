"""Adding up a message's clues for each row of the table."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from bot.words.patterns import any_of
from bot.words.phrases import EMPTY
from bot.words.table import CHANGING, READING, Row
from core.text.words import CJK

SURE, LIKELY, FAINT = 4, 2, 1
_NOTHING_ELSE = 3  # for a message that speaks of the row and of nothing else
_ONE_CLAUSE = 1  # for one with such a clause
_CLAUSE_END = r"(?<=[?])|[,。!;]+|\.+(?: |$)|(?<=[^ -~]) +(?=[^ -~])"
_ROWS = {row.command: row for row in (*CHANGING, *READING)}
_NEVER_ALONE = ("search", "chat", "remember", "edit", "done", "forget")  # they need something to be about


def scores_of(text: str) -> Counter[str]:
    """Return each row's score, in the order of the table."""
    clauses = [clause.strip() for clause in re.split(_CLAUSE_END, text) if clause.strip()]
    scores = Counter[str]()
    for row in _ROWS.values():
        scores[row.command] = _weight(row, text)
        if scores[row.command] < LIKELY:
            continue
        if is_only_about(row.command, text):
            scores[row.command] += _NOTHING_ELSE
        elif any(is_only_about(row.command, clause) for clause in clauses):
            scores[row.command] += _ONE_CLAUSE
    return scores


def verb_in(row: Row, text: str) -> re.Match[str] | None:
    """Find the first of a row's verbs."""
    matches = [match for pattern in _patterns(row.verb) if (match := pattern.search(text))]
    return min(matches, key=re.Match.start, default=None)


def _weight(row: Row, text: str) -> int:
    """Words that have counted for one clue do not count for another."""
    total, counted = 0, set[int]()
    for clues, weight in ((row.sure, SURE), (row.likely, LIKELY), (row.faint, FAINT)):
        for pattern in _patterns(clues):
            match = pattern.search(text)
            if match and counted.isdisjoint(range(*match.span())):
                total += weight
                counted.update(range(*match.span()))
    return total


def is_only_about(command: str, text: str) -> bool:
    """Whether the text has more than a faint clue, and no topic of its own. One Chinese character is no topic."""
    row = _ROWS[command]
    if command in _NEVER_ALONE:
        return False
    strong = _patterns(f"{row.sure} {row.likely}")
    if not any(pattern.search(text) for pattern in strong):
        return False
    patterns = [*strong, *_patterns(row.faint), any_of("TIME|AGENT", *EMPTY)]
    known = {at for pattern in patterns for match in pattern.finditer(text) for at in range(*match.span())}
    words = re.finditer(f"[a-z0-9]+|[{CJK}]", text)
    unknown = [word[0] for word in words if known.isdisjoint(range(*word.span()))]
    return len(unknown) <= 1 and not any(map(str.isascii, unknown))


@cache
def _patterns(clues: str) -> Sequence[re.Pattern[str]]:
    plain = [clue.replace("_", " ").replace("~", ".{0,5}") for clue in clues.split()]
    return [any_of(f"(?:(?<![a-z])|(?![a-z]))(?:{pattern})") for pattern in plain]
