"""Pushes to a chat of OpenClaw's own."""

import json
from datetime import timedelta

import pytest
import time_machine

from adapters.chat.reply import Reply
from bot.agents.sent import note_sent
from bot.chat.host_chat import host_target
from bot.jobs.runners import serving
from bot.jobs.schedule import JobResult, find_job, run_if_due
from bot.setup.first_diary import send_once
from core.openclaw.chats import is_owners_chat
from core.openclaw.owners import Owners
from core.store.jobs import Connection, Runner, write_connection
from core.wording import Problem, problems
from tests.fakes.openclaw import clicks, command, with_plugin
from tests.kit import NIGHT, RULE, agent

DOUBT = "冻品只能用仓库的冷柜"
LATER = NIGHT + timedelta(minutes=30)


@pytest.fixture
def gateway(host):
    host.chat(RULE, DOUBT)
    return with_plugin(host)


def run(host, job="nightly", deliver="openclaw", now=NIGHT):
    with time_machine.travel(now):
        return host("job", "run", job, "--deliver", deliver, now=now).text


def with_own_bot(host):
    host.env |= {"CLAWDIARY_DISCORD_TOKEN": "t", "CLAWDIARY_DISCORD_OWNERS": "42"}


def test_the_diary_arrives_with_buttons_and_is_answered_by_number(host, gateway):
    assert run(host) == "NO_REPLY"
    (sent,) = gateway()["sent"]
    assert "“/memory keep 2”" in sent["--message"]
    assert "clawdiary " not in sent["--message"]
    assert clicks(json.loads(sent["--presentation"]))[0].startswith("/memory confirm ")
    command(host, "/memory 2 要", now=LATER)
    assert DOUBT in host.memory.read_text()


def test_a_diary_on_discord_has_no_buttons_that_would_be_dead_by_morning(host, gateway):
    with_plugin(host, "discord:42")
    run(host)
    assert "--presentation" not in gateway()["sent"][0]
    command(host, "/memory keep 2", NIGHT + timedelta(hours=9), channel="discord", senderId="42", source="discord:42")
    assert DOUBT in host.memory.read_text()


def test_a_diary_that_was_not_taken_shows_in_doctor_and_goes_with_the_next_job(host, gateway):
    (down := host.home / "bin/channel is down").touch()
    assert run(host) == "NO_REPLY"
    assert "Bad Gateway" in host("doctor").text
    down.unlink()
    run(host, "inbox", now=LATER)
    run(host, "state", now=LATER)
    (sent,) = gateway()["sent"]
    assert RULE in sent["--message"]


def test_a_waiting_diary_is_not_sent_to_one_who_is_no_longer_the_owner(host, gateway):
    host.env["CLAWDIARY_PUSH_AT"] = "00:00"
    run(host)
    host.configure(commands={"ownerAllowFrom": ["telegram:2"]})
    run(host, "inbox", now=LATER)
    assert "sent" not in gateway()


def test_a_waiting_diary_outlives_a_configuration_that_is_broken_for_a_while(host, gateway):
    with_plugin(host, "matrix:@ann")
    host.env["CLAWDIARY_PUSH_AT"] = "00:00"
    run(host)
    config = host.state / "openclaw.json"
    whole = config.read_text()
    config.write_text("{")
    run(host, "inbox", now=LATER)
    config.write_text(whole)
    run(host, "inbox", now=LATER)
    assert sum(RULE in sent["--message"] for sent in gateway()["sent"]) == 1


@pytest.mark.parametrize("deliver", ["openclaw", "print"])
def test_a_group_gets_counts_only(host, gateway, deliver):
    write_connection(host.own, Connection(Runner.OPENCLAW, "telegram:-1005"))
    told = run(host, deliver=deliver) + json.dumps(gateway().get("sent"), ensure_ascii=False)
    assert "📔" in told
    assert RULE not in told
    assert "counts only" in host("doctor").text


def test_a_job_of_an_earlier_release_prints_a_diary_that_can_be_answered(host, gateway):
    assert RULE in run(host, deliver="print")
    assert "sent" not in gateway()
    command(host, "/memory 2 要", now=LATER)
    assert DOUBT in host.memory.read_text()


