import json
import os
from datetime import datetime, timedelta

from bot.jobs.schedule import start_counting
from tests.fakes.base import eventually
from tests.kit import OTHER_RULE, RULE, ZONE


def missed(host, days=3):
    """The schedule was in force some days ago, and last fell due five minutes ago. Returns that night's day."""
    due = datetime.now(ZONE) - timedelta(minutes=5)
    host.env["CLAWDIARY_NIGHTLY_AT"] = f"{due:%H:%M}"
    host("run", now=due - timedelta(days=days))
    start_counting(host.context(due - timedelta(days=days)))
    return due.replace(hour=0, minute=0) - timedelta(days=due.hour < 12)


def nightly(host):
    return json.loads(host.program("job", "list", "--json").stdout)["jobs"][0]


def test_missed_nights_are_caught_up_once(host, serving):
    server, qq = serving("qq")
    day = missed(host)
    host.chat(RULE, at=day)
    host.chat(OTHER_RULE, session="s0", at=day - timedelta(days=1))
    assert nightly(host)["runners"] == []
    assert nightly(host)["last"] is None
    server.start()
    (diary,) = eventually(qq.texts)
    before = day - timedelta(days=1)
    assert diary.startswith(f"📔 {day:%a %b} {day.day}")
    assert RULE in diary
    assert f"{OTHER_RULE} ({before:%b} {before.day})" in diary
    assert nightly(host)["runners"] == ["serve"]
    assert nightly(host)["status"] == "ok"
    server.restart()
    qq.ask("/memory more")
    assert len(qq.delivered) == 2


def test_a_failed_night_is_reported(host, serving):
    server, qq = serving("qq")
    missed(host)
    host.database().write_bytes(b"damaged" * 999)
    server.start()
    assert "is damaged" in eventually(qq.texts)[0]
    assert nightly(host)["status"] == "failed"


def test_a_first_start_pushes_nothing_a_second_process_is_refused_and_a_slow_command_holds_up_no_other(host, serving):
    server, qq = serving("qq")
    os.mkfifo(host.sessions() / "stuck.jsonl")
    host.env["CLAWDIARY_AGENT_TIMEOUT"] = "20"
    server.start()
    qq.say("/memory run", id="slow")
    assert qq.ask("/memory more").text == "There is no more."
    assert "Another clawdiary serve" in host.program("serve").stderr
    server.stop()
    assert len(qq.delivered) == 1

    (host.sessions() / "stuck.jsonl").unlink()
    server.start()
    assert "Went through" in qq.ask("/memory run", id="slow").text  # it was cut short, so it is no duplicate
