"""The host's spelling of a path, as a real one. The gateway may run in a container, or under another account."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from core.text.patterns import lazy
from core.wording import UsageProblem, problems

CONTAINER_HOME = Path("/home/node")  # in OpenClaw's own image

_STATE_FOLDER = lazy(r"\.openclaw(?:-.+)?|\.clawdbot")


def first_existing(places: list[Path]) -> Path:
    return next(filter(os.path.exists, places), places[0])


class Paths(Struct, frozen=True):
    env: Mapping[str, str]
    home: Path
    state: Path | None = None  # None until it has been found

    def expand(self, text: str) -> Path:
        """The real path that the text means. Where none exists, the likeliest one."""
        return first_existing(self._readings(self.as_written(text)))

    def as_written(self, text: str) -> Path:
        def value(match: re.Match[str]) -> str:
            if not self.env.get(match[1]):
                raise UsageProblem(problems.UNSET_VARIABLE(path=text, name=match[1]))
            return self.env[match[1]]

        return Path(re.sub(r"\$\{([A-Z_][A-Z0-9_]*)\}", value, text.replace("\0", "")))

    def variable(self, name: str) -> Path | None:
        text = self.env.get(name, "").strip()
        return self.expand(text) if text else None

    @property
    def profile(self) -> str:
        """`-work` under the profile "work", and nothing without one."""
        name = self.env.get("OPENCLAW_PROFILE", "").strip()
        return "" if name.lower() in ("", "default") else f"-{name}"

    @property
    def _homes(self) -> list[Path]:
        """What `~` may mean: the gateway's home, which holds its state folder, and ours, which differs under sudo."""
        is_in_a_home = self.state and _STATE_FOLDER.fullmatch(self.state.name) and not self.env.get("OPENCLAW_HOME")
        return [self.state.parent, self.home] if self.state and is_in_a_home else [self.home]

    def _readings(self, path: Path) -> list[Path]:
        first, *rest = path.parts or ("",)
        if first == "~":
            places = [home.joinpath(*rest) for home in self._homes]
        elif first.startswith("~"):
            named = [home for home in self._homes if home.name == first[1:]]
            places = [home.joinpath(*rest) for home in (*named, Path(os.path.expanduser(first)).absolute())]  # noqa: PTH111
        else:
            places = [path.absolute()]
        if self.state is None:
            return places
        # Written for a container, in which the state folder has another path.
        folder = next((parent for parent in places[0].parents if _STATE_FOLDER.fullmatch(parent.name)), None)
        if folder and not any(os.path.exists(folder / name) for name in ("openclaw.json", "agents")):  # noqa: PTH110
            mounted = self.state / places[0].relative_to(folder)
            return [mounted, *places] if os.path.exists(mounted) else places  # noqa: PTH110
        if places[0].is_relative_to(CONTAINER_HOME):
            places.append(self._homes[0] / places[0].relative_to(CONTAINER_HOME))
        return places
