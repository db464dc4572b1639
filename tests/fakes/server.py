"""The real `clawdiary serve`, as a process of its own."""

import signal
import subprocess
import sys
from datetime import datetime, timedelta

from tests.fakes.base import SECRET
from tests.kit import ZONE


class Server:
    def __init__(self, host, *fakes, module="bot"):
        self._module = module
        self.host, self.fakes, self.process = host, fakes, None
        self._log = host.home / "serve.log"
        # Far from now, so that the schedule plays no part unless a test moves it.
        host.env["CLAWDIARY_NIGHTLY_AT"] = f"{datetime.now(ZONE) + timedelta(hours=6):%H:%M}"
        for fake in fakes:
            host.env |= fake.env()

    def start(self, wait=True):
        counts = [fake.connections for fake in self.fakes]
        with self._log.open("ab") as log:
            command = [sys.executable, "-m", self._module, "serve"]
            self.process = subprocess.Popen(
                command, env=self.host.process_env(), cwd=self.host.home, stdout=log, stderr=log
            )
        for fake, count in zip(self.fakes, counts, strict=True) if wait else ():
            fake.online(count + 1)
        return self

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(30) == 0

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def check(self):
        """What holds after every journey."""
        violations = [violation for fake in self.fakes for violation in fake.violations]
        assert violations == [], violations
        assert [word for word in (SECRET, "/memory", "📔", "PDF", "Traceback") if word in self.log] == []
