from datetime import timedelta

import pytest

from core.store.likeness import Knowledge
from tests.kit import NIGHT, NOON, OTHER_RULE, RULE

TOMORROW = timedelta(days=1)


def test_items_are_grouped_dated_and_attributed(host):
    host.memory.write_text("# Mine\n")
    host.chat(RULE, "I prefer tea to coffee", OTHER_RULE)
    host("run")
    assert host.memory.read_text() == (
        "# Mine\n\n## Preferences\n\n- 2026-05-12 Owner: “I prefer tea to coffee”\n\n"
        f"## Standing rules\n\n- 2026-05-12 Owner: “{OTHER_RULE}”\n- 2026-05-12 Owner: “{RULE}”\n"
    )


def test_a_repeat_adds_nothing_even_without_our_records_or_in_another_language(host):
    host.chat(RULE)
    host("run")
    before = host.memory.read_bytes()
    (host.own / "state.db").unlink()
    host.env["CLAWDIARY_LANG"] = "zh"
    host.chat("以后发票都存成ｐｄｆ！", session="s2", at=NOON + TOMORROW)
    host("run", now=NIGHT + TOMORROW)
    assert host.memory.read_bytes() == before


@pytest.mark.parametrize(
    ("held", "said", "same"),
    [
        ("Lin prefers tea to coffee.", "I prefer tea to coffee", True),
        ("**发票**：存成 PDF（财务要求）", "以后发票都存成 PDF", True),
        ("Don't use npm", "never use npm", True),
        ("My wife prefers tea to coffee", "I prefer tea to coffee", False),
        ("Lin prefers coffee to tea", "I prefer tea to coffee", False),
        ("不要用表格", "以后都用表格", False),
        ("周报用列表", "以后都用列表", False),
        ("Do not use npm", "always use npm", False),
        ("端口用 54330", "端口用 5433", False),
        ("上限是 1.5 元", "上限是 15 元", False),
        ("水费用 A 卡", "电费用 A 卡", False),
        ("always use C++", "always use C", False),
    ],
)
def test_what_counts_as_already_said(held, said, same):
    assert Knowledge([held]).covers(said) is same


@pytest.mark.parametrize(
    "layout", ["发票存成 PDF\n", "- 财务\n  - 发票存成 PDF\n", "| 规矩 |\n|---|\n| 发票存成 PDF |\n"]
)
def test_what_the_file_says_in_any_layout_is_not_added_now_or_after_it_is_deleted(host, layout):
    host.memory.write_text(layout)
    host.chat(RULE)
    host("run")
    assert host.memory.read_text() == layout
    host.memory.write_text("")
    host("run")
    assert host.memory.read_text() == ""


def test_a_line_deleted_by_hand_stays_out_when_it_is_said_again_or_redone(host):
    host.chat(RULE)
    host("run")
    host.memory.write_text("# Mine\n")
    host.chat("从现在起发票一律存成 PDF", session="s2")
    host("run", "--redo")
    assert host.memory.read_text() == "# Mine\n"
    assert "PDF" not in host("today").text


@pytest.mark.parametrize("origin", ["agent", "untrusted"])
def test_a_guarded_file_is_untouched_and_its_companion_is_ours(host, origin):
    host.memory.write_text("# Mine\n")
    host.guard(host.memory, origin)
    host.chat(RULE)
    assert "guards MEMORY.md" in host("run").text
    host.guard(host.companion)
    host.guard(host.summary)
    host.chat(RULE, OTHER_RULE)
    host("run")
    assert host.memory.read_text() == "# Mine\n"
    assert [host.companion.read_text().count(rule) for rule in (RULE, OTHER_RULE)] == [1, 1]
    assert OTHER_RULE in host.summary.read_text()


def test_a_guard_holds_through_a_link(host):
    host.configure("main", "coder")
    host.memory.write_text("# Mine\n")
    host.guard(host.memory)
    (host.state / "workspace-coder").mkdir()
    (host.state / "workspace-coder/MEMORY.md").symlink_to(host.memory)
    host.chat(RULE, agent="coder")
    host("run")
    assert host.memory.read_text() == "# Mine\n"


def test_unreadable_trust_records_guard_everything(host):
    host.memory.write_text("# Mine\n")
    (host.state / "state").mkdir()
    (host.state / "state/openclaw.sqlite").write_bytes(b"damaged" * 100)
    host.chat(RULE)
    host("run")
    assert host.memory.read_text() == "# Mine\n"
    assert RULE in host.companion.read_text()


@pytest.mark.parametrize(("cap", "size"), [(None, 9_990), (2_000, 1_990), (None, 5_000_000)])
def test_a_full_file_overflows_into_the_companion(host, cap, size):
    host.configure({"id": "main", "bootstrapMaxChars": cap})
    host.memory.write_text("字" * size)
    host.chat(RULE)
    host("run")
    assert host.memory.read_text() == "字" * size
    assert RULE in host.companion.read_text()


def test_room_is_counted_in_characters(host):
    host.memory.write_text("字" * 9_000)
    host.chat(RULE)
    host("run")
    assert RULE in host.memory.read_text()


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_a_file_that_is_not_utf8_is_never_rewritten(host, encoding):
    content = "# Mine\n- 喝茶\n".encode(encoding)
    host.memory.write_bytes(content)
    host.chat(RULE)
    assert "not UTF-8" in host("run").text
    assert host.memory.read_bytes() == content
    assert RULE in host.companion.read_text()


def test_a_lower_case_memory_file_is_not_hidden_by_a_new_one(host):
    (host.workspace / "memory.md").write_text("# Mine\n")
    host.chat(RULE)
    host("run")
    assert sorted(path.name for path in host.workspace.iterdir()) == ["memory", "memory.md"]
    assert RULE in (host.workspace / "memory.md").read_text()
