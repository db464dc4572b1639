from datetime import date
from zoneinfo import ZoneInfo

from core.text.days import Days, find_zone


def test_the_day_the_clocks_go_back_has_25_hours():
    days = Days(date(2026, 10, 25), date(2026, 10, 25), ZoneInfo("Europe/London"))
    assert days.end - days.start == 25 * 3600


def test_zones_are_found_in_any_case_and_paths_are_not_zones():
    assert find_zone("asia/shanghai").key == "Asia/Shanghai"
    for name in "Asia", "../etc/passwd", "Mars/Base":
        assert find_zone(name) is None
