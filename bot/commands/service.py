"""`service`: keep `serve` running, and see that it does."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Service
from bot.context import Context
from bot.jobs.runners import is_serving
from bot.setup.service import find_manager, install, uninstall
from bot.wording import jobs as says


def service(context: Context, arguments: Service) -> Reply:
    manager, home, say = find_manager(context), context.settings.home, context.say
    data = {"path": str(manager.path), "running": False}
    if arguments.action == "remove":
        if not uninstall(manager) and is_serving(home):
            return Reply(say(says.STARTED_BY_HAND), data | {"running": True}, 1)
        return Reply(say(says.SERVICE_REMOVED), data)
    if arguments.action == "install":
        install(context, manager)
    elif not manager.path.exists():
        return Reply(say(says.NO_SERVICE), data, 1)
    running = manager.is_active() and is_serving(home)
    state = say(says.SERVICE_RUNS if running else says.SERVICE_DOWN, path=manager.path, logs=manager.logs)
    advice = [] if manager.outlives_login() else [say(says.LINGER)]
    return Reply("", data | {"running": running}, int(not running), sections=[Section(state, advice)])
