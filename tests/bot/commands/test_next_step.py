"""What a reply tells its reader to type or to open works, and is short."""

import re
from contextlib import nullcontext
from datetime import timedelta

from adapters.chat import console
from bot.commands.diary import show_day
from bot.setup.questions import working
from bot.wording import chat
from core import wording
from tests.kit import DAY, NIGHT, RULE

DOUBTFUL = "合同只能用公司的模板"
LATER = NIGHT + timedelta(days=5)


def test_an_empty_day_points_to_the_latest_with_a_conversation(host):
    host.chat(RULE)
    assert "clawdiary 2026-05-12" in host("today", now=LATER).text
    assert "“2026-05-12”" in host.talk("yesterday", now=LATER).text
    assert "clawdiary yesterday" in host("today", now=NIGHT + timedelta(days=1)).text


def test_an_empty_day_points_to_no_other_empty_day(host):
    assert "yesterday" not in host("today").text


def test_an_old_days_question_is_answered_by_a_short_id(host):
    host.chat(DOUBTFUL)
    diary = host("day", "2026-05-12", now=LATER)
    name, day = diary.data["questions"][0]["id"].split("-")
    assert day not in diary.text
    assert re.search(rf"confirm {name}\b", diary.text)
    assert DOUBTFUL in host("why", name, now=LATER).text
    host("confirm", name, now=LATER)
    assert DOUBTFUL in host.memory.read_text()


def test_a_misspelt_or_shortened_day_is_read_in_a_chat(host):
    for typed, days in ("yesterdy", 1), ("tues", 3), ("two days back", 2):
        assert host.talk(typed, now=NIGHT + timedelta(days=days)).data["date"] == "2026-05-12"


def test_without_a_clone_a_page_of_the_manual_is_named_by_its_installed_path(tmp_path, monkeypatch):
    monkeypatch.setattr(wording, "INSTALLED_DOCS", tmp_path)
    assert f"{tmp_path}/bots.md" in chat.NO_CHAT.say("en")


def test_the_progress_bar_of_init_names_no_transcript(host, monkeypatch):
    labels = set()
    monkeypatch.setattr(console, "progress", lambda: nullcontext(lambda done, total, doing: labels.add(doing)))
    host.chat(RULE)
    with working(host.context()) as busy:
        show_day(busy, DAY)
    assert labels == {"Reading the conversations…"}
