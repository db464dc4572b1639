"""Keeping a program running: a systemd user unit, or a launchd agent."""

import os
import plistlib
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adapters.system.programs import Programs
from core.wording import Problem

_UNIT_FILE = """\
[Unit]
Description=clawdiary

[Service]
ExecStart={command}
Restart=on-failure
RestartSec=30
# Workers that were signalled along with it would be reported as a failed night.
KillMode=mixed
# Status 2 means bad settings or credentials, which a restart cannot mend.
RestartPreventExitStatus=2

[Install]
WantedBy=default.target
"""


@dataclass(frozen=True)
class Systemd:
    programs: Programs
    config_home: Path

    UNIT = "clawdiary.service"
    logs = "journalctl --user -u clawdiary -n 30"

    @property
    def path(self) -> Path:
        return self.config_home / "systemd" / "user" / self.UNIT

    def definition(self, argv: Sequence[str]) -> bytes:
        escaped = (re.sub(r'[\\"]', r"\\\g<0>", word).replace("%", "%%").replace("$", "$$") for word in argv)
        return os.fsencode(_UNIT_FILE.format(command=" ".join(f'"{word}"' for word in escaped)))

    def start(self) -> None:
        for words in ("daemon-reload",), ("enable", self.UNIT), ("restart", self.UNIT):
            self.programs.run("systemctl", "--user", *words)

    def stop(self) -> None:
        self.programs.run("systemctl", "--user", "disable", "--now", self.UNIT)

    def is_active(self) -> bool:
        return not self.programs.attempt("systemctl", "--user", "is-active", self.UNIT).returncode

    def outlives_login(self) -> bool:
        """Without lingering, systemd ends a user's services when they log out."""
        with suppress(Problem):
            return "yes" in self.programs.run("loginctl", "show-user", str(os.getuid()), "--property=Linger")
        return False


@dataclass(frozen=True)
class Launchd:
    programs: Programs
    user_home: Path
    log: Path

    LABEL = "clawdiary.serve"

    @property
    def path(self) -> Path:
        return self.user_home / "Library" / "LaunchAgents" / f"{self.LABEL}.plist"

    @property
    def logs(self) -> str:
        return shlex.join(["tail", str(self.log)])

    def definition(self, argv: Sequence[str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self.LABEL,
                "ProgramArguments": list(argv),
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},
                "ThrottleInterval": 300,  # launchd cannot tell wrong credentials from a crash
                "StandardErrorPath": str(self.log),
            }
        )

    def start(self) -> None:
        self.stop()
        self.programs.run("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.path))

    def stop(self) -> None:
        self.programs.attempt("launchctl", "bootout", f"gui/{os.getuid()}/{self.LABEL}")

    def is_active(self) -> bool:
        report = self.programs.attempt("launchctl", "print", f"gui/{os.getuid()}/{self.LABEL}")
        return "state = running" in report.stdout

    def outlives_login(self) -> bool:
        return True
