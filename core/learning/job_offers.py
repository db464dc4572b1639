"""A request that comes three days running could be a scheduled job."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from core.learning.repeats import is_same_wish, patterns_in, wish_of
from core.store import occurrences
from core.store.database import read_note, write_note
from core.store.items import ID_LENGTH
from core.store.occurrences import Occurrence, Sort
from core.store.proposals import Schedule
from core.store.questions import Question, open_questions
from core.text.strings import md5
from core.world import World

DAYS_RUNNING = 3
_RANK = 0.9
_ABOUT_THEN = 180  # minutes


def offers(
    db: sqlite3.Connection, world: World, agent: str, fresh: Sequence[Occurrence], day: date
) -> Iterator[Question]:
    """Yield an offer for each such request, at the usual time of asking and in the owner's fullest words."""
    from statistics import median_low

    requests = occurrences.load(db, agent, Sort.REQUEST, day - timedelta(days=DAYS_RUNNING), day, fresh)
    if len({request.day for request in requests}) < DAYS_RUNNING:
        return
    waiting = (question.intent for question in open_questions(db, world.now))
    offered = [intent.text for intent in waiting if isinstance(intent, Schedule) and intent.agent == agent]
    settled = [wish_of(text) for text in (*_settled(db, agent), *offered)]
    for pattern in patterns_in(requests):
        last, wish = pattern.latest.day, wish_of(pattern.latest.text)
        is_daily = all(last - timedelta(days=back) in pattern.days for back in range(DAYS_RUNNING))
        if is_daily and wish and not any(is_same_wish(wish, other) for other in settled):
            firsts = {request.day: request.at for request in reversed(pattern.occurrences)}
            times = (datetime.fromtimestamp(at, world.zone) for at in firsts.values())
            minutes = [time.hour * 60 + time.minute for time in times]
            usual = median_low(minutes)
            if 2 * sum(abs(minute - usual) <= _ABOUT_THEN for minute in minutes) <= len(minutes):
                continue  # with no usual time, it is a subject that came up and not a habit
            hour, minute = divmod(usual // 5 * 5, 60)
            text = max((request.text for request in pattern.occurrences), key=len)
            yield Question(md5(f"schedule {agent} {text}")[:ID_LENGTH], Schedule(agent, text, hour, minute), _RANK)


def settle(db: sqlite3.Connection, offer: Schedule) -> None:
    """Note that an offer has been answered, so that it is not made again in any words."""
    write_note(db, _note(offer.agent), "\n".join(dict.fromkeys([*_settled(db, offer.agent), offer.text])))


def _settled(db: sqlite3.Connection, agent: str) -> list[str]:
    return (read_note(db, _note(agent)) or "").splitlines()


def _note(agent: str) -> str:
    return f"schedules {agent}"
