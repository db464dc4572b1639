from datetime import timedelta

import pytest

from bot.context import Place
from core.nightly import task_days
from core.nightly.todo import open_items
from tests.kit import DAY, NIGHT, NOON, agent, shell

REPORT = "把销售周报发到飞书群"
REFUSED = [REPORT, *shell("feishu send report.md", 1, "forbidden"), agent("❌ 发送失败：应用缺少发消息权限。")]
SENT = ["再把销售周报发到飞书群试试", *shell("feishu send report.md"), agent("✅ 销售周报已发到飞书群。")]
CERTIFICATE = ["Renew the certificate of the shop", *shell("certbot renew", 1), agent("❌ Failed: port 80 is closed.")]


def after(days):
    return NIGHT + timedelta(days=days)


def chat_on(host, day, messages, **where):
    return host.chat(*messages, session=f"d{day}", at=NOON + timedelta(days=day), **where)


def listed(host, now=NIGHT):
    return host("todo", now=now).data["open"]


def open_as_of(host, day, now):
    world = host.context(now).world
    return open_items(world, world.installation.agents, day, lambda *progress: None).items


def test_a_failed_task_is_listed_without_any_run_and_nothing_is_written(host):
    host.chat(*REFUSED)
    before = host.files(host.home)
    reply = host("todo", now=after(1))
    (item,) = reply.data["open"]
    assert list(item) == ["id", "agent", "title", "outcome", "status", "since"]
    assert "销售周报" in item["title"]
    assert "权限" in item["outcome"]
    assert item["status"] == "failed"
    assert item["since"] == str(DAY)
    assert f"(since yesterday) #{item['id']}" in reply.text
    assert host.files(host.home) == before


@pytest.mark.parametrize(("days", "count"), [(6, 1), (7, 0)])
def test_it_is_carried_for_a_week(host, days, count):
    host.chat(*REFUSED)
    assert len(listed(host, after(days))) == count


def test_a_question_that_failed_is_gone_after_a_day(host):
    host.chat("How hot is it in Lima?", *shell("weather lima", 1), agent("❌ Failed: the weather service is down."))
    assert len(listed(host, after(0.4))) == 1
    assert listed(host, after(1)) == []


def test_later_success_on_the_subject_settles_it_and_other_work_does_not(host):
    chat_on(host, 0, REFUSED)
    chat_on(host, 1, ["把会议纪要发到飞书群", *shell("feishu send notes.md"), agent("✅ 会议纪要已发到飞书群。")])
    chat_on(host, 2, SENT)
    assert len(listed(host, after(1))) == 1
    assert listed(host, after(2)) == []
    assert len(open_as_of(host, DAY, after(2))) == 1


def test_a_second_failure_keeps_the_id_and_the_date_and_gives_the_new_cause(host):
    chat_on(host, 0, REFUSED)
    chat_on(host, 2, [*SENT[:-1], agent("❌ 发送失败：机器人不在群里。")])
    (first,), (second,) = listed(host), listed(host, after(2))
    assert second["id"] == first["id"]
    assert second["since"] == str(DAY)
    assert "不在群里" in second["outcome"]


def test_the_id_holds_while_the_task_grows(host):
    host.chat(*REFUSED)
    (before,) = listed(host)
    host.chat(*REFUSED, "再试一次", *REFUSED[1:])
    assert [item["id"] for item in listed(host)] == [before["id"]]


def test_runs_change_no_answer_and_what_follows_a_run_is_seen(host):
    chat_on(host, 0, REFUSED)
    chat_on(host, 1, CERTIFICATE)
    without = listed(host, after(2))
    host("run", now=after(2))
    assert listed(host, after(2)) == without
    host.chat(*SENT, session="late", at=after(2) + timedelta(minutes=5))
    assert [item["since"] for item in listed(host, after(3))] == [str(DAY + timedelta(days=1))]
    assert "1 still open" in host("today", now=after(3)).text


def test_days_that_a_run_stored_are_not_read_again(host, monkeypatch):
    chat_on(host, 0, REFUSED)
    host("run", now=after(2))
    firsts, survey_all = [], task_days.survey_all

    def noting(world, report, *rest):
        firsts.append(report.days[0])
        return survey_all(world, report, *rest)

    monkeypatch.setattr(task_days, "survey_all", noting)
    assert len(listed(host, after(2))) == 1
    assert firsts == [DAY + timedelta(days=2)]
    assert "1 still open" in host("today", now=after(3)).text
    assert len(firsts) == 1


@pytest.mark.parametrize("name", ["{id}", "#{id}", "周报"])
def test_done_lasts_across_runs_and_undo_reverses_it(host, name):
    chat_on(host, 0, REFUSED)
    (item,) = listed(host)
    reply = host.say(f"/memory done {name.format(**item)}", now=after(1))
    assert reply.data["open"] == []
    host("run", now=after(1))
    assert listed(host, after(1)) == []
    assert len(open_as_of(host, DAY, after(1))) == 1
    host("undo", reply.data["operation"], now=after(1))
    assert listed(host, after(1)) == [item]


