"""Secrets that are known already, to be recognised where they stand with no label."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

_SHORTEST = 4
_FEW = 100


class Values:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self.all: set[str] = set()
        self._lengths: dict[str, set[int]] = defaultdict(set)  # by their first characters
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        for value in values:
            if len(value) >= _SHORTEST:
                self.all.add(value)
                self._lengths[value[:_SHORTEST]].add(len(value))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield where each value stands. Many are looked up by their start, since trying each would be too slow."""
        if len(self.all) <= _FEW:
            for value in filter(text.__contains__, self.all):
                yield from (match.span() for match in re.finditer(re.escape(value), text))
            return
        for at in range(len(text)):
            for length in self._lengths.get(text[at : at + _SHORTEST], ()):
                if at + length <= len(text) and text[at : at + length] in self.all:
                    yield at, at + length

    def within(self, text: str) -> bool:
        return bool(self.all) and any(self.spans(text))
