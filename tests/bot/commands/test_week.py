"""`week`, its picture and the weekly job."""

import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from PIL import Image, ImageFont

from adapters.chart import chinese_font
from adapters.chat.splitter import length
from bot.commands.week_picture import chart_of
from bot.context import Place, no_progress
from bot.jobs.memory import weekly
from core.nightly.week import read_week
from tests.kit import DAY, NIGHT, NOON, RULE, agent, shell

CERTIFICATE, INVOICES = "Renew the certificate of the shop", "Archive the invoices by month"


def work(host, request, days_ago=0, name="main", reply="✅ Done, and it works.", tokens=None):
    usage = {"usage": {"input": tokens, "output": 0}} if tokens else {}
    at = NOON - timedelta(days=days_ago)
    host.chat(request, *shell("make"), agent(reply, **usage), session=f"{name}{days_ago}", agent=name, at=at)


def series_of(host):
    world = host.context().world
    chart = chart_of(read_week(world, world.installation.agents, DAY, no_progress), "en")
    return {series.name: series.amounts for series in chart.series}


def picture(reply):
    return Path(reply.data["image"]).read_bytes()


@pytest.fixture
def fonts(host, monkeypatch):
    """The system's only font folder, which is empty."""
    for name in "XDG_DATA_HOME", "XDG_DATA_DIRS":
        monkeypatch.setenv(name, str(host.home))
    (host.home / "fonts").mkdir()
    return host.home / "fonts"


def test_seven_days_are_told_with_no_earlier_run_and_no_workspace_changes(host):
    work(host, "Move the blog to the new server", days_ago=7, tokens=900)
    work(host, CERTIFICATE, days_ago=6, tokens=1000)
    work(host, INVOICES, days_ago=1, reply="❌ Failed: the disk is full.", tokens=2000)
    before = host.files()
    reply = host("week")
    done, still_open, usage = reply.text.split("\n\n")[1:]
    assert reply.title == "📔 The week of May 6 - May 12 · 1 done, 1 still open"
    assert CERTIFICATE in done
    assert INVOICES in still_open
    assert "3K tokens" in usage
    assert {task["title"] for task in reply.data["tasks"]} == {CERTIFICATE, INVOICES}
    assert [row["tokens"] for row in reply.data["usage"]] == [3000]
    assert host.files() == before


def test_a_date_is_the_last_of_the_seven_days(host):
    work(host, CERTIFICATE, days_ago=7)
    work(host, INVOICES)
    assert [task["title"] for task in host("week", "yesterday").data["tasks"]] == [CERTIFICATE]
    assert "2026-12-25" in host("week", "someday", status=2).text


def test_what_was_learnt_outlives_its_transcript_and_what_was_forgotten_is_not_told(host):
    transcript = host.chat(RULE)
    assert host("week").text.endswith(f"Learnt\n- {RULE}")
    name = host("run").data["agents"][0]["items"][0]["id"]
    transcript.unlink()
    assert RULE in host("week").text
    host.chat(RULE)
    host("forget", name)
    assert "PDF" not in host("week").text


def test_a_quiet_week_is_one_line_and_sends_no_picture(host):
    reply = host("week")
    assert reply.text == "📔 The week of May 6 - May 12 · No conversations"
    assert reply.picture is None


def test_a_group_gets_counts_and_no_picture(host):
    work(host, CERTIFICATE, tokens=1000)
    reply = host.say("/memory week", place=Place.GROUP)
    assert reply.text == "📔 The week of May 6 - May 12 · 1 done"
    assert reply.as_json().keys() == {"ok", "text", "first", "last", "understood"}
    assert weekly(host.context(), None).public == reply.text


def test_an_agent_that_could_not_be_read_does_not_look_quiet(host):
    host.database().write_bytes(b"not a database" * 100)
    reply = host("week", status=1)
    assert "1 agent not fully read" in reply.title
    assert "Could not read" in reply.text
    assert series_of(host) == {"main": [[None] * 7, [None] * 7]}


