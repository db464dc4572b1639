"""What is kept of a forgotten entry: enough to know its words and its messages again, but not the words."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from core.store.draft import Draft
from core.store.items import Item
from core.store.ledger import Record, Standing
from core.store.likeness import gist_of
from core.store.markdown import unescaped
from core.text.patterns import lazy
from core.text.strings import md5
from core.text.words import words

SHELF = "forgotten"

_OPENING = 8  # words that a quote which was cut short must share with the entry; fewer could be anything
_TOO_FEW = 4  # words, which count only as a quote of their own
_QUOTE = lazy(r"[「“]([^「」“”]{1,80})[」”]")

Source = tuple[str, str]  # a session and an entry of its transcript


class WordDigests(Struct, frozen=True):
    """The digests of a text's words."""

    size: int
    first: int  # of the first word, and so short that it only saves work
    opening: str
    whole: str

    @classmethod
    def of(cls, text: str) -> Self:
        said = words(text)
        return cls(len(said), _hint(said[0]) if said else -1, _digest(said[:_OPENING]), _digest(said))

    def is_in(self, line: str) -> bool:
        """Whether a line holds the text, whole or cut short."""
        if self.size < _TOO_FEW:
            return any(_digest(words(quote)) == self.whole for quote in _QUOTE.findall(line))
        stretches = _stretches(line)
        for said, hints in stretches:
            for at in (at for at, hint in enumerate(hints) if hint == self.first):
                if _digest(said[at : at + self.size]) == self.whole:
                    return True
                is_cut = said is not stretches[-1][0] and _OPENING <= len(said) - at <= self.size
                if is_cut and _digest(said[at : at + _OPENING]) == self.opening:
                    return True
        return False


class Forgotten(Struct, frozen=True):
    """A forgotten entry. The ledger stores these as JSON, so a new field needs a default."""

    trace: WordDigests
    gist: str  # the same for wordings that differ only in filler words
    at: float  # it bars what was said up to this time
    sources: tuple[Source, ...] = ()

    @classmethod
    def of(cls, text: str, at: float, sources: Iterable[Source] = ()) -> Self:
        return cls(WordDigests.of(text), md5(gist_of(text)), at, tuple(sorted(set(sources))))

    def bars(self, item: Item) -> bool:
        """Whether an item says the same, and was said before the entry was forgotten."""
        is_the_same = md5(gist_of(item.text)) == self.gist or WordDigests.of(item.text) == self.trace
        return is_the_same and item.time.timestamp() <= self.at

    def covers(self, source: Source, text: str, seconds: float) -> bool:
        """Whether a message of the owner's said it."""
        return source in self.sources or (seconds <= self.at and self.trace.is_in(f"“{text}”"))

    def as_record(self, mark: str, agent: str) -> Record:
        return Record(SHELF, mark, Standing.FORGOTTEN, agent, "", msgspec.json.encode(self).decode())


def forgotten_in(draft: Draft, workspace: Path) -> list[Forgotten]:
    return [msgspec.json.decode(record.slot, type=Forgotten) for record in draft.records(workspace, SHELF).values()]


def quotes(line: str, text: str) -> bool:
    """Whether a line holds these words, whole or cut short."""
    return _trace_of(text).is_in(line)


_trace_of = lru_cache(maxsize=1024)(WordDigests.of)


@lru_cache(maxsize=64)  # a line is compared with one trace after another
def _stretches(line: str) -> list[tuple[list[str], list[int]]]:
    """Return the words up to each ellipsis, and then all of them."""
    plain = unescaped(line)
    stretches = [*map(words, plain.split("…")[:-1]), words(plain)]
    return [(said, list(map(_hint, said))) for said in stretches]


@lru_cache(maxsize=16_384)
def _hint(word: str) -> int:
    return zlib.crc32(word.encode()) % 256


def _digest(said: Sequence[str]) -> str:
    return md5(" ".join(said))[:16]
