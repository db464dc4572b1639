"""Installing `serve` as a service of the system."""

import shlex
import sys
import time
from pathlib import Path

from adapters.system.files import write_file
from adapters.system.services import Launchd, Systemd
from bot.chat.channels import read_channels
from bot.context import Context
from bot.jobs.runners import is_serving
from bot.setup.launcher import write_launcher
from bot.wording import jobs as says
from core.wording import Problem

_START_SECONDS = 30
_STEADY_SECONDS = 3


def find_manager(context: Context) -> Systemd | Launchd:
    programs, user_home = context.programs, context.environment.user_home
    if sys.platform == "darwin":
        return Launchd(programs, user_home, context.settings.home / "serve.log")
    return Systemd(programs, Path(context.environment.variables.get("XDG_CONFIG_HOME") or user_home / ".config"))


def install(context: Context, manager: Systemd | Launchd) -> None:
    """Install and start the service, and wait long enough to see whether it stays up."""
    read_channels(context.settings)  # what would stop `serve` is better said here than in a log
    home = context.world.home
    if is_serving(home) and not manager.is_active():
        raise Problem(says.ALREADY_SERVING())
    is_new, launcher = not manager.path.exists(), str(write_launcher(context))
    write_file(manager.path, manager.definition([launcher, "serve"]), 0o644)
    try:
        manager.start()
    except Problem as problem:  # as in a container, or after `su`
        if is_new:
            manager.path.unlink()
        command = f"nohup {shlex.quote(launcher)} serve >> {shlex.quote(str(home / 'serve.log'))} 2>&1 &"
        raise Problem(says.NO_SERVICE_MANAGER(problem=problem.message, command=command)) from problem
    deadline = time.monotonic() + _START_SECONDS
    while not is_serving(home) and manager.is_active() and time.monotonic() < deadline:
        time.sleep(0.3)
    time.sleep(_STEADY_SECONDS)


def uninstall(manager: Systemd | Launchd) -> bool:
    """Returns whether there was a service."""
    if not manager.path.exists():
        return False
    manager.stop()
    manager.path.unlink()
    return True
