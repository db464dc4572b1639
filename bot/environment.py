"""The variables in force: the process's, then `.env` in the current folder, then `.env` in clawdiary's own."""

import io
import os
import re
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.wording import usage
from core.text.strings import cause_of, decode
from core.wording import Lang, Message, UsageProblem

PREFIX = "CLAWDIARY_"
_MAX_ENV_BYTES = 256 * 1024


@dataclass(frozen=True, repr=False)
class Environment:
    """The variables in force, OpenClaw's own as well as ours."""

    variables: Mapping[str, str]
    files: tuple[Path, ...] = ()
    inherited: Mapping[str, str] = field(default_factory=dict)  # those that came from no file

    @property
    def for_others(self) -> dict[str, str]:
        """The variables for other programs: none of our settings, which hold credentials."""
        return {name: value for name, value in self.variables.items() if not name.startswith(PREFIX)}

    @property
    def user_home(self) -> Path:
        return Path(self.variables.get("HOME") or Path.home())

    @property
    def lang(self) -> Lang:
        """The language, known even when another setting is wrong, so that the complaint can be read."""
        return "en" if language(self.own.get("lang")) == "en" else "zh"

    @property
    def own(self) -> dict[str, str]:
        ours = {name: value.strip() for name, value in self.variables.items() if name.startswith(PREFIX)}
        return {name.removeprefix(PREFIX).lower(): value for name, value in ours.items() if value}


def language(value: Any) -> Any:
    """Return the code of a language as locales and people write it: zh_CN, en-US, 中文."""
    name = re.split("[-_.]", unicodedata.normalize("NFKC", str(value)).lower())[0]
    return {"中文": "zh", "chinese": "zh", "cn": "zh", "english": "en"}.get(name, name)


def usual_home() -> Path:
    if sys.platform == "linux" and os.environ.keys().isdisjoint({"XDG_DATA_HOME", "ANDROID_DATA"}):
        return Path.home() / ".local/share/clawdiary"  # as platformdirs would say, which is slow to load
    from platformdirs import user_data_path

    return user_data_path("clawdiary")


def load_environment(process: Mapping[str, str], folder: Path) -> Environment:
    inherited = {name: value for name, value in process.items() if value}
    files = [folder / ".env"]
    variables = _read_env(files[0]) | inherited
    home = variables.get(f"{PREFIX}HOME", "").strip()
    files.append((Path(os.path.expanduser(home)) if home else usual_home()) / ".env")  # noqa: PTH111
    return Environment(_read_env(files[1]) | variables, tuple(dict.fromkeys(filter(os.path.isfile, files))), inherited)


def _read_env(path: Path) -> dict[str, str]:
    if not os.path.isfile(path):  # noqa: PTH113
        return {}
    from dotenv.parser import parse_stream

    try:
        with path.open("rb") as file:
            data = file.read(_MAX_ENV_BYTES + 1)
    except OSError as error:
        raise _bad_file(path, cause_of(error)) from error
    if len(data) > _MAX_ENV_BYTES:
        raise _bad_file(path, usage.TOO_LARGE())
    # A Chinese keyboard gives full-width signs, curly quotes and wide spaces without being asked.
    text = re.sub("[\u00a0\u3000]", " ", decode(data)).translate(str.maketrans("“”‘’", "\"\"''"))
    text = re.sub(r"(?m)^([ \t]*\w+[ \t]*)＝", r"\1=", text)
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        line = binding.original.string
        if (binding.error or (binding.key and binding.value is None)) and re.search("(?i)CLAWDIARY_|OPENCLAW_", line):
            number = binding.original.line + line[: len(line) - len(line.lstrip())].count("\n")
            raise _bad_file(path, usage.BAD_LINE(line=number))
        if binding.key and binding.value:
            values[_as_meant(binding.key)] = binding.value
    return values


def _as_meant(name: str) -> str:
    """Return a variable's proper name. One of ours may be in lower case, or have its prefix's letters out of order."""
    prefix, _, rest = name.upper().partition("_")
    return PREFIX + rest if sorted(f"{prefix}_") == sorted(PREFIX) else name


def _bad_file(path: Path, cause: Message | str) -> UsageProblem:
    return UsageProblem(usage.BAD_ENV_FILE(path=path, cause=cause))
