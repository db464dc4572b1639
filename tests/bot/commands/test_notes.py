import json
from datetime import timedelta

import pytest

from core.store.markdown import Document
from tests.kit import DAY, NIGHT, NOON, agent, shell

KEY = "sk-" + "a1B2c3D4" * 5


@pytest.mark.parametrize(
    ("held", "heading"),
    [
        (None, "## 23:45 -- Deploy"),
        ("### 09:00 — Up\nearly", "### 23:45 — Deploy"),
        ("\ufeff# Day\r\n\r\n## 9:00 AM -- Up\r\n", "## 11:45 PM -- Deploy\r"),
        ("## [09:00] Up\n", "## [23:45] Deploy"),
        ("## Morning\n```\n### 09:00 — in code\n```\n", "## 23:45 -- Deploy"),
    ],
)
def test_the_log_is_appended_to_once_in_its_own_style(host, held, heading):
    path = host.file(f"memory/{DAY}.md", held)
    assert [host("log", "Deploy", "went well").data["added"] for _ in range(2)] == [True, False]
    text = path.read_bytes().decode()
    assert text.startswith(held or f"# {DAY}\n")
    assert f"\n{heading}\n" in text
    assert text.count("went well") == 1


def test_a_logged_text_stays_text(host):
    host("log", "a\n# b", "## c\n```\nd\n---\n<!-- e\n- a list")
    host("log", "next")
    document = Document.from_text(host.file(f"memory/{DAY}.md").read_text())
    outline = document.outline
    assert [section.title for section in outline.sections[2:]] == ["23:45 -- a # b", "23:45 -- next"]
    assert document.bullet_text(outline.sections[2].bullets[0]) == "a list"


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ('log 部署 他说"好"了', "部署"),
        ('log "Two words" 他说"好"了', "Two words"),
        ('日志：「两 个」 —agent main 他说"好"了', "两 个"),
    ],
)
def test_in_a_chat_the_title_is_one_word_or_quoted(host, line, title):
    host.say(f"/memory {line}")
    assert host.file(f"memory/{DAY}.md").read_text().endswith(f'-- {title}\n\n他说"好"了\n')


@pytest.mark.parametrize(
    "words",
    [
        ("log", "key", KEY),
        ("log", "密码", "hunter2abc"),
        ("now", "todo", KEY),
        ("note", "diary", "a", KEY),
        ("post", "x", KEY),
    ],
)
def test_a_secret_is_refused(host, words):
    before = host.files()
    assert "key or password" in host(*words, status=2).text
    assert host.files() == before


def test_an_agents_entries_are_not_the_owners_to_undo_and_avoid_guarded_files(host):
    for name in f"{DAY}.md", "NOW.md", "strategy-notes.md", "twitter-posts.md", "cron-inbox.md", f"diary/{DAY}.md":
        host.guard(host.file(f"memory/{name}", "# Mine\n"))
    before = host.files()
    replies = [host.tool("note", kind=kind, title="a", text="b") for kind in ("diary", "strategy", "inbox")]
    replies += [
        host.tool("log", title="a"),
        host.tool("now", action="todo", text="c"),
        host.tool("post", platform="X", title="d"),
    ]
    assert [reply.status for reply in replies] == [0] * 6
    assert before.items() <= host.files().items()
    assert host("now").data["todos"] == ["c"]
    assert host("undo").data["undone"] is None
    assert host.tool("note", kind="diary", title="a", file="/etc/hostname").status == 2


def test_priorities_and_to_dos_in_a_file_of_the_owners_own_making(host):
    host.lay_out().file("memory/NOW.md").unlink()
    path = host.file(
        "NOW.md",
        "# 我的\r\n\r\n## 当前优先级\r\n1、报税\r\n2、搬家\r\n\r\n随手记\r\n* [ ] 买菜\r\n "
        " - 鸡蛋\r\n```\r\n- [ ] 示例\r\n```\r\n",
    )
    host.say("/记忆 当前 待办 交房租")
    host.say("/memory now priority 体检")
    assert "5. 交房租" in host("now").text
    host("now", "done", "１")
    assert host("now", "done", "买菜").data == {"agent": "main", "priorities": ["搬家", "体检"], "todos": ["交房租"]}
    assert "* [x] 买菜" in path.read_text()
    assert "Give its number" in host("now", "done", "9", status=2).text
    host("job", "run", "nightly")
    assert (
        path.read_bytes().decode() == "# 我的\r\n\r\n## 当前优先级\r\n1、搬家\r\n2. 体检\r\n\r\n"
        "随手记\r\n- [ ] 交房租\r\n```\r\n- [ ] 示例\r\n```\r\n"
    )
    assert all(word in host.file(f"memory/{DAY}.md").read_text() for word in ("报税", "买菜", "鸡蛋"))


