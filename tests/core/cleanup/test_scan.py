import os
from datetime import timedelta

import pytest

from tests.fakes.model import FakeModel
from tests.kit import NIGHT, RULE


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (NIGHT.timestamp(),) * 2)


def findings(host, *words, days=0):
    """Each as its kind, and its entries' texts under their actions."""
    rows = host("cleanup", *words, now=NIGHT + timedelta(days=days)).data["findings"]
    return [(row["kind"], *(f"{entry['action']} {entry['text']}" for entry in row["entries"])) for row in rows]


@pytest.mark.parametrize(
    "layout",
    [
        "- {0}\n- {1}\n",
        "## Notes\n\n1. {0}\n\n## 其他\n\n* {1} <!-- why -->\n",
        "{0}\n\n{1}\n",
        "{0}\n{1}\n",
        "**备忘：**\n\n- 杂项\n  - {0}\n  - {1}\n",
        "- [2026-01-03] {0}\n- 2026-02-01 Owner: “{1}”\n",
    ],
)
def test_a_duplicate_is_found_in_any_layout_and_the_fuller_line_stays(host, layout):
    write(host.memory, layout.format("快递放东门的柜子", "快递一律放到东门的柜子，因为白天没人"))
    assert findings(host) == [("duplicate", "keep 快递一律放到东门的柜子，因为白天没人", "archive 快递放东门的柜子")]


@pytest.mark.parametrize(
    "text",
    [
        "- Water is paid from card A\n- Power is paid from card A\n- Gas is paid from card B\n",
        "- 仓库 A 有 30 箱\n- 仓库 B 有 30 箱\n",
        "## 网店\n\n- 数据库的端口是 5433\n\n## 博客\n\n- 数据库的端口是 5433\n\n## 论坛\n\n- 数据库的端口是 5434\n",
        "- Server 1\n  - SSH is on port 22\n- Server 2\n  - SSH is on port 2222\n",
        "Shop:\n- Backups run at 3 am\n\nBlog:\n- Backups run at 4 am\n",
        "| day | weight |\n|---|---|\n| 2026-01-01 | 70 kg |\n| 2026-01-02 | 71 kg |\n",
        "## 2026-01-01\n\n- 给花园浇了水\n\n## 2026-01-08\n\n- 给花园浇了水\n",
        "## 部署步骤\n\n1. 重启库存服务\n2. 导入数据\n3. 重启库存服务\n",
        "- [ ] water the ferns\n- [x] water the ferns\n",
        "- water the ferns\n\n```\n- water the ferns\n```\n\n> - water the ferns\n\n<!--\n- water the ferns\n-->\n",
        "- the wifi password is otter55bank\n- the wifi password is otter55bank\n",
        "## 路由器密码\n\n- tplink8899\n- tplink8899\n",
        "- 苏苏的报销单由我来签字\n- 我的报销单由苏苏来签字\n",
        "- 第 6 号供应商在东城\n- 第 10 号供应商在东城\n",
        "## 工作群\n\n- 不要主动发言\n\n## 家庭群\n\n- 不要主动发言\n",
        "## 2026-04-11\n\n- 借给小王 2000 元\n\n## 2026-03-01\n\n- 借给小王 500 元\n",
        "## 2026-03-06\n\n- **决定**：使用 MySQL\n- **负责人**：小张\n\n"
        "## 2026-05-06\n\n- **决定**：使用 SQLite\n- **负责人**：小张\n",
        "## 登录\n\n- 后台 admin / shop2026#abc\n- 后台 admin / shop2026#abc\n",
        "- 注意：防潮\n- 注意：避光\n",
        "- 删除照片前先问我\n- 删除旧照片前先问我\n",
    ],
)
def test_look_alikes_both_stand(host, text):
    write(host.memory, text)
    reply = host("cleanup")
    assert reply.data["findings"] == []
    assert reply.data["proposal"] is None
    assert reply.buttons == ()


def test_the_newest_value_wins_whatever_the_order_and_a_copy_counts_with_its_date(host):
    write(
        host.memory,
        "## 2026-03-01\n\n- 房租每月 3200 元\n\n## 2026-01-01\n\n- 房租是每月 3200 元，房东说的\n- 房租每月 2800 元\n\n"
        "## 2026-02-01\n\n- 房租每月 3000 元\n",
    )
    kept = "keep 房租是每月 3200 元，房东说的"
    assert findings(host) == [
        ("conflict", "archive 房租每月 3000 元", kept),
        ("conflict", "archive 房租每月 2800 元", kept),
        ("duplicate", kept, "archive 房租每月 3200 元"),
    ]


@pytest.mark.parametrize(
    "lines", ["- {0}\n- {1}\n", "- 2026-01-01 {0}\n- {1}\n", "- 2026-01-01 {0} 📌\n- 2026-02-01 {1}\n"]
)
def test_the_owner_is_asked_where_the_age_is_unknown_or_the_older_is_pinned(host, lines):
    write(host.memory, lines.format("The gate code lamp is on port 8080", "The gate code lamp is on port 9090"))
    ((kind, *entries),) = findings(host)
    assert kind == "conflict"
    assert [entry.split()[0] for entry in entries] == ["ask", "ask"]


