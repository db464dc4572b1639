"""The clues in a message, and the commands that they point to.

A clue is a Chinese character, an English stem, a mark in capitals, or two of these side by side. `weights.txt` says
what each counts for or against a command. `python -m bench.words --write` learns it from labelled examples.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.words.table import ALIKE
from core.text.words import stem

WEIGHTS = Path(__file__).with_name("weights.txt")
_LONGEST_PHRASE = 5  # tokens
_SHORTEST_MENDED = 5  # letters


def clues_in(text: str) -> set[str]:
    """Return the clues of a folded text, both as it stands and with the words of `ALIKE` replaced by their marks."""
    tokens = _tokens(text)
    marked = list(_marked(tokens))
    pairs = (f"{first} {second}" for row in (tokens, marked) for first, second in pairwise(["^", *row, "$"]))
    return {*tokens, *marked, *pairs}


def scores_of(clues: Iterable[str]) -> Counter[str]:
    scores = Counter[str]()
    for clue in sorted(clues):  # so that a tie always falls the same way
        for command, weight in re.findall(r"(\w+)([+-]\d+)", _weights().get(clue, "")):
            scores[command.replace("_", " ")] += int(weight)
    return scores


def _tokens(text: str) -> list[str]:
    found = re.findall(r"TIME|AGENT|[a-z]+|\d+|[^\W_]|[?,:✅]", text.replace("'", ""))
    return ["0" if word.isdigit() else stem(word) if word.islower() else word for word in found]


def _marked(tokens: Sequence[str]) -> Iterator[str]:
    """Yield the tokens, with a mark in place of each longest phrase that has one."""
    marks, at = _marks(), 0
    while at < len(tokens):
        phrases = (" ".join(tokens[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in marks), None) or _mended(tokens[at])
        yield marks.get(phrase, phrase)
        at += phrase.count(" ") + 1


def _mended(token: str) -> str:
    if len(token) < _SHORTEST_MENDED or not token.islower():
        return token
    words = [word for word in _marks() if word[0] == token[0] and len(word) >= _SHORTEST_MENDED and " " not in word]
    nearest = process.extractOne(token, words, scorer=OSA.distance, score_cutoff=1)
    return nearest[0] if nearest else token


@cache
def _marks() -> dict[str, str]:
    return {" ".join(_tokens(phrase)): mark for mark, phrases in ALIKE.items() for phrase in phrases.split()}


@cache
def _weights() -> dict[str, str]:
    return dict(line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
