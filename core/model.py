"""The optional models: one for language, with a daily limit on what it may cost, and one for meaning."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from core.store.database import transaction
from core.store.spending import spend, spent
from core.text.strings import tokens


class Endpoint(Protocol):
    def complete(self, instructions: str, data: str, most_tokens: int) -> tuple[str, int | None]:
        """The answer, and its cost in tokens if the endpoint tells it. Raises `Problem` on any failure."""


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
        """The answer; None where the day's tokens are short. They are booked first, as a failed call may cost too."""
        booked = tokens(instructions + data) + most_tokens
        with transaction(db):
            if spent(db, today) + booked > self.daily_tokens:
                return None
            spend(db, today, booked)
        answer, cost = self.endpoint.complete(instructions, data, most_tokens)
        spend(db, today, (cost or booked) - booked)
        return answer
