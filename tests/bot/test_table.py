from pkgutil import resolve_name

import pytest

from adapters.chat.splitter import ONE_MESSAGE, length
from bot import help
from bot.table import COMMANDS


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_each_row_has_a_handler_and_help(host, command):
    assert callable(resolve_name(f"bot.commands.{command.handler}"))
    assert command.about.en in host("help", "--all").text
    assert command.name.split()[0] in host("--help").text
    assert help.form(command, host.context()) in host(*command.name.split(), "--help").text


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["tody"], "Did you mean clawdiary today"),
        (["xyz"], "clawdiary help"),
        (["job"], "Did you mean clawdiary job"),
        (["job", "run", "x"], "Choose from: nightly"),
        (["day"], "DATE is missing"),
        (["day", "soon"], "Cannot read the date"),
        (["run", "--date"], "--date lacks its value"),
        (["run", "--dry"], 'Did not expect "--dry"'),
        (["run", "--date", "today", "--since", "today"], "not both"),
        (["run", "--since", "2030-01-01"], "still to come"),
        (["run", "--agent", "nobody"], "Choose from: main"),
        (["run", "--agent", ""], "Choose from: main"),
        (["undo", "x"], "history command"),
        (["undo", "9" * 30], "history command"),
    ],
)
def test_bad_usage_names_the_cause_and_the_next_step(host, words, complaint):
    assert complaint in host(*words, status=2).text


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_help_in_a_chat_fits_one_message(host, lang):
    host.env["CLAWDIARY_LANG"] = lang
    assert length(host.say("/memory help").text) <= ONE_MESSAGE


def test_a_mistyped_flag_gets_the_nearest_one(host):
    assert "Did you mean --since?" in host("run", "--sinse", "yesterday", status=2).text


def test_help_takes_all_and_offers_the_nearest_command(host):
    assert host("help", "all").text == host("help", "--all").text
    assert "Did you mean clawdiary search?" in host("help", "serach", status=2).text
