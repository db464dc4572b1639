"""`service`: keep `serve` running, and see that it does."""

from adapters.chat.reply import Reply
from bot.arguments import Service
from bot.context import Context
from bot.jobs.runners import is_serving
from bot.setup.service import installed, keep_running, report, revive
from bot.wording import jobs as says


def service(context: Context, arguments: Service) -> Reply:
    if arguments.action == "install":
        return keep_running(context)
    managers = installed(context)
    data = {"path": str(managers[0].path) if managers else None, "running": False}
    if arguments.action == "remove":
        for manager in managers:
            manager.remove()
        if not managers and is_serving(context.settings.home):
            return Reply(context.say(says.STARTED_BY_HAND), data | {"running": True}, 1)
        return Reply(context.say(says.SERVICE_REMOVED), data)
    if not managers:
        return Reply(context.say(says.NO_SERVICE), data, 1)
    if arguments.action == "start":
        revive(context)
        return Reply(context.say(says.SERVICE_STARTED), {"path": data["path"]})
    return report(context, managers[0])
