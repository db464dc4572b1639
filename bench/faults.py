"""Kills a real run before each of its changes to the disk, and at random moments, and compares the next run's files."""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.faults import RUN, eventful, killed_at, workspaces

RANDOM_KILLS = 100


def killed_after(host, seconds):
    command = [sys.executable, "-m", "bot", *map(str, RUN)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=host.process_env(), cwd=host.home, start_new_session=True, **quiet)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
    return process.wait() != 0


def trial(clean, kill, moment):
    """Whether it was killed, and whether the files then came right."""
    with tempfile.TemporaryDirectory() as folder:
        host = eventful(Path(folder))
        was_killed = kill(host, moment) is not False
        return was_killed, host.program(*RUN).returncode == 0 and workspaces(host) == clean


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as threads:
        host, start = eventful(Path(folder)), time.perf_counter()
        steps = killed_at(host, 0, *RUN)
        seconds, clean, pick = time.perf_counter() - start, workspaces(host), random.Random(0)
        moments = [pick.uniform(seconds / 2, seconds) for _ in range(RANDOM_KILLS)]  # the first half only loads
        for name, kill, when in (
            ("at each change to the disk", lambda host, step: killed_at(host, step, *RUN), range(1, steps + 1)),
            ("at random moments", killed_after, moments),
        ):
            results = [right for was_killed, right in threads.map(partial(trial, clean, kill), when) if was_killed]
            print(f"killed {name}: {sum(results)} of {len(results)} came out as a clean run")


if __name__ == "__main__":
    main()
