import re
from datetime import timedelta

import pytest

from bot.context import Place
from tests.kit import NIGHT, NOON, Host

DOUBT = "合同只能用公司的模板"
MANY = [
    f"{thing}只能用仓库的{way}"
    for thing, way in zip(
        ["冻品", "瓷器", "鲜花", "图书", "家具", "药品", "乐器"],
        ["冷柜", "木箱", "水桶", "纸盒", "货车", "药架", "软包"],
        strict=True,
    )
]
DAY = timedelta(days=1)


def asked(reply):
    return [question["text"] for question in reply.data["questions"]]


def in_block(reply):
    return re.findall("“(.*?)”", reply.text.partition("❓")[2])


def click(host, button, now=NIGHT):
    return host.say(f"/memory {button.command}", now=now)


@pytest.mark.parametrize("shown_by", [["review"], ["today"], ["day", "2026-05-12"]])
@pytest.mark.parametrize("later", [0, 20])
def test_keep_works_from_wherever_the_question_was_shown(host, shown_by, later):
    host.chat(DOUBT)
    now = NIGHT + later * DAY
    if later and len(shown_by) == 1:
        host("run", "--date", "2026-05-12", now=now)
        shown_by = ["review"]
    keep, drop = host(*shown_by, now=now).buttons
    assert DOUBT in click(host, keep, now).text
    assert DOUBT in host.memory.read_text()
    assert click(host, drop, now).status == 1
    assert asked(host("review", now=now)) == []
    assert host("run", "--date", "2026-05-12", now=now).data["agents"][0]["items"][0]["verdict"] == "keep"
    assert host.memory.read_text().count(DOUBT) == 1


def test_a_diary_with_questions_writes_nothing_and_a_group_sees_none(host):
    host.chat(DOUBT)
    before = host.files(host.home)
    assert asked(host("today")) == [DOUBT]
    in_group = host.say("/memory today", place=Place.GROUP)
    assert DOUBT not in in_group.text
    assert in_group.buttons == ()
    assert host.files(host.home) == before


def test_three_are_put_a_day_the_best_first_and_the_rest_are_not_carried(host):
    host.chat(*MANY, "报价不能少算 3% 的手续费")
    items = host("run").data["agents"][0]["items"]
    assert [item["verdict"] for item in items] == ["ask"] * 8
    first = host("review")
    best = sorted((item["score"] for item in items), reverse=True)[:3]
    assert [question["score"] for question in first.data["questions"]] == best
    assert asked(host("review")) == asked(first)
    for keep in first.buttons[::2]:
        click(host, keep)
    assert asked(host("review")) == []
    assert asked(host("today")) == []
    assert host("review", now=NIGHT + DAY).text == "Nothing waits for your decision."


def test_the_diary_and_review_share_the_limit_over_all_agents(host):
    host.configure("main", "coder")
    host.chat(*MANY[:3])
    host.chat(*MANY[3:], agent="coder")
    pushed = in_block(host("job", "run", "nightly"))
    assert len(pushed) == 3
    assert asked(host("review")) == pushed
    host.chat("今天天气怎么样", session="s2", at=NOON + DAY)
    assert in_block(host("job", "run", "nightly", now=NIGHT + DAY)) == []


def test_unanswered_questions_make_way_for_new_ones_and_can_still_be_answered(host):
    host.chat(*MANY[:3])
    host("job", "run", "nightly")
    keep = host("review").buttons[0]
    host.chat(*MANY[3:6], session="s2", at=NOON + DAY)
    assert sorted(asked(host("review", now=NIGHT + DAY))) == sorted(MANY[3:6])
    assert asked(host("review", now=NIGHT + 3 * DAY)) == []
    assert click(host, keep, NIGHT + 3 * DAY).status == 0


def test_a_first_run_over_months_asks_about_recent_things_only(host):
    host.chat(MANY[0], session="old", at=NOON - 60 * DAY)
    host.chat(MANY[1], session="last-week", at=NOON - 5 * DAY)
    host.chat(DOUBT)
    host("run", "--since", "2026-01-01")
    assert asked(host("review")) == [DOUBT]


def test_a_quiet_day_asks_nothing(host):
    host.chat(DOUBT)
    host("run")
    assert "❓" not in host("job", "run", "nightly", now=NIGHT + DAY).text


@pytest.mark.parametrize("shown_by", [["today"], ["review"], ["job", "run", "nightly"]])
def test_what_another_agent_keeps_or_remembers_is_not_asked_about(host, shown_by):
    host.configure("main", "coder")
    host.memory.write_text(f"- {MANY[0]}\n")
    host.chat(f"记住，{DOUBT}")
    host.chat(DOUBT, *MANY[:2], agent="coder")
    assert in_block(host(*shown_by)) == [MANY[1]]


