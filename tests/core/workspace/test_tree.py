import os
from datetime import timedelta
from pathlib import Path

import pytest

from core.text.strings import tokens
from tests.kit import DAY, NIGHT, NOON, RULE, shell

DECISION = "网店的数据库就定 SQLite，不用 MySQL，因为只有一台小服务器"


@pytest.fixture
def host(host):
    return host.lay_out()


def filed(host):
    paths = host.workspace.glob("memory/*/*.md")
    return {
        str(path.relative_to(host.workspace / "memory")): path.read_text()
        for path in paths
        if path.name != "README.md" and "reflections" not in str(path)
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (DECISION, f"decisions/{DAY}-网店的数据库.md"),
        ("We decided on Postgres for billing because of locks", f"decisions/{DAY}-postgres-for-billing.md"),
        (RULE, "preferences/user-preferences.md"),
        ("I prefer tea", "preferences/user-preferences.md"),
        ("张总不喝酒", "people/张总.md"),
        ("我老婆对花生过敏", "people/老婆.md"),
        ("My colleague Anna dislikes payroll", "people/anna.md"),
        ("记账项目的端口是 5433", "projects/记账.md"),
        ("The atlas project lives in ~/src", "projects/atlas.md"),
        ("打印机报错时要先拔掉网线", "lessons/打印机.md"),
        ("The van is green", None),
        ("小程序的主张总是很多", None),
    ],
)
def test_an_entry_is_filed_under_its_subject(host, text, name):
    host("remember", text)
    assert list(filed(host)) == ([name] if name else [])
    assert text in host.memory.read_text()
    assert all(text in held for held in filed(host).values())


def test_the_run_files_a_decision_and_a_verified_fix_and_undo_takes_all_back(host):
    host.chat(
        DECISION,
        "run the build",
        *shell("./build.sh", 126, "Permission denied"),
        *shell("chmod +x build.sh && ./build.sh"),
    )
    before = host.files()
    host("run")
    files, index = filed(host), host.file("memory/INDEX.md").read_text()
    assert "**Reason**: 只有一台小服务器" in files[f"decisions/{DAY}-网店的数据库.md"]
    assert "chmod +x" in files["lessons/build.md"]
    assert "chmod" not in host.memory.read_text()
    assert "build.md" in index
    assert "build.md" in host.file("memory/lessons/README.md").read_text()
    after = host.files()
    assert host("run").data["files"] == []
    assert host.files() == after
    host("undo")
    assert host.files() == before
    assert host("run").data["files"] == []


def test_a_fix_that_is_needed_on_three_days_reaches_long_term_memory(host):
    for day in range(3):
        assert "venv" not in host.memory.read_text()
        calls = *shell("python3 sync.py", 1, "No module named 'xlrd'"), *shell(".venv/bin/python sync.py")
        host.chat("sync the stock", *calls, session=f"s{day}", at=NOON + timedelta(days=day))
        host("job", "run", "nightly", now=NIGHT + timedelta(days=day))
    assert host.memory.read_text().count("venv") == "".join(filed(host).values()).count("venv") == 1
    assert "On 3 days" in host.file(f"memory/reflections/{DAY + timedelta(days=2)}.md").read_text()
    assert host("cleanup", now=NIGHT + timedelta(days=3)).data["findings"] == []


def test_a_copy_is_no_second_hit_and_no_duplicate(host):
    host("remember", DECISION)
    assert [hit["path"] for hit in host("search", "网店 数据库").data["hits"]] == [str(host.memory)]
    assert host("cleanup").data["findings"] == []


def test_a_subject_keeps_to_its_file_which_is_read_first(host):
    host.file("memory/people/Ann Lee.md", "# Ann\r\n\r\n- Ann Lee likes tea\r\n\r\n## Phone\r\n\r\nask her")
    host("remember", "Ann Lee likes tea")
    host("remember", "Ann Lee moved to Leeds")
    ((name, text),) = filed(host).items()
    assert name == "people/Ann Lee.md"
    assert text.count("tea") == 1
    assert text.index("ask her") < text.index("## Further notes") < text.index("Leeds")


def test_a_file_stays_under_ten_kilobytes(host):
    for number in range(14):
        host("remember", "--under", "projects", "--subject", "shop", f"item {number} " + chr(0x4E00 + number) * 300)
    assert sorted(filed(host)) == ["projects/shop-2.md", "projects/shop.md"]
    assert all(len(text.encode()) < 10_000 for text in filed(host).values())
    assert not host("remember", "--under", "projects", "--subject", "shop", "item 13 " + chr(0x4E0D) * 300).data[
        "added"
    ]


