"""The days that a question or a heading speaks of."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from core.text.days import ONE_DAY, YEARS
from core.text.strings import chinese_number

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "mon tue wed thu fri sat sun".split()
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?P<year>(?:19|20)\d\d)"
_NUMBER = r"\d\d?|[一二两三四五六七八九十]{1,3}"
_FULL = rf"(?<![\d.]){_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)(?!\d)[日号]?"
_WRITTEN = re.compile(_FULL)
_ABSOLUTE = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        _FULL,
        rf"(?:{_YEAR} ?年 ?)?(?<!\d)(?P<month>{_NUMBER}) ?月份?(?: ?(?P<day>{_NUMBER}) ?[日号])?",
        rf"\b(?P<day>\d\d?)[./](?P<month>\d\d?)[./]{_YEAR}\b",
        rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR}\b)?",
        rf"\b{_MONTH} (?:the )?{_DAY}(?:,? ?{_YEAR}\b)?",
        rf"\b{_MONTH},? (?:of )?{_YEAR}\b",
        rf"\b(?:in|of|during|early|late|mid|since|last)[ -]{_MONTH}",
        r"^\s*(?P<month>0?[1-9]|1[0-2])[./-](?P<day>\d\d)(?=\s*$|\s*[做干聊发])",
        rf"\b{_YEAR}-(?P<month>\d\d)\b",
        rf"(?:\b(?:in|during|of) |(?=\d{{4}} ?年)){_YEAR}(?: ?年|\b)",
    )
]
_DAYS_AGO = {
    "大前天": 3,
    r"前天|\b(?:the )?day before yesterday\b": 2,
    r"昨[天日晚夜儿]|\byesterday\b|\blast night\b": 1,
    r"今[天日早晚儿]|\btoday\b|\btonight\b|\bthis (?:morning|afternoon|evening)\b": 0,
}


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    words: str  # that named it
    relative: bool = False


def date_in(text: str) -> date | None:
    """The first date that is written out in full."""
    found = _WRITTEN.search(text)
    period = _absolute(found, date.max) if found else None
    return period.first if period else None


def period_in(text: str, today: date, latest: date) -> Period | None:
    """The text is in lower case. A date with no year is the last such one up to `latest`."""
    for pattern in _ABSOLUTE:
        if (found := pattern.search(text)) and (period := _absolute(found, latest)):
            return period
    for words, days in _DAYS_AGO.items():
        if found := re.search(words, text, re.ASCII):
            return Period(today - days * ONE_DAY, today - days * ONE_DAY, found[0], relative=True)
    for words, span in _RELATIVE.items():
        if found := re.search(words, text, re.ASCII):
            return Period(*span(found, today), found[0], relative=True)
    return None


def _absolute(found: re.Match[str], latest: date) -> Period | None:
    parts = found.groupdict()
    month = _MONTHS.index(parts["name"][:3]) + 1 if parts.get("name") else _number(parts.get("month"))
    day = _number(parts.get("day"))
    if month > 12 and 0 < day <= 12 and found[0][:2] == parts["day"][:2]:  # the American order
        month, day = day, month
    year = _number(parts.get("year")) or latest.year - ((month, day) > (latest.month, latest.day))
    try:
        first = date(year, month or 1, day or 1)
    except ValueError:
        return None
    last = first if day else _month(first)[1] if month else date(year, 12, 31)
    return Period(first, last, found[0]) if year in YEARS else None


def _number(text: str | None) -> int:
    return 0 if not text else int(text) if text.isdecimal() else chinese_number(text)


def _month(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _week(found: re.Match[str], today: date) -> tuple[date, date]:
    monday = today - timedelta(days=today.weekday(), weeks=found[0].count("上") + ("last" in found[0]))
    if found["day"]:
        day = monday + min("一二三四五六日天".index(found["day"]), 6) * ONE_DAY
        return day, day
    return monday + 5 * ONE_DAY * (found[0].endswith(("末", "end"))), monday + 6 * ONE_DAY


def _last_weekday(found: re.Match[str], today: date) -> tuple[date, date]:
    day = today - ((today.weekday() - _WEEKDAYS.index(found[1][:3]) - 1) % 7 + 1) * ONE_DAY
    return day, day


def _year(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)


def _days_back(found: re.Match[str], today: date) -> date:
    return today - _number(found[1] or found[2]) * ONE_DAY


_RELATIVE: dict[str, Callable[[re.Match[str], date], tuple[date, date]]] = {
    rf"(?<!\d)({_NUMBER}) ?天前|\b(\d\d?) days ago\b": lambda found, today: (_days_back(found, today),) * 2,
    rf"(?:最近|这|过去) ?({_NUMBER}) ?天|\b(?:last|past) (\d\d?) days\b": lambda found, today: (
        _days_back(found, today),
        today,
    ),
    r"(?:(?<![早晚马])上上?|[这本])个?(?:周|星期|礼拜)(?:(?P<day>[一二三四五六日天])|末)?"
    r"|\b(?:last|this) week(?:end)?\b": _week,
    r"\blast ((?:mon|tues|wednes|thurs|fri|satur|sun)day)\b": _last_weekday,
    r"上个?月|\blast month\b": lambda found, today: _month(today.replace(day=1) - ONE_DAY),
    r"[这本]个?月|\bthis month\b": lambda found, today: _month(today),
    r"去年|\blast year\b": lambda found, today: _year(today.year - 1),
    r"[这前]几天|最近(?=都?在?[做干聊忙][了过]?些?(?:什么|啥))"
    r"|\bthe other day\b|(?<=\bdo )(?:recently|lately)\b": lambda found, today: (
        today - 7 * ONE_DAY,
        today,
    ),
}
