from datetime import date

import pytest

from core.text.dates import period_in

TODAY = date(2026, 5, 12)  # a Tuesday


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
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    "text", ["may i ask", "port 2024", "版本 1.2.3", "13月40日", "马上周报", "3个月", "0000-00-00"]
)
def test_other_numbers_and_words_name_no_period(text):
    assert period_in(text, TODAY, TODAY) is None
