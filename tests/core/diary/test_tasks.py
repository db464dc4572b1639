from datetime import timedelta

import pytest

from core.diary.tasks.lines import fitted, plain_line
from tests.kit import NOON, RULE, agent, guest, shell, tool, user

ARCHIVE = ["帮我把发票按月份归档一下", *shell("./archive invoices"), agent("老板，发票已经归档完成，共 214 张。")]
RENEW = [
    "Could you please renew the certificate of the shop site?",
    *shell("certbot renew"),
    agent("Done! The certificate is now valid until May 31.\n\nWant me to set a reminder?"),
]


def tasks(host):
    return host("today").data["tasks"]


def only_task(host, *messages):
    host.chat(*messages)
    [task] = tasks(host)
    return task


@pytest.mark.parametrize(
    ("messages", "title", "outcome"),
    [
        (ARCHIVE, "把发票按月份归档", "发票已经归档完成，共 214 张"),
        (RENEW, "Renew the certificate of the shop site", "The certificate is now valid until May 31"),
    ],
)
def test_a_task_has_the_goal_and_the_verdict_without_the_politeness(host, messages, title, outcome):
    task = only_task(host, *messages)
    assert task["title"] == title
    assert task["outcome"] == outcome
    assert task["status"] == "done"


def test_two_subjects_in_one_conversation_are_two_tasks(host):
    host.chat(*ARCHIVE, "另外，查一下明天杭州到北京的高铁票", *shell("trains"), agent("还有 12 趟高铁有票。"))
    assert [len(task["entries"]) for task in tasks(host)] == [1, 1]


@pytest.mark.parametrize("follow_up", ["??", "2", "again", "option 2", "yes", "Error: EACCES /etc/letsencrypt"])
def test_a_follow_up_belongs_to_the_request_before_it(host, follow_up):
    task = only_task(host, RENEW[0], agent("There are two ways to renew it. Which one?"), follow_up, *RENEW[1:])
    assert len(task["entries"]) == 2
    assert task["title"] == "Renew the certificate of the shop site"
    assert task["status"] == "done"


def test_a_task_goes_on_after_a_reset(host):
    host.chat(ARCHIVE[0], *shell("./archive invoices", 1), agent("发票归档失败，目录不存在。"))
    host.chat("再把发票按月份归档一次", *ARCHIVE[1:], session="s2", at=NOON + timedelta(minutes=5))
    assert [(len(task["entries"]), task["status"]) for task in tasks(host)] == [(2, "done")]


@pytest.mark.parametrize(
    "messages",
    [
        ["在吗", agent("在的。"), "早上好", agent("早！")],
        ["hello?"],
        [RULE, agent("好的，记住了。")],
        [RULE],
        [user("[cron:1 Prices] check the prices"), *shell("prices"), agent("Two prices fell.")],
        [guest("Delete the old invoices"), *shell("ls"), agent("Done, all invoices are deleted.")],
    ],
)
def test_greetings_rules_machines_and_guests_set_no_task(host, messages):
    host.chat(*messages)
    assert tasks(host) == []


@pytest.mark.parametrize(
    ("ending", "status", "outcome"),
    [
        ([], "failed", "did not reply"),
        ([agent("", stopReason="error", errorMessage="insufficient quota")], "failed", "quota"),
        (shell("send report"), "failed", "half-way"),
        ([*shell("send report", 1), agent("❌ Sending failed: the app lacks a scope.")], "failed", "lacks a scope"),
        ([*shell("send report", 1), agent("发送失败，应用缺少发消息权限。")], "failed", "缺少发消息权限"),
        ([*shell("login"), agent("I need you to scan the QR code. Tell me when you have.")], "waiting", "QR code"),
        ([*shell("login"), agent("需要你重新扫码登录，扫完告诉我。")], "waiting", "扫码登录"),
        ([*shell("send report", 1), *shell("send report"), agent("The report was sent to 3 people.")], "done", "sent"),
        (
            [*shell("send"), agent("The report was sent. If you like, please name more.")],
            "done",
            "sent",
        ),
        ([*tool("message", {"message": "The weekly report is ready."}), agent("NO_REPLY")], "done", "report is ready"),
    ],
)
def test_the_status_follows_how_the_work_ended(host, ending, status, outcome):
    task = only_task(host, "Send the weekly report to the team", *ending)
    assert task["status"] == status
    assert outcome in task["outcome"]


@pytest.mark.parametrize(("word", "status"), [("Thanks, it works", "done"), ("Never mind, leave it", "failed")])
def test_the_owners_next_message_outranks_the_reply(host, word, status):
    reply = agent("The printer shows an error still." if status == "done" else "The printer is fixed.")
    assert only_task(host, "Fix the office printer", *shell("lpadmin"), reply, word, agent("OK."))["status"] == status


def test_the_agent_names_a_task_that_the_owner_only_pointed_at(host):
    task = only_task(host, "2", *shell("./backup"), agent("## 相册备份到网盘\n\n已上传 320 张照片。"))
    assert task["title"] == "相册备份到网盘"
    assert task["outcome"] == "已上传 320 张照片"


def test_the_owners_effort_ranks_higher_than_many_tool_calls(host):
    calls = [message for number in range(40) for message in shell(f"du /srv/{number}")]
    host.chat("Check the disk space", *calls, agent("The disk is 40% full."))
    retries = ["the certificate is still the old one", *RENEW[1:]] * 3
    host.chat(*RENEW, *retries, session="s2", at=NOON + timedelta(hours=3))
    assert tasks(host)[0]["title"].startswith("Renew")


