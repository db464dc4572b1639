"""Indexing and one-shot search, beside deja-vu on the same transcripts: `python -m bench.deja [PATH_OF_DEJA]`.

Get it with `npm install @vshulcz/deja-vu-linux-amd64`. It skips `.reset.` files, so the transcripts include none.
"""

import shutil
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from bench.start import CLAWDIARY, TRIES, default_env, seconds
from bench.traffic import fill
from tests.kit import Host, this_morning


def measure(deja, days):
    """Neither has a model. Each builds its index in its first search."""
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        size = fill(host, days, this_morning() - timedelta(days=days + 2))
        env = default_env(host) | {"CLAWDIARY_EMBED_MODEL": "off", "DEJA_OFFLINE": "1", "DEJA_EMBED": "off"}
        print(f"{size / 1e6:.0f} MB")
        for name, program in ("clawdiary", CLAWDIARY), ("deja-vu", [deja]):
            search = [*program, "search", "sitemap"]
            indexing = seconds(search, host, env)
            searching = min(seconds(search, host, env) for _ in range(TRIES))
            assert b"Check the" in subprocess.check_output(search, env=env, cwd=host.home), f"{name} found nothing"
            print(f"  {name}: indexing {indexing:.2f} s, one search {searching:.3f} s")


def main(name="deja"):
    if not (deja := shutil.which(name)):
        print("deja-vu is not installed, so this is skipped.")
        return
    for days in 1, 6, 16:
        measure(str(Path(deja).absolute()), days)


if __name__ == "__main__":
    main(*sys.argv[1:])
