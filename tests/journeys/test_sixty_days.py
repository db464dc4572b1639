"""Two months of a three-agent installation, through the real jobs."""

import itertools
import random
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

from core.text.strings import tokens
from tests.fakes.openclaw import obliging_agent
from tests.kit import NIGHT, NOON, agent, sha256, shell, tool

THINGS = "网店 记账 博客 相册 爬虫 报表 库存 客服 门户 论坛 商城 网盘 日历 问卷 导航 菜谱 播客 翻译 健身 旅行".split()
PARTS = "数据库 缓存层 消息队列 前端框架 搜索引擎 监控面板 网关 图床 构建工具".split()
CHOICES = "Redis Kafka Vite Caddy Grafana SQLite Postgres Nginx Meili Minio Svelte".split()
RECORDS = """
    SELECT json_extract(value_json, '$.relativePath'), json_extract(value_json, '$.fileHash') FROM plugin_state_entries
"""
RULE_SUBJECTS = "发票 合同 周报 账单 截图 简历 课件 菜单 海报 收据 图纸 名单".split()


def sayings(seed):
    """Each is about another subject, so that none supersedes an earlier one."""
    pick = random.Random(seed)
    pairs = list(itertools.product(THINGS, PARTS))
    pick.shuffle(pairs)
    rules = iter(RULE_SUBJECTS)
    for number, (thing, part) in enumerate(pairs):
        if number % 12 == 5:
            yield f"以后{next(rules)}都存成 PDF"
        elif number % 2:
            yield f"{thing}项目的{part}就定 {pick.choice(CHOICES)}，因为团队里只有这个用得熟"
        else:
            yield f"记住，{thing}项目的{part}放在 /srv/app{number}/data"


def as_the_agent(host, path, text):
    """The gateway records each of the agent's own writes."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    host.guard(path)


def test_sixty_days_leave_a_small_core_and_lose_nothing(host):
    host.configure("main", "coder", "scout")
    places = {"main": host.workspace, "coder": host.state / "workspace-coder", "scout": host.state / "workspace-scout"}
    by_hand = {name: [] for name in places}
    as_the_agent(host, host.memory, "# Memory\n\n- The owner lives in Suzhou.\n")
    obliging_agent(host)
    host.lay_out(NOON - timedelta(hours=1))
    talk, kept, inbox, restored = {name: sayings(name) for name in places}, {name: [] for name in places}, [], 0

    def hand_write(name, relative, line):
        path = places[name] / relative
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            file.write(f"\n## Mine\n\n- {line}\n")
        by_hand[name].append(line)

    def job(name, now):
        return host("job", "run", name, now=now)

    for number in range(60):
        noon, night = NOON + timedelta(days=number), NIGHT + timedelta(days=number)
        for name in places:
            said = [next(talk[name]) for _ in range(1 + number % 2)]
            kept[name] += [text.removeprefix("记住，") for text in said]
            work = f"导出第 {number} 批订单", *shell(f"./export.sh {number}"), agent("导出完成。")
            rewrite = tool("write", {"path": "MEMORY.md"}) if (name, number) == ("coder", 33) else []
            host.chat(*said, *work, *rewrite, agent=name, session=f"{name}{number}", at=noon)
        if number % 4 == 0:
            as_the_agent(
                host, host.file(f"memory/{noon.date()}.md"), f"# {noon.date()}\n\n- the agent's own {number}\n"
            )
            by_hand["main"].append(f"the agent's own {number}")
            name = "coder" if number % 8 == 0 else "scout"
            word = "".join(chr(0x5200 + number * 9 + at) for at in range(9))
            hand_write(
                name, ["MEMORY.md", "memory/people/家人.md", f"memory/{noon.date()}.md"][number % 3], f"手写的{word}"
            )
            host("now", "todo", f"Task {number}", "--agent", "coder", now=noon)
            host("now", "done", "1", "--agent", "coder", now=noon)
        if number % 10 == 0:
            inbox.append(f"Copied {number + 1} gigabytes.")
            with (places["scout"] / "memory/cron-inbox.md").open("a") as file:
                file.write(f"\n## [{noon:%Y-%m-%d %H:%M}] backup -- Done\n{inbox[-1]}\n")
        if number == 33:
            memory = places["coder"] / "MEMORY.md"
            memory.write_text("# Memory\n\n" + "".join(line for line in memory.open() if "手写" in line))
        job("inbox", noon + timedelta(hours=1))
        job("state", noon + timedelta(hours=10))
        if offer := re.search(r"(?s)Restore them\?.*?(?:#|confirm )(\w+)", job("nightly", night).text):
            restored += host("confirm", offer[1], now=night).data["restored"]
        if night.weekday() == 5:
            sunday = night + timedelta(minutes=15)
            if "cleanup" in job("weekly", sunday).text:
                host("confirm", host("cleanup", now=sunday).data["proposal"], now=sunday)

    assert restored > 10
    with closing(sqlite3.connect(host.state / "state/openclaw.sqlite")) as db:
        for relative, recorded in db.execute(RECORDS):
            (path,) = host.workspace.glob(
                relative if host.file(relative).exists() else f"memory/.archive/*/{relative[7:]}"
            )
            assert sha256(path.read_bytes()) == recorded
    for name, place in places.items():
        core = [(place / relative).read_text() for relative in ("MEMORY.md", "memory/NOW.md", "memory/INDEX.md")]
        assert len(core[0].encode()) < 5 * 1024
        assert sum(map(tokens, core)) <= 3000
        assert all(path.stat().st_size < 10 * 1024 for path in place.glob("memory/[a-z]*/*.md"))
        assert len({path.name[:10] for path in place.glob("memory/2026-*.md")}) <= 37
        for fact in kept[name]:
            hits = host("search", "--agent", name, "--in", "memory", fact, now=night).data["hits"]
            assert any(fact in hit["text"] and "Summary" not in hit["path"] for hit in hits), fact
        everything = "".join(path.read_text() for path in place.rglob("*.md"))
        assert [line for line in by_hand[name] if line not in everything] == []
    assert [everything.count(line) for line in inbox] == [1] * 6
    assert all(
        row["last_success"] for row in host("status", now=night).data["jobs"] if row["name"] in ("nightly", "weekly")
    )