def test_a_heading_lends_its_subject_across_files(host):
    write(host.workspace / "memory/projects/stock.md", "## 2026-01-01\n\n- port is 6543\n")
    write(host.companion, "- 2026-02-01 Owner: “stock port is 6544”\n")
    write(host.workspace / "memory/2026-01-01.md", "- stock port is 6544\n")  # a log is history
    assert findings(host) == [("conflict", "archive port is 6543", "keep stock port is 6544")]


def test_the_shared_workspace_is_checked_but_its_copies_are_meant(host):
    host("remember", rule := "以后安装 skill 之前都要先读源码")
    assert rule in host.shared.read_text()
    assert findings(host) == []
    write(host.shared, host.shared.read_text() + f"- {rule}\n")
    assert [kind for kind, *_ in findings(host)] == ["duplicate"]
    assert findings(host, "--agent", "main") == []


def test_a_file_under_two_names_is_no_copy_of_itself(host):
    write(host.memory, "- water the ferns\n")
    (host.workspace / "memory").mkdir()
    (host.workspace / "memory/notes.md").symlink_to(host.memory)
    assert findings(host) == []


def test_a_file_that_cannot_be_written_back_is_named_and_the_rest_checked(host):
    host.memory.write_bytes("- 浇花\n- 浇花\n".encode("gb18030"))
    write(host.companion, "- water the ferns\n- water the ferns\n")
    reply = host("cleanup", status=1)
    assert "UTF-8" in reply.text
    assert len(reply.data["findings"]) == 1


def test_only_what_we_watched_go_unused_is_stale(host):
    write(host.memory, "- The loaded fact\n")
    spared = [RULE, "The safe is blue 📌", "Tea comes from Anji", "2026-06-01 A recent fact"]
    write(host.companion, "".join(f"- {line}\n" for line in ["The van is green", *spared]))
    write(host.workspace / "memory/preferences/food.md", "- Soup first\n")
    write(host.workspace / "memory/people/ana.md", "- Ana plays chess\n")
    write(host.workspace / "memory/2026-06-05-Summary.md", "- Read memory/people/ana.md\n")
    assert findings(host) == findings(host, days=30) == []
    host("search", "anji", now=NIGHT + timedelta(days=20))
    host.companion.write_text(host.companion.read_text() + "- Added with no date\n")
    assert findings(host, days=31) == [("stale", "archive The van is green")]


def test_nothing_is_stale_before_thirty_days_of_watching(host):
    write(host.companion, "- 2020-01-01 The van is green\n")
    assert findings(host, days=400) == []
    assert len(findings(host, days=431)) == 1


def test_a_model_finds_translations_but_never_merges_on_likeness_alone(host):
    fake = FakeModel()
    host.env |= {"CLAWDIARY_EMBED_BASE_URL": f"{fake.url}/v1", "CLAWDIARY_EMBED_MODEL": "m"}
    pairs = [
        ("烤箱预热到 180 度", "Preheat the oven to 180 degrees"),
        ("我对虾过敏", "I am allergic to crab"),
        ("我不吃羊肉", "My wife does not eat lamb"),
        ("Water is paid from card A", "Power is paid from card A"),
        ("Ana reports to Bo", "Bo reports to Ana"),
        ("The safe's password is otter55bank", "保险柜在书房"),
    ]
    fake.meaning = lambda text: [float(text in pair) for pair in pairs]
    write(host.memory, "".join(f"- {line}\n" for pair in pairs for line in pair))
    try:
        ((kind, *entries),) = findings(host)
    finally:
        fake.stop()
    assert kind == "duplicate"
    assert {entry.split(" ", 1)[1] for entry in entries} == set(pairs[0])
    assert "otter55bank" not in str(fake.embedded)


@pytest.mark.parametrize(
    ("older", "newer", "action"),
    [
        ("时区：Asia/Shanghai", "时区：Asia/Tokyo", "archive"),
        ("用户住在杭州", "用户住在上海", "archive"),
        ("博客端口是 3000", "博客端口是 4000\n  - 老李改的", "archive"),
        ("博客端口是 3000\n  - 老李定的", "博客端口是 4000", "ask"),
        ("不要重启 192.168.1.10", "不要重启 192.168.1.11", "ask"),
        ("每天 8 点提醒我吃药", "每天 20 点提醒我吃药", "ask"),
    ],
)
def test_the_newer_wins_only_where_both_cannot_hold(host, older, newer, action):
    write(host.memory, f"- 2026-01-01 {older}\n- 2026-02-01 {newer}\n")
    ((kind, first, _),) = findings(host)
    assert kind == "conflict"
    assert first == f"{action} {older.splitlines()[0]}"
