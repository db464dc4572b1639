"""Calendar days in the owner's zone."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from core.wording import UsageProblem, problems

ONE_DAY = timedelta(days=1)
YEARS = range(1971, 3000)

_DAYS_AGO = {"today": 0, "今天": 0, "今日": 0, "yesterday": 1, "昨天": 1, "昨日": 1, "前天": 2}
_FORMS = (
    re.compile(r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)[日号]?"),
    re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(r"(?P<month>\d\d?)月(?P<day>\d\d?)[日号]?"),
)


@dataclass(frozen=True)
class Days:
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


def parse_day(text: str, today: date) -> date:
    """A date as people type it. Without a year, it is the latest such day that is not in the future."""
    typed = "".join(unicodedata.normalize("NFKC", text).lower().split())
    if typed in _DAYS_AGO:
        return today - _DAYS_AGO[typed] * ONE_DAY
    for form in _FORMS:
        if found := form.fullmatch(typed):
            month, day = int(found["month"]), int(found["day"])
            year = int(found.groupdict().get("year") or today.year - ((month, day) > (today.month, today.day)))
            try:
                if year in YEARS:
                    return date(year, month, day)
            except ValueError:
                break
    raise UsageProblem(problems.BAD_DAY(text=text[:40]))


def is_day(text: str) -> bool:
    return text.lower() in _DAYS_AGO or any(form.fullmatch(text) for form in _FORMS)


def find_zone(name: str) -> ZoneInfo | None:
    """An IANA zone, in any letter case as OpenClaw allows."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return next((ZoneInfo(known) for known in available_timezones() if known.lower() == name.lower()), None)
