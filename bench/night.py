"""A first run over a month in each store, and over ten months, then a quiet night, against parsing the same bytes."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from bench.traffic import AGENTS, fill, move_to_sqlite
from tests.kit import Host, this_morning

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


def measure(days, *, sqlite=False, tries=3):
    """Each try starts from a fresh copy. The best is given, since others on the machine can only add time."""
    with tempfile.TemporaryDirectory() as folder:
        host, first = Host(Path(folder)), this_morning() - timedelta(days=days + 2)
        size = fill(host, days, first)
        parse = min(timed(host, "-c", _PARSE)[0] for _ in range(tries))
        if sqlite:
            move_to_sqlite(host)
        runs = []
        for _ in range(tries):
            for made in host.own, *host.state.glob("workspace*"):
                shutil.rmtree(made, ignore_errors=True)
            host.configure(*AGENTS)
            run = "-m", "bot", "run", "--json"
            runs.append([timed(host, *run, "--since", str(first.date())), timed(host, *run)])
        print(f"{size / 1e6:.0f} MB as {'SQLite' if sqlite else 'JSONL'}: parsing {parse:.2f} s")
        for name, results in zip(("first run", "quiet night"), zip(*runs, strict=True), strict=True):
            seconds, peak = min(results)
            print(f"  {name}: {seconds:.2f} s, {seconds / parse:.2f} times parsing, peak {peak:.0f} MB")
        print(f"  state.db: {(host.own / 'state.db').stat().st_size / 1e6:.0f} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        print(f"--help: {min(timed(Host(Path(folder)), '-m', 'bot', '--help')[0] for _ in range(5)):.2f} s")
    measure(33)
    measure(33, sqlite=True)
    measure(330, tries=1)


if __name__ == "__main__":
    main()
