"""The latest day with something to tell, for an empty day to point to."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.store.database import open_state
from core.text.days import ONE_DAY, Days
from core.todo import stored_days
from core.transcripts.spans import Span, by_transcript, load_spans
from core.transcripts.turns import Speaker
from core.wording import collecting
from core.world import World

_DAYS_BACK = (1, 7, 31, 366)  # each is read only if the one before holds nothing


def latest_day(world: World, agents: Sequence[Agent]) -> date | None:
    """Return the last day on which the owner wrote, or None if there is none in a year."""
    firsts = [world.today - timedelta(days=back) for back in _DAYS_BACK]
    with open_state(world.home, writing=False) as db:
        stored = [day for agent in agents for day in stored_days(db, world, agent, firsts[-1], world.today)]
    spans = by_transcript(load_spans(world.home))
    if known := max((day.day for day in stored if day.sessions), default=None):  # only what came after it is read
        return _latest_since(world, agents, spans, min(known + ONE_DAY, world.today)) or known
    return next(filter(None, (_latest_since(world, agents, spans, first) for first in firsts)), None)


def _latest_since(world: World, agents: Sequence[Agent], spans: Mapping[str, Span], first: date) -> date | None:
    reader = Reader(world.installation, Days(first, world.today, world.zone), world.read_deleted, spans)
    days: set[date] = set()
    for agent in agents:
        with collecting([]):  # the diary tells what cannot be read
            days |= {turn.day for turn in reader.read(agent).turns if turn.speaker is Speaker.OWNER}
    return max(days, default=None)
