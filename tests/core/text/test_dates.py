from datetime import date

import pytest

from core.text.dates import parse_day, parse_period, period_in
from core.wording import UsageProblem

TODAY = date(2026, 5, 12)  # a Tuesday
NEW_YEAR = date(2027, 1, 3)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("昨天做了什么", "2026-05-11", "2026-05-11"),
        ("大前天", "2026-05-09", "2026-05-09"),
        ("三天前", "2026-05-09", "2026-05-09"),
        ("上周五的会", "2026-05-08", "2026-05-08"),
        ("上周", "2026-05-04", "2026-05-10"),
        ("上个月", "2026-04-01", "2026-04-30"),
        ("十二月二十四号", "2025-12-24", "2025-12-24"),
        ("3月份的账", "2026-03-01", "2026-03-31"),
        ("2024年2月", "2024-02-01", "2024-02-29"),
        ("see 2026/4/3", "2026-04-03", "2026-04-03"),
        ("on 3rd of april, 2023", "2023-04-03", "2023-04-03"),
        ("on april 3", "2026-04-03", "2026-04-03"),
        ("on 04/13/2025", "2025-04-13", "2025-04-13"),
        ("in june", "2025-06-01", "2025-06-30"),
        ("last tuesday", "2026-05-05", "2026-05-05"),
        ("the day before yesterday", "2026-05-10", "2026-05-10"),
    ],
)
def test_a_period_is_read_as_people_say_it(text, first, last):
    period = period_in(text, TODAY, TODAY)
    assert str(period.first) == first
    assert str(period.last) == last


@pytest.mark.parametrize(
    "text",
    [
        "may i ask",
        "port 2024",
        "版本 1.2.3",
        "13月40日",
        "马上周报",
        "3个月",
        "0000-00-00",
        "last30days",
        "15日前",
        "周五",
    ],
)
def test_other_numbers_and_words_name_no_period(text):
    assert period_in(text, TODAY, TODAY) is None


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
        "24th of December",
        "dec 24, 2026",
        "2026年十二月二十四日",
        "２０２６－１２－２４",
    ],
)
def test_dates_as_people_type_them(typed):
    assert parse_day(typed, NEW_YEAR) == date(2026, 12, 24)


@pytest.mark.parametrize(("typed", "day"), [("今天", 3), ("Yesterday", 2), ("昨天", 2), ("前天", 1), ("1月3日", 3)])
def test_dates_relative_to_today(typed, day):
    assert parse_day(typed, NEW_YEAR) == date(2027, 1, day)


@pytest.mark.parametrize("typed", ["", "2026-02-30", "01/02/2026", "0001-01-01", "9999-12-31", "soon"])
def test_an_impossible_or_ambiguous_date_is_refused(typed):
    with pytest.raises(UsageProblem, match="Write it as"):
        parse_day(typed, NEW_YEAR)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *((typed, 8) for typed in ("上周五", "上星期五", "上個禮拜五", "周五", "last friday", "Friday", "5天前")),
        *((typed, 11) for typed in ("周一", "这周一", "本周一", "monday", "两天前", "2 days ago")),
        *((typed, 10) for typed in ("大前天", "3天前", "三天前", "上周日", "three days ago")),
        *((typed, 12) for typed in ("yesterdy", "yesteday", "yest", "tues", "Tues.")),
        ("two days back", 11),
        ("上周一", 4),  # weeks begin on Monday
        ("周三", 13),
    ],
)
def test_a_recent_day_as_people_name_it_on_a_wednesday(typed, day):
    assert parse_day(typed, date(2026, 5, 13)) == date(2026, 5, day)


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("二月份", "2026-02-01", "2026-02-28"),
        ("in december", "2025-12-01", "2025-12-31"),
        ("去年三月", "2025-03-01", "2025-03-31"),
        ("today last year", "2025-05-13", "2025-05-13"),
        ("2月1号到5号", "2026-02-01", "2026-02-05"),
        ("3到5号", "2026-05-03", "2026-05-05"),
        ("between feb 3 and feb 5", "2026-02-03", "2026-02-05"),
        ("feb 3-5", "2026-02-03", "2026-02-05"),
        ("昨天和前天", "2026-05-11", "2026-05-12"),
        ("上周一到周三", "2026-05-04", "2026-05-06"),
        ("monday to friday", "2026-05-11", "2026-05-13"),
        ("这三天", "2026-05-11", "2026-05-13"),
        ("past two weeks", "2026-04-30", "2026-05-13"),
    ],
)
def test_a_period_as_people_name_it_on_a_wednesday(typed, first, last):
    period = parse_period(typed, date(2026, 5, 13))
    assert str(period.first) == first
    assert str(period.last) == last


def test_a_day_of_two_words_needs_no_quotes(host):
    assert host("day", "last", "friday").data["date"] == host.say("/memory 上周五").data["date"] == "2026-05-08"
