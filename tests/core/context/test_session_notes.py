from datetime import timedelta

import pytest

from core.context.session_notes import note_down, particulars
from core.transcripts.turns import Utterance
from tests.kit import DAY, NIGHT, NOON, RULE


def say(host, text, minute=0, before="", late=False, earlier=""):
    now = NOON + timedelta(minutes=minute)
    world = host.context(now).world
    said = [Utterance("", now.timestamp(), False, before), Utterance("", now.timestamp(), True, text)]
    said.insert(0, Utterance("", 0, True, earlier))
    note_down(world, world.installation.agent("main"), "agent:main:main", said, 5, late=late)


@pytest.fixture
def state(host):
    return host.workspace / "SESSION-STATE.md"


@pytest.fixture
def log(host):
    return host.workspace / f"memory/{DAY}.md"


@pytest.mark.parametrize(
    ("message", "noted"),
    [
        ("端口用 5433，能连上吗？", ["端口用 5433"]),
        ("你好。配置在 /etc/shop/app.toml", ["配置在 /etc/shop/app.toml"]),
        ("就用方案乙，别的先不管", ["就用方案乙，别的先不管"]),
        ("Set DEBUG=false. Thanks!", ["Set DEBUG=false"]),
        ("Let's go with restic", ["Let's go with restic"]),
        ("把报告存到 ~/文档/报告/", ["把报告存到 ~/文档/报告/"]),
        ("预算一万以内", ["预算一万以内"]),
        ("我有一点累，十分感谢你", []),
        ("端口是 5433 吗？", []),
        ("What if we moved it to port 80", []),
        ("看看今天的新闻", []),
        ("是 abc12345", []),
        ("翻译一下：\n以后端口都用 9999", []),
    ],
)
def test_numbers_paths_settings_and_decisions_are_noted(message, noted):
    assert particulars(message) == noted


def test_no_secret_is_noted(host, state):
    say(host, "数据库端口 5433，密码是 fern42root")
    say(host, "登录用 8841", before="门禁的密码是多少？")
    assert "5433" in state.read_text()
    assert "fern" not in host.written()
    assert "8841" not in state.read_text()


def test_said_again_a_line_moves_to_the_end(host, state):
    for minute, port in enumerate([5433, 5433, 5434, 5433]):
        say(host, f"端口用 {port}", minute)
    assert [line[13:36] for line in state.read_text().splitlines() if line.startswith("- ")] == [
        "12:02 Owner: “端口用 5434”",
        "12:03 Owner: “端口用 5433”",
    ]


@pytest.mark.parametrize("guarded", [False, True])
def test_the_oldest_lines_spill_to_the_log_and_none_is_lost(host, state, log, guarded):
    state.write_bytes(b"\xef\xbb\xbf# Task\r\n\r\n- mine, by hand\r\n")
    log.parent.mkdir()
    log.write_text("- the agent's own\n")
    if guarded:
        host.guard(log)
    for number in range(60):
        say(host, f"货架 {number} 号放茶叶", number)
    spilled = log.with_name(f"{DAY}-log.md") if guarded else log
    assert len(state.read_text().splitlines()) == 50
    assert state.read_bytes().startswith(b"\xef\xbb\xbf# Task\r\n\r\n- mine, by hand\r\n")
    assert [
        line.split(" ")[5] for line in (spilled.read_text() + state.read_text()).splitlines() if "货架" in line
    ] == [str(number) for number in range(60)]
    assert log.read_text().startswith("- the agent's own\n")
    assert ("货架" in log.read_text()) != guarded


def test_the_job_copies_and_clears_once_and_is_not_what_undo_reverses(host, state, log):
    host.lay_out().chat(RULE)
    host("run")
    state.write_text("# Now\n\n<!-- a hint -->\n\n## Task\n\nMoving house.\n\n```sh\n# not a heading\n```\n")
    say(host, "端口用 5433")
    assert "Archived 7 lines" in host("job", "run", "state").text
    assert state.read_text().split() == "# Now <!-- a hint --> ## Task ## Working state".split()
    assert all(words in log.read_text() for words in ("**Task**", "Moving house.", "# not a heading", "端口用 5433"))
    before = host.files()
    assert host("job", "run", "state", "--deliver", "print").text == "NO_REPLY"
    say(host, "端口用 5433", late=True)
    assert host.files() == before
    host("undo")
    assert RULE not in host.memory.read_text()
    assert "5433" in log.read_text()