def test_a_new_list_has_the_usual_form(host):
    host("now", "todo", "Call Ann", now=NOON)
    host("now", "priority", "Taxes")
    assert (
        host.file("memory/NOW.md")
        .read_text()
        .endswith(f"### {DAY} 23:45 updated\n\n**Priorities:**\n1. Taxes\n\n**To do:**\n- [ ] Call Ann\n")
    )


def test_a_private_diary_is_never_pushed_or_injected(host):
    host.lay_out().tool("note", kind="diary", title="Doubts", text="I felt useless about invoices")
    assert host.file(f"memory/diary/{DAY}.md").read_text().startswith(f"# Diary -- {DAY}\n\n## 11:45 PM -- Doubts\n")
    host.chat("do your chores", *shell(f"echo 'I felt useless' >> memory/diary/{DAY}.md", 1), agent("Done."))
    assert (
        "useless"
        not in host("job", "run", "nightly").text + host.summary.read_text() + host("context", "useless invoices").text
    )


def test_strategy_notes_gather_under_their_topic(host):
    host.file("memory/strategy-notes.md", "# Strategy Notes\n\n## Reddit\n\n- old\n\n## Mail\n")
    assert [host("note", "strategy", "reddit", "Mornings work").data["added"] for _ in range(2)] == [True, False]
    assert f"- old\n- {DAY}: Mornings work\n\n## Mail" in host.file("memory/strategy-notes.md").read_text()


def test_a_long_text_goes_to_the_vault_and_leaves_key_points(host):
    text = "# Review\n\nSales rose by a tenth. " + "More words. " * 300 + "\n\n## Next\n\nOpen a second shop.\n"
    assert "note vault" in host("remember", text, status=2).text
    assert "CLAWDIARY_VAULT" in host("note", "vault", "Review", text, status=2).text
    (vault := host.home / "vault/02-项目").mkdir(parents=True)
    host.env["CLAWDIARY_VAULT"] = str(vault.parent)
    (vault / "week-1.md").write_text("mine")
    for _ in range(2):
        reply = host("note", "vault", "Week/1", text, "--folder", "02-项目/../..", "--tags", "a b，周报")
    assert sorted(path.name for path in vault.iterdir()) == ["week-1-2.md", "week-1.md"]
    assert (vault / "week-1-2.md").read_text().endswith(f"tags: [a, b, 周报]\n---\n\n{text}")
    assert reply.data["points"] == ["Sales rose by a tenth.", "Open a second shop."]
    assert "[[week-1-2]]" in host("search", "second shop").data["hits"][0]["text"]


def test_posts_are_found_again_on_their_own_platform_only(host):
    host.say("/memory post 推特 --url https://x.com/a/1 我们的记账工具发布了 2.0 版本")
    assert (
        "## [2026-05-12 23:45] 我们的记账工具发布了 2.0 版本\n\n- **Posted:** 11:45 PM CST\n"
        in host.file("memory/twitter-posts.md").read_text()
    )
    assert not host("post", "X", "again", "--url", "http://x.com/a/1/").data["added"]
    host.file(
        "memory/platform-posts.md",
        "# Posts\n\n## [2026-01-02 10:00] Backing up with restic\n- **发布：** 10:00\n- **链接：** https://www.reddit.com/r/a\n\n"
        "## 微博\n\n- 2026-01-03 周末去爬香山的照片\n",
    )
    asked = {
        ("twitter", "记账工具 2.0 发布啦"): True,
        ("twitter", "see https://x.com/a/1"): True,
        ("twitter", "今天天气不错"): False,
        ("weibo", "记账工具 2.0 发布啦"): False,
        ("Reddit", "Notes on backing up with restic"): True,
        ("zhihu", "Backing up with restic"): False,
        ("微博", "爬香山的照片"): True,
    }
    assert {question: host("posted", *question).data["posted"] for question in asked} == asked


def test_the_heartbeat_says_which_checks_are_due(host):
    last = {"email": NOON.timestamp() * 1000, "calendar": NIGHT.isoformat(), "weather": None, "social": "soon"}
    path = host.file("memory/heartbeat-state.json", "\ufeff" + json.dumps({"lastChecks": last, "mine": 1}))
    assert host("heartbeat").data["due"] == ["email", "weather", "social"]
    assert host("heartbeat", "--done", "Email", "--every", "60").data["due"] == ["weather", "social"]
    assert "email" in host("heartbeat", now=NIGHT + timedelta(hours=1)).data["due"]
    assert json.loads(path.read_text())["mine"] == 1


@pytest.mark.parametrize(
    "text", ['{"lastChecks": {"a": 1', "[]", '{"lastChecks": 3}', "{lastChecks: {b: null}, // mine\n}"]
)
def test_state_that_cannot_be_written_back_is_set_aside(host, text):
    path = host.file("memory/heartbeat-state.json", text)
    assert "broken-1.json" in host("heartbeat", "--done", "email").text
    assert path.with_name("heartbeat-state.broken-1.json").read_text() == text
    assert json.loads(path.read_text())["lastChecks"]["email"] == NIGHT.timestamp()
