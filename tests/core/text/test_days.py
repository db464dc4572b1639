from datetime import date
from zoneinfo import ZoneInfo

import pytest

from core.text.days import Days, find_zone, parse_day
from core.wording import UsageProblem

TODAY = date(2027, 1, 3)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-24",
        "2026/12/24",
        "2026.12.24",
        "20261224",
        "2026年12月24日",
        "12月24日",
        "12月24号",
        "12/24",
        "12-24",
        "上个月24号",
        "２０２６－１２－２４",
    ],
)
def test_dates_as_people_type_them(typed):
    assert parse_day(typed, TODAY) == date(2026, 12, 24)


@pytest.mark.parametrize(("typed", "day"), [("今天", 3), ("Yesterday", 2), ("昨天", 2), ("前天", 1), ("1月3日", 3)])
def test_dates_relative_to_today(typed, day):
    assert parse_day(typed, TODAY) == date(2027, 1, day)


@pytest.mark.parametrize("typed", ["", "2026-02-30", "01/02/2026", "0001-01-01", "9999-12-31", "soon"])
def test_an_impossible_or_ambiguous_date_is_refused(typed):
    with pytest.raises(UsageProblem, match="Write it as"):
        parse_day(typed, TODAY)


def test_the_day_the_clocks_go_back_has_25_hours():
    days = Days(date(2026, 10, 25), date(2026, 10, 25), ZoneInfo("Europe/London"))
    assert days.end - days.start == 25 * 3600


def test_zones_are_found_in_any_case_and_paths_are_not_zones():
    assert find_zone("asia/shanghai").key == "Asia/Shanghai"
    assert [find_zone(name) for name in ("Asia", "../etc/passwd", "Mars/Base")] == [None, None, None]


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *((typed, 8) for typed in ("上周五", "上星期五", "上個禮拜五", "周五", "last friday", "Friday", "5天前")),
        *((typed, 11) for typed in ("周一", "这周一", "本周一", "monday", "两天前", "2 days ago")),
        *((typed, 10) for typed in ("大前天", "3天前", "三天前", "上周日", "three days ago")),
        ("上周一", 4),  # weeks begin on Monday
        ("周三", 13),
    ],
)
def test_a_recent_day_as_people_name_it_on_a_wednesday(typed, day):
    assert parse_day(typed, date(2026, 5, 13)) == date(2026, 5, day)


def test_a_day_of_two_words_needs_no_quotes(host):
    assert host("day", "last", "friday").data["date"] == host.say("/memory 上周五").data["date"] == "2026-05-08"
