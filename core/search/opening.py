"""Opening a hit to read around it. All comes from the index, and so has passed its gates."""

import sqlite3
from collections.abc import Sequence

from msgspec import Struct

from core.openclaw.installation import Agent
from core.search.index import with_index
from core.search.indexer import Indexer
from core.search.passages import BLOCK, Voice
from core.search.scope import Hit, Holder, Scope
from core.store.database import open_state, transaction
from core.text.strings import md5
from core.world import World

_OF_PLACE, _OF_PASSAGE = 5, 7  # characters of a code
_LINES_AROUND = 8


class Opened(Struct, frozen=True):
    hit: Hit
    passages: list[Hit]  # its exchange, or the lines around it
    earlier: str = ""  # the code of the exchange before
    later: str = ""


def code_of(hit: Hit) -> str:
    """Return a name for a hit that outlasts the index, and the renaming of a transcript."""
    owner = hit.holder.id if isinstance(hit.holder, Agent) else hit.holder.name
    place = hit.document.session or hit.document.place
    return _place_code(place) + md5(f"{owner} {hit.entry} {hit.digest}")[:_OF_PASSAGE]


def _place_code(name: str) -> str:
    return md5(name)[:_OF_PLACE]


def note_listed(db: sqlite3.Connection, hits: Sequence[Hit]) -> None:
    """Remember the hits of the owner's last search, so that a number opens one."""
    db.execute("PRAGMA synchronous = OFF")  # not worth a wait for the disk
    with transaction(db):
        db.execute("DELETE FROM listed")
        db.executemany("INSERT INTO listed VALUES (?, ?)", enumerate(map(code_of, hits), 1))


def open_hit(world: World, name: str) -> Opened | None:
    """Take a hit's number in the last search, or its code. None if there is no such hit any more."""

    def work(db: sqlite3.Connection) -> Opened | None:
        listed = db.execute("SELECT code FROM listed WHERE CAST(number AS TEXT) = ?", (name,)).fetchone()
        code = listed[0] if listed else name
        holders: list[Holder] = [*world.workspaces, *world.installation.agents]
        with open_state(world.home, writing=False) as state:
            scope = Indexer(db, state, world).refresh(holders)
        for key, document in scope.documents.items():
            if _place_code(document.session or document.place) == code[:_OF_PLACE]:
                passages = [passage for passage in scope.last_of(key) if passage.voice != Voice.TASK]
                if hit := next((passage for passage in passages if code_of(passage) == code), None):
                    return _around(scope, hit, passages)
        return None

    return with_index(world.home, work, world.limits.step_seconds)


def _around(scope: Scope, hit: Hit, passages: list[Hit]) -> Opened:
    if hit.in_file:
        at = passages.index(hit)
        near = passages[max(at - _LINES_AROUND, 0) : at + _LINES_AROUND + 1]
        return Opened(hit, [line for line in near if line.heading == hit.heading and line.text != line.heading])
    exchange = [passage for passage in passages if passage.id // BLOCK == hit.id // BLOCK]
    first, last = passages.index(exchange[0]), passages.index(exchange[-1])
    earlier = code_of(passages[first - 1]) if first else ""
    later = code_of(passages[last + 1]) if last + 1 < len(passages) else ""
    return Opened(scope.titled(hit), exchange, earlier, later)
