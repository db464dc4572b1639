"""A first run over a month, and a quiet night after it, against merely parsing the same bytes."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.traffic import fill
from tests.kit import DAY, NOON, Host

_PARSE = (
    "import glob, json\nfor f in glob.glob('.openclaw/agents/*/sessions/*'):\n for l in open(f, 'rb'): json.loads(l)"
)


def timed(host, *arguments):
    """Seconds, and the peak megabytes of the largest process."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *arguments], env=host.process_env(), cwd=host.home, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        size = fill(host, 33, NOON)
        parse = min(timed(host, "-c", _PARSE)[0] for _ in range(2))
        print(f"parsing {size / 1e6:.0f} MB: {parse:.1f} s")
        for name, words in ("first run", ["run", "--since", str(DAY)]), ("quiet night", ["run"]), ("help", ["--help"]):
            seconds, peak = timed(host, "-m", "bot", *words)
            print(f"{name}: {seconds:.2f} s, {seconds / parse:.1f} times parsing, peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
