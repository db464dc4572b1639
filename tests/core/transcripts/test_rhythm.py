"""A scheduler's prompt arrives as a user's message, and is not the owner's."""

import json
from datetime import timedelta

import pytest

from tests.kit import NOON, RULE, agent, user

PROMPT = "Always check the queue first and never skip the health report"


def repeat(host, minutes, **flags):
    for number, minute in enumerate(minutes):
        host.chat(user(PROMPT, **flags), agent("ok"), session=f"s{number}", at=NOON + timedelta(minutes=minute))


@pytest.mark.parametrize("level", ["defaults", "agent"])
def test_the_prompt_in_the_hosts_settings_is_the_hosts(host, level):
    heartbeat = {"heartbeat": {"prompt": PROMPT}}
    agents = {"defaults": heartbeat} if level == "defaults" else {"list": [{"id": "main"} | heartbeat]}
    (host.state / "openclaw.json").write_text(json.dumps({"agents": agents}))
    host.chat(user(PROMPT), agent("ok"), RULE)
    assert [item["text"] for item in host.items()] == [RULE]


def test_without_the_settings_it_shows_by_its_rhythm(host):
    repeat(host, [0, 30, 60, 90, 150, 180])
    assert host.items() == []


def test_the_same_words_at_a_persons_pace_are_the_owners(host):
    repeat(host, [0, 7, 52, 71, 190])
    assert {item["text"] for item in host.items("keep")} == {PROMPT}


def test_the_hosts_clock_line_marks_a_single_one(host):
    host.chat(user(f"{PROMPT}\nCurrent time: Tuesday, May 12th, 2026 — 12:00 PM (Asia/Shanghai)"))
    assert host.items() == []
