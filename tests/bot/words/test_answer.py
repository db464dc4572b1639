import pytest

from bot.context import Place
from bot.dispatch import dispatch
from core.store.database import open_state
from tests.kit import agent

PORT, INVOICES = "服务器端口是 3000，走内网", "Invoices go out as PDF"


@pytest.fixture
def kept(host):
    host("remember", PORT)
    host("remember", INVOICES)
    return host


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("today what happened", "today"),
        ("/memory todya", "today"),
        ("/记忆 这周", "week"),
        ("/memory list what you know", "list"),
        ("/记忆 记住了吗", "list"),
        ("/记忆 记住啥了", "list"),
        ("undo that", "undo"),
        ("/memory day soon", "day"),
        ("谢谢", None),
        ("删除第4条", "forget"),
        ("is everything ok", "status"),
        ("open tasks", "todo"),
        ("/today", "today"),
        ("／状态", "status"),
        ("/help@diary_bot", "help"),
        ("/start", "help"),
        ("/stauts", "status"),
        ("memory yesterday", "day"),
        ("who are you", "help"),
        ("now todo pay the rent", "now"),
        ("/srv/backup 里有什么", "search"),
    ],
)
def test_a_reply_names_what_was_understood(host, line, command):
    assert host.talk(line).data["understood"] == command
    assert not host.memory.exists()


def test_remember_saves_the_words_as_typed_and_says_how_to_take_them_back(host):
    reply = host.talk("帮我记一下：車位是 Ｂ2，靠電梯")
    assert "車位是 Ｂ2，靠電梯" in host.memory.read_text()
    assert reply.text.count("undo") == 1


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("把端口改成8080", "服务器端口是 8080，走内网"),
        ("把内网改成专线", "服务器端口是 3000，走专线"),
        ("你记错了，端口是8080", "服务器端口是 8080，走内网"),
        ("change PDF to OFD", "Invoices go out as OFD"),
        ("把端口那条的 3000 改成 8080", "服务器端口是 8080，走内网"),
    ],
)
def test_a_change_waits_for_a_yes_and_keeps_the_rest_of_the_line(kept, line, result):
    before = kept.memory.read_text()
    assert result in kept.talk(line).text
    assert kept.memory.read_text() == before
    kept.talk("好")
    assert result in kept.memory.read_text()


@pytest.mark.parametrize("line", ["forget the invoice thing", "forget it", "/memory forget the one about invoices"])
def test_forgetting_shows_the_memory_and_waits_for_a_yes(host, line):
    host.talk(f"remember that {INVOICES}")
    assert INVOICES in host.talk(line).text
    assert INVOICES in host.memory.read_text()
    host.talk("yes")
    assert INVOICES not in host.memory.read_text()


def test_several_matches_are_picked_by_number(kept):
    kept("remember", "测试端口是 4000")
    assert "2. " in kept.talk("端口那条不要了").text
    assert kept.talk("2").buttons
    assert "4000" in kept.memory.read_text()


def test_no_match_is_said_so(kept):
    assert "no memory about" in kept.talk("忘掉火星那条").text


@pytest.mark.parametrize("line", ["run", "rule add never deploy on Friday", "share the invoice one", "以后都用中文"])
def test_nothing_else_changes_without_the_prefix_until_it_is_confirmed(kept, line):
    before = kept.files(kept.state)
    assert kept.talk(line).buttons
    assert kept.files(kept.state) == before


def test_a_group_needs_the_command_and_keeps_its_limits(kept):
    assert kept.say("今天干了啥", place=Place.GROUP) is None
    assert kept.say("/memory 昨天干了啥", place=Place.GROUP).data["date"] == "2026-05-11"
    for line in "/memory 端口是多少", "/memory 把端口改成8080", "/memory 你都记得什么":
        assert "3000" not in kept.say(line, place=Place.GROUP).text


def test_the_terminal_reads_dates_but_no_sentences(host):
    assert host("week", "上周").data["last"] == "2026-05-10"
    assert host("day", "last", "week").data["last"] == "2026-05-10"
    assert host("week", "这周", "--tokens").data["first"] == "2026-05-11"
    host("run", "--since", "3", "days", "ago", "--dry-run")
    host("今天干了啥", status=2)


def test_undo_says_what_will_go_and_what_will_come_back(kept):
    kept.talk("change PDF to OFD")
    kept.talk("yes")
    question = kept.talk("undo").text
    assert "Undo the correction" in question
    assert "This will go:\n- Invoices go out as OFD" in question
    assert f"This will come back:\n- {INVOICES}" in question


def test_undoing_a_forget_names_the_memory_that_comes_back(kept):
    kept.talk("forget the invoice thing")
    kept.talk("yes")
    assert f"This will come back:\n- {INVOICES}" in kept.talk("undo").text


def test_an_offer_has_a_button_for_no(host):
    _, no = host.talk("from now on answer briefly").buttons
    assert "nothing was changed" in dispatch(no.command.split(), host.context()).text
    assert not host.memory.exists()


