"""`service`: keep `serve` running, and see that it does."""

import shlex
import sys
import time
from pathlib import Path

from adapters.chat.reply import Reply
from adapters.system.services import Launchd, Systemd
from bot.arguments import Service
from bot.chat.channels import read_channels
from bot.context import Context
from bot.jobs import runners
from bot.wording import jobs
from core.wording import Problem

_START_SECONDS = 30
_STEADY_SECONDS = 3


def service(context: Context, arguments: Service) -> Reply:
    manager, home = _manager(context), context.settings.home
    data: dict[str, object] = {"path": str(manager.path)}
    if arguments.action == "remove":
        if manager.path.exists():
            manager.stop()
            manager.path.unlink()
        elif runners.is_serving(home):
            return Reply(context.say(jobs.STARTED_BY_HAND), data | {"running": True}, 1)
        return Reply(context.say(jobs.SERVICE_REMOVED), data | {"running": False})

    if arguments.action == "install":
        read_channels(context.settings)  # what would stop `serve` is better said here than in a log
        home = context.world.home
        if runners.is_serving(home) and not manager.is_active():
            raise Problem(jobs.ALREADY_SERVING())
        _install(context, manager)
        deadline = time.monotonic() + _START_SECONDS
        while not runners.is_serving(home) and manager.is_active() and time.monotonic() < deadline:
            time.sleep(0.3)
        time.sleep(_STEADY_SECONDS)
    elif not manager.path.exists():
        return Reply(context.say(jobs.NO_SERVICE), data | {"running": False}, 1)

    running = manager.is_active() and runners.is_serving(home)
    lines = [context.say(jobs.SERVICE_RUNS if running else jobs.SERVICE_DOWN, path=manager.path, logs=manager.logs)]
    if not manager.outlives_login():
        lines.append(context.say(jobs.LINGER))
    return Reply("\n".join(lines), data | {"running": running}, int(not running))


def _install(context: Context, manager: Systemd | Launchd) -> None:
    is_new, launcher = not manager.path.exists(), runners.write_launcher(context)
    runners.write_file(manager.path, manager.definition([str(launcher), "serve"]), 0o644)
    try:
        manager.start()
    except Problem as problem:  # as in a container, or after `su`
        if is_new:
            manager.path.unlink()
        command = (
            f"nohup {shlex.quote(str(launcher))} serve >> {shlex.quote(str(launcher.with_name('serve.log')))} 2>&1 &"
        )
        raise Problem(jobs.NO_SERVICE_MANAGER(problem=problem.message, command=command)) from problem


def _manager(context: Context) -> Systemd | Launchd:
    programs, user_home = context.programs, context.environment.user_home
    if sys.platform == "darwin":
        return Launchd(programs, user_home, context.settings.home / "serve.log")
    return Systemd(programs, Path(context.environment.variables.get("XDG_CONFIG_HOME") or user_home / ".config"))
