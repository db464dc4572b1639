"""Running the system's and the host's own programs."""

import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.text.secrets import Secrets
from core.text.strings import cause_of, one_line, shorten
from core.wording import Problem, problems

_SECONDS = 120  # OpenClaw's command line can take most of a minute on a small server


@dataclass(frozen=True)
class Programs:
    env: Mapping[str, str]

    def attempt(self, *words: str, stdin: str = "", seconds: float = _SECONDS) -> subprocess.CompletedProcess[str]:
        """Run a program, never through a shell. Raises only if it is missing or hangs."""
        try:
            return subprocess.run(
                words,
                input=stdin,
                env=self.env,
                capture_output=True,
                encoding="utf-8",
                errors="surrogateescape",
                timeout=seconds,
            )
        except FileNotFoundError:
            raise Problem(problems.NO_PROGRAM(name=words[0])) from None
        except subprocess.TimeoutExpired:
            raise _failed(words, f"> {seconds:g} s") from None
        except OSError as error:
            raise _failed(words, cause_of(error)) from None

    def run(self, *words: str, stdin: str = "") -> str:
        """As `attempt`, but it returns the output and raises on any failure."""
        done = self.attempt(*words, stdin=stdin)
        if done.returncode:
            said = shorten(one_line(done.stderr or done.stdout), 200)
            raise _failed(words, said if said and not Secrets().within(said) else f"exit {done.returncode}")
        return done.stdout


def wait_until(is_so: Callable[[], bool], seconds: float) -> bool:
    """Wait for another program to get somewhere. Returns whether it did in time."""
    deadline = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def _failed(words: tuple[str, ...], cause: str) -> Problem:
    return Problem(problems.PROGRAM_FAILED(command=" ".join(words[:3]), cause=cause))
