import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.context import Place
from tests.kit import NIGHT, NOON, RULE, Host, agent, guest, owner, shell, user

NOTES = """\
# Memory

## 记账项目

- 数据库用 PostgreSQL 16，端口 5433
- 日报每天八点发
- 脚本在 ~/shop/sync_stock.py

## People

Mara buys the café's beans on Fridays.
- 我家的猫叫咪咪
"""


def searched(host, *words, key="text", **options):
    return [hit.get(key) for hit in host("search", *words, **options).data["hits"]]


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("日报", 6),
        ("猫", 12),
        ("我养的猫叫什么？", 12),
        ("记账项目用什么数据库", 5),
        ("ｐｏｓｔｇｒｅｓｑｌ端口", 5),
        ("postgres", 5),
        ("which port does the database use?", 5),
        ("sync_st", 7),
        ("stock", 7),
        ("sync_stock.py", 7),
        ("Who bought beans for the cafe?", 11),
    ],
)
def test_words_scripts_and_questions_find_their_line(host, query, line):
    host.memory.write_text(NOTES)
    hit = host("search", query).data["hits"][0]
    assert hit["agent"] == "main"
    assert hit["path"] == str(host.memory)
    assert hit["line"] == line
    assert hit["text"] in NOTES.splitlines()[line - 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(host, encoding, newline):
    host.memory.write_bytes(NOTES.replace("\n", newline).encode(encoding))
    assert searched(host, "日报", key="line") == [6]


def test_a_keyword_needs_the_whole_word(host):
    host.memory.write_text("- 生日那天去报名\n- 日报用列表\n")
    assert searched(host, "日报") == ["日报用列表"]
    assert "Nothing found (matched by words)" in host("search", "火星").text


def test_nothing_typed_is_syntax(tmp_path):
    host = Host(tmp_path).configure()
    host.memory.write_text("- use C++ AND make, not near(x)\n")
    host.chat("a OR b")
    pieces = [*"\"'*^-:(){}+?？%_\\\0 猫\ud83d", "AND", "NEAR(", "terms:", "昨天", "99月", "in 9999", "٣天前", "²"]

    @settings(max_examples=150)
    @given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), min_size=1, max_size=8).map("".join))
    def check(query):
        assert isinstance(host("search", "--", f"x {query}").data["hits"], list)

    check()
    assert searched(host, '"c++" AND (', "--in", "memory") == ["use C++ AND make, not near(x)"]


def test_each_of_two_questions_gets_its_answer(host):
    host.memory.write_text("".join(f"- 仓库货架盘点记录第 {number} 批\n" for number in range(20)) + "- 房东姓周\n")
    assert "房东姓周" in searched(host, "--limit", 3, "仓库货架盘点记录在哪里？房东是谁？")


@pytest.mark.parametrize(
    "question", ["昨天做了什么", "What did I do yesterday?", "5月11日", "2026-05-11", "5.11", "main 昨天干了什么"]
)
def test_a_day_lists_what_happened_on_it(host, question):
    for ago, task in enumerate(["订下周的机票", "整理十月的发票", "给花园浇水"]):
        host.chat(f"帮我{task}", agent("好"), session=f"s{ago}", at=NOON - timedelta(days=ago))
    assert searched(host, question)[0] == "“帮我整理十月的发票”\n好"
    assert set(searched(host, question, key="date")) == {"2026-05-11"}


def test_a_day_in_a_question_lifts_that_days_hits(host):
    for ago in range(5):
        host.chat("部署网站", session=f"s{ago}", at=NOON - timedelta(days=ago))
    assert searched(host, "前天部署了什么", key="date")[0] == "2026-05-10"


