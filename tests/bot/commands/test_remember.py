from datetime import timedelta

import pytest

from tests.kit import NIGHT, OTHER_RULE, RULE

SKILL_RULE = "以后安装 skill 之前都先看源码"


def test_remember_skips_judging_and_shows_in_the_diary(host):
    host.configure("main", "coder")
    reply = host("remember", "仓库", "在三楼", "--agent", "coder")
    assert "“仓库 在三楼”" in (host.state / "workspace-coder/MEMORY.md").read_text()
    assert f"仓库 在三楼 #{reply.data['id']}" in host("today", "--all").text
    assert host("remember", "--agent", "coder", "仓库在三楼。").data["added"] is False


def test_remember_brings_back_what_was_removed_obeys_the_guard_and_floats(host):
    host("forget", host("remember", SKILL_RULE).data["id"])
    host.guard(host.memory)
    assert "long-term.md" in host("remember", SKILL_RULE).text
    assert SKILL_RULE not in host.memory.read_text()
    assert SKILL_RULE in host.companion.read_text()
    assert SKILL_RULE in host.shared.read_text()


@pytest.mark.parametrize(
    ("text", "complaint"), [("密码是 teapot", "key or password"), ("长" * 401, "400"), ("…", "1 to")]
)
def test_remember_refuses_secrets_and_what_is_no_memory(host, text, complaint):
    reply = host("remember", text, status=2)
    assert complaint in reply.text
    assert "teapot" not in reply.text
    assert not host.memory.exists()


def test_forget_clears_every_copy_for_good_and_can_be_undone(host):
    long_rule = SKILL_RULE + "，" + "并且逐行核对它要的权限和它会连的地址" * 4
    host.memory.write_text("# Mine\n")
    host.chat(long_rule)
    (item,) = host("run").data["agents"][0]["items"]
    assert "…" in host.summary.read_text()
    before = host.files()
    host("forget", item["id"])
    assert host.memory.read_text() == "# Mine\n"
    assert [path for path in host.state.rglob("*.md") if "源码" in path.read_text()] == []
    host("undo")
    assert host.files() == before

    host("forget", f"#{item['id']}")
    host.chat(long_rule, OTHER_RULE, session="s2")
    host("run", "--redo")
    assert [path for path in host.state.rglob("*.md") if "源码" in path.read_text()] == []
    assert "源码" not in host("today").text
    assert OTHER_RULE in host.summary.read_text()


def test_what_is_still_to_be_written_can_be_forgotten(host):
    host.chat(RULE)
    host("forget", host.items()[0]["id"])
    host("run")
    assert not host.memory.exists()
    assert RULE not in host.summary.read_text()


def test_forget_by_words_always_asks_and_says_what_goes(host):
    host.memory.write_bytes(b"- tea\r\n  - green\r\n- teapot shelf\r\n- the password is hunter\r\n")
    assert "2 memories match" in host("forget", "tea", status=2).text
    assert "has no" in host("forget", "coffee", status=2).text
    assert "hunter" not in host("forget", "password").text
    mark = host("forget", "tea", status=2).text.splitlines()[1].rpartition("#")[2]
    question = host.say(f"/memory forget {mark}")
    assert "with 1 line under it" in question.text
    host("confirm", question.data["proposal"])
    assert host.memory.read_bytes() == b"- teapot shelf\r\n- the password is hunter\r\n"


def test_a_number_that_is_no_id_is_looked_for_as_words_and_asked_about(host):
    host("remember", "仓库电话 13800001111")
    assert "proposal" in host("forget", "13800001111").data


def test_forget_leaves_a_guarded_file_and_says_so(host):
    mark = host("remember", RULE).data["id"]
    host.guard(host.memory)
    assert "Ask the agent" in host("forget", mark, status=1).text
    assert RULE in host.memory.read_text()


@pytest.mark.parametrize("command", ["undo", "forget 发票"])
def test_from_a_chat_nothing_is_removed_before_it_is_confirmed(host, command):
    host("remember", RULE)
    before = host.files()
    first, second, third = (host.say(f"/memory {command}").data["proposal"] for _ in range(3))
    host("reject", first)
    assert "was cancelled" in host("confirm", first, status=1).text
    assert "expired" in host("confirm", second, status=1, now=NIGHT + timedelta(days=1)).text
    assert "Check the id" in host("confirm", "nothing", status=2).text
    assert host.files() == before

    host("remember", OTHER_RULE)  # a proposal means what it meant when it was made
    assert host.say(f"/记忆 确认 {third.upper()}").status == 0
    assert RULE not in host.memory.read_text()
    assert OTHER_RULE in host.memory.read_text()
    assert "confirmed already" in host("confirm", third, status=1).text
