import pytest

from core.text.strings import tokens
from tests.kit import RULE

LAYERS = "NOW.md INDEX.md cron-inbox.md heartbeat-state.json platform-posts.md strategy-notes.md diary dreams".split()


def test_it_shows_first_then_creates_and_is_safe_to_repeat_and_undo(host):
    host.file("AGENTS.md", "\ufeff# Mine\r\n\r\nBe kind.")
    before = host.files(host.home)
    assert "Sub-agents" in host("init").text
    assert host.files(host.home) == before
    before = host.files()
    host("init", "--yes")
    assert all(host.file(f"memory/{name}").exists() for name in LAYERS)
    agents = host.file("AGENTS.md").read_bytes()
    assert agents.startswith("\ufeff# Mine\r\n\r\nBe kind.\r\n\r\n<!-- clawdiary:begin -->\r\n".encode())
    assert 400 < tokens(agents.decode()) < 600  # as `init` says
    laid_out = host.files()
    assert host("init", "--yes").data["files"] == []
    assert host.files() == laid_out
    host("undo")
    assert host.files() == before


def test_undo_takes_the_index_too_though_it_was_generated_again_since(host):
    before = host.files()
    number = host("init", "--yes").data["operation"]
    host("remember", "--under", "people", "Ann likes tea")
    host.file("memory/2026-05-12.md", "mine")
    host("undo")
    host("undo", number)
    assert host.files() == before | {"workspace/memory": True, "workspace/memory/2026-05-12.md": b"mine"}


def test_what_exists_is_adopted(host):
    mine = {
        "NOW.md": "my list",
        "memory.md": "old",
        "memory/heartbeat-state.json": "{broken",
        "memory/INDEX.md": "# Mine\n",
    }
    for name, text in mine.items():
        host.file(name, text)
    host.lay_out()
    assert all(host.file(name).read_text().startswith(text) for name, text in mine.items())
    assert not host.file("memory/NOW.md").exists()
    assert not host.memory.exists()
    assert "MEMORY.md, NOW.md and" in host.file("AGENTS.md").read_text()


def test_a_block_that_the_owner_has_edited_stays_and_an_unedited_one_changes_language(host):
    host.lay_out()
    edited = host.file("AGENTS.md", host.file("AGENTS.md").read_text().replace("at once", "later")).read_text()
    host.env["CLAWDIARY_LANG"] = "zh"
    host.lay_out()
    assert host.file("AGENTS.md").read_text() == edited
    assert host.file("HEARTBEAT.md").read_text().count("clawdiary:begin") == 1
    assert "心跳" not in edited
    assert "调用" in host.file("HEARTBEAT.md").read_text()


def test_a_heartbeat_that_costs_nothing_is_not_woken(host):
    host.file("HEARTBEAT.md", "# HEARTBEAT.md\n\n# Keep this empty to skip heartbeats.\n")
    host.lay_out().lay_out()
    text = host.file("HEARTBEAT.md").read_text()
    assert text.count("clawdiary:begin") == 1
    assert all(line[:1] in "#" for line in text.splitlines())


@pytest.mark.parametrize("content", ["# 说明\n".encode("gb18030"), "# Notes\n".encode("utf-16")])
def test_instructions_that_are_not_utf8_are_named_and_left(host, content):
    host.file("AGENTS.md", content)
    assert "AGENTS.md is not UTF-8" in host("init", "--yes").text
    assert host.file("AGENTS.md").read_bytes() == content
    assert host("status").data["agents"][0]["layered"]


@pytest.mark.parametrize("heartbeat", [None, b"", b"# Off\n", b"- check the mail\n"])
def test_removing_takes_back_the_instructions_and_keeps_every_note(host, heartbeat):
    agents, beat = host.file("AGENTS.md", "\ufeff# Mine\r\n\r\nBe kind."), host.file("HEARTBEAT.md", heartbeat)
    before = agents.read_bytes()
    host.lay_out()("remember", RULE)
    laid_out = host.files()
    host("init", "--remove")
    assert agents.read_bytes() == before
    assert (beat.read_bytes() if beat.exists() else None) == heartbeat
    assert {name for name, content in laid_out.items() if host.files().get(name) != content} == {
        f"workspace/{name}" for name in ("AGENTS.md", "HEARTBEAT.md", "memory/INDEX.md")
    }
    assert not host.context().world.memory_of(host.workspace).is_layered
    assert host("init", "--remove").data["files"] == []
    host("undo")
    assert host.files() == laid_out


def test_removing_leaves_a_block_that_the_owner_edited_and_says_so(host):
    agents = host.lay_out().file("AGENTS.md")
    agents.write_text(edited := agents.read_text().replace("### ", "Ask me first.\n### ", 1))
    assert "AGENTS.md, the block" in host("init", "--remove", status=1).text
    assert agents.read_text() == edited
