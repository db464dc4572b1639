"""Calendar days in the owner's zone."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from core.text.strings import chinese_number, folded
from core.wording import UsageProblem, problems

ONE_DAY = timedelta(days=1)
YEARS = range(1971, 3000)

# These are matched without spaces.
_DAYS_AGO = {
    "today|tonight|thismorning|今[天日晚早儿]": 0,
    "yesterday|lastnight|昨[天日晚夜儿]": 1,
    "(?:the)?daybeforeyesterday|前[天日晚]": 2,
    "大前天": 3,
    "大大前天": 4,
}
_COUNTS = "zero one two three four five six seven eight nine ten".split()
_AGO = re.compile(
    rf"(?P<count>\d{{1,3}}|[一二两三四五六七八九十]{{1,3}}|an?|{'|'.join(_COUNTS)})"
    r"(?:[天日]|days?|(?P<weeks>周|个?星期|个?礼拜|weeks?))(?:[以之]?前|ago)"
)
_WEEKDAYS = (
    "mon(?:day)?",
    "tue(?:s|sday)?",
    "wed(?:nesday)?",
    "thu(?:rs?|rsday)?",
    "fri(?:day)?",
    "sat(?:urday)?",
    "sun(?:day)?",
)
_WEEKDAY_ZH = re.compile(
    r"(?P<week>上{1,3}|[这本])?个?(?:周|星期|礼拜)(?:的?(?:周|星期|礼拜))?(?P<day>[一二三四五六日天1-7])"
)
_WEEKDAY_EN = re.compile(
    rf"(?P<week>lastweek(?:'s)?|last|this|on|)(?P<day>{'|'.join(_WEEKDAYS)})(?P<after>(?:of)?lastweek)?"
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_NUMBER = r"\d\d?|[一二三四五六七八九十]{1,3}"
_FORMS = (
    re.compile(r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)[日号]?"),
    re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(rf"(?:(?P<month>{_NUMBER})月|(?P<back>上个?月)|(?=.*[日号]))(?P<day>{_NUMBER})[日号]?"),
    re.compile(r"(?P<month>0?[1-9]|1[0-2])[-/.](?P<day>\d\d?)"),
    re.compile(rf"{_MONTH}(?P<day>\d\d?)(?:st|nd|rd|th)?(?:,?(?P<year>\d{{4}}))?"),
    re.compile(rf"(?P<day>\d\d?)(?:st|nd|rd|th)?(?:of)?{_MONTH}(?:,?(?P<year>\d{{4}}))?"),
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
    """A day as people name it. Without a year, a month or a week, it is the latest such day that is not to come."""
    if day := _relative(_typed(text), today) or _absolute(_typed(text), today):
        return day
    raise UsageProblem(problems.BAD_DAY(text=text[:40]))


def is_day(text: str) -> bool:
    typed = _typed(text)
    return bool(_relative(typed, date(YEARS.stop, 1, 1))) or any(form.fullmatch(typed) for form in _FORMS)


def _typed(text: str) -> str:
    return "".join(folded(unicodedata.normalize("NFKC", text[:100])).split())


def _relative(typed: str, today: date) -> date | None:
    """Weeks begin on Monday."""
    for names, days in _DAYS_AGO.items():
        if re.fullmatch(names, typed):
            return today - days * ONE_DAY
    if ago := _AGO.fullmatch(typed):
        return today - _number(ago["count"]) * timedelta(days=7 if ago["weeks"] else 1)
    if named := _WEEKDAY_ZH.fullmatch(typed):
        weekday = 6 if named["day"] in "日天" else _number(named["day"]) - 1
        weeks_back = named["week"].count("上") if named["week"] else None
    elif named := _WEEKDAY_EN.fullmatch(typed):
        weekday = next(number for number, name in enumerate(_WEEKDAYS) if re.fullmatch(name, named["day"]))
        weeks_back = 1 if named["after"] or "week" in named["week"] else 0 if named["week"] == "this" else None
        if named["week"] == "last" and weekday == today.weekday():
            weeks_back = 1
    else:
        return None
    if weeks_back is None:
        return today - (today.weekday() - weekday) % 7 * ONE_DAY
    return today + timedelta(days=weekday - today.weekday(), weeks=-weeks_back)


def _absolute(typed: str, today: date) -> date | None:
    parts = next((found.groupdict() for form in _FORMS if (found := form.fullmatch(typed))), None)
    if not parts:
        return None
    day = _number(parts["day"])
    latest = today if parts["month"] or (day <= today.day and not parts.get("back")) else today.replace(day=1) - ONE_DAY
    month = _number(parts["month"]) if parts["month"] else latest.month
    year = int(parts.get("year") or latest.year - (bool(parts["month"]) and (month, day) > (today.month, today.day)))
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def _number(text: str) -> int:
    if text in _MONTHS:
        return _MONTHS.index(text) + 1
    if text.isascii() and text.isalpha():
        return _COUNTS.index(text) if text in _COUNTS else 1
    return int(text) if text.isdecimal() else chinese_number(text)


def find_zone(name: str) -> ZoneInfo | None:
    """An IANA zone, in any letter case as OpenClaw allows."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return next((ZoneInfo(known) for known in available_timezones() if known.lower() == name.lower()), None)
