"""The optional models: one for language, with a daily limit on what it may cost, and one for meaning."""

import re
import sqlite3
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Protocol

from msgspec import Struct

from core.store.database import transaction
from core.store.spending import spend, spent
from core.text.patterns import lazy
from core.text.strings import tokens
from core.wording import Problem, problems

THINKING_TOKENS = 4000  # allowed on top of an answer; a model that does not think leaves them unspent
LONGEST_EMBEDDED = 1000  # characters; the models read no further

_THOUGHTS = lazy(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)


class Refused(Problem):
    """The model never saw the request, so it cost nothing."""


class Completion(NamedTuple):
    text: str
    cost: int | None = None  # in tokens, if the endpoint tells it
    thoughts: str = ""  # if they came apart from the text


class Endpoint(Protocol):
    def complete(self, instructions: str, data: str, most_tokens: int) -> Completion:
        """`most_tokens` is for thoughts and answer together. Raises `Problem` on any failure."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors under one name can be compared."""

    def embed(self, texts: Sequence[str], *, asking: bool) -> list[list[float]]:
        """Some models read a question differently from a passage. Raises `Problem` on any failure."""


class Model(Struct, frozen=True):
    endpoint: Endpoint
    daily_tokens: int

    def room(self, db: sqlite3.Connection, today: date) -> int:
        """Return the tokens that one request and its answer may take today, with some left to think."""
        left = self.daily_tokens - spent(db, today)
        return left - min(THINKING_TOKENS, left // 4)

    def ask(self, db: sqlite3.Connection, today: date, instructions: str, data: str, answer_tokens: int) -> str | None:
        """The answer; None where the day's tokens are short. They are booked first, as a failed call may cost too."""
        prompt = tokens(instructions + data)
        with transaction(db):
            most = min(answer_tokens + THINKING_TOKENS, self.daily_tokens - spent(db, today) - prompt)
            if most < answer_tokens:
                return None
            spend(db, today, prompt + most)
        try:
            text, cost, thoughts = self.endpoint.complete(instructions, data, most)
        except Refused:
            spend(db, today, -prompt - most)
            raise
        spend(db, today, (cost or prompt + tokens(text + thoughts)) - prompt - most)
        answer = _THOUGHTS.sub("", text).strip()
        if not answer and (thoughts or text.strip()):
            raise Problem(problems.MODEL_ONLY_THOUGHT())
        return answer
