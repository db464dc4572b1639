"""Secrets that the owner pasted into a chat. The diary says where each lies, once, and never what it is."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime

import msgspec
from msgspec import Struct

from core.judge import markers, scope
from core.judge.clauses import Clause, Role
from core.text.secrets import Find, Sort, digest_of
from core.text.strings import md5
from core.transcripts.turns import Turn

_MOST_CLAUSES = 30  # a longer message was pasted, and its "remember" is about something else


class Exposure(Struct, frozen=True):
    """`state.db` stores these as JSON, so a new field needs a default."""

    key: str  # the value's short digest; for one that was to be remembered, its message
    sort: Sort
    agent: str
    session: str
    time: datetime
    was_to_be_kept: bool = False


def exposures_in(turn: Turn, clauses: Sequence[Clause], agent: str, finds: Sequence[Find]) -> Iterator[Exposure]:
    """A number cannot be changed, and a guess is no cause for alarm: of those, only a refusal to keep them is told."""
    for find in finds:
        if find.sort in (Sort.PASSWORD, Sort.KEY):
            yield Exposure(digest_of(find.value).hex(), find.sort, agent, turn.session, turn.time)
    if any(_was_to_be_kept(clause, clauses) for clause in clauses if clause.role is Role.SECRET):
        sort = min((find.sort for find in finds), key=list(Sort).index, default=Sort.PASSWORD)
        yield Exposure(md5(f"{agent} {turn.identity}"), sort, agent, turn.session, turn.time, was_to_be_kept=True)


def _was_to_be_kept(secret: Clause, clauses: Sequence[Clause]) -> bool:
    if len(clauses) > _MOST_CLAUSES:
        return False
    is_marked = any("write_down" in clause.marks for clause in clauses)
    return is_marked or bool(markers.WRITE_DOWN.search(secret.plain) or scope.FROM_NOW_ON.search(secret.plain))


def save(db: sqlite3.Connection, found: Iterable[Exposure]) -> None:
    rows = [(exposure.key, msgspec.json.encode(exposure).decode()) for exposure in _firsts(found)]
    db.executemany("INSERT OR IGNORE INTO exposures VALUES (?, ?, NULL)", rows)


def of_day(db: sqlite3.Connection, found: Iterable[Exposure], day: date) -> list[Exposure]:
    """A secret belongs to the day on which it was first pasted."""
    return [exposure for exposure in _firsts([*_stored(db), *found]) if exposure.time.date() == day]


def take_untold(db: sqlite3.Connection, day: date) -> list[Exposure]:
    """For the diary of that day, which may be pushed more than once."""
    db.execute("UPDATE exposures SET told_on = ? WHERE told_on IS NULL", (str(day),))
    return _firsts(_stored(db, day))


def _stored(db: sqlite3.Connection, told_on: date | None = None) -> list[Exposure]:
    rows = db.execute("SELECT exposure FROM exposures WHERE ?1 IS NULL OR told_on = ?1", (told_on and str(told_on),))
    return [msgspec.json.decode(stored, type=Exposure) for (stored,) in rows]


def _firsts(found: Iterable[Exposure]) -> list[Exposure]:
    firsts: dict[str, Exposure] = {}
    for exposure in sorted(found, key=lambda exposure: exposure.time):
        firsts.setdefault(exposure.key, exposure)
    return list(firsts.values())
