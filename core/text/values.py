"""Numbers, times and weekdays in one spelling, so that 晚上七点, 7pm and 19:00 compare equal."""

import re

from core.text.patterns import lazy
from core.text.strings import chinese_number

# Each value becomes one word, whose first letter gives its type.
NUMBER, TIME, WEEKDAY = "Ⓝ", "Ⓣ", "Ⓦ"

_UNITS_ZH = (
    "[个次天周月年点号日分秒小元块万瓶杯片本台名位款种岁度楼层条张件份页人倍成%期轮组折遍篇字"
    "顿斤克米勺粒颗套笔句题趟场节]"
)
# Only before a unit: 统一 and 三联 hold no number.
_NUMBER_ZH = lazy(
    rf"(?<![统唯同万初])(?!一点(?!钟|半|\d))(?:[零一二两三四五六七八九十][零一二两三四五六七八九十百千]{{0,7}})(?={_UNITS_ZH}|$)"
)
_NUMBERS_EN = dict(
    zip("one two three four five six seven eight nine ten eleven twelve".split(), range(1, 13), strict=True)
)
_NUMBERS_EN |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "once": 1, "twice": 2}
_NUMBER_EN = lazy(rf"\b(?:{'|'.join(_NUMBERS_EN)})\b", re.ASCII)
_DAYS_EN = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_WEEKDAY = lazy(rf"(?<![两\d])(?:周|星期|礼拜)([一二三四五六日天])(?!次)|\b({'|'.join(_DAYS_EN)})days?\b", re.ASCII)
_MONTHS = "january february march april may june july august september october november december".split()
_MONTH = lazy(rf"\b(?:{'|'.join(month for month in _MONTHS if month != 'may')})\b|(?<=\d )may\b|\bmay(?= \d)", re.ASCII)
_IDIOMS = {"半年": "6个月", "每季度": "3个月", "半小时": "30分钟", "一刻钟": "15分钟", "半价": "5折"}
_IDIOMS |= {"quarterly": "3 months", "half an hour": "30 minutes", "noon": "12:00", "midnight": "0:00"}
_IDIOM = lazy("|".join(rf"\b{words}\b" if words.isascii() else words for words in _IDIOMS), re.ASCII)
_DAY_FIRST = lazy(rf"\b(\d\d?)(?:st|nd|rd|th)? (?:of )?({'|'.join(_MONTHS)})\b", re.ASCII)
_SPOKEN_TIME = lazy(r"\b(\d\d?(?::\d\d)?) (?:in the|at) (morning|afternoon|evening|night)\b", re.ASCII)
_BARE_HOUR = lazy(r"\bat \d\d?(?= now\b| on |\.?$)", re.ASCII)
_TIME = lazy(
    r"(?P<part>凌晨|早上?|上午|中午|下午|傍晚|晚上?)? ?(?<![\d.:/])(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?![\d:])| ?点(?:(?P<half>半)|(?P<past>\d\d)分?)?|(?= ?[ap]m\b)) ?(?P<suffix>[ap]m\b)?",
    re.ASCII,
)
_SPAN = lazy(r"(\d{1,3}) ?(?:个?(月)(?<=个月)|(周|个?星期|weeks?\b)|(months?\b))", re.ASCII)
_NUMBER = lazy(r"(?<![\w./:~@-])[$£€¥]?(\d+(?:,\d{3})*(?:\.\d+)?)(?:st|nd|rd|th)?(?::\d+)?(?![\d/]|[.:-]\w)", re.ASCII)


def with_values(text: str) -> str:
    """Rewrite each value in a lower-case text as one marked word."""
    text = _WEEKDAY.sub(_weekday, text)
    text = _NUMBER_ZH.sub(lambda match: str(chinese_number(match[0])), text)
    text = _NUMBER_EN.sub(lambda match: str(_NUMBERS_EN[match[0]]), text)
    text = _DAY_FIRST.sub(r"\2 \1", text)
    text = _SPOKEN_TIME.sub(lambda match: f"{match[1]}{'am' if match[2] == 'morning' else 'pm'}", text)
    text = _BARE_HOUR.sub(r"\g<0>:00", text)
    text = _MONTH.sub(lambda match: f"{_MONTHS.index(match[0]) + 1} 月", text)
    text = _IDIOM.sub(lambda match: _IDIOMS[match[0]], text)
    text = re.sub(r"(?<!\d)(\d)成", r"\g<1>0%", _SPAN.sub(_in_days, _TIME.sub(_time, text)))
    return _NUMBER.sub(_number, text)


def _weekday(match: re.Match[str]) -> str:
    number = min("一二三四五六日天".index(match[1]), 6) if match[1] else _DAYS_EN.index(match[2])
    return f" {WEEKDAY}d{number} "


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match["hour"]), 30 if match["half"] else int(match["minute"] or match["past"] or 0)
    late = match["suffix"] == "pm" or (match["part"] or " ")[0] in "下傍晚"
    if late and hour < 12:
        hour += 12
    elif hour == 12 and match["suffix"] == "am":
        hour = 0
    return f" {TIME}h{hour}m{minute} "


def _in_days(match: re.Match[str]) -> str:
    return f"{int(match[1]) * (7 if match[3] else 30)} 天 "


def _number(match: re.Match[str]) -> str:
    currency = match[0][0] if not match[0][0].isdigit() else ""
    return f" {NUMBER}{re.sub('[^0-9.:]', '', match[0])} {currency} "
