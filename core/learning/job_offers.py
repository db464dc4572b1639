"""A request that comes three days running could be a scheduled job."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from statistics import median_low

from core.learning import occurrences
from core.learning.occurrences import Occurrence, Sort
from core.learning.repeats import is_same_wish, patterns_in, wish_of
from core.store.database import read_note, write_note
from core.store.items import ID_LENGTH
from core.store.proposals import Schedule
from core.store.questions import Question, open_questions
from core.text.strings import md5
from core.world import World

DAYS_RUNNING = 3
_RANK = 0.9


def offers(
    db: sqlite3.Connection, world: World, agent: str, fresh: Sequence[Occurrence], day: date
) -> Iterator[Question]:
    """At the usual time of asking, in the fullest words that the owner used."""
    asked = occurrences.with_stored(db, fresh, agent, Sort.REQUEST, (day - timedelta(days=DAYS_RUNNING), day))
    if len({one.day for one in asked}) < DAYS_RUNNING:
        return
    waiting = (one.intent for one in open_questions(db, world.now))
    offered = [one.text for one in waiting if isinstance(one, Schedule) and one.agent == agent]
    settled = [wish_of(text) for text in (*_settled(db, agent), *offered)]
    for pattern in patterns_in(asked):
        last, wish = pattern.latest.day, wish_of(pattern.latest.text)
        runs = all(last - timedelta(days=back) in pattern.days for back in range(DAYS_RUNNING))
        if runs and wish and not any(is_same_wish(wish, other) for other in settled):
            firsts = {one.day: datetime.fromtimestamp(one.at, world.zone) for one in reversed(pattern.occurrences)}
            minutes = median_low(at.hour * 60 + at.minute for at in firsts.values()) // 5 * 5
            text = max((one.text for one in pattern.occurrences), key=len)
            yield Question(
                md5(f"schedule {agent} {text}")[:ID_LENGTH], Schedule(agent, text, *divmod(minutes, 60)), _RANK
            )


def settle(db: sqlite3.Connection, offer: Schedule) -> None:
    """It has been answered, and is not offered again in any words."""
    write_note(db, _note(offer.agent), "\n".join(dict.fromkeys([*_settled(db, offer.agent), offer.text])))


def _settled(db: sqlite3.Connection, agent: str) -> list[str]:
    return (read_note(db, _note(agent)) or "").splitlines()


def _note(agent: str) -> str:
    return f"schedules {agent}"
