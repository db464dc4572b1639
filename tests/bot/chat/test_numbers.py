import pytest

from bot.chat.numbers import ALL, LAST, plain_answer, read_answer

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
    ("remember 2", "don't forget 2", "不要忘掉 2", "actually keep two", "2 还是要吧", "2👍🏽", "ok, keep 2"): [
        ("yes", (2,), "")
    ],
    ("算了 2 不要了", "no wait, drop 2", "don't remember 2", "2👎"): [("no", (2,), "")],
    ("除了4都要", "除了4以外其他都要", "keep all except 4", "all but 4", "yes to all except 4"): [
        ("yes", (ALL,), ""),
        ("no", (4,), ""),
    ],
    ("drop all but 1", "none except 1"): [("no", (ALL,), ""), ("yes", (1,), "")],
    ("除了4不要，其他都要",): [("no", (4,), ""), ("yes", (ALL,), "")],
    ("keep 1, not 2", "keep one but not two"): [("yes", (1,), ""), ("no", (2,), "")],
    ("keep the first one but not the others",): [("yes", (1,), ""), ("no", (ALL,), "")],
    ("none", "neither of them", "一个都不要", "drop both", "三个都不要"): [("no", (ALL,), "")],
    ("前两个不要", "drop the first two"): [("no", (1, 2), "")],
    ("最后一个不要", "drop the last one"): [("no", (LAST,), "")],
    ("两个都搞定了", "both done"): [("done", (ALL,), "")],
    ("2 没搞定", "2 isn't done", "2 先不管", "2 明天再搞", "skip 2", "I'm not sure about 2"): [("skip", (2,), "")],
    ("1 要 2", "1 要吗", "keep 2?", "1 搞定了吗", "取消共享 1", "not 2"): [],
    (
        "不是302是305",
        "ok one second",
        "wait a second",
        "我要一个",
        "周三",
        "记住 8080",
        "看一下",
        "2026-03-22",
        "三是个好数字",
        "十分好",
    ): None,
}


@pytest.mark.parametrize(("line", "said"), [(line, said) for lines, said in READINGS.items() for line in lines])
def test_an_answer_is_read_whole_or_not_at_all(line, said):
    reading = read_answer(line)
    assert (reading and [part[:3] for part in reading]) == said


@pytest.mark.parametrize("line", ["好吗", "好久不见", "不知道", "yesterday", "no idea", "对一下"])
def test_talk_that_starts_like_yes_or_no_is_neither(line):
    assert plain_answer(line) is None
