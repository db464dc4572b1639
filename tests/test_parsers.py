from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.openclaw import wrappers
from core.text.dates import date_in, parse_day, period_in
from core.text.strings import visible
from tests.parsers import PARSERS, PIECES

texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)
days = st.dates(date(1990, 1, 1), date(2099, 12, 31))


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=80)
@given(text=texts)
def test_any_text_is_read_soundly_or_refused(host, name, text):
    PARSERS[name](host, text)


@given(texts)
def test_a_message_with_no_sign_of_a_wrapper_has_none(text):
    if not wrappers._MAY_BE_WRAPPED.search(text := visible(text)):
        assert wrappers.peel(text) == [wrappers._peel_one(text, wrappers.Peeled())]


@given(days, days, st.sampled_from(["{}-{:02}-{:02}", "{}/{}/{}", "{}.{}.{}", "{}年{}月{}日"]))
def test_a_date_in_full_is_that_day_whenever_it_is_read(day, today, form):
    typed = form.format(day.year, day.month, day.day)
    period = period_in(f"what about {typed}?", today, today)
    assert parse_day(typed, today) == date_in(f"## {typed} log") == period.first == period.last == day


@given(days, days)
def test_a_date_with_no_year_is_the_last_such_day(day, today):
    typed = f"{day.month}月{day.day}日"
    found = parse_day(typed, today)
    assert found.month == day.month
    assert found.day == day.day
    assert 0 <= (today - found).days < (4 * 366 if typed == "2月29日" else 366)
    assert period_in(typed, today, today).first == found