def test_what_fails_again_after_done_is_open_again(host):
    chat_on(host, 0, REFUSED)
    host("done", "周报")
    chat_on(host, 1, REFUSED)
    assert [item["since"] for item in listed(host, after(1))] == [str(DAY + timedelta(days=1))]


@pytest.mark.parametrize(("name", "complaint"), [("invoices", "clawdiary todo"), ("1", "No open"), ("the", "2 items")])
def test_done_closes_nothing_unless_one_item_is_named(host, name, complaint):
    chat_on(host, 0, CERTIFICATE)
    chat_on(host, -1, ["Restart the printer on floor 1", *shell("lpadmin", 1), agent("❌ Failed: it is offline.")])
    assert complaint in host("done", name, status=2).text
    assert len(listed(host)) == 2


def test_a_group_is_shown_nothing(host):
    host.chat(*REFUSED)
    assert "周报" not in host.say("/memory todo", place=Place.GROUP).text


def test_transcripts_that_cannot_be_read_do_not_look_like_nothing_open(host):
    host.database().write_bytes(b"no database" * 100)
    assert "could not be read" in host("todo", status=1).text


def test_now_md_lists_it_until_it_is_done(host):
    host.lay_out()
    host("now", "todo", "renew the domain")
    before = host.file("memory/NOW.md").read_text()
    host.chat(*REFUSED)
    host("run")
    assert "销售周报" in host.file("memory/NOW.md").read_text()
    assert host("now").data["todos"] == ["renew the domain"]
    host("done", "周报")
    assert host.file("memory/NOW.md").read_text() == before
    host("undo")
    assert "销售周报" in host.file("memory/NOW.md").read_text()


def test_a_guarded_now_md_is_left_alone(host):
    host.lay_out()
    host.guard(host.file("memory/NOW.md"))
    host.chat(*REFUSED)
    host("run")
    assert "销售周报" not in host.file("memory/NOW.md").read_text()
    assert "销售周报" in host.file("memory/NOW.clawdiary.md").read_text()
    host("done", "周报")
    assert not host.file("memory/NOW.clawdiary.md").exists()


def test_only_its_own_agent_is_reminded_and_only_in_private(host):
    host.configure("main", "ops")
    host.chat(*REFUSED)
    host("run")
    message = "what shall we do today"
    assert "status, not orders" in host("context", message).data["text"]
    assert "销售周报" in host("context", message).data["text"]
    assert "销售周报" not in host("context", "--agent", "ops", message).data["text"]
    assert "销售周报" not in host("context", "--audience", "group", message).data["text"]


def test_a_deleted_session_takes_its_items_along(host):
    path = chat_on(host, 0, REFUSED)
    host("run", now=after(2))
    assert "销售周报".encode() in (host.own / "state.db").read_bytes()
    path.rename(f"{path}.deleted.2026-05-14T10-00-00")
    assert listed(host, after(2)) == []
    assert "销售周报" not in host("context", "what shall we do today", now=after(2)).data["text"]
    host("run", now=after(2))
    assert "销售周报".encode() not in (host.own / "state.db").read_bytes()


@pytest.mark.parametrize("is_guarded", [False, True])
def test_forget_takes_the_words_out_of_the_open_items(host, is_guarded):
    host.lay_out()
    chat_on(host, -3, REFUSED)
    mark = host("remember", REPORT).data["id"]
    host("run")
    if is_guarded:
        host.guard(host.file("memory/NOW.md"))
    reply = host("forget", mark, status=int(is_guarded))
    assert ("NOW.md" in reply.text) == is_guarded
    assert (REPORT in host.file("memory/NOW.md").read_text()) == is_guarded
    assert REPORT not in host("todo").text
    assert REPORT not in host("context", "what shall we do today").data["text"]


def test_the_half_hourly_round_tells_the_agent_what_was_settled(host):
    chat_on(host, 0, REFUSED)
    host("run")
    chat_on(host, 1, SENT)
    assert "status, not orders" in host("context", "what shall we do today", now=after(1)).data["text"]
    host("job", "run", "inbox", now=after(1))
    assert "status, not orders" not in host("context", "what shall we do today", now=after(1)).data["text"]


def test_a_diary_that_is_older_than_the_list_offers_nothing_to_close(host):
    chat_on(host, 0, REFUSED)
    assert "1 done" in host.talk(f"day {DAY}", now=after(6)).text
    assert "1 done" not in host.talk(f"day {DAY}", now=after(7)).text


def test_a_chat_is_given_the_plain_word_for_the_list(host):
    chat_on(host, 0, REFUSED)
    assert "1 still open; say “todo”" in host.talk("today", now=after(1)).text


@pytest.mark.parametrize(("chat", "number"), [([], 1), (REFUSED, 2)])
def test_the_owners_own_to_dos_follow_the_open_items_in_a_chat(host, chat, number):
    host.chat(*chat)
    host("now", "todo", "Buy stamps")
    assert f"{number}. Buy stamps" in host.talk("what is left to do").text
    host.talk(f"{number} done")
    assert "Buy stamps" not in host.talk("what is left to do").text


def test_the_owners_own_to_do_is_closed_by_its_words(host):
    host("now", "todo", "周五交房租")
    host.talk("交房租搞定了")
    host.talk("好")
    assert host("now").data["todos"] == []
