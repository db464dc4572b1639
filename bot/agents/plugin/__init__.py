"""The OpenClaw plugin and its skill. The host loads a copy in clawdiary's own folder, which outlives an upgrade."""

import json
from pathlib import Path

_HERE = Path(__file__).parent


def folder_in(home: Path) -> Path:
    return home / "plugin"


def files(launcher: Path, *, by_host: bool = False) -> dict[Path, bytes]:
    """Return each file's content by its relative path. With `by_host`, the plugin leaves it to the host to start us."""
    paths = (path for path in sorted(_HERE.rglob("*")) if path.suffix in (".js", ".json", ".md"))
    contents = {path.relative_to(_HERE): path.read_bytes() for path in paths}
    stand_in = contents.pop(Path("child-by-host.js"))
    if by_host:
        contents[Path("child.js")] = stand_in
    return contents | {Path("command.js"): f"export default {json.dumps(str(launcher))};\n".encode()}


def is_current(home: Path, launcher: Path) -> bool:
    try:
        installed = {name: (folder_in(home) / name).read_bytes() for name in files(launcher)}
    except OSError:
        return False
    return installed in (files(launcher), files(launcher, by_host=True))
