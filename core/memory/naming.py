"""Naming an entry by its id, or by a few of its words."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from core.memory.items import ID_LENGTH
from core.text import fingerprint, words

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
    by_id = [entry for entry in entries if is_id_of(query, entry.text)]
    return by_id or [entry for entry in entries if has_words_of(query, entry.text)]
