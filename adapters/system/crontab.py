"""Our lines in the user's crontab. Every other line is left as it is."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adapters.system.programs import Programs

_QUARTER_HOURLY = "*/15 * * * *"


@dataclass(frozen=True)
class Crontab:
    programs: Programs
    mark: str = " # clawdiary-"  # ends each of our lines, before its name

    def jobs(self) -> list[str]:
        return [line.rpartition(self.mark)[2].strip() for line in self._lines() if self._is_ours(line)]

    def replace(self, commands: Mapping[str, Sequence[str]], schedules: Mapping[str, str] | None = None) -> None:
        """Have these commands run, by default every quarter of an hour, in place of our earlier ones."""
        lines = [line for line in self._lines() if not self._is_ours(line)]
        for name, words in commands.items():
            command = shlex.join(words).replace("%", r"\%")  # cron reads a bare one as a new line
            schedule = schedules[name] if schedules else _QUARTER_HOURLY
            lines.append(f"{schedule} {command} >/dev/null 2>&1{self.mark}{name}")
        self.programs.run("crontab", "-", stdin="".join(f"{line}\n" for line in lines))

    def _lines(self) -> list[str]:
        done = self.programs.attempt("crontab", "-l")
        if done.returncode and ("no crontab" in done.stderr.lower() or "no such file" in done.stderr.lower()):
            return []
        # Any other failure must not pass for an empty table, which we would then write back.
        text = self.programs.run("crontab", "-l") if done.returncode else done.stdout
        return text.removesuffix("\n").split("\n") if text else []

    def _is_ours(self, line: str) -> bool:
        return self.mark in line and not line.lstrip().startswith("#")