def test_why_is_asked_of_the_memory_just_shown(host):
    host.talk(f"记住 {PORT}")
    assert host.talk("为什么记这个").data["understood"] == "why"


def test_an_agent_answers_to_the_name_in_its_identity_file(host):
    host.configure("main", "coder")
    workspace = host.context().world.installation.agent("coder").workspace
    workspace.mkdir(exist_ok=True)
    (workspace / "IDENTITY.md").write_text("- **Name:** 小爪 🦞\n")
    host.talk("让小爪记住 发票都存成 PDF")
    assert host("list", "--agent", "小爪").data["memories"][0]["agent"] == "coder"


def test_all_memories_come_a_page_at_a_time(host):
    host.file("MEMORY.md", "".join(f"- Shelf {number} holds jam\n" for number in range(40)))
    reply = host.talk("list --all")
    assert len(reply.text.splitlines()) < 30
    assert reply.more


def test_a_no_brings_the_index_up_to_date(kept):
    kept.lay_out()
    kept.talk("forget the invoice thing")
    kept.file("memory/lessons/boat.md", "# The boat\n\n- It needs paint\n")
    kept.talk("no")
    assert "boat.md" in kept.file("memory/INDEX.md").read_text()


def test_why_with_no_memory_in_view_asks_which(host):
    assert "why 2" in host.talk("为什么记这个").text


def test_an_opened_answer_loses_its_markup(host):
    host.chat("which boat is fastest?", agent("## Boats\nThe **red** boat.\nIts plans are in src/**/boat.md"))
    host.talk("search boat")
    assert "Boats\nThe red boat.\nIts plans are in src/**/boat.md" in host.talk("open 1").text


@pytest.mark.parametrize("line", ["记住 以后不要问我为什么", "记住每天中午问我吃饭了吗"])
def test_words_to_keep_that_end_like_a_question_are_kept_after_a_yes(host, line):
    host.talk(line)
    assert not host.memory.exists()
    host.talk("好")
    assert line.removeprefix("记住").strip() in host.memory.read_text()


@pytest.mark.parametrize(
    "lines",
    [
        ["把密码改成 Xk29vLm7qP"],
        ["把路由器密码改成Xk29vLm7qP"],
        ["把保险箱改成 Xk29vLm7qP"],
        ["路由器密码你记一下 Xk29vLm7qP"],
        ["/memory list 路由器", "1 改成 Xk29vLm7qP"],
    ],
)
def test_a_password_that_loses_its_label_is_still_refused(host, lines):
    host("remember", "路由器密码放在保险箱里")
    host("remember", "邮箱密码每月换一次")
    *_, reply = map(host.talk, lines)
    assert "nothing was stored" in reply.text
    with open_state(host.own, writing=False) as db:
        assert "Xk29vLm7qP" not in "".join(db.iterdump())


def test_where_a_password_is_kept_can_be_changed(host):
    host("remember", "路由器密码放在保险箱里")
    host.talk("把保险箱改成抽屉")
    host.talk("好")
    assert "路由器密码放在抽屉里" in host.memory.read_text()


def test_a_second_line_of_an_offer_is_no_second_command(host):
    host.talk("rule add Answer briefly\nundo nothing")
    assert "Answer briefly undo nothing" in host.talk("yes").text


def test_a_yes_runs_a_command_with_the_arguments_that_were_typed(host):
    host.talk('note --agent main diary "A fine day" It isn\'t raining')
    host.talk("yes")
    written = host.file("memory/diary/2026-05-12.md").read_text()
    assert "A fine day\n" in written
    assert "It isn't raining" in written


def test_an_exact_edit_may_have_an_is_in_its_words(kept):
    kept.talk("/memory edit 端口 端口是 8080")
    assert "端口是 8080" in kept.memory.read_text()


def test_a_tapped_command_keeps_no_dashes(host):
    assert "--" not in host.talk(f"/memory remember -- {INVOICES}").text


@pytest.mark.parametrize("prefix", ["", "/memory", "/记忆：", "/memory@diary_bot", "@diary /memory", "／ＭＥＭＯＲＹ"])
def test_a_number_is_an_answer_after_any_form_of_the_prefix(kept, prefix):
    kept.talk("/memory list 端口")
    assert kept.talk(f"{prefix} 1 why").data["understood"] == "why"


def test_a_text_too_long_to_keep_is_refused_instead_of_offered(host):
    reply = host.talk("/memory " + "我家的猫叫小白，它很喜欢吃鱼。" * 30)
    assert (reply.status, reply.choices) == (2, ())
    assert "400 characters" in reply.text


def test_help_with_a_name_is_about_that_command(host):
    assert host.talk("帮助 搜索").text.startswith("/memory search")


@pytest.mark.parametrize("line", ["put call the bank on my todo list", "把 call the bank 加到待办"])
def test_a_to_do_is_added(host, line):
    assert host.talk(line).data["todos"] == ["call the bank"]


def test_a_slash_before_remember_loses_no_note(host):
    host.talk("/记住 周会在周三")
    assert "周会在周三" in host.memory.read_text()
