"""Keeping a program running with no service manager: it is started detached, and cron starts it again."""

import fcntl
import os
import shlex
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from adapters.system.crontab import Crontab
from adapters.system.programs import Programs, wait_until
from core.text.strings import cause_of
from core.wording import Problem, problems

_MARK = " # keeps clawdiary running: "
_SCHEDULES = {"boot": "@reboot", "watchdog": "*/5 * * * *"}
_STOP_SECONDS = 15
_LARGEST_LOG = 1024 * 1024


@dataclass(frozen=True)
class Watchdog:
    """The program inherits a lock on the file with its pid, so a pid from before a reboot is never taken for it."""

    programs: Programs
    log: Path

    @property
    def path(self) -> Path:
        return self.log.with_suffix(".pid")

    @property
    def logs(self) -> str:
        return shlex.join(["tail", str(self.log)])

    def install(self, launcher: Path) -> None:
        self._stop()
        self.start(launcher)
        if self._can_read_crontab():
            command = [str(launcher), "service", "start"]
            with suppress(Problem):  # `is_lasting` tells
                self._crontab.replace(dict.fromkeys(_SCHEDULES, command), _SCHEDULES)

    def start(self, launcher: Path) -> None:
        """Start it in a session of its own, which a logout does not hang up. Do nothing if it runs."""
        try:
            with self.path.open("a") as pid_file:
                if not _take_lock(pid_file):
                    return
                is_large = self.log.exists() and self.log.stat().st_size > _LARGEST_LOG
                self.log.touch(0o600)
                with self.log.open("wb" if is_large else "ab") as log:
                    process = subprocess.Popen(
                        [launcher, "serve"],
                        stdin=subprocess.DEVNULL,
                        stdout=log,
                        stderr=log,
                        env=self.programs.env,
                        pass_fds=[pid_file.fileno()],
                        start_new_session=True,
                    )
                process.returncode = 0  # it is meant to outlive us, so Python need not warn of that
                pid_file.truncate(0)
                pid_file.write(str(process.pid))
        except OSError as error:
            raise Problem(problems.PROGRAM_FAILED(command=f"{launcher} serve", cause=cause_of(error))) from error

    def remove(self) -> None:
        if self._can_read_crontab() and self._crontab.jobs():
            self._crontab.replace({})
        self._stop()
        self.path.unlink(missing_ok=True)

    def is_active(self) -> bool:
        with suppress(FileNotFoundError), self.path.open() as pid_file:
            return not _take_lock(pid_file)
        return False

    def has_cron(self) -> bool:
        """A container often has the `crontab` program, and no daemon that reads the table."""
        if not self._can_read_crontab():
            return False
        with suppress(Problem):
            return self.programs.attempt("pgrep", "cron").returncode != 1
        return True

    def is_lasting(self) -> bool:
        return self.has_cron() and bool(self._crontab.jobs())

    @property
    def _crontab(self) -> Crontab:
        return Crontab(self.programs, _MARK)

    def _can_read_crontab(self) -> bool:
        with suppress(Problem):
            self._crontab.jobs()
            return True
        return False

    def _stop(self) -> None:
        if not self.is_active() or not (pid := self.path.read_text()).isdigit():
            return
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGTERM)
        if not wait_until(lambda: not self.is_active(), _STOP_SECONDS):
            with suppress(ProcessLookupError):
                os.killpg(int(pid), signal.SIGKILL)
            wait_until(lambda: not self.is_active(), _STOP_SECONDS)


def _take_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
