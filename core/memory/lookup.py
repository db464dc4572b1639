"""Naming an entry by its id, or by a few of its words."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from core.store.items import ID_LENGTH
from core.text.words import fingerprint, words

_ID = re.compile(rf"#?([0-9a-f]{{{ID_LENGTH},32}})")


class _Worded(Protocol):
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=_Worded)


def is_id_of(query: str, text: str) -> bool:
    return bool((named := _ID.fullmatch(query.lower())) and fingerprint(text).startswith(named[1]))


def has_words_of(query: str, text: str) -> bool:
    wanted = "".join(words(query))
    return bool(wanted) and wanted in "".join(words(text))


def named_by(query: str, entries: Sequence[T]) -> list[T]:
    """Pick the entries with this id, else those with its words in a row, else those with all of its words."""
    by_id = [entry for entry in entries if is_id_of(query, entry.text)]
    in_a_row = [entry for entry in entries if has_words_of(query, entry.text)]
    parts = [part for part in query.split() if words(part)]
    scattered = (entry for entry in entries if parts and all(has_words_of(part, entry.text) for part in parts))
    return by_id or in_a_row or list(scattered)
