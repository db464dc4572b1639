"""Calendar days in the owner's zone."""

from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

ONE_DAY = timedelta(days=1)
YEARS = range(1971, 3000)


class Days(Struct, frozen=True):
    """From the first day to the last, both included."""

    first: date
    last: date
    zone: tzinfo

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def start(self) -> float:
        return datetime.combine(self.first, time(), self.zone).timestamp()

    @property
    def end(self) -> float:
        return datetime.combine(self.last + ONE_DAY, time(), self.zone).timestamp()


def find_zone(name: str) -> ZoneInfo | None:
    """Find an IANA zone, in any letter case as OpenClaw allows."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return next((ZoneInfo(known) for known in available_timezones() if known.lower() == name.lower()), None)