def test_without_the_plugin_a_diary_offers_no_chat_command(host, gateway):
    host.configure(commands={"ownerAllowFrom": ["telegram:1"]})
    run(host)
    (sent,) = gateway()["sent"]
    assert "/memory" not in json.dumps(sent)
    assert "clawdiary confirm" in sent["--message"]


@pytest.mark.parametrize("deliver", ["openclaw", "print"])
def test_our_own_bot_alone_sends_the_diary_while_it_runs(host, gateway, deliver):
    with_own_bot(host)
    with serving(host.own):
        assert run(host, deliver=deliver) == "NO_REPLY"
    assert run_if_due(host.context(), find_job(host.context().settings, "nightly"), NIGHT, [])
    assert run(host, deliver=deliver, now=LATER) == "NO_REPLY"
    assert "sent" not in gateway()


def test_the_hosts_chat_gets_the_diary_while_our_own_bot_is_stopped(host, gateway):
    with_own_bot(host)
    run(host)
    assert len(gateway()["sent"]) == 1
    assert run_if_due(host.context(LATER), find_job(host.context().settings, "nightly"), NIGHT, []) is None


def test_the_weekly_picture_follows_its_text(host, gateway):
    host.chat("Renew the certificate", agent("Done.", usage={"input": 900, "output": 0}), session="s2")
    run(host, "weekly", "outbox")
    text, picture = gateway()["sent"]
    assert text["--message"]
    assert picture["--media"].startswith(str(host.state / "media"))


@pytest.mark.parametrize(
    ("chat", "is_private"),
    [
        ("telegram:1", True),
        ("telegram:2", False),
        ("discord:user:42", True),
        ("discord:42", False),
        ("discord:channel:42", False),
        ("feishu:ou_a", True),
        ("feishu:oc_a", False),
        ("qqbot:qqbot:c2c:AB", True),
        ("qqbot:qqbot:group:" + "AB" * 16, False),
        ("whatsapp:+155", True),
        ("whatsapp:12@g.us", False),
        ("slack:#news", False),
        ("dingtalk:cid7", False),
    ],
)
def test_a_recipient_must_be_the_named_owner_or_else_plainly_one_person(chat, is_private):
    assert is_owners_chat(Owners(listed=frozenset({("telegram", "1")})), chat) is is_private


def test_what_the_outbox_cannot_take_is_printed_for_the_host_to_deliver(host, gateway, monkeypatch):
    def full_disk(*arguments, **more):
        raise Problem(problems.CANNOT_WRITE(path="state.db", cause="No space left on device"))

    monkeypatch.setattr("bot.jobs.schedule.record_run", full_disk)
    assert RULE in run(host)
    assert "sent" not in gateway()


def test_a_first_diary_that_was_not_taken_goes_with_the_next_job(host, gateway):
    (down := host.home / "bin/channel is down").touch()
    context = host.context()
    with time_machine.travel(NIGHT), pytest.raises(Problem, match="has not reached"):
        send_once(context, JobResult(Reply("the first diary")), [host_target(context, "telegram:1")])
    down.unlink()
    run(host, "inbox", now=LATER)
    assert [sent["--message"] for sent in gateway()["sent"]] == ["the first diary"]


def test_a_first_diary_waits_for_a_gateway_that_is_restarting(host, gateway):
    (host.home / "bin/channel is down").write_text("gateway closed (1006)")
    context = host.context(None)
    assert send_once(context, JobResult(Reply("the first diary")), [host_target(context, "telegram:1")])
    assert len(gateway()["sent"]) == 1


@pytest.mark.parametrize(("to", "sent_again"), [("telegram:1", False), ("2", True)])
def test_a_diary_that_the_host_delivers_after_all_is_not_sent_again(host, gateway, to, sent_again):
    (host.home / "bin/channel is down").write_text("connection refused")
    run(host)
    sent = {"channel": "telegram", "to": to, "text": gateway()["refused"]["--message"]}
    note_sent(host.context(), json.dumps(sent).encode())
    run(host, "inbox", now=LATER)
    assert ("sent" in gateway()) is sent_again
    command(host, "/memory 2 要", now=LATER + timedelta(minutes=1))
    assert DOUBT in host.memory.read_text()
