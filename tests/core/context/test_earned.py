"""Beyond the few standing rules, a line must earn its place in the prompt."""

from datetime import timedelta

import pytest

from core.context.context import Request, recall
from core.context.tiers import asks_what_is_left
from tests.bot.commands.test_todo import REPORT
from tests.core.learning.test_learnings import BUILD, night
from tests.kit import DAY, NIGHT, OTHER_RULE, RULE, agent


def shown(host, message, now=NIGHT):
    return host("context", message, now=now).data["text"]


def added(host, message):
    """What the plugin adds in a private chat."""
    world = host.context().world
    return recall(world, Request(world.installation.agent("main"), message, 3000, host_loads_memory=True)).text


def test_a_journal_and_an_essay_hold_no_standing_rules(host):
    host.memory.write_text(
        "## Rules\n\n### Mail\n\n- Sign with my first name\n\n"
        "## The Gardening Principle\n\n- Growth takes patience\n\n"
        "## What the rules of chess taught me about my own work\n\n- Think two moves ahead\n\n"
        "## 2026-03-02\n\n- Never felt so tired\n- 以后想去海边住\n\n"
        "## Notes\n\n- The neighbour told a long story about his van, and he said: never buy diesel\n"
    )
    assert shown(host, "hello").splitlines()[2:-1] == ["- [Mail] Sign with my first name"]


def test_of_many_rules_a_greeting_gets_a_few_and_a_message_gets_its_own(host):
    trades = "plumber baker dentist florist tailor lawyer barber grocer roofer printer farmer jeweller".split()
    rules = [f"The {trade} is paid on day {day} of the month, by transfer" for day, trade in enumerate(trades * 2, 1)]
    rules.append("The chimney sweep wants cash in an envelope, left under the doormat")
    host.memory.write_text("## Rules\n\n" + "".join(f"- {rule}\n" for rule in rules))
    assert host("context", "good morning").data["tokens"] <= 160
    assert "chimney" not in shown(host, "book a table for dinner")
    assert "chimney" in shown(host, "the chimney sweep comes on Monday")


def test_a_rule_comes_once_however_it_is_copied_or_reworded(host):
    host("remember", RULE)
    host.file("memory/long-term.md", "## Rules\n\n- 发票都存成 PDF\n")
    host.file("memory/preferences/office.md", f"- {RULE}\n")
    host.file("evolution/rules.md", f"🟡pending | {DAY} | corrected\nRule: 你{RULE}\n")
    host.shared.parent.mkdir(exist_ok=True)
    host.shared.write_text(f"## Rules\n\n- 请{RULE}\n")
    assert shown(host, "发票怎么存").count("PDF") == 1
    assert added(host, "发票怎么存") == ""


def test_rules_that_differ_in_a_negation_or_a_value_both_come(host):
    host.memory.write_text("## Rules\n\n- 周报用表格\n- 日报不用表格\n- 甲店 9 点开门\n- 乙店 10 点开门\n")
    assert shown(host, "你好").count("\n- ") == 4


def test_the_plugin_adds_only_rules_that_the_host_does_not_load(host):
    host.guard(host.file("MEMORY.md", "# Memory\n"))
    host("remember", RULE)
    host("remember", OTHER_RULE)
    host.file("AGENTS.md", f"# Agent\n\n- {OTHER_RULE}\n")
    assert RULE in added(host, "你好")
    assert OTHER_RULE not in added(host, "你好")


def test_a_rule_arrives_when_the_instructions_leave_its_file_no_room(host):
    host("remember", RULE)
    assert added(host, "你好") == ""
    for name in "AGENTS.md", "SOUL.md", "TOOLS.md":
        host.file(name, "filler " * 3000)
    assert RULE in added(host, "你好")


def test_a_greeting_gets_no_working_state_and_other_messages_only_what_is_at_hand(host):
    host.file("SESSION-STATE.md", "- the van is at the garage\n- tea order is late\n- port 8080\n- moving the shop\n")
    assert shown(host, "hello") == ""
    text = shown(host, "where is the van?")
    assert "garage" in text
    assert "moving the shop" in text
    assert "tea" not in text
    assert "tea" in shown(host, "continue")


def test_an_open_item_comes_only_with_its_subject(host):
    host.chat(REPORT, agent("发送失败：邮箱服务器拒绝了连接。"))
    host("run")
    assert shown(host, "销售周报怎么样了").count("销售周报") == 1
    assert "status, not orders" in shown(host, "销售周报怎么样了")
    assert shown(host, "订一张去杭州的火车票") == ""


@pytest.mark.parametrize("message", ["继续", "好的，继续吧", "还有什么没做完？", "What's left?", "ok, continue"])
def test_taking_the_work_up_again_asks_what_is_left(message):
    assert asks_what_is_left(message)


@pytest.mark.parametrize("message", ["继续写第三章", "what should I do about the leak", "continue the story"])
def test_naming_the_work_does_not(message):
    assert not asks_what_is_left(message)


def test_a_past_outcome_comes_with_its_day_and_nothing_else_of_a_summary(host):
    host.file(
        f"memory/{DAY}-Summary.md",
        "## Files and functions\n\n- 12:00 Wrote boiler/service.md [s1]\n\n"
        "## Errors and fixes\n\n- 12:01 `boiler service` failed; `boiler --force` worked [s1]\n\n"
        "## Learnings\n\n- 12:02 Rule (unconfirmed): “Boiler service only on Mondays” [s1]\n\n"
        "## Key results\n\n- 12:00 “Book the boiler service” → Booked for 3 June with Hale & Sons [s1]\n"
        "- 13:00 Scheduled job: boiler service check → Nothing new [s2]\n",
    )
    assert shown(host, "when is the boiler service?").splitlines()[2:-1] == [
        f"- {DAY} “Book the boiler service” → Booked for 3 June with Hale & Sons"
    ]
    assert shown(host, "book a table at the harbour restaurant") == ""


def test_a_fix_is_given_only_after_its_error_came_back(host):
    later = NIGHT + timedelta(days=1)
    night(host, 0, "run the build", *BUILD)
    assert "chmod" not in shown(host, "run build.sh")
    night(host, 1, "run the build", *BUILD)
    assert "chmod +x build.sh" in shown(host, "run build.sh", later)


def test_a_learning_is_given_if_the_owner_filed_it_and_not_if_an_agent_did(host):
    host("learn", "add", "correction", "The kiln needs an hour to cool")
    host.tool("learn_add", kind="correction", text="The kiln may be opened at once")
    text = shown(host, "open the kiln")
    assert "an hour to cool" in text
    assert "at once" not in text
