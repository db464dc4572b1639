from datetime import timedelta

import pytest
from msgspec import structs

from core.learning.corrections import is_correction
from core.learning.rules import add_rules
from core.store.items import Item, Kind, Scores
from tests.fakes.openclaw import openclaw
from tests.kit import DAY, NIGHT, NOON, agent, guest, shell

CORRECTION, RULE = "不对，日报不要用表格，以后都用列表", "日报不要用表格，以后都用列表"
DOUBTFUL = "No, replies must not have emoji."
AS_A_LIST, AS_A_TABLE = agent("- 订单 12 笔\n- 退款 1 笔，已处理"), agent("| 项 | 数 |\n|---|---|\n| 订单 | 12 |")


def live(host, number, *messages):
    if messages:
        host.chat(*messages, session=f"s{number}", at=NOON + timedelta(days=number))
    return host("job", "run", "nightly", now=NIGHT + timedelta(days=number))


def statuses(host):
    return [(rule["status"], rule["streak"]) for rule in host("rule", "list").data["rules"]]


def friday(host, number):
    return host("job", "run", "rules", now=NIGHT + timedelta(days=number)).text


def asked(host, number, kind):
    return [
        question["id"]
        for question in host("review", now=NIGHT + timedelta(days=number)).data["questions"]
        if question["kind"] == kind
    ]


def test_only_turns_that_bear_on_a_rule_count_and_each_once(host):
    live(host, 0, CORRECTION, agent("好的，日报以后都用列表，不再用表格。"))
    assert (
        host.file("evolution/rules.md")
        .read_text()
        .endswith(f"🟡pending | {DAY} | the owner corrected main\nRule: {RULE}\n")
    )
    live(
        host,
        1,
        "发日报",
        AS_A_LIST,
        "比较两款手机",
        AS_A_TABLE,
        "发日报",
        agent("NO_REPLY"),
        guest("发日报"),
        AS_A_TABLE,
    )
    live(host, 2)
    host("run", "--since", DAY, now=NIGHT + timedelta(days=2))
    assert statuses(host) == [("pending", 1)]
    assert "0 changed" in friday(host, 45)
    assert statuses(host) == [("pending", 1)]
    assert "archived" in friday(host, 61)


def test_one_long_run_equals_many_short_ones(host):
    for day, messages in enumerate(
        [[CORRECTION], *[["发日报", AS_A_LIST]] * 2, ["发日报", AS_A_TABLE], ["发日报", AS_A_LIST]]
    ):
        host.chat(*messages, session=f"s{day}", at=NOON + timedelta(days=day))
    host("run", "--since", DAY, now=NIGHT + timedelta(days=4))
    assert statuses(host) == [("pending", 1)]
    assert "Cause A" in host.file(f"evolution/retrospectives/{DAY + timedelta(days=4)}.md").read_text()


def test_a_doubtful_correction_is_no_rule_and_reaches_no_agent_until_it_is_confirmed(host):
    live(host, 0, DOUBTFUL)
    assert statuses(host) == []
    assert host("learn", "list").data["learnings"] == []
    assert "emoji" not in host("context", "may I use emoji in replies?").text
    host("confirm", asked(host, 0, "keep")[0], now=NIGHT + timedelta(days=3))
    assert statuses(host) == [("pending", 0)]
    assert len(host("learn", "list").data["learnings"]) == 1
    assert host("context", "hi").text.count("emoji") == 1
    assert "emoji" not in host("context", "--audience", "group", "hi").text
    host("undo")
    assert statuses(host) == []


def test_a_rule_graduates_with_no_second_copy(host):
    live(host, 0, "No, from now on don't use emoji in your replies.")
    live(host, 1, *["what now?", AS_A_LIST] * 3)
    assert "0 changed" in friday(host, 30)
    assert "graduated" in friday(host, 31)
    assert host.memory.read_text().count("emoji") == 1
    assert host("context", "hi").text.count("emoji") == 1


def test_a_correction_that_the_agent_saved_is_not_filed_again():
    item = Item(RULE, Kind.RULE, Scores(1, 1, 1, 1), ("corrects",), "main", "s1", "e1", NOON)
    assert is_correction(item)
    assert not is_correction(structs.replace(item, saved_in="SOUL.md"))


def test_a_rule_that_an_earlier_release_made_of_a_doubt_is_archived(host):
    world = host.context().world
    main, said, reason = world.installation.agent("main"), {"no emoji": NOON}, "the owner corrected main"
    world.change("rule", main, lambda draft: add_rules(draft, host.workspace, "main", said, reason, "en"))
    host("rule", "add", "Ask before deleting")
    assert "never confirmed" in friday(host, 3)
    assert statuses(host) == [("archived", 0), ("pending", 0)]


@pytest.mark.parametrize("way", ["reject", "forget"])
def test_a_rule_that_the_owner_does_not_want_leaves_no_trace(host, way):
    live(host, 0, DOUBTFUL)
    host("reject" if way == "reject" else "confirm", asked(host, 0, "keep")[0])
    if way == "forget":
        host("confirm", host("forget", "emoji").data["proposal"])
    live(host, 1)
    assert statuses(host) == []
    assert "emoji" not in host("context", "emoji?").text + host("learn", "list").text


