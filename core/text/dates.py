"""The one date parser: a day that the owner types, and the day or period that a question or a heading speaks of.

A form is a pattern with the function that reads its match. A typed day is matched without its spaces, so the forms of a
day have `\\b` only at their ends, and every space in them is optional. Weeks begin on Monday.
"""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta

from msgspec import Struct

from core.text.days import ONE_DAY, YEARS
from core.text.patterns import lazy
from core.text.strings import chinese_number
from core.text.words import folded
from core.wording import UsageProblem, problems

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "mon tue wed thu fri sat sun".split()
_COUNTS = "one two three four five six seven eight nine ten".split()
# By the first three letters. Monday is 1.
_NUMBERS = {name[:3]: number for names in (_MONTHS, _WEEKDAYS, _COUNTS) for number, name in enumerate(names, 1)}
_NUMBERS |= {"zer": 0, "a": 1, "an": 1, "日": 7, "天": 7}

_NUMBER = r"\d\d?|[一二两三四五六七八九十]{1,3}"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_ZH = rf"(?:{_YEAR} ?年 ?)?(?<!\d)(?P<month>{_NUMBER}) ?月份?"
_WEEK_ZH = r"(?:(?<![早晚马])上上?|[这本])个?(?:周|星期|礼拜)"
_FULL_DATE = rf"(?<![\d.]){_YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)(?!\d)[日号]?"
_IN_WORDS = (
    rf"\b{_DAY} ?(?:of ?)?{_MONTH}(?:,? ?{_YEAR}\b|(?!\d))",
    rf"\b{_MONTH} ?(?:the ?)?{_DAY}(?:,? ?{_YEAR})?\b",
)
_TIME_OF_DAY = (
    r"(?<=..)(?:[早晚]上|[上中下]午|白天|夜里|凌晨|那天)$|(?:(?<=day)|(?<=day's))(?:morning|afternoon|evening|night)$"
)
# Every form that `period_in` looks for holds one of these, and compiling the forms takes longer than a search.
_SIGN_OF_A_TIME = lazy(
    rf"\d|[天日月年周昨今]|星期|礼拜|最近|day|night|this|last|past|recently|lately|(?<![a-z])(?:{'|'.join(_MONTHS)})"
)
_UNIT = lazy(r"[a-z]+|[A-Z]+|\d+(?:[-/.]\d+)*|\w")
_MOST_UNITS, _UNITS_OF_A_TIME = 40, 14
_JOINER = lazy(r" (?:to|until|till|through|and) |[-~～–到至和跟与、]")
_OTHER_YEAR = lazy(r"(?P<zh>[今去前])年的?(?P<after>.+)|(?P<before>.+) (?:last year|a year ago)")
_LATE_IN_A_LEAP_YEAR = date(2024, 12, 31)  # from which every day of a month has been

_Span = tuple[date, date]  # the first day and the last
_Forms = dict[str, Callable[[re.Match[str], date], _Span]]


class Period(Struct, frozen=True):
    first: date
    last: date
    words: str  # that named it
    relative: bool = False


def parse_day(text: str, today: date) -> date:
    """Read a day as people type it. Without a year, a month or a week, it is the latest such day up to today."""
    match = _match_typed(text)
    period = _period(match, today, today) if match else None
    if period is None:
        raise UsageProblem(problems.BAD_DAY(text=text[:40]))
    return period.first


def parse_period(text: str, today: date) -> Period:
    """Read a day, or several such as "last week". A period that is not over yet ends today."""
    period = _typed_period(text, today)
    if period is None:
        raise UsageProblem(problems.BAD_DAY(text=text[:40]))
    return period


def is_time(text: str) -> bool:
    """Whether the text has the form of a day or of a period."""
    return is_day(text) or _typed_period(text, _LATE_IN_A_LEAP_YEAR) is not None


def is_this_week(text: str) -> bool:
    return bool(re.fullmatch(r"[这本]一?个?(?:周|星期|礼拜)|this ?(?:week|wk)", _plain(text)))


def time_named(text: str, today: date) -> str:
    """Return the longest run of words in a short message that is a day or a period, or that fails as a date."""
    units = list(_UNIT.finditer(text))[:_MOST_UNITS]
    for size in range(min(len(units), _UNITS_OF_A_TIME), 0, -1):
        runs = [text[first.start() : last.end()] for first, last in zip(units, units[size - 1 :], strict=False)]
        times = [run for run in runs if _typed_period(run, today) or (is_day(run) and re.search(r"[^\d.]", run))]
        if times:
            return max(times, key=is_day)  # "feb 3" rather than "for feb"
    return ""


