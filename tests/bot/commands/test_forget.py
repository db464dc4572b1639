"""What the owner removes stays away, with its copies, until they say it again."""

import os
from datetime import timedelta

import pytest

from core.store import journal
from tests.kit import NIGHT, NOON, RULE, agent

DAY_AFTER = timedelta(days=1)
KEY = "记住，地窖的钥匙放在葡萄架后面"


def forget(host, words, now=NIGHT):
    return host("confirm", host("forget", words, now=now).data["proposal"], now=now)


def markdown(host):
    return "\n".join(path.read_text() for path in host.state.rglob("*.md"))


def test_a_removal_follows_the_workspace_to_a_new_name(host):
    host.chat(RULE, "以后周报都在周五发")
    host("run")
    forget(host, "发票")
    moved = host.workspace.rename(host.state / "renamed")
    host.configure({"id": "main", "workspace": str(moved)})
    host.workspace.rmdir()
    host("run")
    assert "发票" not in markdown(host)
    assert "周报" in (moved / "MEMORY.md").read_text()


@pytest.mark.parametrize("removal", ["forget", "by hand", "undo"])
def test_a_removal_bars_only_what_was_said_before_it(host, removal):
    host.chat(RULE)
    host("run")
    if removal == "forget":
        forget(host, "发票")
    elif removal == "undo":
        host("undo")
    else:
        host.memory.write_text("# Memory\n")
        os.utime(host.memory, (NIGHT.timestamp(), NIGHT.timestamp()))
    host("run", now=NIGHT + timedelta(minutes=5))
    assert not host.memory.exists() or RULE not in host.memory.read_text()
    host.chat(f"记住，{RULE}", session="s2", at=NOON + DAY_AFTER)
    host("run", now=NIGHT + DAY_AFTER)
    assert RULE in host.memory.read_text()


def test_a_line_deleted_by_hand_at_an_unknown_time_is_asked_about_when_said_again(host):
    host.chat(RULE)
    host("run")
    host.memory.write_text("# Memory\n")
    host.chat(f"记住，{RULE}", session="s2", at=NOON + DAY_AFTER)
    host("run", now=NIGHT + DAY_AFTER)
    host.say(f"/memory {host('review', now=NIGHT + DAY_AFTER).buttons[0].command}", now=NIGHT + DAY_AFTER)
    assert RULE in host.memory.read_text()


def test_a_retired_rule_is_pending_again_when_the_owner_repeats_it(host):
    correction = "不对，我说过不要用表情，以后都用纯文字"
    host.chat("写个通知", agent("好 😀"), correction)
    host("run")
    host("rule", "archive", "表情")
    host("run")
    assert [rule["status"] for rule in host("rule", "list").data["rules"] if rule["status"] != "archived"] == []
    host.chat("再写一个", agent("好 😀"), correction, session="s2", at=NOON + DAY_AFTER)
    host("run", now=NIGHT + DAY_AFTER)
    assert [rule["status"] for rule in host("rule", "list", now=NIGHT + DAY_AFTER).data["rules"]] == ["pending"]


def test_the_agents_echo_goes_with_the_entry(host):
    host.chat(KEY, agent("记下了：钥匙在葡萄架后面"))
    host("run")
    assert "葡萄架" in host("search", "钥匙").text
    forget(host, "地窖")
    host("run")
    assert "葡萄架" not in markdown(host) + host("search", "钥匙").text + host("today").text


def test_the_copies_go_although_the_owner_has_added_words_to_the_entry(host):
    host.chat("以后 openclaw 升级前都先备份")
    host("run")
    assert "先备份" in host.shared.read_text()
    host.memory.write_text(host.memory.read_text().replace("先备份", "先备份，备到移动硬盘"))
    forget(host, "移动硬盘")
    assert "先备份" not in markdown(host)