def test_one_line_says_how_to_answer(host):
    host.chat(DOUBT)
    reply = host("review")
    assert reply.text.splitlines() == [
        "❓ Keep these?",
        f"1. “{DOUBT}”",
        f"To keep: clawdiary {reply.buttons[0].command} (or reject)",
    ]


def test_a_question_is_pushed_once_and_stays_in_review(host):
    host.chat(DOUBT)
    assert DOUBT in host("job", "run", "nightly").text
    assert DOUBT not in host("job", "run", "nightly", now=NIGHT + DAY).text
    assert asked(host("review", now=NIGHT + DAY)) == [DOUBT]


def test_words_said_to_two_agents_are_one_question_and_reach_both(host):
    host.configure("main", "coder")
    for name in "main", "coder":
        host.chat(DOUBT, agent=name)
    keep, _ = host("review").buttons
    click(host, keep)
    assert all(DOUBT in path.read_text() for path in (host.memory, host.state / "workspace-coder/MEMORY.md"))
    host("undo")
    host("run")
    assert not host.memory.exists()


def test_what_memory_holds_is_not_asked_about(host):
    host.memory.write_text(f"- {DOUBT}\n")
    host.chat(DOUBT)
    assert asked(host("review")) == []


@pytest.mark.parametrize(("button", "verdicts"), [(0, ["keep", "keep", "ask"]), (1, ["note", "note", "ask"])])
def test_an_answer_shifts_later_verdicts_on_like_items_only(host, button, verdicts):
    host.chat(DOUBT)
    click(host, host("review").buttons[button])
    host.chat(DOUBT, "发票只能用公司的模板", MANY[0], at=NOON + 100 * DAY)
    assert [item["verdict"] for item in host("run", now=NIGHT + 100 * DAY).data["agents"][0]["items"]] == verdicts


def test_an_order_to_remember_outranks_an_earlier_drop(host):
    host.chat(DOUBT)
    click(host, host("review").buttons[1])
    host.chat(f"记住，{DOUBT}", at=NOON + DAY)
    host("run", now=NIGHT + DAY)
    assert DOUBT in host.memory.read_text()


def test_answers_about_one_sort_of_item_add_up(host):
    host.chat(*MANY[:3])
    for drop in host("review").buttons[1::2]:
        click(host, drop)
    host.chat(*MANY[:3], DOUBT)
    assert "sort_dropped" in host.items()[-1]["evidence"]


def test_saying_it_on_another_day_keeps_it_however_the_days_are_run(tmp_path):
    nightly, at_once = (Host(tmp_path / name).configure() for name in "ab")
    for host in nightly, at_once:
        host.chat(DOUBT, DOUBT, "把这个表里的空行都删掉，不要动表头")
        host.chat("合同只能用咱们公司的模板", "把这个表里的空行都删掉，不要动表头", session="s2", at=NOON + 3 * DAY)
    nightly("run")
    assert not nightly.memory.exists()
    nightly("run", "--date", "2026-05-15", now=NIGHT + 3 * DAY)
    at_once("run", "--since", "2026-05-12", now=NIGHT + 3 * DAY)
    assert nightly.memory.read_text() == at_once.memory.read_text()
    assert [line[-14:] for line in at_once.memory.read_text().splitlines() if line[:1] == "-"] == [
        "“合同只能用咱们公司的模板”"
    ]
    assert asked(nightly("review", now=NIGHT + 3 * DAY)) == asked(at_once("review", now=NIGHT + 3 * DAY)) == []


OLD, NEW = "以后周报都用表格", "以后周报不要用表格"


@pytest.mark.parametrize(("button", "stand"), [(0, [NEW]), (1, [OLD]), (2, [OLD, NEW])])
def test_a_contradiction_with_somebody_elses_line_asks_which_stands(host, button, stand):
    host.memory.write_text(f"- {OLD}\n")
    host.chat(NEW)
    host("run")
    both = host.memory.read_text()
    review = host("review")
    assert [(question["text"], question["contradicts"]) for question in review.data["questions"]] == [(NEW, OLD)]
    click(host, review.buttons[button])
    host("run")
    assert [text for text in (OLD, NEW) if text in host.memory.read_text()] == stand
    assert asked(host("review")) == []
    if len(stand) == 1:
        archived = (host.workspace / "memory/.archive/2026-05/removed-entries.md").read_text()
        assert [text for text in (OLD, NEW) if text not in archived] == stand
        host("undo", 2)
        assert host.memory.read_text() == both


def test_remember_asks_at_once_about_a_line_written_by_hand(host):
    host.memory.write_text("- The shop closes at 6pm\n- The depot closes at 9pm\n")
    reply = host.say("/memory remember The shop closes at 7pm")
    click(host, reply.buttons[0])
    assert "6pm" not in host.memory.read_text()
    assert "7pm" in host.memory.read_text()
    assert "9pm" in host.memory.read_text()
