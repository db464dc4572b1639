import pytest

from bot.chat.numbers import ALL, plain_answer, read_answer

READINGS = {
    (
        "1 3 要",
        "一和三要",
        "①③要",
        "keep 1, 3",
        "第1个和第3个都要",
        "１、３ 记住",
        "1 3 yes",
        "confirm 1 3",
        "要1和3",
    ): [("yes", (1, 3), "")],
    ("1要2不要", "keep 1 drop 2", "第一个要，第二个不用了", "1 yes, 2 no"): [("yes", (1,), ""), ("no", (2,), "")],
    ("都不要", "全部不要了", "drop all"): [("no", (ALL,), "")],
    ("全要", "都记住吧", "keep them all", "都留着"): [("yes", (ALL,), "")],
    ("1要，其他不要",): [("yes", (1,), ""), ("no", (ALL,), "")],
    ("1-3 不要", "1到3都不要", "don't keep 1 to 3"): [("no", (1, 2, 3), "")],
    ("2 搞定了", "第二件办完了", "2 is done", "done 2"): [("done", (2,), "")],
    ("忘掉 12", "把第十二条删掉", "forget the 12th one"): [("forget", (12,), "")],
    ("打开 2", "看一下第二个", "open #2"): [("open", (2,), "")],
    ("为什么 2", "why 2?"): [("why", (2,), "")],
    ("2", "②", "the second one", "第二个"): [("pick", (2,), "")],
    ("第二个不对，应该是 B座，3楼", "2 改成B座，3楼", "②错了，是B座，3楼", "change 2 to B座，3楼"): [
        ("edit", (2,), "B座，3楼")
    ],
    ("不要忘掉 3", "1 要 2"): [],
    (
        "1 要吗",
        "keep 2?",
        "周三",
        "2 没搞定",
        "记住 8080",
        "看一下",
        "2026-03-22",
        "三是个好数字",
        "undo 2",
        "十分好",
    ): None,
}


@pytest.mark.parametrize(("line", "said"), [(line, said) for lines, said in READINGS.items() for line in lines])
def test_an_answer_is_read_whole_or_not_at_all(line, said):
    assert read_answer(line) == said


@pytest.mark.parametrize("line", ["好吗", "好久不见", "不知道", "yesterday", "no idea", "对一下"])
def test_talk_that_starts_like_yes_or_no_is_neither(line):
    assert plain_answer(line) is None