def test_the_words_are_stored_only_for_as_long_as_undo_needs_them(host):
    host.chat(KEY, agent("记下了：钥匙在葡萄架后面"), RULE)
    host("run")
    host("search", "钥匙")
    forget(host, "地窖")
    holding = [path.name for path in host.own.glob("*.db*") if "葡萄架".encode() in path.read_bytes()]
    assert holding == ["state.db"]
    later = NIGHT + timedelta(days=journal.KEEP_DAYS + 1)
    host("run", now=later)
    assert "葡萄架" not in host.written()
    host("run", "--since", NOON.date(), "--redo", now=later)
    assert "葡萄架" not in host.written()
    assert RULE in host.memory.read_text()


def test_undo_brings_a_forgotten_entry_back_whole(host):
    host.chat(KEY, agent("记下了：钥匙在葡萄架后面"))
    host("run")
    before = host.files()
    forget(host, "地窖")
    host("undo")
    assert host.files() == before
    assert "葡萄架" in host("search", "钥匙").text


@pytest.mark.parametrize(
    ("words", "gone"),
    [("鞋柜", "车库的遥控器在鞋柜顶上。\n\n"), ("小孟", "| 小孟 | 电工 |\n")],
)
def test_a_paragraph_or_a_row_that_search_finds_can_be_forgotten_alone(host, words, gone):
    written = "## 家里\n\n车库的遥控器在鞋柜顶上。\n\n热水器每年除垢。\n\n"
    written += "| 人 | 事 |\n|---|---|\n| 小孟 | 电工 |\n| 阿芬 | 保洁 |\n"
    host.memory.write_text(written)
    assert words in host("search", words).text
    forget(host, words)
    assert host.memory.read_text().split() == written.replace(gone, "").split()


@pytest.mark.parametrize("words", ["扫描件", "发票 PDF"])
def test_an_entry_is_named_by_words_added_after_it_or_by_scattered_ones(host, words):
    host("remember", RULE)
    host.memory.write_text(host.memory.read_text().rstrip() + " 扫描件也算\n")
    assert RULE in host("why", words).text
    forget(host, words)
    assert RULE not in markdown(host)


def test_an_undone_entry_stays_out_of_a_new_empty_workspace(host):
    host.chat(RULE)
    host("run")
    host("undo")
    (host.state / "second").mkdir()
    host.configure({"id": "main", "workspace": str(host.state / "second")})
    host("run")
    assert RULE not in markdown(host)


def test_a_retired_rule_is_pending_again_when_the_owner_repeats_it_in_other_words(host):
    host.chat("写个清单", agent("| a |\n|---|\n| b |"), "不对，我说过不要用表格，以后都用列表")
    host("run")
    host("rule", "archive", "表格")
    host.chat("再来", agent("| a |\n|---|\n| b |"), "怎么又用表格了？说了别用表格", session="s2", at=NOON + DAY_AFTER)
    host("run", now=NIGHT + DAY_AFTER)
    assert [rule["status"] for rule in host("rule", "list", now=NIGHT + DAY_AFTER).data["rules"]] == ["pending"]


@pytest.mark.parametrize("mark", ["• ", "•", "– ", "-", "· ", "2、", "  • "])
def test_a_line_with_a_typed_bullet_is_a_note_of_its_own(host, mark):
    host.file("MEMORY.md", f"# Notes\n\n- The cat is Miso\n{mark}Plumber is Dave\n• The car is blue\n")
    assert [row["text"] for row in host("list").data["memories"]] == [
        "The cat is Miso",
        "Plumber is Dave",
        "The car is blue",
    ]
    host("edit", "Plumber", "Plumber is Steve")
    assert f"\n{mark}Plumber is Steve\n" in host.memory.read_text()
    host.talk("forget the plumber one")
    host.talk("yes")
    assert host.memory.read_text() == "# Notes\n\n- The cat is Miso\n• The car is blue\n"


def test_the_question_shows_the_lines_that_would_go_too(host):
    host.file("MEMORY.md", "- The cat is Miso\nShe hates the vet\n  - Feed her at six\n")
    question = host.talk("/memory forget Miso").text
    assert "She hates the vet" in question
    assert "Feed her at six" in question
