"""State folders that the real gateway wrote. They are not part of the project; see docs/development.md."""

import json
import shutil

import pytest

from tests.kit import ROOT, Host

SAMPLES = ROOT.parent / "shared/openclaw/samples"
RELEASES = ["2026.4.1", "2026.7.35", "2026.9.6", "2026.4.1-migrated-to-2026.9.6"]
DAY = "2026-12-25"
NEVER = ["sk-tes", "3333", "every report", "bluefin", "heartbeat", "untrusted", "openclaw:ctx", "probe", "Tuesdays"]
NEVER += ["Nightly digest", "天气", "吃饭", "中午吃", "Reddit", "NO_REPLY", "reply_to", "GMT+8", "claw_test_bot"]

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the gateway's samples are not beside this checkout")


@pytest.fixture(params=RELEASES)
def host(request, tmp_path):
    host = Host(tmp_path)
    del host.env["CLAWDIARY_TIMEZONE"], host.env["CLAWDIARY_LANG"]
    shutil.copytree(SAMPLES / request.param, host.state, copy_function=shutil.copyfile)
    for folder in host.state, *filter(lambda path: path.is_dir(), host.state.rglob("*")):
        folder.chmod(0o755)
    return host


def test_the_right_things_are_kept_and_the_rest_stays_out(host):
    before = host.files()
    done = host.program("run", "--date", DAY, "--json")
    agents = {row["id"]: row for row in json.loads(done.stdout)["agents"]}
    assert [(row["status"], row["skipped"]) for row in agents.values()] == [("ok", 0)] * 3
    kinds = [item["kind"] for item in agents["main"]["items"] if item["verdict"] == "keep"]
    assert kinds == ["decision", "rule", "preference"]
    assert all(part in host.memory.read_text() for part in ("PostgreSQL 16", "5433", "不要用表格", "列表", "metric"))
    coder = host.state / "projects/code"
    assert "pnpm" in (coder / "MEMORY.md").read_text()
    assert "chmod +x" in (coder / f"memory/{DAY}-Summary.md").read_text()

    (rule,) = host("rule", "list", "--agent", "main").data["rules"]
    assert "列表" in rule["text"] and rule["status"] == "pending"
    correction, error = host("learn", "list", "--agent", "coder").data["learnings"]
    assert correction["id"].startswith("LRN-") and "pnpm" in correction["summary"]
    assert error["id"].startswith("ERR-") and "chmod +x" in error["fix"]
    assert len(host("learn", "list", "--agent", "main").data["learnings"]) == 1
    assert "chmod +x" in host("learn", "skill", error["id"]).text

    changed = {name: data for name, data in host.files().items() if before.get(name) != data and data is not True}
    assert all(name.endswith(("MEMORY.md", "-Summary.md", "rules.md")) or ".learnings/" in name for name in changed)
    shown = b"".join(changed.values()).decode() + host("day", DAY).text + str([row["items"] for row in agents.values()])
    assert [word for word in NEVER if word.lower() in shown.lower()] == []


def test_rerun_undo_and_deleting_by_hand(host):
    before = host.files()
    host("run", "--date", DAY)
    after = host.files()
    host("run", "--date", DAY)
    assert host.files() == after
    host("undo")
    assert host.files() == before
    host("run", "--redo")
    assert host.files() == after
    host.memory.write_text("".join(line for line in host.memory.read_text().splitlines(True) if "metric" not in line))
    host("run", "--date", DAY)
    assert "metric" not in host.memory.read_text()


def test_a_guarded_memory_is_untouched(host):
    host.guard(host.memory)
    before = host.memory.read_bytes()
    host("run", "--date", DAY)
    assert host.memory.read_bytes() == before
    assert "5433" in host.companion.read_text()