@pytest.mark.parametrize(
    "title",
    ["../../x", "/etc/hosts", "a.b.c", "🎉", "CON", "..", "README", "a\\b", "2026-01-02", "长" * 200, "x-posts"],
)
@pytest.mark.parametrize("folder", ["people", "decisions"])
def test_any_title_makes_a_safe_name(host, title, folder):
    path = host("remember", "--under", folder, "--subject", title, "some detail").data["path"]
    assert Path(path).parent == host.file(f"memory/{folder}")
    assert len(Path(path).name.encode()) < 200
    assert [hit["path"] for hit in host("search", "some detail").data["hits"]] == [path]


def test_forget_leaves_no_copy_and_no_name(host):
    name = host("remember", DECISION).data["id"]
    host("forget", name)
    assert not any(
        "网店" in f"{path} {content.decode()}" for path, content in host.files().items() if content is not True
    )


def test_the_copy_of_a_deleted_line_is_not_recalled_and_leaves_that_night(host):
    host("remember", "I prefer green tea")
    host.memory.write_text("# Memory\n")
    assert "tea" not in host("context", "which green tea do I prefer?").text
    assert host("job", "run", "nightly").buttons == ()
    assert filed(host) == {}
    assert "green tea" in host.file("memory/.archive/2026-05/removed-entries.md").read_text()


def test_a_guarded_category_file_is_not_edited(host):
    host.guard(host.file("memory/people/anna.md", "# Anna\n"))
    host("remember", "My colleague Anna dislikes payroll")
    assert filed(host)["people/anna.md"] == "# Anna\n"
    assert "payroll" in filed(host)["people/anna.clawdiary.md"]


def test_an_agents_detail_is_marked_as_its_own_and_is_no_rule(host):
    host.tool("remember", text="Always use tables", under="preferences")
    assert "Noted by the agent main" in filed(host)["preferences/user-preferences.md"]
    assert "standing rules" not in host("context", "should I use tables?").text


def test_the_tree_is_browsed_by_buttons_down_to_time_and_source(host):
    host.chat(DECISION)
    host("run")
    host.file("memory/projects/router.md", "# Router\n\n- password: hunter2abc\n- It stands upstairs\n")
    reply = host.say("/记忆 目录")
    for _ in range(2):
        reply = host(*reply.buttons[0].command.split())
    assert DECISION in reply.text
    assert f"{DAY} 12:00 main/s1" in reply.text
    assert "upstairs" in (text := host.say("/memory tree router").text)
    assert "hunter2" not in text
    assert "tree" in host("tree", "../../openclaw.json", status=2).text


def test_the_index_marks_files_keeps_hand_written_lines_and_fits_the_budget(host):
    index = host.file("memory/INDEX.md")
    index.write_text(f"Mine above\n{index.read_text()}Mine below\n")
    os.utime(host.file("memory/lessons/old.md", "- a"), (0, (NOON - timedelta(days=31)).timestamp()))
    os.utime(host.file("memory/lessons/warm.md", "- b"), (0, (NOON - timedelta(days=30)).timestamp()))
    host.file("memory/people/boss.md", "- 🔴 c")
    host("job", "run", "nightly")
    text = index.read_text()
    assert "- old.md 2026-04-11 ⚠️\n" in text
    assert "- warm.md 2026-04-12\n" in text
    assert "boss.md 2026-05-12 🔴" in text
    assert "Files 3 = current 1 + 🔴 important 1 + ⚠️ stale 1" in text
    for number in range(300):
        host.file(f"memory/projects/项目{number}.md", "- d")
    host.memory.write_text("- 事实\n" * 550)
    host("job", "run", "nightly")
    assert index.read_text().startswith("Mine above")
    assert index.read_text().endswith("Mine below\n")
    assert sum(tokens(path.read_text()) for path in (index, host.memory, host.file("memory/NOW.md"))) <= 3000
    assert host.file("memory/projects/README.md").read_text().count("项目") == 300


def test_a_full_core_makes_room_by_leaving_entries_to_their_copies(host):
    facts = [f"{chr(0x5100 + number) * 4}项目的说明：{chr(0x6100 + number) * 40}" for number in range(28)]
    for fact in facts:
        host("remember", fact)
    assert host.memory.stat().st_size < 5 * 1024
    assert facts[-1] in host.companion.read_text()
    before = host.files()
    host("confirm", host("cleanup").data["proposal"])
    assert host.memory.stat().st_size < 3.2 * 1024
    assert facts[0] not in host.memory.read_text()
    assert [sum(fact in text for text in filed(host).values()) for fact in facts] == [1] * len(facts)
    assert host("job", "run", "nightly").buttons == ()
    assert facts[0] in host("context", facts[0][:8]).text
    host("undo")
    assert host.files() == before
