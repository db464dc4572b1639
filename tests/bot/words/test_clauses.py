"""Messages that hold more than one plain request: a second one, whom it is for, a "not", or a correction."""

import pytest

from bot.words.clauses import EVERYONE, read_all
from core.store.database import open_state
from tests.kit import DAY

AGENTS = {name: name for name in ("main", "coder", "writer")}


def reading_of(line):
    return read_all(line, DAY, AGENTS)[0]


def stored(host):
    with open_state(host.own, writing=False) as db:
        return "".join(db.iterdump())


@pytest.mark.parametrize(
    "line", ["昨天忙了啥，另外记住 周三盘点", "清理一下然后记住 周三盘点", "todo, and remember 周三盘点"]
)
def test_a_note_after_another_request_is_kept(host, line):
    assert host.talk(line).data["understood"] != "remember"
    assert "周三盘点" in host.memory.read_text()


@pytest.mark.parametrize(
    ("line", "command", "rest"),
    [
        ("今天干了啥，还有哪些没办完", "today", "还有哪些没办完"),
        ("show me yesterday and then clean up", "day", "clean up"),
        ("记住 钥匙在前台，然后删掉车位那条", "remember", "删掉车位那条"),
        ("remember the van is blue and show me today", "remember", "show me today"),
    ],
)
def test_a_second_request_is_said_to_be_undone_and_is_not_saved(host, line, command, rest):
    reply = host.talk(line)
    assert reply.data["understood"] == command
    assert f'"{rest}"' in reply.text
    assert not host.memory.exists()


@pytest.mark.parametrize(
    "note", ["每天先备份，然后查一下日志", "我喜欢咖啡，还有茶", "Bob sells salt and pepper", "个子高的是老王"]
)
def test_a_note_of_several_clauses_is_saved_whole(note):
    reading = reading_of(f"记住 {note}")
    assert reading.text == note
    assert not reading.is_guess


@pytest.mark.parametrize("line", ["记住个鬼", "remember nothing about this", "remember 3 and 4", "记住 5550123"])
def test_what_is_no_note_is_not_saved(host, line):
    host.talk("I moved to Lyon")
    host.talk(line)
    assert not host.memory.exists()


@pytest.mark.parametrize(
    "line",
    [
        "不要忘掉车位",
        "don't forget the parking one",
        "别把车位那条删了",
        "不要把 B2 改成 B3",
        "先别撤销",
        "the parking one isn't done",
        "报销还没搞定",
    ],
)
def test_a_negated_request_offers_no_change(line):
    assert reading_of(line).command in (None, "todo")


@pytest.mark.parametrize("line", ["Don't remember that", "no, forget it", "忘掉周报发邮箱"])
def test_a_note_is_taken_back_whatever_it_speaks_of(host, line):
    host.talk("记住 周报发邮箱")
    host.talk(line)
    host.talk("yes")
    assert "周报发邮箱" not in host.memory.read_text()


@pytest.mark.parametrize(
    ("line", "agents"),
    [
        ("coder记住 以后周三盘点", ("coder",)),
        ("让 coder 和 writer 都记住 以后周三盘点", ("coder", "writer")),
        ("告诉 writer 以后周三盘点", ("writer",)),
        ("记住 以后周三盘点，这条给 coder", ("coder",)),
        ("让每个助手记住 以后周三盘点", (EVERYONE,)),
        ("remember for everyone that 以后周三盘点", (EVERYONE,)),
    ],
)
def test_a_note_is_for_the_agents_that_it_names(line, agents):
    reading = reading_of(line)
    assert reading.agents == agents
    assert reading.text == "以后周三盘点"


def test_a_note_reaches_each_agent_named_or_the_shared_memory(host):
    host.configure(*AGENTS)
    host.talk("tell coder and writer to remember that tea is at four")
    assert "tea is at four" in host("list", "--agent", "coder").text
    assert "tea is at four" in host("list", "--agent", "writer").text
    host.talk("tell all my agents to remember that the van is blue")
    assert "the van is blue" in (host.state / "workspace-shared/MEMORY.md").read_text()


def test_a_question_says_who_would_keep_the_note(host):
    assert "Shall writer remember" in host.configure(*AGENTS).talk("tell writer I prefer short answers").text


@pytest.mark.parametrize("line", ["remember that", "记住", "把这句记下来"])
def test_a_statement_is_kept_by_the_next_message(host, line):
    host.talk("I moved to Lyon")
    host.talk(line)
    assert "I moved to Lyon" in host.memory.read_text()


def test_a_statement_is_not_kept_by_an_ok_and_is_then_held_nowhere(host):
    host.talk("I moved to Lyon")
    host.talk("ok")
    assert not host.memory.exists()
    assert "Lyon" not in stored(host)


@pytest.mark.parametrize("line", ["我的密码是 Xk29vLm7qP", "my password is Xk29vLm7qP"])
def test_a_typed_password_is_refused(host, line):
    assert "nothing was stored" in host.talk(line).text
    assert "Xk29vLm7qP" not in stored(host)


@pytest.mark.parametrize("line", ["no, Thursday", "actually it’s Thursday", "sorry, make that Thursday"])
def test_a_few_words_correct_the_memory_just_shown(host, line):
    host.talk("remember the bins go out on Monday")
    host.talk(line)
    host.talk("yes")
    assert "Thursday" in host.memory.read_text()


@pytest.mark.parametrize("line", ["no thanks", "actually, what happened today", "oops undo", "wait, status"])
def test_other_words_after_a_no_correct_nothing(host, line):
    host.talk("remember the bins go out on Monday")
    assert host.talk(line).data["understood"] != "edit"


@pytest.mark.parametrize(
    "line", ["给我看看仓库那条", "不要删，给我看看仓库那条", "don't delete it, just show me the 仓库 one"]
)
def test_a_wish_to_see_a_memory_is_no_wish_to_remove_it(host, line):
    host("remember", "仓库在三楼")
    reply = host.talk(line)
    assert reply.data["understood"] in ("search", "list")
    assert "仓库在三楼" in reply.text


@pytest.mark.parametrize("line", ["留着吧", "仓库那条留着"])
def test_a_wish_to_keep_a_memory_offers_no_removal(line):
    assert reading_of(line).command is None


@pytest.mark.parametrize("line", ["让coder也记住", "让 coder 也记住这条", "have coder remember that too"])
def test_the_note_just_made_can_go_to_another_agent_too(host, line):
    host.configure("main", "coder")
    host.talk("记住 周三下午盘点")
    host.talk(line)
    assert {row["agent"]: row["text"] for row in host("list").data["memories"]} == dict.fromkeys(
        ("main", "coder"), "周三下午盘点"
    )
