"""Values that skip pydantic come out as they would have with it."""

import pytest

from bot.fields import BadValue
from bot.settings import Settings
from bot.table import COMMANDS

TYPED = [
    *("", " ", "\x1c", "a\n", "0", "1", "007", "-1", "1.5", "101", "9" * 5000, "１", "²"),
    *("on", "Off", "yes", "a" * 201, "\udcff", "all", "Show", "待办", "en_US", "8点30", "25:00"),
    *("UTC", "a.example, hn", "https://a.example", "SOUL.md", "{}", "[]"),
]


def outcome(read, given):
    try:
        return {name: (value, type(value)) for name, value in vars(read(given)).items()}
    except BadValue as error:
        return error.name


@pytest.mark.parametrize("fields", dict.fromkeys([Settings, *(command.arguments for command in COMMANDS)]))
def test_reading_agrees_with_the_model(fields):
    required = {name: "a" for name, field in fields.by_name().items() if field.is_required()}
    for name in fields.by_name():
        for typed in TYPED:
            given = required | {name: typed}
            assert outcome(fields.read, given) == outcome(fields.read_by_model, given), given


def test_printed_settings_show_no_secret():
    assert "otter55bank" not in repr(Settings.read({"home": "/srv", "llm_api_key": "otter55bank"}))
