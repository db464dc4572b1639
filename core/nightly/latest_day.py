"""The latest day with something to tell, for an empty day to point to."""

from collections.abc import Sequence
from datetime import date, timedelta

from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.text.days import Days
from core.transcripts.turns import Speaker
from core.wording import collecting
from core.world import World

_DAYS_BACK = (1, 7, 31, 366)  # each is read only if the one before holds nothing


def latest_day(world: World, agents: Sequence[Agent]) -> date | None:
    """Return the last day on which the owner wrote, or None if there is none in a year."""
    for back in _DAYS_BACK:
        span = Days(world.today - timedelta(days=back), world.today, world.zone)
        reader = Reader(world.installation, span, world.read_deleted)
        days: set[date] = set()
        for agent in agents:
            with collecting([]):  # the diary tells what cannot be read
                days |= {turn.day for turn in reader.read(agent).turns if turn.speaker is Speaker.OWNER}
        if days:
            return max(days)
    return None