def test_deleting_the_memory_retires_the_rule(host):
    live(host, 0, CORRECTION)
    host.memory.write_text("")
    assert "表格" not in host("context", "发日报").text
    assert "gone from long-term memory" in friday(host, 3)
    assert host("undo").data["undone"] == 1  # the run, and not the review


def test_a_rule_with_no_check_goes_by_the_owners_word(host):
    live(host, 0, "错了，删文件之前要先问我")
    assert "your word" in host.say("/记忆 规则").text
    for _ in range(3):
        host.say("/记忆 规则 做到 删文件")
    assert statuses(host) == [("active", 3)]
    live(host, 8, "说了多少次了，删文件之前要先问我")
    assert statuses(host) == [("pending", 0)]
    assert host("learn", "list").data["learnings"][0]["count"] == 2
    weeks = host("status", now=NIGHT + timedelta(days=8)).data["agents"][0]["corrections"]
    assert [(week["corrections"], week["repeated"]) for week in weeks] == [(1, 0), (1, 1)]


def test_the_owner_sets_breaks_archives_and_restarts_a_rule(host):
    assert host("rule", "add", "Ask before deleting").data["added"]
    assert not host("rule", "add", "ask before deleting!").data["added"]
    host("rule", "kept", "deleting")
    assert statuses(host) == [("pending", 1)]
    assert host("rule", "broke", "deleting").data["rules"][0]["breaches"] == 1
    assert statuses(host) == [("pending", 0)]
    assert host("status").data["agents"][0]["corrections"][0]["repeated"] == 1
    host("rule", "archive", "deleting")
    assert statuses(host) == [("archived", 0)]
    assert host("rule", "add", "Ask before deleting").data["rules"][0]["status"] == "pending"
    assert "0 rules match" in host("rule", "kept", "tables", status=2).text


def test_rules_written_by_hand_are_read_and_only_their_status_changes(host):
    text = "# 我的\r\n```\r\n🟡pending | 2026-01-01 | 例\r\n规则：示例\r\n```\r\n"
    text += "- 🔴 生效 ｜ 2026/4/1 ｜ 吵\r\n  **规则**：不要用表情\r\n随便写的"
    path = host.file("evolution/rules.md", text)
    live(host, 0, "早", agent("早上好 🌞"))
    assert path.read_bytes().decode() == text.replace("🔴 生效", "🟡pending")


@pytest.mark.parametrize(("fixed", "days", "cause"), [(False, 2, "C"), (True, 2, "B"), (True, 4, "C")])
def test_a_failure_that_comes_again_is_attributed_by_what_memory_held(host, fixed, days, cause):
    calls = [*shell("./build.sh", 126, "Permission denied"), *(shell("bash ./build.sh") if fixed else [])]
    texts = [live(host, day, "run the build", *calls).text for day in range(days)]
    assert ["Looked back" in text for text in texts] == [False, True, False, False][:days]
    assert all("❓" not in text for text in texts[:2])
    (mistake,) = host.say("/记忆 复盘", now=NIGHT + timedelta(days=days)).data["mistakes"]
    assert mistake["cause"] == cause
    assert mistake["rule"] == ("Never run `./build.sh`; use `bash ./build.sh`" if cause == "B" else None)


def test_the_owner_can_ask_the_agent_for_a_retrospective_of_three_points_at_most(host):
    rules = "不对，以后回复不要用表格", "不对，以后回复别用表情", "不对，以后别叫我老板", "不对，以后别用 sudo"
    assert "Looked back" not in live(host, 0, *rules).text
    live(host, 1, "我们复盘一下")
    assert host.file(f"evolution/retrospectives/{DAY + timedelta(days=1)}.md").read_text().count("Cause A") == 3
    assert host.file("EVOLUTION.md").exists()
    assert host("run", now=NIGHT + timedelta(days=1)).data["files"] == []


def test_a_schedule_is_offered_on_the_third_day_running_and_verified(host):
    gateway = openclaw(host, keeps_jobs=False)
    for day in 0, 2, 3:
        live(host, day, "查一下 $(whoami) 的 `状态`; 告诉我", agent("正常"))
    assert asked(host, 3, "schedule") == []
    live(host, 4, "查一下 $(whoami) 的 `状态`; 告诉我", agent("正常"))
    (name,), now = asked(host, 4, "schedule"), NIGHT + timedelta(days=4)
    assert "is not in the list" in host("confirm", name, now=now, status=1).text
    gateway = openclaw(host)
    host("confirm", name, now=now)
    assert gateway()["jobs"][0]["flags"]["--message"] == "查一下 $(whoami) 的 `状态`; 告诉我"


def test_offers_share_the_three_questions_of_a_day(host):
    for day in range(3):
        reply = live(
            host, day, *(f"查一下{city}的天气" for city in "上海 北京 广州 成都 杭州 武汉 西安".split()), agent("晴")
        )
    assert reply.text.count("three days running") == 3
    assert len(asked(host, 2, "schedule")) == 3


def test_a_subject_that_comes_up_at_any_hour_is_no_habit(host):
    for day, hours in enumerate([-9, 0, 9]):
        host.chat("查一下上海的天气", agent("晴"), session=f"s{day}", at=NOON + timedelta(days=day, hours=hours))
        live(host, day)
    assert asked(host, 2, "schedule") == []