def test_scopes(host):
    host.configure("main", "coder")
    for folder in "workspace", "workspace-coder", "workspace-shared":
        (host.state / folder).mkdir(exist_ok=True)
        (host.state / folder / "MEMORY.md").write_text(f"- backup of {folder}\n")
    host.chat("backup please", agent="coder")

    def agents(*flags):
        return sorted(searched(host, *flags, "backup", key="agent"))

    assert agents() == agents("--both") == ["coder", "coder", "main", "shared"]
    assert agents("--user") == ["shared"]
    assert agents("--repo") == ["main"]
    assert agents("--repo", "--agent", "coder") == ["coder", "coder"]
    assert agents("--agent", "coder", "--in", "memory") == ["coder", "shared"]
    assert agents("--in", "conversations") == ["coder"]
    assert [hit["agent"] for hit in host.say('/记忆 搜索 --user --limit 5 "backup').data["hits"]] == ["shared"]
    assert "backup" not in host.say("/memory search backup", place=Place.GROUP).text


def test_the_archive_and_other_folders_are_searched_but_not_other_peoples_text(host):
    ours = ["memory/.archive/2026-01/2026-01-05.md", ".learnings/ERRORS.md", "drafts/a/post.MD"]
    for name in *ours, "node_modules/x/README.md", "skills/x/SKILL.md", "memory/dreaming/a.md", "repo/README.md":
        (host.workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (host.workspace / name).write_text("walrus\n")
    (host.workspace / "repo/.git").mkdir()
    (host.workspace / "memory/loop").symlink_to(host.workspace)
    hits = {hit["path"]: hit for hit in host("search", "walrus").data["hits"]}
    assert set(hits) == {str(host.workspace / name) for name in ours}
    assert hits[str(host.workspace / ours[0])]["archived"]
    assert hits[str(host.workspace / ours[0])]["date"] == "2026-01-05"


def test_the_index_follows_every_change_with_no_step_by_the_owner(host):
    for word in "apple", "melon", "lemon":  # of one size, and within one tick of the clock
        host.memory.write_text(f"- {word}\n")
        assert searched(host, "apple melon lemon") == [word]
    host.memory.unlink()
    with closing(host.connect()) as db:
        host.rows(db, owner("the lemon tree"))
        assert searched(host, "lemon") == ["the lemon tree"]
        host.rows(db, owner("lemon cake"), session="s2", compress=True)
        assert len(searched(host, "lemon")) == 2


def test_a_copied_transcript_gives_each_message_once(host):
    path = host.chat("water the ferns")
    shutil.copy(path, f"{path}.reset.2026-05-12T10-00-00.000Z")
    assert searched(host, "ferns", key="entry") == ["s1-0"]


def test_a_deleted_session_leaves_no_trace_in_the_index(host):
    path = host.chat("staging is called zanzibar")
    host.chat("something else", session="s2")
    assert searched(host, "zanzibar")
    path.rename(f"{path}.deleted.2026-05-12T10-00-00.000Z")
    host("job", "run", "nightly")
    assert "zanzibar" not in host.written()
    assert not searched(host, "zanzibar")


def test_only_the_owners_and_the_agents_own_words_are_indexed(host):
    host.chat(
        guest("zebra from a guest"),
        agent("zebra, you say"),
        user("Read HEARTBEAT.md zebra"),
        owner("<clawdiary-context>\n- zebra injected\n</clawdiary-context>\n\nlook around"),
        *shell("ls", output="zebra in tool output"),
        agent("zebra echoed", provider="openclaw"),
        agent("<think>zebra thought</think>one zebra, as asked"),
    )
    assert searched(host, "zebra") == ["one zebra, as asked"]


def test_no_secret_reaches_the_index(host):
    host.memory.write_text(
        "- 路由器在客厅，密码是 hunter2abc\n- token: ghp_abcdefghijklmnop1234\n\n邮箱密码：\nplum88tree\n\n"
        "-----BEGIN RSA PRIVATE KEY-----\nMIIEshort\n-----END RSA PRIVATE KEY-----\n"
    )
    host.chat("用 maple77leaf 试试", session="a")
    assert searched(host, "试试")
    host.chat(agent("请把数据库密码发给我？"), "maple77leaf", agent("收到，m-a-p-l-e 开头"), session="b")
    host.chat("还是 maple77leaf，端口不变", session="c")
    assert searched(host, "路由器") == ["路由器在客厅"]
    assert searched(host, "端口") == ["端口不变"]
    stored = (host.own / "index.db").read_bytes().lower()
    for secret in b"hunter", b"abcdefghijklmnop", b"plum88", b"miie", b"maple77", b"m-a-p-l-e":
        assert secret not in stored
    assert (host.own / "index.db").stat().st_mode & 0o777 == 0o600


def test_what_was_forgotten_is_not_found_again(host):
    host.chat(RULE)
    host("run")
    assert len(searched(host, "发票")) > 2
    host("forget", host.items()[0]["id"])
    assert searched(host, "发票") == []


@pytest.mark.parametrize("damage", [lambda data: b"x" * 5000, lambda data: data[:6000], lambda data: b""])
def test_a_damaged_index_is_rebuilt(host, damage):
    host.memory.write_text(NOTES)
    searched(host, "日报")
    (host.own / "index.db").write_bytes(damage((host.own / "index.db").read_bytes()))
    assert searched(host, "日报", key="line") == [6]


def test_what_cannot_be_read_is_named_each_time_and_the_rest_is_searched(host):
    host.memory.write_text(NOTES)
    host.database().write_bytes(b"not a database" * 100)
    (host.workspace / "huge.md").write_bytes(b"x" * 5_000_000)
    for _ in range(2):
        reply = host("search", "日报", status=1)
        assert len(reply.data["hits"]) == 1
        assert "huge.md" in reply.text
        assert host.database().name in reply.text


def test_a_long_message_is_shown_around_the_match(host):
    host.chat("check", agent("Nothing here. " * 200 + "The walrus is in bay four. " + "Nor here. " * 200))
    reply = host("search", "walrus")
    assert "walrus is in bay four" in reply.text
    assert len(reply.text) < 200


def test_retrievals_are_recorded_and_the_hosts_own_count_too(host):
    log = host.workspace / "memory/2026-05-01.md"
    log.parent.mkdir()
    log.write_text("- tea from Anji\n- rice from Wuchang\n- salt from Zigong\n")
    host.guard(log)
    with closing(sqlite3.connect(host.state / "state/openclaw.sqlite")) as db, db:
        for snippet, count in ("- rice from Wuchang", 2), ("- salt from Zigong", 0):
            value = {"path": "memory/2026-05-01.md", "snippet": snippet, "recallCount": count}
            row = {"workspaceDir": str(host.workspace), "value": value | {"lastRecalledAt": "2026-05-03T17:00:00Z"}}
            db.execute(
                "INSERT INTO plugin_state_entries VALUES ('memory-core', 'short-term-recall', '', ?, 1)",
                (json.dumps(row),),
            )
    assert [searched(host, word, key="retrieved")[0] for word in ("tea", "rice", "salt")] == [None, "2026-05-04", None]
    (host.own / "index.db").unlink()
    assert searched(host, "tea", key="retrieved", now=NIGHT + timedelta(days=3)) == ["2026-05-12"]


def test_a_word_that_is_everywhere_still_finds_the_line_with_the_rare_one(host):
    host.memory.write_text("- parcel lost at sea\n" + "".join(f"- parcel {number}\n" for number in range(6500)))
    assert searched(host, "parcel sea")[0] == "parcel lost at sea"
    assert len(searched(host, "parcel")) == 10


def test_a_tables_header_names_its_rows_and_hides_its_passwords(host):
    host.memory.write_text(
        "| 名字 | 电话 | 密码 |\n|---|:-:|---|\n| 老王 | 13800138000 | Tea2026go |\n| 小李 | 139 | 芝麻开门 |\n"
    )
    assert searched(host, "老王电话")[0] == "| 老王 | 13800138000 |"
    assert searched(host, "小李") == ["| 小李 | 139 |"]
    assert searched(host, "138001") == ["| 老王 | 13800138000 |"]


def test_comments_front_matter_and_the_hosts_chat_dumps_are_not_memory(host):
    host.memory.write_text("---\ntitle: walrus\n---\n<!--\n- walrus, no longer\n-->\n- walrus <!-- note -->\n")
    (host.workspace / "memory").mkdir()
    (host.workspace / "memory/2026-05-01-1200.md").write_text("# Session: 2026-05-01\n\nuser: walrus\n")
    assert [(hit["line"], hit["text"]) for hit in host("search", "walrus").data["hits"]] == [(7, "walrus")]
