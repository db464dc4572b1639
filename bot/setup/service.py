"""Keeping `serve` running, in the best way that this machine offers."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from adapters.chat.reply import Reply, Section
from adapters.system.programs import wait_until
from adapters.system.services import Launchd, Systemd
from adapters.system.watchdog import Watchdog
from bot.chat.channels import read_channels
from bot.context import Context
from bot.jobs.runners import is_serving
from bot.setup.launcher import LAUNCHER, write_launcher
from bot.wording import jobs as says
from core.wording import Problem

Manager = Systemd | Launchd | Watchdog

_START_SECONDS = 30
_STEADY_SECONDS = 3


def keep_running(context: Context) -> Reply:
    """Install and start the service, and wait long enough to see whether it stays up. It may be called again."""
    read_channels(context.settings)  # what would stop `serve` is better said here than in a log
    home, earlier = context.world.home, installed(context)
    if is_serving(home) and not any(manager.is_active() for manager in earlier):
        raise Problem(says.ALREADY_SERVING())
    launcher = write_launcher(context)
    for manager in earlier:
        manager.remove()
    manager = _install(context, launcher)
    wait_until(lambda: is_serving(home) or not manager.is_active(), _START_SECONDS)
    time.sleep(_STEADY_SECONDS)
    return report(context, manager)


def installed(context: Context) -> list[Manager]:
    managers: list[Manager] = [*_system_managers(context), _watchdog(context)]
    return [manager for manager in managers if manager.path.exists()]


def revive(context: Context) -> None:
    """Start `serve` if the watchdog is in charge of it and it has stopped. Cron calls this."""
    watchdog, home = _watchdog(context), context.settings.home
    if watchdog.path.exists() and not is_serving(home):
        watchdog.start(home / LAUNCHER)


def report(context: Context, manager: Manager) -> Reply:
    home, is_lasting = context.settings.home, manager.is_lasting()
    running = manager.is_active() and is_serving(home)
    state = context.say(says.SERVICE_RUNS if running else says.SERVICE_DOWN, logs=manager.logs)
    advice = says.LASTING if is_lasting else says.NO_CRON if isinstance(manager, Watchdog) else says.LINGER
    lines = [context.say(advice, launcher=home / LAUNCHER)] if running else []
    data = {"path": str(manager.path), "running": running, "lasting": is_lasting}
    return Reply("", data, int(not running), sections=[Section(state, lines)])


def _install(context: Context, launcher: Path) -> Manager:
    """Take the system's own manager, unless it fails, or would stop at logout where cron would not."""
    watchdog = _watchdog(context)
    for manager in _system_managers(context):
        if not manager.is_lasting() and watchdog.has_cron():
            continue
        try:
            manager.install(launcher)
        except Problem:  # as in a container, after `su`, or over SSH on a Mac
            with suppress(Problem):
                manager.remove()
            manager.path.unlink(missing_ok=True)
        else:
            return manager
    watchdog.install(launcher)
    return watchdog


def _system_managers(context: Context) -> list[Systemd | Launchd]:
    programs, user_home, home = context.programs, context.environment.user_home, context.settings.home
    if sys.platform == "darwin":
        return [Launchd(programs, user_home, home / "serve.log")]
    config = Path(context.environment.variables.get("XDG_CONFIG_HOME") or user_home / ".config")
    for_user = Systemd(programs, config / "systemd" / "user")
    return [Systemd(programs, home, is_system=True), for_user] if os.geteuid() == 0 else [for_user]


def _watchdog(context: Context) -> Watchdog:
    return Watchdog(context.programs, context.settings.home / "serve.log")
