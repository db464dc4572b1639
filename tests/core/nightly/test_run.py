import os
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.dispatch import dispatch
from tests.kit import DAY, NIGHT, NOON, OTHER_RULE, RULE, Host


def days(count):
    return timedelta(days=count)


def summaries(host):
    return sorted(path.name[5:10] for path in host.workspace.glob("memory/*-Summary.md"))


def statuses(reply):
    return {agent["id"]: agent["status"] for agent in reply.data["agents"]}


@pytest.fixture
def week(host):
    for count in range(-3, 4):
        host.chat(f"Build part {count}", session=f"s{count}", at=NOON + days(count))
    return host


def test_a_second_run_changes_no_byte_anywhere(host):
    host.chat(RULE)
    host("run")
    before = host.files(host.home)
    assert host("run").data["files"] == []
    assert host.files(host.home) == before


def test_the_same_input_gives_the_same_bytes(tmp_path):
    hosts = [Host(tmp_path / name).configure("main", "b", "c") for name in "xy"]
    for host, workers in zip(hosts, "13", strict=True):
        for name in "main", "b", "c":
            host.chat(RULE, f"以后 cron 都要写 {len(name)}{name[0] * 2} 号日志", agent=name)
        host.env["CLAWDIARY_WORKERS"] = workers
        host("run", "--date", DAY, now=NIGHT + days(int(workers)))
    assert hosts[0].shared.exists()
    assert hosts[0].files() == hosts[1].files()


def test_a_dry_run_shows_the_diff_and_writes_nothing(host):
    host.memory.write_text("- the password is teapot\n")
    host.chat(RULE)
    before = host.files(host.home)
    text = host("run", "--dry-run").text
    assert f"+- 2026-05-12 Owner: “{RULE}”" in text
    assert "teapot" not in text
    assert host.files(host.home) == before


def test_a_first_run_takes_today_and_yesterday_and_later_ones_catch_up(week):
    week("run", now=NIGHT - days(1))
    assert summaries(week) == ["05-10", "05-11"]
    week("run", "--date", DAY + days(2), now=NIGHT + days(3))
    week("run", now=NIGHT + days(3))
    assert summaries(week) == ["05-10", "05-11", "05-12", "05-13", "05-14", "05-15"]


def test_date_and_since(week):
    week("run", "--date", "2026-05-09")
    assert summaries(week) == ["05-09"]
    week("run", "--since", "yesterday")
    assert summaries(week) == ["05-09", "05-11", "05-12"]


def test_the_last_quarter_of_an_hour_is_topped_up_the_next_night(host):
    host.chat(RULE)
    host("run")
    host.chat(OTHER_RULE, session="s2", at=NIGHT + timedelta(minutes=10))
    host("run", now=NIGHT + days(1))
    assert OTHER_RULE in host.summary.read_text()


def test_the_zone_is_the_setting_or_else_the_hosts(host):
    host.configure(agents={"defaults": {"userTimezone": "America/Los_Angeles"}})
    host.chat(RULE)
    assert host.items()[0]["time"] == "2026-05-12T12:00:00+08:00"
    del host.env["CLAWDIARY_TIMEZONE"]
    assert host.items()[0]["time"] == "2026-05-11T21:00:00-07:00"


def test_a_damaged_database_fails_its_agent_loudly_spares_the_rest_and_is_caught_up(host):
    host.configure("main", "coder", "idle")
    host.chat(RULE)
    host.chat(OTHER_RULE, agent="coder")
    host.database().write_bytes(b"damaged" * 999)
    assert statuses(host("run", status=1)) == {"main": "failed", "coder": "ok", "idle": "quiet"}
    assert list(host.workspace.iterdir()) == []
    for command in "today", "doctor":
        assert "openclaw-agent.sqlite is damaged" in host(command, status=1).text
    host.database().unlink()
    host("run", now=NIGHT + days(9))
    assert RULE in host.memory.read_text()


def test_a_stuck_agent_times_out_with_nothing_written(host):
    host.configure("main", "coder")
    host.chat(RULE)
    os.mkfifo(host.sessions() / "s2.jsonl")
    host.chat(OTHER_RULE, agent="coder")
    host.env["CLAWDIARY_STEP_TIMEOUT"] = "3"
    assert statuses(host("run", status=1)) == {"main": "timeout", "coder": "ok"}
    assert list(host.workspace.iterdir()) == []


def test_an_unwritable_workspace_spares_the_rest(host):
    host.configure("main", "coder", {"id": "boxed", "workspace": "/no/such/container/workspace"})
    (host.workspace / "memory").write_text("a file in the folder's place")
    for name in "main", "coder", "boxed":
        host.chat(RULE, agent=name)
    assert statuses(host("run", status=1)) == {"main": "failed", "coder": "ok", "boxed": "failed"}


@pytest.mark.parametrize("index", [None, b"", b"damaged" * 999])
def test_the_index_only_saves_time(host, index):
    host.chat("Build it", at=NOON - days(9))
    host("run")
    (host.own / "index.db").unlink() if index is None else (host.own / "index.db").write_bytes(index)
    host("run")
    host("run")
    host.chat(RULE)
    host("run")
    assert RULE in host.memory.read_text()


def test_an_unchanged_transcript_of_other_days_is_not_opened_again(host):
    host.chat("Build it", at=NOON - days(9))
    steps = []
    for _ in range(2):
        dispatch(["run"], replace(host.context(), on_progress=lambda done, total, doing: steps.append(doing)))
    assert steps.count("main: s1.jsonl") == 1
