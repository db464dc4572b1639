import json

import pytest

from bot.words.clues import scores_of
from bot.words.reader import Reading, read
from bot.words.table import ALIKE
from tests.kit import DAY, ROOT

AGENTS = {"main": "main", "coder": "coder", "writer": "writer", "小助手": "coder"}


def test_every_short_direct_message_reaches_its_command():
    for case in map(json.loads, (ROOT / "bench/data/words/short.jsonl").read_text().splitlines()):
        assert read(case["text"], DAY, AGENTS).command in case["ok"], case["text"]


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("writer为什么把草稿删掉了？", "search"),
        ("I always forget my keys", None),
        ("从早上到现在有啥进展", "today"),
        ("阿福都干啥了", "today"),
        ("把重复的删掉", "cleanup"),
        ("撤销删除", "undo"),
    ],
)
def test_a_word_of_another_command_does_not_mislead(text, command):
    assert read(text, DAY, AGENTS).command == command


def test_nineteen_in_twenty_labelled_messages_reach_their_command():
    cases = [json.loads(line) for line in (ROOT / "bench/data/words/mixed1.jsonl").read_text().splitlines()]
    right = sum(read(case["text"], DAY, AGENTS).command in case["ok"] for case in cases)
    assert right / len(cases) >= 0.95


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("小助手上周五干了啥", "day 2026-05-08 --agent coder"),
        ("昨天晚上用了多少ｔｏｋｅｎ😭", "day 2026-05-11 --tokens"),
        ("what did codr do on the 3rd", "day 2026-05-03 --agent coder"),
        ("這個禮拜都忙些什麼", "week 这个礼拜"),
        ("撤销 7 号", "undo 7"),
        ("what happened since friday", "week since friday"),
        ("send me the diary for feb 3", "day 2026-02-03"),
        ("去年今天干了啥", "day 2025-05-12"),
        ("4月31号干了啥", "day 4月31号"),
        ("上个月干了啥", "week 上个月"),
        ("前天和昨天", "week 前天和昨天"),
        ("怎么撤销", "help undo"),
    ],
)
def test_a_time_an_agent_and_a_number_become_arguments(text, words):
    reading = read(text, DAY, AGENTS)
    assert " ".join([reading.command, *reading.arguments]) == words


@pytest.mark.parametrize(
    ("text", "query"),
    [("你还记得我的车牌号吗", "我的车牌号"), ("我忘记端口了", "端口"), ("help me find the port", "the port")],
)
def test_a_search_loses_its_asking_words(text, query):
    assert read(text, DAY, AGENTS).text == query


@pytest.mark.parametrize(
    "text",
    [
        "记住了吗",
        "记住我说的话了没",
        "记住的东西有哪些",
        "我记住了",
        "记录一下今天的事",
        "do you remember my port",
        "remember I told you about the port?",
        "remember when we moved the server",
        "remembered it wrong",
        "save that for later",
        "我老婆喜欢百合",
        "以后回复短一点",
    ],
)
def test_only_a_plain_request_is_saved_at_once(text):
    reading = read(text, DAY, AGENTS)
    assert reading.command != "remember" or reading.is_guess or not reading.text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("记一下：每周五看新闻，清理重复的文件", "每周五看新闻，清理重复的文件"),
        ("remember that I want the weekly news summary", "I want the weekly news summary"),
    ],
)
def test_a_plain_request_is_saved_whatever_it_speaks_of(text, kept):
    assert read(text, DAY, AGENTS) == Reading("remember", text=kept)


@pytest.mark.parametrize("text", ["How tall is a giraffe?", "量子纠缠是怎么回事", "kubernetes", "冰岛温泉"])
def test_an_unknown_topic_is_a_search(text):
    assert read(text, DAY, AGENTS).command == "search"


@pytest.mark.parametrize("text", ["春节期间干了啥", "what happened 3 months ago"])
def test_a_time_that_was_not_read_is_remarked_on(text):
    assert read(text, DAY, AGENTS).remark


def test_weights_were_learnt_for_every_row_of_alike_words():
    assert [mark for mark in ALIKE if not scores_of([mark])] == []


def test_a_note_loses_the_quotes_around_it():
    assert read("please remember: “my hat size is 58”", DAY, AGENTS).text == "my hat size is 58"
