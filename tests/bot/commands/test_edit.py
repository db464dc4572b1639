from datetime import timedelta

import pytest

from bot.table import BY_NAME
from tests.kit import NIGHT, NOON, RULE, agent

NEW = "以后发票都打印出来"
LATER = NIGHT + timedelta(days=1)
WRAPPED = "- The key of the shed hangs behind the kitchen door on the small\n  brass hook by the window\n"


@pytest.fixture
def kept(host):
    host.configure("main", "coder").chat(RULE)
    host("run")
    return host


def test_only_the_words_change_and_undo_restores_every_byte(kept):
    before = kept.memory.read_text()
    reply = kept("edit", kept("list").data["memories"][0]["id"], NEW)
    assert kept.memory.read_text() == before.replace(RULE, NEW)
    assert reply.data["id"] == kept("list").data["memories"][0]["id"]
    kept("undo")
    assert kept.memory.read_text() == before
    assert RULE in kept("context", "发票怎么存").text


def test_the_old_wording_does_not_come_back(kept):
    kept.chat(RULE, session="s2", at=NOON + timedelta(hours=1))
    kept("edit", "发票", NEW)
    kept("run", "--since", "2026-05-12", now=LATER)
    assert RULE not in kept.memory.read_text()
    assert "Nothing waits" in kept("review", now=LATER).text


def test_the_old_wording_is_new_when_it_is_said_again(kept):
    kept("edit", "发票", NEW)
    kept.chat(RULE, session="s2", at=NOON + timedelta(days=1))
    kept("run", now=LATER)
    assert RULE in kept.memory.read_text()


def test_the_shared_copy_and_context_follow(kept):
    kept("share", "发票")
    kept("edit", "发票", NEW)
    for name in "main", "coder":
        context = kept("context", "--agent", name, "发票怎么存").text
        assert NEW in context
        assert "PDF" not in context


def test_the_category_files_copy_follows(host):
    host.lay_out()
    host("remember", "I prefer tea to coffee")
    (copy,) = (path for path in host.workspace.glob("memory/*/*.md") if "coffee" in path.read_text())
    before = copy.read_text()
    host("edit", "tea", "I prefer green tea")
    assert copy.read_text() == before.replace("I prefer tea to coffee", "I prefer green tea")


def test_the_rule_follows_and_keeps_its_status(kept):
    kept("rule", "add", RULE)
    kept("edit", "发票", NEW)
    kept("run", "--since", "2026-05-12", now=LATER)
    assert [(rule["text"], rule["status"]) for rule in kept("rule", "list").data["rules"]] == [(NEW, "pending")]


def test_forget_clears_the_earlier_wordings_too(kept):
    kept("edit", "发票", "以后发票都扫描")
    kept("forget", kept("edit", "发票", NEW).data["id"])
    assert "PDF" not in kept.summary.read_text()
    assert kept("list").data["memories"] == []


def test_what_only_todays_diary_shows_can_be_edited(host):
    host.chat(RULE, agent("好的"))
    host("edit", "发票", NEW)
    host("run")
    assert [row["text"] for row in host("list").data["memories"]] == [NEW]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\ufeff# A\r\n\r\n* the shed\r\n* b\nc", "\ufeff# A\r\n\r\n* New words\r\n* b\nc"),
        ("1. a\n   - the shed <!-- x -->\n     - under it", "1. a\n   - New words <!-- x -->\n     - under it"),
        ("- [x] the shed\n", "- [x] New words\n"),
        ("> the shed\n", "> New words\n"),
        ("First.\nThe shed.  \nLast.\n", "First.\nNew words  \nLast.\n"),
        (WRAPPED + "- b\n", "- New words\n- b\n"),
    ],
)
def test_a_hand_written_line_keeps_all_that_is_around_its_words(host, before, after):
    host.file("MEMORY.md", before)
    host("edit", "shed", "New words")
    assert host.memory.read_bytes() == after.encode()


def test_the_copy_of_a_wrapped_line_loses_all_the_old_words(host):
    host.file("MEMORY.md", WRAPPED)
    host("share", "shed")
    assert "brass hook" in host.shared.read_text()
    host("edit", "shed", "The key is in the drawer")
    assert host.shared.read_text().endswith("“The key is in the drawer”\n")


