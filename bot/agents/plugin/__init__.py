"""The OpenClaw plugin and its skill. The host loads a copy in clawdiary's own folder, which outlives an upgrade."""

import json
from pathlib import Path

_HERE = Path(__file__).parent


def folder_in(home: Path) -> Path:
    return home / "plugin"


def files(launcher: Path) -> dict[Path, bytes]:
    """Return each file's content by its relative path."""
    paths = (path for path in sorted(_HERE.rglob("*")) if path.suffix in (".js", ".json", ".md"))
    command = f"export default {json.dumps(str(launcher))};\n".encode()
    return {path.relative_to(_HERE): path.read_bytes() for path in paths} | {Path("command.js"): command}


def is_current(home: Path, launcher: Path) -> bool:
    try:
        return all((folder_in(home) / name).read_bytes() == content for name, content in files(launcher).items())
    except OSError:
        return False
