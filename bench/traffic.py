"""An invented installation with the proportions of a busy real one: 9 MB a day, nearly all of it tool output.

No request comes twice, so that no cache of messages can flatter a figure.
"""

import random
from contextlib import closing
from datetime import timedelta

import zstandard

from tests.kit import agent, owner, tool

AGENTS = ("main", "coder", "scout", "writer", "analyst", "ops")
BYTES_A_DAY = 9_000_000

_SUBJECTS = ("库存表", "周报", "首页", "报价单", "备份脚本", "订单导出", "the invoice", "the sitemap")
_REQUESTS = ("帮我看看{}第 {} 行", "把{}改到第 {} 版，改完发我", "{}还是不对，错了 {} 处", "Check {} for week {}")
_RULES = ("以后{}都保留 {} 位小数", "记住，{}放在 /srv/shop/{}")


def fill(host, days, start):
    """Returns the bytes written."""
    rng = random.Random(0)
    log = "\n".join(f"{rng.getrandbits(48):x} row={row} 状态=正常" for row in range(30_000))
    host.configure(*AGENTS)
    written = number = 0
    while written < days * BYTES_A_DAY:
        messages = []
        for _ in range(12):
            form = rng.choice(_RULES if rng.random() < 0.03 else _REQUESTS)
            messages.append(owner(form.format(rng.choice(_SUBJECTS), rng.randrange(40 if form in _RULES else 10**6))))
            for _ in range(rng.randrange(8)):
                at = rng.randrange(len(log) // 2)
                output = log[at : at + min(int(rng.lognormvariate(6.6, 1.5)), 300_000)]
                details = {"status": "completed", "exitCode": int(rng.random() < 0.1), "aggregated": output}
                messages += tool("exec", {"command": f"./job {rng.randrange(300)}"}, output, details)
            messages.append(agent(f"处理完了，一共 {rng.randrange(999)} 行。" * 8))
        when = start + timedelta(days=written / BYTES_A_DAY * 0.98)
        written += host.chat(*messages, session=f"s{number}", agent=AGENTS[number % 6], at=when).stat().st_size
        number += 1
    return written


def move_to_sqlite(host):
    """As 2026.9 stores it, with the larger rows compressed."""
    pack = zstandard.ZstdCompressor().compress
    for name in AGENTS:
        with closing(host.connect(name)) as db:
            db.execute("BEGIN")
            for path in sorted(host.sessions(name).iterdir()):
                db.execute("INSERT INTO session_windows VALUES (?, ?, NULL, NULL)", (path.stem, f"agent:{name}:main"))
                for seq, line in enumerate(path.read_bytes().splitlines()):
                    stored = (None, pack(line)) if len(line) >= 1024 else (line.decode(), None)
                    db.execute("INSERT INTO transcript_events VALUES (?, ?, ?, ?)", (path.stem, seq, *stored))
                path.unlink()
            db.execute("COMMIT")
