import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.command_line import words_in
from bot.context import Place
from bot.table import COMMANDS, Access
from tests.kit import RULE


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("/memory today", "12"),
        ("/记忆 今天", "12"),
        ("／记忆今天", "12"),
        ("  /Memory\u3000 TODAY  ", "12"),
        ("／ｍｅｍｏｒｙ　ｔｏｄａｙ", "12"),
        ("@日记机器人\u2005/memory today", "12"),
        ("@_user_1 <@!123> /memory@diary_bot today —agent main", "12"),
        ("/memory day 昨天", "11"),
        ("/记忆 昨天", "11"),
        ("/记忆：昨天。", "11"),
        ("/memory today @diary_bot", "12"),
        ("/memory day 5月 10日", "10"),
        ("/memory day 2026/5/9", "09"),
    ],
)
def test_commands_as_people_type_them(host, line, day):
    assert host.say(line).data["date"] == f"2026-05-{day}"


@pytest.mark.parametrize("line", ["", "hello", "/new", "see /memory today", "@a " * 9999])
def test_other_lines_are_not_for_us(line):
    assert words_in(line) is None


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("/memory retor", "/memory retro"),
        ("/memroy today", "/memory?"),
        ("/记亿 今天", "/记忆"),
        ("/memory job lst", "job list"),
    ],
)
def test_a_typo_gets_a_suggestion(host, line, suggestion):
    reply = host.say(line)
    assert reply.status == 2
    assert suggestion in reply.text


@given(st.text("ab 中\"'“”`\\;$-，／", min_size=1).map(lambda text: f"x{text}x"))
def test_free_text_runs_to_the_end_as_typed(text):
    assert words_in(f"/memory remember --agent coder {text}") == ["remember", "--agent", "coder", "--", text]
    assert words_in(f"/记忆 记住：{text}") == ["记住", "--", text]


@pytest.mark.parametrize("line", ["/记忆 记住了周五交。", "/记忆 记住 ：周五交。", "/memory remember：周五交。"])
def test_what_joins_a_command_to_its_text_is_not_the_text(line):
    assert words_in(line)[1:] == ["--", "周五交。"]


def test_free_text_is_never_a_flag(host):
    host.say("/memory remember --force is banned; see --help")
    assert "--force is banned; see --help" in host.memory.read_text()


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_each_command_is_offered_only_where_it_may_be_used(host, command):
    host.chat(RULE)
    listed = re.findall(r"(?<=[-:,] )[a-z ]+(?=[:,\n])", host.say("/memory help --all").text)
    assert (command.name in listed) == (command.access is not Access.TERMINAL)
    if command.access is Access.TERMINAL:
        assert "only on the server" in host.say(f"/memory {command.name}").text
    before = host.files(host.home)
    text = host.say(f"/memory {command.name}", place=Place.GROUP).text
    assert "PDF" not in text
    assert str(host.home) not in text
    assert host.files(host.home) == before


def test_a_group_does_not_learn_the_agents_names_from_an_error(host):
    assert "main" not in host.say("/memory today --agent x", place=Place.GROUP).text
    assert "Did you mean" in host.say("/memory wekk --agent x", place=Place.GROUP).text


def test_the_console_gives_one_reply_for_each_line(host):
    lines = '/memory remember it\'s "fine"\r\n\nhello\n/memory undo\n/memory demo'
    done = host.program("chat", "--json", input=lines)
    remembered, hint, question, refused = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert remembered["added"]
    assert hint["understood"] is None
    assert not refused["ok"]
    assert question["buttons"][0]["command"] == f"confirm {question['proposal']}"
    assert 'it\'s "fine"' in host.memory.read_text()
    assert "Undid" in host.program("chat", input=f"/memory confirm {question['proposal']}").stdout
