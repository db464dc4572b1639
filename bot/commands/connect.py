"""`connect`: install the plugin and the tools in OpenClaw, and have it run the jobs and deliver the diary."""

import shutil

from adapters.chat.messages import Address
from adapters.chat.reply import Reply
from adapters.openclaw.cli import HostCron
from adapters.openclaw.plugins import NAME, HostPlugins
from adapters.system.crontab import Crontab
from bot.agents import plugin
from bot.arguments import Connect
from bot.chat.channels import checked
from bot.commands.jobs import job_list
from bot.context import Context
from bot.jobs import runners
from bot.jobs.runners import Connection, Runner
from bot.jobs.schedule import jobs_on, start_counting
from bot.wording import jobs as schedule
from bot.wording import search
from core.text.days import find_zone
from core.wording import Problem, UsageProblem

_EVERY_QUARTER = "*/15 * * * *"
_WRITING_SECONDS = 300  # on top of the run's own limit, before the host gives up on a job


def connect(context: Context, arguments: Connect) -> Reply:
    if arguments.no_jobs and arguments.no_plugin:
        raise UsageProblem(search.NOTHING_TO_CONNECT())
    earlier = runners.read_connection(context)
    if arguments.remove:
        if not arguments.no_plugin:
            _remove_plugin(context)
        if not arguments.no_jobs and (earlier or shutil.which("openclaw", path=context.programs.env.get("PATH"))):
            _unregister(context, earlier.runner if earlier else Runner.OPENCLAW)
            runners.write_connection(context, None)
        runner = earlier.runner if earlier and arguments.no_jobs else None
        return Reply(context.say(schedule.DISCONNECTED), {"runner": runner})

    # The jobs go first: they need the gateway, which may restart for a new plugin.
    jobs = Reply("", {"runner": None}) if arguments.no_jobs else _connect_jobs(context, arguments, earlier)
    lines, status = [jobs.text], 0
    if not arguments.no_plugin:
        try:
            lines += _install_plugin(context)
        except Problem as problem:
            lines, status = [*lines, f"⚠️ {problem.message.say(context.lang)}"], 1
    data = {**jobs.data, "plugin": not (arguments.no_plugin or status)}
    return Reply("\n\n".join(filter(None, lines)), data, status)


def _install_plugin(context: Context) -> list[str]:
    host, folder = HostPlugins(context.programs), plugin.folder_in(context.settings.home)
    lines = [context.say(search.PLUGIN_INSTALLED, budget=context.settings.context_budget)]
    launcher = runners.write_launcher(context)
    for name, content in plugin.files(launcher).items():
        runners.write_file(folder / name, content, 0o600)
    host.install(folder)
    try:
        host.add_server([str(launcher), "mcp", "--behind-plugin"])
    except Problem as problem:
        lines.append(f"⚠️ {context.say(search.NO_MCP, problem=problem.message)}")
    return lines


def _remove_plugin(context: Context) -> None:
    """The copy goes last, since the host will not start with a plugin whose folder is missing."""
    host, folder = HostPlugins(context.programs), plugin.folder_in(context.settings.home)
    is_on = NAME in context.world.installation.plugins
    if is_on or folder.exists():
        host.remove_server()
        try:
            host.uninstall()
        except Problem:
            if is_on:
                raise
        else:
            shutil.rmtree(folder, ignore_errors=True)


def _connect_jobs(context: Context, arguments: Connect, earlier: Connection | None) -> Reply:
    to = _recipient(context, arguments, earlier)
    host = HostCron(context.programs)
    runner = Runner.OPENCLAW if host.has_command_jobs() else Runner.CRONTAB
    launcher = str(runners.write_launcher(context))
    start_counting(context)
    if runner is Runner.OPENCLAW:
        _register(context, host, launcher, to)
    else:
        commands = {
            job.name: [launcher, "job", "run", job.name, "--deliver", "openclaw"] for job in jobs_on(context.settings)
        }
        Crontab(context.programs).replace(_EVERY_QUARTER, commands)
    if earlier and earlier.runner is Runner.CRONTAB and runner is Runner.OPENCLAW:  # the host was upgraded
        _unregister(context, Runner.CRONTAB)
    runners.write_connection(context, Connection(runner, to))

    for job in jobs_on(context.settings):
        if all(one.runner is not runner for one in runners.bookings(context, job)):
            raise Problem(schedule.NOT_REGISTERED(name=job.name, runner=schedule.RUNNERS[runner]()))
    listing = job_list(context, arguments)
    lines = [context.say(schedule.CONNECTED, runner=schedule.RUNNERS[runner](), to=to), listing.text]
    lines.append(context.say(schedule.CONFIRM_IN_TERMINAL))
    if runner is Runner.OPENCLAW and context.settings.push_at:
        lines.append(context.say(schedule.NO_PUSH_HOUR))
    if runners.is_serving(context.settings.home):
        lines.append(context.say(schedule.TWO_RUNNERS))
    return Reply("\n\n".join(lines), {"runner": runner, "to": to, **listing.data})


def _recipient(context: Context, arguments: Connect, earlier: Connection | None) -> str:
    """Never the host's "last" chat, which may be a group or a guest."""
    owners = context.world.installation.owner_chats
    if arguments.channel and arguments.to:
        to = f"{arguments.channel}:{arguments.to}"
    elif not (arguments.channel or arguments.to) and (usual := earlier.to if earlier else runners.owners_chat(context)):
        to = usual
    else:
        raise UsageProblem(schedule.WHERE_TO(known=", ".join(owners) or "-"))
    if to.startswith("qq"):
        checked(Address("qq", to.rpartition(":")[2]), "--to")
    return to


def _register(context: Context, host: HostCron, launcher: str, to: str) -> None:
    """The old jobs go only once the new ones are in, so that a failure leaves a working schedule."""
    old, world = host.jobs(), context.world
    seconds = round(world.limits.run_seconds) + _WRITING_SECONDS
    if not find_zone(str(world.zone)):
        raise UsageProblem(schedule.NEEDS_ZONE())
    for job in jobs_on(context.settings):
        argv = [launcher, "job", "run", job.name, "--deliver", "print"]
        agent = world.installation.default_agent
        host.add(job.name, job.cron(context.settings), str(world.zone), argv, seconds, agent=agent, to=to)
    for one in old:
        host.remove(one)


def _unregister(context: Context, runner: Runner) -> None:
    if runner is Runner.CRONTAB:
        Crontab(context.programs).replace(_EVERY_QUARTER, {})
        return
    host = HostCron(context.programs)
    for one in host.jobs():
        host.remove(one)
