"""The rig's own script, found beside the OpenClaw that is on the path. It refuses to load outside `offline.sh`."""

import importlib
import json
import os
import shutil
import sys
import time
from pathlib import Path

HOME = Path(os.environ["HOME"])
STATE, OWN = HOME / ".openclaw", HOME / ".local/share/clawdiary"
CONFIG, MEMORY = STATE / "openclaw.json", STATE / "workspace/MEMORY.md"

_PREFIX = Path(shutil.which("openclaw") or sys.exit("Start this through the rig's offline.sh.")).parents[2]
VERSION = json.loads((_PREFIX / "node_modules/openclaw/package.json").read_text())["version"]
_MONTH = tuple(map(int, VERSION.split(".")[:2]))

os.environ["V"] = "new" if _MONTH >= (2026, 8) else "mid" if _MONTH >= (2026, 5) else "old"
sys.path.insert(0, str(_PREFIX / "rig"))
drive = importlib.import_module("drive")


def wait_for(find, seconds=60):
    """Return what `find` gives once that is true, or its last answer when the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found
