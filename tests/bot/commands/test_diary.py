import json
import re
from datetime import timedelta

import pytest

from adapters.chat.splitter import length
from bot.context import Place
from tests.kit import DAY, NIGHT, NOON, RULE, agent, guest, shell, tool, user

ONE_DAY = timedelta(days=1)
DOUBT = "合同只能用公司的模板"
DOUBTS = [part for text in (DOUBT, "冻品只能走冷链", "瓷器只能走专线") for part in (text, agent("好的。"))]
REQUESTS = [
    "Archive every supplier invoice from last quarter under its own month",
    "Resize those holiday photographs until each weighs below one megabyte",
    "Translate our rental contract into plain Portuguese for tomorrow's signing",
    "Convert grandmother's handwritten kitchen recipes into printable cards",
    "Draw a planting plan showing where tomatoes, beans and herbs belong",
    "Transpose Chopin's second nocturne down two semitones for beginners",
    "Add up all train receipts towards my employer's expense claim form",
    "Book three museum tickets near Amsterdam on Saturday afternoon",
    "Write a polite letter asking the council about overdue street repairs",
    "Compare five laptop models by battery life, weight and warranty",
    "Rename podcast episodes so that players sort them chronologically",
]
OUTCOME = "✅ Finished: I went through it from beginning to end, checked the result twice and saved it in your folder"
RULES = [
    f"Never throw away any {thing} without asking me first" for thing in ("keys", "maps", "books", "coats", "pens")
]


def build(host, **where):
    host.chat("Build the shop's site", *shell("make"), agent("✅ The site is built, with 12 pages."), **where)


def fail(host, **where):
    failure = agent("❌ Upload failed: the disk is full.")
    host.chat("Upload the price list", *shell("./upload", 1), failure, session="upload", **where)


def busy_day(host):
    """Eleven tasks with long titles and outcomes, five memories and three questions."""
    for number, request in enumerate(REQUESTS):
        steps = tool("write", {"path": f"{number}.md", "content": "x"})
        host.chat(request, *steps, agent(OUTCOME), session=f"s{number}", at=NOON + timedelta(minutes=50 * number))
    host.chat(*DOUBTS, session="doubts", at=NOON - timedelta(hours=5))
    for rule in RULES:
        host("remember", rule)


def test_the_whole_day_of_several_agents_gives_the_chief_tasks_and_then_each_agents_others(host):
    host.configure("main", "coder")
    for number, request in enumerate(REQUESTS):
        steps = tool("write", {"path": f"{number}.md", "content": "x"})
        where = {"agent": "coder" if number % 2 else "main", "at": NOON + timedelta(minutes=50 * number)}
        host.chat(request, *steps, agent(OUTCOME), session=f"s{number}", **where)
    reply = host("today", "--all")
    (done,) = (section for section in reply.sections if section.title == "Done")
    assert len(done.items) == 8
    assert {panel.title for panel in done.sections} == {"1 more by coder", "2 more by main"}
    assert all(panel.foldable for panel in done.sections)
    assert [reply.text.count(request[:30]) for request in REQUESTS] == [1] * len(REQUESTS)


def test_the_diary(host):
    host.configure("main", "coder", "idle")
    host("remember", "I prefer tea to coffee")
    fail(host)
    build(host, agent="coder")
    host("run")
    reply = host("today")
    done, failed = sorted(reply.data["tasks"], key=lambda task: task["status"])
    assert reply.text == (
        "📔 Tue May 12 · 1 done, 1 failed\n\n"
        f"Needs you\n1. ❌ Upload the price list: {failed['outcome']} (main)\n\n"
        f"Done\n- Build the shop's site: {done['outcome']} (coder)\n\n"
        "Remembered: I prefer tea to coffee (main)"
    )
    assert "the disk is full" in failed["outcome"]
    assert "12 pages" in done["outcome"]
    assert done["agent"] == "coder"
    assert done["entries"] == ["s1-0"]
    assert reply.buttons == ()


def test_the_only_agent_is_not_named_and_the_only_busy_one_is_named_once(host):
    build(host)
    fail(host)
    assert "main" not in host("today").text
    host.configure("main", "idle")
    assert host("today").text.count("main") == 1


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_a_busy_day_is_one_message_with_eight_tasks_and_a_button_for_the_rest(host, lang):
    host.env["CLAWDIARY_LANG"] = lang
    busy_day(host)
    reply = host.say("/memory today")
    titles = [task["title"] for task in reply.data["tasks"]]
    assert length(reply.text) <= 2000
    assert len(titles) >= len(REQUESTS)
    assert sum(title in reply.text for title in titles) == 8
    assert reply.more == reply.buttons[-1].command
    whole = host.say(f"/memory {reply.buttons[-1].command}", now=NIGHT + ONE_DAY)
    assert [title for title in titles if title not in whole.text] == []
    assert whole.text.count("Never throw away") == 5
    assert DOUBT in whole.text


def test_the_terminal_is_told_how_to_see_the_rest_of_one_agents_day(host):
    host.configure("main", "coder")
    busy_day(host)
    assert host("today", "--agent", "main").text.endswith(f"clawdiary day {DAY} --all --agent main")


def test_more_gives_the_rest_once_in_the_console(host):
    busy_day(host)
    typed = f"/memory day {DAY}\n/memory history\n/memory more\n/memory more\n"
    diary, _, whole, nothing = map(json.loads, host.program("chat", "--json", input=typed).stdout.splitlines())
    assert [task for task in diary["tasks"] if task["title"] not in whole["text"]] == []
    assert nothing["text"] == "There is no more."