def is_day(text: str) -> bool:
    """Whether the text has the form of a day, though it may name none, as "2026-02-30" does."""
    return _match_typed(text) is not None


def date_in(text: str) -> date | None:
    """Return the first date that is written out in full."""
    match = re.search(_FULL_DATE, text)
    if not match and re.search(_YEAR, text):
        in_words = (re.search(form, text.lower()) for form in _IN_WORDS)
        match = next((found for found in in_words if found and found["year"]), None)
    period = _period(match, date.max, date.max) if match else None
    return period.first if period else None


def period_in(text: str, today: date, latest: date) -> Period | None:
    """Find a day or a period in lower-case text. A date with no year is the last such one up to `latest`."""
    if not _SIGN_OF_A_TIME.search(text):
        return None
    matches = (re.search(form, text, re.ASCII) for form in _DAYS | _PERIODS)
    periods = filter(None, (_period(match, today, latest) for match in matches if match))
    return min(periods, key=lambda period: period.relative, default=None)


def _match_typed(text: str) -> re.Match[str] | None:
    typed = _plain(text).replace(" ", "")
    typed = re.sub(rf"({'|'.join(_MONTHS)})[a-z]{{1,6}}", r"\1", typed)  # a month may be misspelt
    typed = re.sub(_TIME_OF_DAY, "", typed)
    return next(filter(None, (re.fullmatch(form, typed) for form in _DAYS | _TYPED_DAYS)), None)


def _match_period(text: str) -> re.Match[str] | None:
    typed = _plain(text)
    return next(filter(None, (re.fullmatch(form, typed) for form in _TYPED_PERIODS)), None)


def _plain(text: str) -> str:
    return " ".join(folded(unicodedata.normalize("NFKC", text[:100])).split())


def _typed_period(text: str, today: date) -> Period | None:
    plain = _plain(text)
    if since := re.fullmatch(r"since (.+)|从?(.+?)(?:以来|到现在|至今)", plain):
        start = _one_time(since[1] or since[2], today)
        return Period(start.first, today, text) if start and start.first <= today else None
    period = _one_time(plain, today) or (None if is_day(plain) else _range(plain, today))
    if period is None:
        return None
    return Period(period.first, max(period.first, min(period.last, today)), text, period.relative)


def _one_time(text: str, today: date) -> Period | None:
    if other := _OTHER_YEAR.fullmatch(text):
        year = today.year - "今去前".index(other["zh"] or "去")
        text = other["after"] or other["before"]
        is_now = re.fullmatch("今[天日]|这个?时候|today|this (?:day|time)", text)
        text = f"{year}-{today:%m-%d}" if is_now else f"{year}年{text}" if other["zh"] else f"{text} {year}"
    match = _match_typed(text) or _match_period(text)
    return _period(match, today, today) if match else None


def _range(text: str, today: date) -> Period | None:
    """Read two times with a word such as "to" between them."""
    text = re.sub("^(?:between |from |从)", "", text)
    for joiner in _JOINER.finditer(text):
        left, right = text[: joiner.start()].strip(), text[joiner.end() :].strip()
        left, right = _as_a_day(left, beside=right), _as_a_day(right, beside=left)
        if (start := _one_time(left, today)) and (end := _one_time(right, today)):
            following = _next_such_day(right, start.first)
            is_a_pair = joiner[0] in (" and ", *"和跟与、")
            if following and not (is_a_pair and following.first > today):
                end = following
            return Period(min(start.first, end.first), max(start.last, end.last), text)
    return None


def _as_a_day(text: str, beside: str) -> str:
    """A number is a day of the month beside a date, as in "feb 3 to 5"."""
    is_beside_a_date = re.search(r"\d|[号日]", beside) and not re.fullmatch(_NUMBER, beside)
    return f"{text}号" if is_beside_a_date and re.fullmatch(_NUMBER, text) else text


def _next_such_day(text: str, start: date) -> Period | None:
    """Return the first day from `start` that a bare weekday or day of the month names."""
    match = _match_typed(text)
    if not match or _FORMS[match.re.pattern] not in (_weekday, _day_of_month) or re.search("[上这本]|last|this", text):
        return None
    days = (start + ahead * ONE_DAY for ahead in range(31))
    return next((same for day in days if (same := _period(match, day, day)) and same.first == day), None)


def _period(match: re.Match[str], today: date, latest: date) -> Period | None:
    read = _FORMS[match.re.pattern]
    is_relative = read is not _calendar_date
    try:
        first, last = read(match, today if is_relative else latest)
    except ValueError:
        return None
    return Period(first, last, match[0], is_relative) if is_relative or first.year in YEARS else None


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return _NUMBERS[text[:3]] if text[:3] in _NUMBERS else chinese_number(text)


