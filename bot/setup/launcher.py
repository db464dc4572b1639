"""`launch.sh`, which starts clawdiary as it was started now. Credentials stay in it, and out of units and job lists."""

import os
import shlex
import sys
from pathlib import Path

from adapters.system.files import write_file
from bot.context import Context
from bot.environment import PREFIX

LAUNCHER = "launch.sh"
_PASSED_ON = ("HOME", "PATH", "PYTHONPATH", "TZ", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "XDG_CACHE_HOME")


def write_launcher(context: Context) -> Path:
    variables = {
        name: value
        for name, value in context.environment.inherited.items()
        if name.isidentifier() and name.isascii()
        if name.upper() in _PASSED_ON or name.startswith((PREFIX, "OPENCLAW_", "HF_"))
    }
    variables[f"{PREFIX}HOME"] = str(context.settings.home)
    lines = [
        "#!/bin/sh",
        "# Written by `clawdiary service` and `clawdiary connect`; run either again to renew it.",
        f"cd {shlex.quote(str(Path.cwd()))} || cd /",
        *(f"export {name}={shlex.quote(value)}" for name, value in sorted(variables.items())),
        f'exec {shlex.quote(sys.executable)} -P -m bot "$@"',
    ]
    path = context.settings.home / LAUNCHER
    write_file(path, os.fsencode("\n".join(lines) + "\n"), 0o700)
    return path
