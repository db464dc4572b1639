"""Every figure that needs nothing outside this repository: `python -m bench [NAME...]`. It takes about half an hour."""

import os
import platform
import subprocess
import sys

NAMES = (
    "judge",
    "quality",
    "succession",
    "words",
    "start",
    "deja",
    "night",
    "recall",
    "cleanup",
    "news",
    "serve",
    "faults",
    "hostile",
    "fuzz",
)

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.platform()}")
failed = False
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    failed |= bool(subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode)
sys.exit(failed)