def _calendar_date(match: re.Match[str], latest: date) -> _Span:
    parts = {name: _number(text) for name, text in match.groupdict().items() if text}
    month, day = parts.get("month", 1), parts.get("day", 1)
    year = parts.get("year", latest.year if (month, day) <= (latest.month, latest.day) else latest.year - 1)
    first = date(year, month, day)
    if "day" in parts:
        return first, first
    return _month(first) if "month" in parts else _year(year)


def _day_of_month(match: re.Match[str], today: date) -> _Span:
    number = _number(match["day"])
    month = _last_month(today)[0] if "上" in match[0] or number > today.day else today
    return month.replace(day=number), month.replace(day=number)


def _weekday(match: re.Match[str], today: date) -> _Span:
    weekday = _number(match["day"]) - 1
    if re.search("[上这本]|this|week", match[0]):
        day = _monday(match, today) + weekday * ONE_DAY
    else:
        latest = today - ONE_DAY if "last" in match[0] else today
        day = latest - (latest.weekday() - weekday) % 7 * ONE_DAY
    return day, day


def _week(match: re.Match[str], today: date) -> _Span:
    monday = _monday(match, today)
    first = monday + 5 * ONE_DAY if match[0].endswith(("末", "end")) else monday
    return first, monday + 6 * ONE_DAY


def _weekend(today: date) -> _Span:
    saturday = today - (today.weekday() - 5) % 7 * ONE_DAY
    return saturday, saturday + ONE_DAY


def _monday(match: re.Match[str], today: date) -> date:
    return today - timedelta(days=today.weekday(), weeks=1 if "last" in match[0] else match[0].count("上"))


def _counted_back(match: re.Match[str], today: date) -> _Span:
    unit = 7 if re.search("week|周|星期|礼拜", match[0]) else 1
    return _ago(today, _number(match["count"]) * unit)


def _ago(today: date, days: int) -> _Span:
    return today - days * ONE_DAY, today - days * ONE_DAY


def _last_days(match: re.Match[str], today: date) -> _Span:
    """Count today as one of them."""
    unit = 30 if re.search("month|月", match[0]) else 7 if re.search("week|周|星期|礼拜", match[0]) else 1
    return today - (max(1, _number(match["count"] or "1") * unit) - 1) * ONE_DAY, today


def _month(day: date) -> _Span:
    from calendar import monthrange

    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def _last_month(today: date) -> _Span:
    return _month(today.replace(day=1) - ONE_DAY)


def _year(year: int) -> _Span:
    return date(year, 1, 1), date(year, 12, 31)


