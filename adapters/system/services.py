"""Keeping a program running: a systemd unit, or a launchd agent."""

import os
import plistlib
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from adapters.system.files import write_file
from adapters.system.programs import Programs, wait_until
from core.wording import Problem

_UNLOAD_SECONDS = 30  # launchd gives a program twenty to stop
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
WantedBy={target}
"""


@dataclass(frozen=True)
class Systemd:
    programs: Programs
    folder: Path
    is_system: bool = False  # root's unit, which needs no session

    UNIT = "clawdiary.service"

    @property
    def path(self) -> Path:
        return self.folder / self.UNIT

    @property
    def logs(self) -> str:
        return " ".join(["journalctl", *self._scope, "-u clawdiary -n 30"])

    @property
    def _scope(self) -> list[str]:
        return [] if self.is_system else ["--user"]

    def definition(self, argv: Sequence[str]) -> bytes:
        escaped = (re.sub(r'[\\"]', r"\\\g<0>", word).replace("%", "%%").replace("$", "$$") for word in argv)
        target = "multi-user.target" if self.is_system else "default.target"
        return os.fsencode(_UNIT_FILE.format(command=" ".join(f'"{word}"' for word in escaped), target=target))

    def install(self, launcher: Path) -> None:
        """Given a path, `enable` links the unit into the system's folder, and `disable` removes that link."""
        write_file(self.path, self.definition([str(launcher), "serve"]), 0o644)
        unit = str(self.path) if self.is_system else self.UNIT
        for words in ("daemon-reload",), ("enable", unit), ("restart", self.UNIT):
            self.programs.run("systemctl", *self._scope, *words)

    def remove(self) -> None:
        # Not `disable --now`, which unlinks a linked unit before it tries to stop it.
        if self.programs.attempt("systemctl", *self._scope, "stop", self.UNIT).returncode and self.is_active():
            self.programs.run("systemctl", *self._scope, "stop", self.UNIT)
        self.programs.attempt("systemctl", *self._scope, "disable", self.UNIT)
        self.path.unlink(missing_ok=True)

    def is_active(self) -> bool:
        return not self.programs.attempt("systemctl", *self._scope, "is-active", self.UNIT).returncode

    def is_lasting(self) -> bool:
        """Without lingering, systemd ends a user's services when they log out."""
        if self.is_system:
            return True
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

    def install(self, launcher: Path) -> None:
        self._unload()
        write_file(self.path, self.definition([str(launcher), "serve"]), 0o644)
        self.programs.run("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.path))

    def remove(self) -> None:
        self._unload()
        self.path.unlink(missing_ok=True)

    def is_active(self) -> bool:
        return "state = running" in self.programs.attempt("launchctl", "print", self._target).stdout

    def is_lasting(self) -> bool:
        return True

    @property
    def _target(self) -> str:
        return f"gui/{os.getuid()}/{self.LABEL}"

    def _unload(self) -> None:
        """`bootout` returns before the agent is gone, and until it is, `bootstrap` fails with an I/O error."""
        self.programs.attempt("launchctl", "bootout", self._target)
        wait_until(lambda: self.programs.attempt("launchctl", "print", self._target).returncode != 0, _UNLOAD_SECONDS)
