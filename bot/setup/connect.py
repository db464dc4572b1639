"""Giving OpenClaw our jobs, plugin and tools, and taking them away again."""

import shutil

from adapters.chat.registry import PLATFORMS
from adapters.models.host import socket_in
from adapters.openclaw.cli import HostCron
from adapters.openclaw.plugins import NAME, HostPlugins
from adapters.system.crontab import Crontab
from adapters.system.files import write_file
from bot.agents import plugin
from bot.agents.native import MAIN_TOOL
from bot.chat.channels import checked
from bot.context import Context
from bot.jobs.runners import bookings, owners_chat
from bot.jobs.schedule import jobs_on, start_counting
from bot.setup import container, service
from bot.setup.launcher import LAUNCHER, write_launcher
from bot.wording import jobs as says
from bot.wording import search
from core.store.jobs import Connection, Runner, read_connection, write_connection
from core.store.outbox import Address
from core.text.days import find_zone
from core.wording import Message, Problem, UsageProblem

_WRITING_SECONDS = 300  # on top of the run's own limit, before the host gives up on a job


def has_program(context: Context) -> bool:
    return bool(shutil.which("openclaw", path=context.programs.env.get("PATH")))


def choose_recipient(context: Context, channel: str | None, recipient: str | None, earlier: Connection | None) -> str:
    """The `channel:recipient` that gets the diary. Never the host's "last" chat, which may be a group or a guest."""
    known = ", ".join(context.world.installation.owner_chats) or "-"
    if channel and recipient:
        to = f"{channel}:{recipient}"
    elif not (channel or recipient) and (usual := earlier.to if earlier else owners_chat(context)):
        to = usual
    else:
        raise UsageProblem(says.WHERE_TO(known=known))
    return checked_recipient(to)


def checked_recipient(to: str) -> str:
    for name in filter(to.startswith, PLATFORMS):
        checked(Address(name, to.rpartition(":")[2]), "--to")
    return to


def register_jobs(context: Context, to: str, earlier: Connection | None) -> Runner:
    """Register with OpenClaw's scheduler, or with system cron where that cannot run commands. Returns which."""
    _must_be_in_reach(context)
    host, crontab = HostCron(context.programs), Crontab(context.programs)
    runner = Runner.OPENCLAW if host.has_command_jobs() else Runner.CRONTAB
    command = [str(write_launcher(context)), "job", "run"]
    start_counting(context)
    world, jobs = context.world, jobs_on(context.settings)
    if runner is Runner.CRONTAB:
        crontab.replace({job.name: [*command, job.name, "--deliver", "openclaw"] for job in jobs})
    else:
        old_jobs, zone, seconds = host.jobs(), str(world.zone), round(world.limits.run_seconds) + _WRITING_SECONDS
        if not find_zone(zone):
            raise UsageProblem(says.NEEDS_ZONE())
        for job in jobs:
            argv = [*command, job.name, "--deliver", "openclaw"]
            host.add(job.name, job.cron, zone, argv, seconds, agent=world.installation.default_agent, to=to)
        host.remove(old_jobs)  # only now, so that a failure leaves a working schedule
        if earlier and earlier.runner is Runner.CRONTAB:  # the host was upgraded
            crontab.replace({})
    write_connection(world.home, Connection(runner, to))
    for name, booked in bookings(context).items():
        if all(booking.runner is not runner for booking in booked):
            raise Problem(says.NOT_REGISTERED(name=name, runner=says.RUNNERS[runner]()))
    return runner


def remove_jobs(context: Context, earlier: Connection | None) -> None:
    if earlier and earlier.runner is Runner.CRONTAB:
        Crontab(context.programs).replace({})
    elif earlier or has_program(context):
        host = HostCron(context.programs)
        host.remove(host.jobs())
    else:
        return
    write_connection(context.settings.home, None)


def install_plugin(context: Context) -> list[Message]:
    """Returns a warning if the host took the plugin but not the tools."""
    _must_be_in_reach(context)
    host, folder = HostPlugins(context.programs), plugin.folder_in(context.settings.home)
    if NAME in context.world.installation.mcp_servers:  # its tools have the names of the plugin's
        host.remove_server()
    write_launcher(context)
    for name, content in plugin.files(context, by_host=host.refuses_spawning).items():
        write_file(folder / name, content)
    warnings = []
    try:  # first, since a channel may keep the settings that it had when the gateway restarted for the plugin
        host.change_lists(context.world.installation.tools.to_show(NAME, MAIN_TOOL))
    except Problem as problem:
        warnings.append(search.NO_TOOLS(problem=problem.message))
    host.install(folder)
    return warnings


def remove_plugin(context: Context) -> None:
    """The copy goes last, since the host will not start with a plugin whose folder is missing."""
    host, folder = HostPlugins(context.programs), plugin.folder_in(context.settings.home)
    installation = context.world.installation
    is_loaded = NAME in installation.plugins or str(folder) in installation.plugin_folders
    if not (is_loaded or folder.exists()):
        return
    if NAME in installation.mcp_servers:
        host.remove_server()
    host.change_lists(installation.tools.to_take_back(NAME))
    try:
        host.uninstall()
    except Problem:  # as after an install that the host refused, or the host's own uninstall
        if is_loaded:
            raise
    host.remove_entry()
    for ours in folder, socket_in(context.settings.home).parent:
        shutil.rmtree(ours, ignore_errors=True)


def remove_launcher(context: Context) -> None:
    """Delete the launcher, with the credentials in it, unless a job, the plugin or the service still needs it."""
    home = context.settings.home
    if not (read_connection(home) or plugin.folder_in(home).exists() or service.installed(context)):
        (home / LAUNCHER).unlink(missing_ok=True)


def _must_be_in_reach(context: Context) -> None:
    """A path from outside its container would keep the gateway from starting."""
    if advice := container.out_of_reach(context):
        raise Problem(advice)