def test_twenty_busy_agents_fit_one_message_and_one_screen(host):
    names = [f"{'department-' * 5}{number}" for number in range(20)]
    host.configure(*names)
    for number, name in enumerate(names):
        for day, mark in enumerate("✅❌"):
            subject = " ".join(f"part{number}x{day}x{word}" for word in range(12))
            work(host, f"Repair {subject}", day, name, f"{mark} {subject} {subject}.", tokens=1000)
        host.chat(f"From now on, always keep {subject} in lists", session="rule", agent=name)
        old = host.context().world.installation.agent(name).workspace / "memory/2026-01-01.md"
        old.parent.mkdir(parents=True, exist_ok=True)
        old.write_text("- an old note\n")
    reply = weekly(host.context(), None).reply
    assert length(reply.text) <= 1950
    assert "memory/.archive" in reply.text
    assert len(reply.data["tasks"]) == 40
    assert Image.open(reply.picture).height < 1920


def test_the_picture_has_each_day_of_each_agent_and_unknown_tokens_are_not_zero(host):
    host.configure("main", "coder", "idle")
    work(host, CERTIFICATE, days_ago=6, tokens=1000)
    work(host, INVOICES, name="coder")
    assert series_of(host) == {
        "main": [[1, 0, 0, 0, 0, 0, 0], [1000, 0, 0, 0, 0, 0, 0]],
        "coder": [[0, 0, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 0, None]],
    }


def test_without_a_chinese_font_the_picture_has_no_chinese(host, fonts):
    host.configure({"id": "main", "name": "小助手"})
    work(host, CERTIFICATE, tokens=1_200_000)
    english = picture(host("week"))
    host.configure("main").env["CLAWDIARY_LANG"] = "zh"
    assert picture(host("week")) == english


def test_a_chinese_font_is_used_where_one_is_installed(host, fonts):
    host.env["CLAWDIARY_LANG"] = "zh"
    without = picture(host("week"))
    (fonts / "wqy-microhei.ttc").write_bytes(ImageFont.load_default(10).font_bytes)
    assert chinese_font() == str(fonts / "wqy-microhei.ttc")
    assert picture(host("week")) != without


def test_the_same_week_gives_the_same_private_file_and_old_pictures_go(host):
    work(host, CERTIFICATE)
    first, again = (json.loads(host.program("week", DAY, "--json").stdout)["image"] for _ in range(2))
    assert first == again
    assert Path(first).parent == host.own / "pictures"
    assert Path(first).stat().st_mode & 0o777 == 0o600
    assert first in host.program("week", DAY).stdout
    latest = [host("week", DAY - timedelta(days=back)).data["image"] for back in range(1, 13)][-1]
    assert len(list(host.own.glob("pictures/*"))) == 10
    assert Path(latest).exists()


def test_a_picture_that_cannot_be_saved_leaves_the_text(host):
    work(host, CERTIFICATE)
    host.own.mkdir(exist_ok=True)
    (host.own / "pictures").write_text("in the way")
    reply = host("week")
    assert CERTIFICATE in reply.text
    assert "No picture" in reply.text
    assert reply.data["image"] is None


def test_the_job_that_is_due_at_midnight_tells_the_seven_days_before(host):
    work(host, CERTIFICATE, days_ago=2)
    sunday = NOON.replace(day=17, hour=0)
    reply = weekly(host.context(NIGHT + timedelta(days=6)), sunday).reply
    assert reply.title == "📔 The week of May 10 - May 16 · 1 done"
    assert reply.picture.exists()


def test_pillow_is_loaded_only_to_draw(host):
    check = "import sys, bot.jobs.memory, bot.commands.week, bot.commands.serve; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], env=host.process_env()).returncode == 0


def test_a_period_is_reported_for_its_own_days(host):
    work(host, CERTIFICATE, days_ago=2)
    work(host, INVOICES, days_ago=3)
    reply = host("week", "past", "3", "days")
    assert reply.text.startswith("📔 May 10 - May 12")
    assert [task["title"] for task in reply.data["tasks"]] == [CERTIFICATE]


def test_a_period_that_is_too_long_says_which_days_it_covers(host):
    assert "the last 31" in host("week", "since", "january").text


def test_this_week_is_the_last_seven_days(host):
    assert host("week", "这周").data["first"] == "2026-05-06"
