from datetime import timedelta

import pytest

from bot.jobs.runners import serving
from tests.kit import NIGHT, RULE


@pytest.fixture(autouse=True)
def scheduled(host):
    host.own.mkdir()
    with serving(host.own):
        yield


def warnings(host, **options):
    return " ".join(check["text"] for check in host("doctor", **options).data["checks"] if check["level"] != "ok")


def test_a_healthy_installation_is_described_and_left_alone(host):
    host.chat(RULE)
    before = host.files(host.home)
    text = host("doctor").text
    assert all(
        part in text
        for part in (str(host.workspace), "Asia/Shanghai", "1 transcript", "1 of 1 agent passed", "All is well")
    )
    assert host.files(host.home) == before


def test_guarded_at_risk_and_untrusted_files(host):
    host.memory.write_text("# Mine\n")
    host.guard(host.memory)
    assert "MEMORY.md is guarded by OpenClaw" in host("doctor").text
    assert warnings(host) == ""
    host.memory.write_text("# Edited\n")
    assert "edited from outside" in warnings(host)
    host.guard(host.memory, "untrusted")
    assert "no longer loads it" in warnings(host)


def test_files_over_the_load_cap_or_not_in_utf8(host):
    (host.workspace / "AGENTS.md").write_text("字" * 20_001)
    host.memory.write_bytes("记忆".encode("gb18030"))
    assert "AGENTS.md has 20001 characters, over OpenClaw's load cap of 20000" in warnings(host)
    assert "not UTF-8" in warnings(host)


def test_a_stray_setting_a_stray_agent_and_missed_nights(host):
    host("run")
    host.env["CLAWDIARY_WALLPAPER"] = "blue"
    host.sessions("retired")
    found = warnings(host, now=NIGHT + timedelta(days=3))
    assert all(part in found for part in ("CLAWDIARY_WALLPAPER", "agents/retired", "only up to 2026-05-12"))
