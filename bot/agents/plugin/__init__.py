"""The OpenClaw plugin and its skill. The host loads a copy in clawdiary's own folder, which outlives an upgrade."""

import json
from pathlib import Path

from adapters.models.host import socket_in
from bot.agents import native
from bot.context import Context
from bot.setup.launcher import LAUNCHER
from core.openclaw.tool_policy import PROFILES

_HERE = Path(__file__).parent
_MANIFEST = "openclaw.plugin.json"


def folder_in(home: Path) -> Path:
    return home / "plugin"


def files(context: Context, *, by_host: bool = False) -> dict[Path, bytes]:
    """Return each file's content by its relative path. With `by_host`, the plugin leaves it to the host to start us."""
    home = context.settings.home
    paths = (path for path in sorted(_HERE.rglob("*")) if path.suffix in (".js", ".json", ".md"))
    manifest = json.loads((_HERE / _MANIFEST).read_bytes()) | {
        "contracts": {"tools": native.NAMES},
        "toolMetadata": {name: {"profiles": PROFILES} for name in native.NAMES},
    }
    # The host wants the tools at once, and cannot wait for us to be asked.
    offered = {"tools": native.described(context), "socket": str(socket_in(home))}
    made = {
        _MANIFEST: json.dumps(manifest, indent=2) + "\n",
        "command.js": f"export default {json.dumps(str(home / LAUNCHER))};\n",
        "offered.js": "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in offered.items()),
    }
    copied = {path.relative_to(_HERE): path.read_bytes() for path in paths}
    stand_in = copied.pop(Path("child-by-host.js"))
    if by_host:
        copied[Path("child.js")] = stand_in
    return copied | {Path(name): text.encode() for name, text in made.items()}


def is_current(context: Context) -> bool:
    folder = folder_in(context.settings.home)
    try:
        installed = {name: (folder / name).read_bytes() for name in files(context)}
    except OSError:
        return False
    return installed in (files(context), files(context, by_host=True))
