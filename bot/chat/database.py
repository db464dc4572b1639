"""`state.db` from the event loop, which must never wait for a disk or a lock."""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from core.store.database import open_state, transaction

T = TypeVar("T")


@dataclass(frozen=True)
class Store:
    home: Path

    async def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def opened() -> T:
            with open_state(self.home, writing=True) as db:
                return work(db)

        return await asyncio.to_thread(opened)

    async def change(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """All of it or none."""

        def whole(db: sqlite3.Connection) -> T:
            with transaction(db):
                return work(db)

        return await self.use(whole)