# These name a day wherever they stand.
_DAYS: _Forms = {
    _FULL_DATE: _calendar_date,
    rf"{_MONTH_ZH} ?(?P<day>{_NUMBER}) ?[日号]": _calendar_date,
    **dict.fromkeys(_IN_WORDS, _calendar_date),
    r"大{1,2}前天|前天|\b(?:the ?)?day ?before ?yesterday\b": lambda match, today: _ago(
        today, 2 + match[0].count("大")
    ),
    r"昨[天日晚夜儿]|\byesterday\b|\blast ?night\b": lambda match, today: _ago(today, 1),
    r"今[天日早晚儿]|\b(?:today|tonight|this ?(?:morning|afternoon|evening))\b": lambda match, today: _ago(today, 0),
    rf"(?<!\d)(?P<count>{_NUMBER}) ?天前": _counted_back,
    r"\b(?P<count>\d\d?) ?days ?ago\b": _counted_back,
    rf"{_WEEK_ZH}(?P<day>[一二三四五六日天])": _weekday,
    r"\blast ?(?P<day>mon|tues|wednes|thurs|fri|satur|sun)day\b": _weekday,
}
# These name a day only by themselves. In a sentence they may be a number, a deadline or a habit.
_TYPED_DAYS: _Forms = {
    r"(?P<year>\d{4})-?(?P<month>\d\d)-?(?P<day>\d\d)": _calendar_date,
    r"(?P<month>0?[1-9]|1[0-2])[-/.](?P<day>\d\d?)": _calendar_date,
    rf"{_MONTH_ZH}(?P<day>{_NUMBER})": _calendar_date,
    rf"(?:[上这本]个?月|(?=.*[日号]))(?P<day>{_NUMBER})[日号]?": _day_of_month,
    r"(?:on)?(?:the)?(?P<day>\d\d?)(?:st|nd|rd|th)": _day_of_month,
    "昨儿个|昨个儿?|yday|ytd|lastnite|yest|ye?st[aer]{0,3}d[aiy]{1,3}": lambda match, today: _ago(today, 1),
    "今儿个|今个儿?|tdy|2day|tonite": lambda match, today: _ago(today, 0),
    "前[日晚儿]|a?couple(?:of)?daysago": lambda match, today: _ago(today, 2),
    rf"(?P<count>\d{{3}}|{_NUMBER}|an?|zero|{'|'.join(_COUNTS)})"
    r"(?:[天日周]|个?星期|个?礼拜|days?|weeks?)(?:[以之]?前|ago|back)": _counted_back,
    r"(?:上{1,3}|[这本])?个?(?:周|星期|礼拜)(?:的?(?:周|星期|礼拜))?(?P<day>[一二三四五六日天1-7])": _weekday,
    r"(?:last(?:week(?:'s)?)?|this|on)?(?P<day>mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"\.?(?:(?:of)?lastweek)?": _weekday,
}
_MONTHS_BACK: _Forms = {
    r"上个?月|\blast month\b": lambda match, today: _last_month(today),
    r"[这本]个?月|\bthis month\b": lambda match, today: _month(today),
}
# These name several days by themselves.
_TYPED_PERIODS: _Forms = {
    r"(?:上{1,3}|[这本])一?个?(?:周|星期|礼拜)末?|(?:last|this) ?(?:week(?:end)?|wk)": _week,
    r"周末|(?:the )?weekend": lambda match, today: _weekend(today),
    r"(?:最近|过去|近)?的?(?:一个?(?:周|星期|礼拜)|[这前]?[几些]天)|最近|近期|近来|前两天|这段时间|这阵子"
    r"|(?:the |this |my )?(?:past )?week|(?:the )?(?:last|past)(?: few| couple(?: of)?| seven)? days|recently|lately": (
        lambda match, today: (today - 6 * ONE_DAY, today)
    ),
    **_MONTHS_BACK,
    rf"(?:最?近|[这前]|过去的?) ?(?P<count>{_NUMBER}) ?(?:[天日周]|个?星期|个?礼拜|个月)": _last_days,
    rf"(?:the )?(?:last|past) (?:(?P<count>\d\d?|{'|'.join(_COUNTS)}) (?:days|weeks|months)|month)": _last_days,
    _MONTH_ZH: _calendar_date,
    # Without "in" or a year, a short name is more often a word or a person.
    rf"(?:(?:in|during|for|last) |(?=[a-z]{{4}}|.*\d)){_MONTH}(?: {_YEAR})?": _calendar_date,
    r"今年|this year": lambda match, today: _year(today.year),
    r"去年|last year": lambda match, today: _year(today.year - 1),
}
# These are only for a search, where a wrong guess at the order of day and month does no harm.
_PERIODS: _Forms = {
    rf"\b(?P<day>\d\d?)[./](?P<month>\d\d?)[./]{_YEAR}\b": _calendar_date,
    rf"\b(?P<month>\d\d?)[./](?P<day>\d\d?)[./]{_YEAR}\b": _calendar_date,
    _MONTH_ZH: _calendar_date,
    rf"\b{_MONTH},? (?:of )?{_YEAR}\b": _calendar_date,
    rf"\b(?:in|of|during|early|late|mid|since|last)[ -]{_MONTH}": _calendar_date,
    r"^\s*(?P<month>0?[1-9]|1[0-2])[./-](?P<day>\d\d)(?=\s*$|\s*[做干聊发])": _calendar_date,
    rf"\b{_YEAR}-(?P<month>\d\d)\b": _calendar_date,
    rf"(?:\b(?:in|during|of) |(?=\d{{4}} ?年)){_YEAR}(?: ?年|\b)": _calendar_date,
    rf"(?:最近|这|过去|\blast |\bpast ) ?(?P<count>{_NUMBER})(?: ?天| days\b)": (
        lambda match, today: (_counted_back(match, today)[0], today)
    ),
    rf"{_WEEK_ZH}末?|\b(?:last|this) week(?:end)?\b": _week,
    **_MONTHS_BACK,
    r"去年|\blast year\b": lambda match, today: _year(today.year - 1),
    r"[这前]几天|最近(?=都?在?[做干聊忙][了过]?些?(?:什么|啥))|\bthe other day\b|(?<=\bdo )(?:recently|lately)\b": (
        lambda match, today: (today - 7 * ONE_DAY, today)
    ),
}
_FORMS = _DAYS | _TYPED_DAYS | _TYPED_PERIODS | _PERIODS
