"""`cleanup` with no model, over 10,000 entries and over ten times as many, of which one in a hundred is a copy."""

import tempfile
import time
from pathlib import Path

from bench.recall import Writer
from tests.kit import Host

IN_ONE_FILE = 10_000


def seconds_for(entries):
    with tempfile.TemporaryDirectory() as folder:
        host, writer = Host(Path(folder)).configure(), Writer()
        (host.workspace / "memory").mkdir()
        for number in range(entries // IN_ONE_FILE):
            lines = [writer.line(1) for _ in range(IN_ONE_FILE * 99 // 100)]
            lines += writer.random.sample(lines, IN_ONE_FILE // 100)
            path = host.workspace / f"memory/notes{'_' * number}.md" if number else host.memory
            path.write_text("## Facts\n\n" + "".join(f"- {line}\n" for line in lines))
        start = time.perf_counter()
        findings = host("cleanup").data["findings"]
        seconds = time.perf_counter() - start
    print(
        f"{entries} entries: {seconds:.1f} s, {sum(finding['kind'] == 'duplicate' for finding in findings)} duplicates"
    )
    return seconds


if __name__ == "__main__":
    small = seconds_for(10_000)
    print(f"{seconds_for(100_000) / small:.1f} times as long")
