"""Our lines in the user's crontab. Every other line is left as it is."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adapters.system.programs import Programs

_MARK = " # clawdiary-"


@dataclass(frozen=True)
class Crontab:
    programs: Programs

    def jobs(self) -> list[str]:
        return [line.rpartition(_MARK)[2].strip() for line in self._lines() if _is_ours(line)]

    def replace(self, commands: Mapping[str, Sequence[str]]) -> None:
        """Have these commands run every quarter of an hour, in place of our earlier ones."""
        lines = [line for line in self._lines() if not _is_ours(line)]
        for name, words in commands.items():
            command = shlex.join(words).replace("%", r"\%")  # cron reads a bare one as a new line
            lines.append(f"*/15 * * * * {command} >/dev/null 2>&1{_MARK}{name}")
        self.programs.run("crontab", "-", stdin="".join(f"{line}\n" for line in lines))

    def _lines(self) -> list[str]:
        done = self.programs.attempt("crontab", "-l")
        if done.returncode and ("no crontab" in done.stderr.lower() or "no such file" in done.stderr.lower()):
            return []
        # Any other failure must not pass for an empty table, which we would then write back.
        text = self.programs.run("crontab", "-l") if done.returncode else done.stdout
        return text.removesuffix("\n").split("\n") if text else []


def _is_ours(line: str) -> bool:
    return _MARK in line and not line.lstrip().startswith("#")