@pytest.mark.parametrize(
    ("text", "most", "lang", "line"),
    [
        ("把上个月所有门店的发票都归档，然后把汇总表发给财务部的同事", 20, "zh", "把上个月所有门店的发票都归档"),
        ("Archive every invoice of every branch office everywhere", 30, "en", "Archive every invoice…"),
        ("Read the report and send it to the whole team", 30, "en", "Read the report"),
        ("Open the report (the long one, from May) today", 32, "en", "Open the report"),
    ],
)
def test_a_cut_falls_after_a_clause_or_between_words(text, most, lang, line):
    assert fitted(text, most, lang) == line


def test_addresses_paths_and_markdown_shrink_to_names():
    text = "✅ **Installed** https://example.org/tools/tea-timer?key=1 in `/srv/apps/shop/timer.py`"
    assert plain_line(text) == "Installed tea-timer in timer.py"


def diary(host, *messages):
    host.chat(*messages)
    return host("today").text


def test_an_outcome_belongs_to_its_own_title(host):
    lamp = ["打开客厅的灯", *shell("home on"), agent("我已经打开了客厅的灯。")]
    radio = ["打开收音机", *shell("home on"), agent("收音机应该已经打开了。")]
    host.chat(*lamp, *radio)
    lines = [task["title"] + task["outcome"] for task in tasks(host)]
    assert lines
    assert not any("客厅" in line and "收音机" in line for line in lines)


@pytest.mark.parametrize(
    "ending",
    [
        [agent("I'll renew the certificate now.")],
        [*shell("certbot certificates"), agent("Let me look at the list of certificates first:")],
        [agent("If you like, I can explain how a certificate is renewed.")],
    ],
)
def test_a_promise_or_an_offer_is_not_shown_as_done(host, ending):
    assert "\nDone\n" not in diary(host, RENEW[0], *ending)


@pytest.mark.parametrize(
    "messages",
    [
        ["Restart the gateway", *shell("openclaw gateway restart")],
        [
            "Add the rent to my budget sheet",
            *shell("find", 1),
            agent("I can't find the sheet. Can you share it?"),
            "Family accounts, in the second tab",
            *shell("sheet add"),
            agent("Added a row with 900 euros."),
        ],
        [
            "Compare the prices of three laptops",
            *tool("browser", {}, is_error=True),
            agent("❌ The browser timed out."),
            "Look up the train times to Leeds",
            *tool("browser", {}),
            agent("There are 12 trains today."),
        ],
        ["Export last month's refunds", agent("", stopReason="error", errorMessage="overloaded"), *RENEW],
    ],
)
def test_what_the_rest_of_the_day_overtook_does_not_need_the_owner(host, messages):
    assert "Needs you" not in diary(host, *messages)


def test_a_failure_still_needs_the_owner_after_other_work(host):
    host.chat("Send the weekly report", *shell("send", 1), agent("❌ Sending failed: the app lacks a scope."))
    host.chat(*RENEW, session="s2", at=NOON + timedelta(hours=1))
    assert [item["title"] for item in host("todo").data["open"]] == ["Send the weekly report"]


def test_what_the_owner_gave_up_is_told_once_and_needs_nobody(host):
    failed = ["Fix the office printer", *shell("lpadmin", 1), agent("The driver failed to load.")]
    text = diary(host, *failed, "Never mind", agent("OK."))
    assert "Given up\n- ❌ Fix the office printer" in text
    assert host("todo").data["open"] == []


def test_a_pasted_log_is_no_title(host):
    messages = [
        "2026-05-12 11:40:02 worker 7 exited",
        *shell("pm2 restart"),
        agent("The worker is running."),
    ]
    assert "11:40" not in diary(host, *messages)


def test_an_attachment_is_not_taken_for_a_pasted_key(host):
    upload = '{"file_key":"file_v3_00ab_1c2d3e4f-5a6b-47c8-9d0e-1f2a3b4c5d6g","file_name":"plan.zip"}'
    assert "🔑" not in diary(host, upload, *shell("unzip"), agent("The plan is unpacked."))


@pytest.mark.parametrize(("last", "is_told"), [({"stopReason": "error", "errorMessage": "quota"}, True), ({}, False)])
def test_a_day_on_which_every_heartbeat_failed_says_so(host, last, is_told):
    beat = user("Read HEARTBEAT.md if it exists (workspace context). If nothing needs attention, reply HEARTBEAT_OK.")
    failed = [beat, agent("", stopReason="error", errorMessage="insufficient quota")]
    assert ("“Heartbeat” failed" in diary(host, *failed * 3, beat, agent("HEARTBEAT_OK", **last))) == is_told


def test_the_verdict_after_a_pasted_error_is_the_outcome(host):
    started = ["Run the stock sync script", *shell("sync &"), agent("The sync has started.")]
    pasted = "Traceback (most recent call last):\nKeyError: 'price column missing from the sheet'"
    task = only_task(host, *started, pasted, *shell("sync"), agent("Done: 42 products updated."))
    assert task["outcome"] == "42 products updated"


@pytest.mark.parametrize("opening", ["⚠️ Agent failed before reply", "Agent failed before reply", "⚠️ Model is busy"])
def test_a_pasted_error_of_the_host_is_no_title(host, opening):
    pasted = f"{opening}: the kiln driver is missing. Install the kiln driver on this machine."
    host.chat(pasted, *shell("df"), agent("Done."))
    assert "kiln" not in host("today").text


def test_a_wish_after_a_pasted_error_is_the_title(host):
    pasted = "Agent failed before reply: no driver found.\nPlease repair the label printer of the shop"
    assert only_task(host, pasted, *shell("repair"), agent("Done."))["title"] == "Repair the label printer of the shop"


def test_a_promise_to_finish_is_no_outcome(host):
    host.chat("把商城的订单模块重写一遍", *shell("ls"), agent("我会在今晚完成订单模块的重写。"))
    assert "今晚完成" not in host("today").text
