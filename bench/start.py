"""One-shot commands with the default settings, against starting Python: `python -m bench.start`.

Run it in a plain environment: what a developer's tools add to Python's start would flatter the ratios.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

from bench.traffic import fill
from tests.kit import ROOT, Host, this_morning

PYTHON = [sys.executable, "-c", "import json, sqlite3"]
CLAWDIARY = [sys.executable, "-c", "import sys; from bot.cli import main; sys.exit(main())"]  # as its script does
TRIES = 15


def default_env(host):
    """No setting of ours, and no download where the `semantic` extra is installed."""
    return {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), "HOME": str(host.home), "HF_HUB_OFFLINE": "1"}


def seconds(command, host, env):
    start = time.perf_counter()
    subprocess.run(command, env=env, cwd=host.home, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return time.perf_counter() - start


def measure(title, days):
    """The commands take turns, and each is set against the start of Python just before it."""
    with tempfile.TemporaryDirectory() as folder:
        host, first = Host(Path(folder)).configure(), this_morning() - timedelta(days=days + 2)
        env = default_env(host)
        if days:
            fill(host, days, first)
            seconds([*CLAWDIARY, "run", "--since", str(first.date())], host, env)
        seconds([*CLAWDIARY, "search", "invoice"], host, env)
        print(title)
        for words in "search invoice", "search 报价单", "today":
            command = [*CLAWDIARY, *words.split()]
            pairs = [(seconds(PYTHON, host, env), seconds(command, host, env)) for _ in range(TRIES)]
            python, ours = map(min, zip(*pairs, strict=True))
            ratio = median(mine / its for its, mine in pairs)
            print(f"  {words}: {ours:.3f} s against {python:.3f} s at best; the median ratio is {ratio:.1f}")


if __name__ == "__main__":
    for package in "adapters", "bot", "core":
        compileall.compile_dir(ROOT / package, quiet=1)
    measure("Nothing to read", 0)
    measure("Two earlier days of six agents, 18 MB", 2)