@pytest.mark.parametrize("victim", ["state", "log"])
def test_an_edit_in_the_middle_of_the_move_loses_and_doubles_nothing(host, state, log, monkeypatch, victim):
    say(host, "端口用 5433")
    log.parent.mkdir()
    log.write_text("# Log\n")
    edits = [{"state": state, "log": log}[victim]]

    def exists(path):
        if path.suffix == ".tmp" and edits:  # after both were checked and staged
            with edits.pop().open("a") as file:
                file.write("\n# By the agent\n")
        return path.is_file() or path.is_dir()

    monkeypatch.setattr(type(log), "exists", exists)
    host("job", "run", "state")
    assert not edits
    assert log.read_text().count("5433") == 1
    assert state.read_text().count("5433") == 0
    assert "By the agent" in log.read_text() + state.read_text()


def test_a_state_file_that_cannot_be_edited_is_left_for_its_companion(host, state):
    state.write_bytes(before := "- 正在搬家\n".encode("gb18030"))
    say(host, "端口用 5433")
    text = host("context", "然后呢").data["text"]
    assert state.read_bytes() == before
    assert "正在搬家" in text
    assert "5433" in text


def test_forget_clears_the_state_and_the_log(host, state, log):
    host("remember", "仓库租金每月 3200 元")
    say(host, "仓库租金每月 3200 元")
    host("job", "run", "state")
    say(host, "仓库租金每月 3200 元", 5)
    host("confirm", host("forget", "仓库租金").data["proposal"])
    assert "3200" not in state.read_text() + log.read_text()


def test_housekeeping_never_pushes_a_run_out_of_the_journal(host, monkeypatch):
    monkeypatch.setattr("core.store.journal.KEEP_OPERATIONS", 3)
    host.chat(RULE)
    host("run")
    for number in range(5):
        say(host, f"端口用 {number}", number)
    assert host("undo", now=NIGHT).data["undone"] == 1


@pytest.mark.parametrize(
    "messages",
    [
        ["服务器密码是 abc12345", "刚才那个 abc12345 你先试试"],
        ["支付宝用 lin@example.com / lin@12345"],
        ["密码发你了", "就是 Lin12345 这个"],
    ],
)
def test_no_password_is_noted_however_it_is_spread(host, messages):
    for earlier, message in zip(["", *messages], messages, strict=False):
        say(host, message, earlier=earlier)
    assert "12345" not in host.written()


def test_our_own_mark_is_never_taken_for_a_password(host):
    say(host, "明天 9 点提醒我登录")
    say(host, "8077", 1, before="好的。用哪个端口？")
    text = host("context", "然后呢").text
    assert "提醒我登录" in text
    assert "(用哪个端口？) 8077" in text


def test_a_line_that_is_only_in_the_working_state_can_be_forgotten(host, state):
    say(host, "律师的电话是 13911112222")
    host("confirm", host("forget", "律师").data["proposal"])
    assert "律师" not in state.read_text()


@pytest.mark.parametrize(
    ("before", "left"),
    [
        ("Title\n=====\n\n- one\n\nPart\n----\ntwo\n", "Title ===== Part ---- ## Working state"),
        ("---\ntitle: x\n---\none two\n", "--- title: x --- ## Working state"),
        ("- one two\n\n```\nopen\n", "## Working state ``` open"),
    ],
)
def test_the_job_leaves_a_files_frame_as_it_was(host, state, log, before, left):
    host.lay_out()
    state.write_text(before)
    say(host, "端口用 5433")
    host("job", "run", "state")
    assert state.read_text().split() == left.split()
    assert all(word in log.read_text() for word in ("one", "two", "5433"))


def test_before_init_the_job_moves_only_our_own_lines(host, state, log):
    state.write_text("# 现在\n\n正在整理照片，整理到 2019 年\n\n- 还差两个相册\n")
    say(host, "端口用 5433")
    host("job", "run", "state")
    assert state.read_text().startswith("# 现在\n\n正在整理照片，整理到 2019 年\n\n- 还差两个相册\n")
    assert "5433" not in state.read_text()
    assert "5433" in log.read_text()
    assert "照片" not in log.read_text()
