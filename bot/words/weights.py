"""Adding up a message's clues for each command."""

import re
from functools import cache

from bot.words import clues
from bot.words.patterns import any_of

SURE, LIKELY, FAINT = 4, 2, 1


def weighed(text: str) -> dict[str, float]:
    """Return each command's score. Words that have counted for a command do not count for it again."""
    scores: dict[str, float] = {}
    for command, patterns in _patterns().items():
        scores[command] = 0
        counted: set[int] = set()
        for pattern, weight in patterns:
            match = pattern.search(text)
            if match and counted.isdisjoint(range(*match.span())):
                scores[command] += weight
                counted.update(range(*match.span()))
    return scores


@cache
def _patterns() -> dict[str, list[tuple[re.Pattern[str], int]]]:
    return {
        command: [
            (_compiled(clue), weight)
            for words, weight in zip(lists, (SURE, LIKELY, FAINT), strict=True)
            for clue in words.split()
        ]
        for command, lists in (clues.CHANGING | clues.READING).items()
    }


def _compiled(clue: str) -> re.Pattern[str]:
    pattern = clue.replace("_", " ").replace("~", ".{0,5}")
    return any_of(f"(?:(?<![a-z])|(?![a-z]))(?:{pattern})")
