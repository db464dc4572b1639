"""Naming an entry by its id, or by a few of its words."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from adapters.messages import Reply
from bot.commands.asking import shown
from bot.context import Context
from bot.wording import replies
from core.memory.items import ID_LENGTH
from core.text import fingerprint, words

_ID = re.compile(rf"#?([0-9a-f]{{{ID_LENGTH},32}})")
_CHOICES_SHOWN = 10


class _Worded(Protocol):
    @property
    def text(self) -> str: ...


T = TypeVar("T", bound=_Worded)


def is_id_of(query: str, text: str) -> bool:
    return bool((named := _ID.fullmatch(query.lower())) and fingerprint(text).startswith(named[1]))


def named_by(query: str, entries: Sequence[T]) -> list[T]:
    wanted = "".join(words(query))
    by_id = [entry for entry in entries if is_id_of(query, entry.text)]
    return by_id or [entry for entry in entries if wanted and wanted in "".join(words(entry.text))]


def which_one(context: Context, command: str, texts: Sequence[str]) -> Reply:
    marks = [fingerprint(text) for text in texts]
    length = ID_LENGTH if len({mark[:ID_LENGTH] for mark in marks}) == len(marks) else 2 * ID_LENGTH
    choices = [f"- {shown(text)} #{mark[:length]}" for mark, text in zip(marks, texts[:_CHOICES_SHOWN], strict=False)]
    text = "\n".join([context.say(replies.WHICH_ENTRY, count=len(texts), command=command), *choices])
    return Reply(text, {"error": text}, status=2)
