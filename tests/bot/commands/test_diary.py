import re
from datetime import timedelta

from tests.kit import DAY, NIGHT, RULE, agent, guest, shell


def test_the_diary(host):
    host.configure("main", {"id": "coder", "name": "Builder"}, "idle")
    host.chat("I prefer tea to coffee", "Never install a skill without asking me")
    host.chat("Build the site", *shell("make", 2), agent("It does not build."), agent="coder")
    host("run")
    assert re.sub(" #[0-9a-f]{6}$", "", host("today").text, flags=re.M) == (
        "📔 AI diary · 2026-05-12 Tue\n2 agents at work, 2 things worth keeping.\n\n"
        "■ main\n2 messages from the owner\nRemembered\n"
        "- Rule: Never install a skill without asking me\n- Preference: I prefer tea to coffee\n\n"
        "■ Builder (coder)\n1 message from the owner, 1 tool call\n"
        "Did\n- “Build the site” → It does not build.\nWent wrong\n- `make` failed (exit 2)\n\n"
        "⬆️ Shared with all agents\n- main: Never install a skill without asking me\n\n"
        "Quiet: idle"
    )


def test_today_is_current_writes_nothing_and_does_not_claim_to_have(host):
    host.chat(RULE)
    before = host.files(host.home)
    assert f"To remember (not written yet)\n- Rule: {RULE}" in host("today").text
    assert host.files(host.home) == before


def test_an_old_day_lists_its_memories_after_the_transcript_is_gone(host):
    transcript = host.chat(RULE)
    host("run")
    transcript.unlink()
    assert RULE in host("day", DAY, now=NIGHT + timedelta(days=40)).text


def test_a_quiet_day_and_an_unreadable_one_look_different(host):
    assert "No conversations" in host("today").text
    (host.sessions() / "s1.jsonl").write_text("garbage\n")
    text = host("today", status=1).text
    assert "Could not read" in text
    assert "No conversations" not in text


def test_an_owner_whom_the_host_calls_a_guest_is_asked_about(host):
    host.chat(guest(RULE))
    assert "Is this you?" in host("today").text
    assert "Treated as guests: 77" in host("doctor").text


def test_a_day_that_has_only_begun_points_to_yesterday(host):
    host.chat(RULE)
    morning = NIGHT + timedelta(hours=7)
    assert RULE in host.say(host.say("/memory today", now=morning).text.rpartition(": ")[2], now=morning).text
