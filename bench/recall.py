"""`search` and `context` in a warm process, over 100,000 entries: half in Markdown and half in conversations."""

import json
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from itertools import accumulate
from pathlib import Path

from tests.kit import NOON, Host, agent, owner

AGENTS = ("main", "coder", "scout", "writer")
ASKED = 200


def clauses():
    """Ordinary Chinese, so that common words are as common as in real use."""
    cases = map(json.loads, (Path(__file__).parent / "data/messages.jsonl").read_text().splitlines())
    texts = (text.replace("\n", "，") for case in cases for text in (case["user"], case["reply"]))
    return [clause for text in texts for clause in text.replace("。", "，").split("，") if len(clause) > 3]


class Writer:
    def __init__(self):
        self.random, self._clauses = random.Random(0), clauses()
        self._words = ["".join(self.random.choices("bdfgklmnprstvaeiou", k=7)) for _ in range(20_000)]
        self._zipf = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))

    def line(self, parts=2):
        words = self.random.choices(self._words, cum_weights=self._zipf, k=2)
        return f"{'，'.join(self.random.sample(self._clauses, parts))} {' '.join(words)}"


def build(host, writer, entries):
    """A day has one log and one conversation, of 100 entries each; 2% of all entries are long-term memory."""
    for name in AGENTS:
        workspace = host.workspace if name == "main" else host.state / f"workspace-{name}"
        (workspace / "memory").mkdir(parents=True, exist_ok=True)
        share = entries // len(AGENTS)
        kept = [f"- 2026-03-01 Owner: “{writer.line()}”\n" for _ in range(share // 50)]
        (workspace / "memory/long-term.md").write_text(
            f"## Standing rules\n\n{''.join(kept[:100])}\n## Facts\n\n{''.join(kept[100:])}"
        )
        for number in range(round(share * 0.98 / 200 + 0.4)):
            day = NOON - timedelta(days=number)
            (workspace / f"memory/{day:%Y-%m-%d}.md").write_text("".join(f"- {writer.line()}\n" for _ in range(100)))
            said = [message for _ in range(50) for message in (owner(writer.line(1)), agent(writer.line(4)))]
            host.chat(*said, session=f"{name}{number}", agent=name, at=day)


def timed(host, *words):
    start = time.perf_counter()
    host(*words)
    return (time.perf_counter() - start) * 1000


def main(entries):
    with tempfile.TemporaryDirectory() as folder:
        host, writer = Host(Path(folder)).configure(*AGENTS), Writer()
        build(host, writer, entries)
        print(f"first search, which indexes everything: {timed(host, 'search', '备份') / 1000:.1f} s")
        print(f"index.db: {(host.own / 'index.db').stat().st_size / 1e6:.0f} MB")
        for name, words in {
            "search, a keyword": lambda: ("search", "--", writer.line(1)[:2]),
            "search, a question": lambda: ("search", "--", f"{writer.line(1)} 是什么？"),
            "search, a question, one agent": lambda: ("search", "--agent", "main", "--", f"{writer.line(1)} 是什么？"),
            "search, a day": lambda: ("search", f"{writer.random.randrange(1, 99)}天前做了什么"),
            "context": lambda: ("context", "--", writer.line(2)),
        }.items():
            times = sorted(timed(host, *words()) for _ in range(ASKED))
            print(f"{name}: median {statistics.median(times):.1f} ms, 95% {times[int(ASKED * 0.95)]:.1f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
