"""The optional models: one for language, with a daily limit on what it may cost, and one for meaning."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from core.store.database import transaction
from core.store.spending import spend
from core.store.spending import spent as spent
from core.text.strings import tokens


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: int | None  # as the endpoint counted them


class Endpoint(Protocol):
    def complete(self, instructions: str, data: str, most_tokens: int) -> Completion:
        """Raises `Problem` on any failure."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Vectors under one name can be compared."""

    def embed(self, texts: Sequence[str], *, asking: bool) -> list[list[float]]:
        """Some models read a question differently from a passage. Raises `Problem` on any failure."""


@dataclass(frozen=True)
class Model:
    endpoint: Endpoint
    daily_tokens: int

    def ask(self, db: sqlite3.Connection, today: date, instructions: str, data: str, most_tokens: int) -> str | None:
        """None where the day's tokens would not cover it. They are booked first, since a failed call may cost too."""
        booked = tokens(instructions + data) + most_tokens
        with transaction(db):
            if spent(db, today) + booked > self.daily_tokens:
                return None
            spend(db, today, booked)
        answer = self.endpoint.complete(instructions, data, most_tokens)
        spend(db, today, (answer.tokens or booked) - booked)
        return answer.text
