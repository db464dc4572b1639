"""Whether OpenClaw runs in a container, and what clawdiary then needs. Only the signs that can be read are used."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from bot.context import Context
from bot.wording import container as says
from core.openclaw.paths import CONTAINER_HOME
from core.wording import Message

_MARKERS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def out_of_reach(context: Context) -> Message | None:
    """How to move in, if the gateway is in a container and we are not. It could start none of our programs."""
    state, inner = context.world.installation.state, CONTAINER_HOME / ".openclaw"
    if _is_in_a_container(state):
        is_apart = not shutil.which("openclaw", path=context.programs.env.get("PATH"))
    else:
        is_apart = bool(context.programs.env.get("OPENCLAW_CONTAINER")) or _is_configured_for(context, inner)
    return says.OUTSIDE(state=state, inner=inner, home=context.settings.home) if is_apart else None


def not_mounted(context: Context) -> list[Message]:
    """What of ours would be lost with the container, if we are in the gateway's."""
    state, home, program = context.world.installation.state, context.settings.home, Path(sys.prefix)
    if not _is_in_a_container(state) or not _is_mounted(state):
        return []
    losses = []
    if not _is_mounted(home):
        losses.append(says.HOME_NOT_MOUNTED(home=home, state=state))
    if not _is_mounted(program):
        losses.append(says.PROGRAM_NOT_MOUNTED(program=program, state=state))
    return losses


def _is_in_a_container(state: Path) -> bool:
    return state.is_relative_to(CONTAINER_HOME) and any(marker.exists() for marker in _MARKERS)


def _is_configured_for(context: Context, inner: Path) -> bool:
    """Onboarding writes the workspace's path as the container sees it."""
    if (config := context.world.installation.config) and not os.path.lexists(inner):
        with suppress(OSError):
            return os.fsencode(f'"{inner}/') in config.read_bytes()
    return False


def _is_mounted(path: Path) -> bool:
    real = path.resolve()
    return any(os.path.ismount(folder) for folder in (real, *real.parents[:-1]))