def test_questions_are_numbered_after_what_needs_the_owner(host):
    fail(host)
    host.chat(DOUBT, agent("好的。"), at=NOON + timedelta(hours=3))
    reply = host("today")
    assert re.findall(r"^\d\. .", reply.text, re.M) == ["1. ❌", "2. “"]
    assert [button.label for button in reply.buttons] == ["2 Keep", "2 Drop"]


def test_an_open_item_is_carried_over_with_its_day(host):
    fail(host)
    build(host, at=NOON + ONE_DAY)
    build(host, at=NOON + 2 * ONE_DAY, session="s2")
    assert re.search(r"1\. ❌ Upload .* \(since yesterday\)", host("today", now=NIGHT + ONE_DAY).text)
    later = NIGHT + 2 * ONE_DAY
    text = host.talk("/memory today", now=later).text
    assert "(since May 12)" in text
    host.talk(re.search("Say “(.*)”", text)[1], now=later)
    assert "Upload" not in host("today", now=later).text


def test_a_quiet_day_is_one_line_whatever_is_open_or_unasked(host):
    assert host("day", DAY - ONE_DAY).text == "📔 Mon May 11 · No conversations"
    fail(host)
    host.chat(DOUBT, agent("好的。"), at=NOON + timedelta(hours=3))
    host("run")
    pushed = host("job", "run", "nightly", now=NIGHT + ONE_DAY)
    assert pushed.title == "📔 Wed May 13 · No conversations · 1 still open: clawdiary todo"
    assert DOUBT not in pushed.text
    assert "\n" not in host("today", now=NIGHT + ONE_DAY).text


def test_a_day_of_scheduled_runs_alone_says_so(host):
    host.chat(user("[cron:p1 Price watch] Check the prices."), agent("Nothing has changed."), key="agent:main:cron:p1")
    reply = host("today")
    assert reply.title == "📔 Tue May 12 · No conversations, only 1 automatic run"
    assert reply.data["tasks"] == []


def test_a_group_gets_the_counts_alone(host):
    build(host)
    fail(host)
    reply = host.say("/memory today --all", place=Place.GROUP)
    assert reply.text == "📔 Tue May 12 · 1 done, 1 failed"
    assert set(reply.data) == {"date", "agents", "understood"}


def test_a_day_of_another_year_names_it(host):
    assert "May 12, 2025" in host("day", "2025-05-12").text


def test_today_is_current_writes_nothing_and_does_not_claim_to_have(host):
    host.chat(RULE)
    before = host.files(host.home)
    assert f"To remember: {RULE}" in host("today").text
    assert host.files(host.home) == before


def test_what_two_agents_were_told_alike_is_one_line_with_one_number(host):
    host.configure("main", "coder")
    host.chat(RULE)
    host.chat(RULE, agent="coder", session="other")
    host("run")
    reply = host.say("/memory today")
    assert reply.text.count(RULE) == 1
    assert "main, coder" in reply.text
    assert len(reply.choices) == 1


def test_a_rule_in_a_numbered_list_keeps_its_first_character(host):
    host.chat("记住： 1. 以后报价单都用人民币。 2.每次发货之前都要先核对收货地址。")
    assert "每次发货之前都要先核对收货地址" in host("today").text


def test_an_old_day_lists_its_memories_after_the_transcript_is_gone(host):
    transcript = host.chat(RULE)
    host("run")
    transcript.unlink()
    assert RULE in host("day", DAY, now=NIGHT + timedelta(days=40)).text


def test_a_quiet_day_and_an_unreadable_one_look_different(host):
    assert "No conversations" in host("today").text
    (host.sessions() / "s1.jsonl").write_text("garbage\n")
    text = host("today", status=1).text
    assert text.count("Could not read") == 1
    assert "No conversations" not in text
    assert "not fully read" in host.say("/memory today", place=Place.GROUP).text


def test_an_owner_whom_the_host_calls_a_guest_is_asked_about(host):
    host.chat(guest(RULE))
    assert "Is this you?" in host("today").text
    assert "Treated as guests: 77" in host("doctor").text


def test_a_day_that_has_only_begun_points_to_yesterday(host):
    host.chat(RULE)
    morning = NIGHT + timedelta(hours=7)
    assert RULE in host.talk(host.talk("today", now=morning).text.rpartition("“")[2].rstrip("”"), now=morning).text


def test_an_empty_day_points_to_the_latest_conversation_whether_or_not_a_run_has_read_it(host):
    later = NIGHT + timedelta(days=5)
    host.chat("Export the orders", agent("The orders are exported."))
    assert "2026-05-12" in host("today", now=later).text
    host("run")
    assert "2026-05-12" in host("today", now=later).text
    host.chat("Export the refunds", agent("The refunds are exported."), session="s2", at=NOON + timedelta(days=2))
    assert "2026-05-14" in host("today", now=later).text


def test_a_diary_of_many_short_lines_keeps_its_outcomes_and_questions_in_a_chat(host, monkeypatch):
    monkeypatch.setattr("bot.commands.lists.PHONE_LINES", 5)
    busy_day(host)
    reply = host.say("/memory today")
    assert "from beginning to end" in reply.text
    assert any(button.command.startswith("confirm") for button in reply.buttons)
