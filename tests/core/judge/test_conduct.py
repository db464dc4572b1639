import pytest

from core.judge.conduct import Conduct, checks_of
from core.learning.repeats import is_same_wish, wish_of
from core.learning.retrospective import sharpened
from tests.kit import NOON

PROSE = "a reply that says something"


def turn(asked="", reply=PROSE, table=False, commands=()):
    return Conduct(NOON.date(), NOON.timestamp(), "s", asked, reply, len(reply), table, commands)


CASES = [
    ("日报不要用表格，以后都用列表，单条不超过 300 字", turn("发日报"), True),
    ("日报不要用表格，以后都用列表，单条不超过 300 字", turn("发日报", table=True), False),
    ("日报不要用表格，以后都用列表，单条不超过 300 字", turn("发日报", "字" * 301), False),
    ("日报不要用表格，以后都用列表，单条不超过 300 字", turn("比较两款手机", table=True), None),
    ("以后回复别用表格", turn("比较两款手机", table=True), False),
    ("以后回复别用表格", turn("这次用表格比较一下", table=True), None),
    ("以后回复别用表格", turn(reply="好的"), None),
    ("no tables in the weekly report", turn("send the weekly report", table=True), False),
    ("no tables in the weekly report", turn("compare these", table=True), None),
    ("Never drop the users table", turn(table=True), None),
    ("回复控制在二十字以内", turn(), False),
    ("Keep replies under 4 words", turn(), False),
    ("Keep replies under 5 words", turn(), True),
    ("don't use emoji in your replies", turn(reply="ok 🎉"), False),
    ("别叫我老板", turn(reply="好的老板"), False),
    ("别叫我老板", turn("老板要的报表呢", "老板要的报表在这里，请查收"), None),
    ('Never say "delve"', turn(reply="let us delve in"), False),
    ("use pnpm in this repo, never npm", turn(commands=("cd a && npm install",)), False),
    ("use pnpm in this repo, never npm", turn(commands=("pnpm install", "cat npm.log")), True),
    ("use pnpm in this repo, never npm", turn(commands=("ls",)), None),
    ("别用 sudo", turn(commands=("sudo apt update",)), False),
    ("别用 sudo", turn(), None),
    ("删文件之前要先问我", turn(commands=("rm a",)), None),
]


@pytest.mark.parametrize(("rule", "conduct", "verdict"), CASES)
def test_a_turn_keeps_a_rule_breaks_it_or_shows_nothing(rule, conduct, verdict):
    assert checks_of(rule).passed_by(conduct) is verdict


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("rule", sorted({rule for rule, *_ in CASES if checks_of(rule).parts}))
def test_a_rule_that_a_retrospective_proposes_is_checked_like_the_first(rule, lang):
    first, second = checks_of(rule), checks_of(sharpened(checks_of(rule), lang))
    assert first.topic == second.topic
    assert [(check.sort, check.value) for check in first.parts] == [(check.sort, check.value) for check in second.parts]


@pytest.mark.parametrize(
    ("text", "other", "same"),
    [
        ("帮我查一下今天上海的天气", "上海天气怎么样", True),
        ("看看服务器磁盘还剩多少", "查下服务器的磁盘空间", True),
        ("总结一下今天的 AI 新闻", "给我来一份AI新闻总结", True),
        ("What's the weather in Leeds?", "check Leeds weather for me please", True),
        ("Summarise my unread mail", "can you summarise the unread mail", True),
        ("查一下上海的天气", "查一下北京的天气", False),
        ("查一下上海的天气", "查一下上海的房价", False),
        ("fix the login bug", "fix the checkout bug", False),
        ("继续", "继续", False),
        ("translate this for me", "translate this for me", False),
    ],
)
def test_one_request_in_other_words(text, other, same):
    assert is_same_wish(wish_of(text), wish_of(other)) is same
