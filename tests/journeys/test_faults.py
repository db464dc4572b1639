"""Whatever befalls a run, the next one leaves the files as one clean run would have."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from core.store import journal
from tests.faults import RUN, eventful, killed_at, workspaces
from tests.kit import NIGHT, NOON, OTHER_RULE, RULE, Host

DAMAGE = {
    "overwritten": lambda data: b"damaged" * 100,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "a bad block": lambda data: data[:8192] + b"\xff" * 16384 + data[24576:],
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    host = eventful(tmp_path_factory.mktemp("clean"))
    steps = killed_at(host, 0, *RUN)
    assert len(workspaces(host)) > 30
    assert steps > 100
    return workspaces(host), steps


@pytest.mark.parametrize("seed", range(6))
def test_a_real_run_is_killed_twice(tmp_path, clean, seed):
    (files, steps), pick = clean, random.Random(seed)
    host = eventful(tmp_path)
    killed_at(host, pick.randint(1, steps), *RUN)
    killed_at(host, pick.randint(1, 8), *RUN)  # while it settles what the first one left
    host(*RUN[:-1], now=None)
    assert workspaces(host) == files


def test_several_runs_at_once(tmp_path, clean):
    host = eventful(tmp_path)
    with ThreadPoolExecutor() as threads:
        codes = list(threads.map(lambda _: host.program(*RUN).returncode, range(3)))
    assert codes == [0] * 3
    assert workspaces(host) == clean[0]


def test_a_catch_up_in_stretches_equals_one_and_is_undone_as_one(tmp_path, clean, monkeypatch):
    monkeypatch.setattr("core.nightly.run._STRETCH", timedelta(0))
    host = eventful(tmp_path)
    before = workspaces(host)
    assert [agent["status"] for agent in host(*RUN[:-1], now=None).data["agents"]] == ["ok"] * 3
    assert workspaces(host) == clean[0]
    host("undo", now=None)
    assert workspaces(host) == before


def test_a_catch_up_passes_over_empty_years(host):
    for number, rule in enumerate([RULE, OTHER_RULE, "以后周报都用列表"]):
        host.chat(rule, session=f"s{number}", at=NOON - timedelta(days=400 * number))
    (agent,) = host("run", "--since", "2020-01-01").data["agents"]
    assert [item["fate"] for item in agent["items"]] == ["added"] * 3
    assert len(list(host.workspace.glob("memory/*-Summary.md"))) == 3


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_records_give_way_to_their_copy_and_a_deleted_line_stays_deleted(host, damage):
    host.chat(RULE)
    host("run")
    host.memory.write_text("# Mine\n")
    host.chat(OTHER_RULE, session="s2")
    damaged = DAMAGE[damage]((host.own / "state.db").read_bytes())
    (host.own / "state.db").write_bytes(damaged)
    assert "records were damaged" in host("run").text
    assert RULE not in host.memory.read_text()
    assert OTHER_RULE in host.memory.read_text()
    assert (host.own / "state-damaged.db").read_bytes() == damaged
    assert "damaged" not in host("run").text
    assert {path.stat().st_mode & 0o777 for path in host.own.glob("*.db")} == {0o600}


def test_damage_that_another_command_met_is_told_in_the_next_diary(host):
    host("run")
    (host.own / "state.db").write_bytes(b"damaged" * 100)
    host("remember", RULE)
    assert "records were damaged" in host("job", "run", "nightly").text


def test_a_removed_owner_does_not_return_with_the_copy(host):
    host("run")
    with closing(sqlite3.connect(host.own / "state.db")) as db, db:
        db.execute("INSERT INTO owners VALUES ('qq', 'A1')")
    host("run")
    host("unpair", "A1")
    (host.own / "state.db").write_bytes(b"")
    host("unpair", "A1", status=2)


@pytest.mark.parametrize("lost", ["index.db", "state.db"])
def test_a_deleted_database_doubles_nothing(tmp_path, clean, lost):
    host = eventful(tmp_path)
    host(*RUN[:-1], now=None)
    (host.own / lost).unlink()
    host(*RUN[:-1], now=None)
    assert workspaces(host) == clean[0]


@pytest.mark.parametrize("years", [4, -4])
def test_nights_missed_after_a_wrong_clock_are_caught_up(host, years):
    host("run", now=NIGHT - timedelta(days=1))
    host("run", now=NIGHT + timedelta(days=365 * years))
    host.chat(RULE)
    host("run", now=NIGHT + timedelta(days=3))
    host.chat(OTHER_RULE, session="s2", at=NOON + timedelta(days=4))
    host("run", now=NIGHT + timedelta(days=20))
    assert [host.memory.read_text().count(rule) for rule in (RULE, OTHER_RULE)] == [1, 1]


@pytest.mark.parametrize(
    ("zone", "eve"),
    [
        ("America/New_York", "2026-03-07"),
        ("America/New_York", "2026-10-31"),
        ("America/Santiago", "2026-09-05"),
        ("America/Santiago", "2026-04-04"),
    ],
)
def test_each_hour_of_a_daylight_saving_night_lands_once_on_its_own_day(tmp_path, zone, eve):
    nightly_runs, one_run = (Host(tmp_path / name).configure() for name in ("nightly", "once"))
    start = datetime.fromisoformat(f"{eve}T20:30").replace(tzinfo=ZoneInfo(zone)).timestamp()
    times = [datetime.fromtimestamp(start + 3600 * hour, ZoneInfo(zone)) for hour in range(8)]
    for host in nightly_runs, one_run:
        host.env["CLAWDIARY_TIMEZONE"] = zone
        for hour, time in enumerate(times):
            host.chat(f"以后 {hour} 号仓库的发票都存成 PDF", session=f"s{hour}", at=time.astimezone(NOON.tzinfo))
            if host is nightly_runs:
                host("run", now=time)
    one_run("run", now=times[-1])
    for host in nightly_runs, one_run:
        for hour, time in enumerate(times):
            summaries = [
                path.name[:10] for path in host.workspace.glob("memory/*") if f" {hour} 号" in path.read_text()
            ]
            assert summaries == [str(time.date())]
    assert nightly_runs.memory.read_bytes() == one_run.memory.read_bytes()


def test_the_journal_keeps_to_its_size_and_the_last_change_can_still_be_undone(host, monkeypatch):
    monkeypatch.setattr(journal, "KEEP_BYTES", 50_000)
    host.file("memory/2026-05-12.md", "- a line of the agent's\n" * 2000)
    for number in range(12):
        host("log", f"entry {number}", "text")
    assert [operation["id"] for operation in host("history").data["operations"]] == [12, 11]
    assert (host.own / "state.db").stat().st_size < 600_000  # all twelve would take over a megabyte
    host("undo")
    assert "entry 11" not in host.file("memory/2026-05-12.md").read_text()


def test_the_index_does_not_grow_while_its_files_only_change(host):
    sizes = []
    for number in range(40):
        host.memory.write_text("".join(f"- fact{number}x{line} about w{line * number}\n" for line in range(500)))
        assert host("search", f"fact{number}x7").data["hits"]
        sizes.append((host.own / "index.db").stat().st_size)
    assert sizes[-1] <= 1.3 * max(sizes[:20])
