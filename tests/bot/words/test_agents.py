"""Plain words about one agent, or about a name that is none."""

import pytest

from bot.words.names import nearest_agents
from bot.words.reader import read
from tests.kit import DAY


@pytest.fixture
def team(host):
    return host.configure("main", "writer")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("昨天 coder 做了什么", "coder"),
        ("阿福今天都干啥了", "阿福"),
        ("coder 记得什么", "coder"),
        ("coder 这周花了多少 token", "coder"),
        ("what did coder do yesterday", "coder"),
        ("昨天 writer 做了什么", ""),
        ("你们昨天都干了啥", ""),
        ("今天下午做了什么", ""),
        ("明天要做什么", ""),
        ("what did everyone do today", ""),
        ("make sure to remember that tea is at four", ""),
        ("让大家记住周五不发货", ""),
        ("二月份花了多少 token", ""),
    ],
)
def test_only_a_name_that_no_agent_has_is_unknown(line, name):
    assert read(line, DAY, {"main": "main", "writer": "writer"}).unknown_agent == name


def test_a_day_of_an_unknown_agent_says_whose_it_is_instead(team):
    text = team.talk("what did coder do yesterday").text
    assert text.startswith('There is no agent "coder", so this is for all of them.\nYour agents: main, writer\n\n📔')


def test_words_for_an_unknown_agent_go_to_no_other_without_a_yes(team):
    assert "so main would keep this" in team.talk("tell coder to remember that tea is at four").text
    assert not team.memory.exists()
    team.talk("yes")
    assert "tea is at four" in team.memory.read_text()


def test_words_that_are_asked_about_first_still_go_to_the_agent_named(team):
    team.talk("让 writer 记住 周五不发货？")
    assert team.talk("好").data["agent"] == "writer"


@pytest.mark.parametrize("line", ["what did writer do yesterday", "writer 这周", "writer 还有什么没做完"])
def test_an_empty_reply_about_one_agent_names_it(team, line):
    assert "writer" in team.talk(line).text


def test_asking_which_agents_there_are_names_them(team):
    assert "writer" in team.talk("有哪些 agent").text


@pytest.mark.parametrize("line", ["以后日记改到早上八点发", "不要再发日报了", "send my diary at 7am", "stop the diary"])
def test_a_wish_for_another_hour_or_for_no_diary_names_the_setting(host, line):
    assert "CLAWDIARY_PUSH_AT" in host.talk(line).text


@pytest.mark.parametrize(("name", "near"), [("writter", ["writer"]), ("财务", ["caiwu"]), ("阿福", [])])
def test_the_nearest_agent_is_found_by_spelling_or_by_pinyin(name, near):
    assert nearest_agents(name, {agent: agent for agent in ("main", "writer", "caiwu", "chuna")}) == near


def test_a_note_for_a_misspelt_agent_is_offered_to_the_nearest(team):
    team.talk("tell writter to remember that tea is at four")
    assert team.talk("yes").data["agent"] == "writer"


def test_many_agents_are_not_listed_for_an_unknown_name(host):
    host.configure("main", *(f"shop{number}" for number in range(8)))
    assert "shop7" not in host.talk("tell coder to remember that tea is at four").text


def test_quiet_agents_share_one_line_of_a_run(team):
    assert "main, writer: no conversations" in team("run").text