def test_a_table_is_not_torn(host):
    host.file("MEMORY.md", "| Tool | Shed |\n|---|---|\n| Spade | left |\n")
    assert "2 cells" in host("edit", "Spade", "on the right", status=2).text
    host("edit", "Spade", "Spade|right")
    assert host.memory.read_text().endswith("|---|---|\n| Spade | right |\n")


@pytest.mark.parametrize("text", ['Say "hi", it\'s “fine”', "用「」和 ' 都行", "<!-- keep --> [a](b)"])
def test_free_text_stays_text(kept, text):
    kept.say(f"/memory edit 发票 {text}")
    assert [row["text"] for row in kept("list").data["memories"]] == [text]


@pytest.mark.parametrize("form", ["/记忆 修改 #{id} {new}", "/记忆修改{id}：{new}", "/记忆 编辑 「存成 PDF」 {new}"])
def test_it_is_understood_as_typed_on_a_phone(kept, form):
    kept.say(form.format(id=kept("list").data["memories"][0]["id"], new=NEW))
    assert f"“{NEW}”" in kept.memory.read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["发票"], "1 to 400 characters"),
        (["发票", "……"], "1 to 400 characters"),
        (["发票", "长" * 401], "1 to 400 characters"),
        (["发票", "邮箱密码是 greyheron42"], "password"),
        (["收据", NEW], "has no"),
        (["发票", "周报用中文"], "says that already"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(kept, words, cause):
    kept("remember", "周报用中文")
    before = kept.files()
    assert cause in kept("edit", *words, status=2).text
    assert kept.files() == before


def test_words_that_name_two_memories_get_a_choice(kept):
    kept("remember", "发票抬头写公司全称")
    assert "2 memories match" in kept("edit", "发票", NEW, status=2).text


def test_the_same_line_under_two_headings_is_asked_about(host):
    host.file("MEMORY.md", "## Roof\n\n- Not yet paid\n\n## Fence\n\n- Not yet paid\n")
    question = host("edit", "paid", "Paid in May")
    assert "Fence" in question.text
    assert "May" not in host.memory.read_text()
    host("confirm", question.data["proposal"])
    assert host.memory.read_text().count("- Paid in May") == 2


def test_a_guarded_file_is_edited_only_by_the_agent_after_the_owners_word(kept):
    before = kept.memory.read_text()
    kept.guard(kept.memory)
    offer = kept("edit", "发票", NEW, status=1)
    assert kept.memory.read_text() == before
    edited = before.replace(RULE, NEW)
    kept.fake_program("openclaw", f"pathlib.Path({str(kept.memory)!r}).write_text({edited!r})")
    assert "It now says" in kept("confirm", offer.data["proposal"]).text
    kept("run", "--since", "2026-05-12", now=LATER)
    assert [row["text"] for row in kept("list").data["memories"]] == [NEW]


def test_an_edit_that_is_confirmed_after_its_line_has_gone_says_so(kept):
    kept.guard(kept.memory)
    offer = kept("edit", "发票", NEW, status=1)
    kept.memory.write_text("# Empty\n")
    assert "changed or deleted since" in kept("confirm", offer.data["proposal"], status=1).text


@pytest.mark.parametrize("name", ["list", "edit", "share"])
def test_agents_have_no_tool_for_it(name):
    assert BY_NAME[name].tool is None


@pytest.mark.parametrize(
    ("line", "words", "result"),
    [
        ("备件放在三楼", "四楼", "备件放在四楼"),
        ("例会在周一上午十点", "周二", "例会在周二上午十点"),
        ("房东的电话尾号是1234", "4321", "房东的电话尾号是4321"),
        ("Bins go out on Monday", "Tuesday", "Bins go out on Tuesday"),
        ("The landlord is Karen", "Mr Obi", "The landlord is Mr Obi"),
        ("备件放在三楼", "周五不发货", "周五不发货"),
        ("The landlord is Karen", "We own the flat", "We own the flat"),
    ],
)
def test_a_short_correction_keeps_the_rest_of_the_line(host, line, words, result):
    host("remember", line)
    host.talk("/memory list")
    host.talk(f"1 should be {words}")
    host.talk("yes")
    assert [row["text"] for row in host("list").data["memories"]] == [result]


def test_a_scrap_with_no_clear_place_replaces_nothing(host):
    host("remember", "我不吃香菜")
    host.talk("/memory list")
    assert "whole sentence" in host.talk("1 改成 葱").text
    host.talk("这条改成 我不吃大葱")
    host.talk("yes")
    assert [row["text"] for row in host("list").data["memories"]] == ["我不吃大葱"]
