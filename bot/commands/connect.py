"""`connect`: install the plugin and the tools in OpenClaw, and have it run the jobs and deliver the diary."""

import shutil

from adapters.chat.reply import Reply, Section
from adapters.openclaw.payload import pictures_in
from bot.arguments import Connect
from bot.chat.host_chat import has_commands, host_target
from bot.commands.jobs import job_list
from bot.context import Context
from bot.jobs.runners import is_left_to_serve
from bot.jobs.schedule import find_job
from bot.setup.connect import (
    choose_recipient,
    install_plugin,
    register_jobs,
    remove_jobs,
    remove_launcher,
    remove_plugin,
)
from bot.wording import jobs as says
from bot.wording import search
from core.store.jobs import Runner, read_connection
from core.wording import Problem, UsageProblem


def connect(context: Context, arguments: Connect) -> Reply:
    if arguments.no_jobs and arguments.no_plugin:
        raise UsageProblem(search.NOTHING_TO_CONNECT())
    say, earlier = context.say, read_connection(context.settings.home)
    if arguments.remove:
        if not arguments.no_plugin:
            remove_plugin(context)
            shutil.rmtree(pictures_in(context.world.installation.state), ignore_errors=True)
        if not arguments.no_jobs:
            remove_jobs(context, earlier)
        remove_launcher(context)
        return Reply(say(says.DISCONNECTED), {"runner": earlier.runner if earlier and arguments.no_jobs else None})

    # The jobs go first: they need the gateway, which may restart for a new plugin.
    reply = Reply(data={"runner": None})
    if not arguments.no_jobs:
        to = choose_recipient(context, arguments.channel, arguments.to, earlier)
        reply = _describe(context, arguments, register_jobs(context, to, earlier), to)
    notes, status = [], 0
    if not arguments.no_plugin:
        try:
            warnings = context.warnings(install_plugin(context))
            notes = [say(search.PLUGIN_INSTALLED, budget=context.settings.context_budget), *warnings]
        except Problem as problem:
            notes, status = context.warnings([problem.message]), 1
    if connection := read_connection(context.settings.home):
        notes += _about_the_chat(context.afresh(), connection.to)
    data = {**reply.data, "plugin": not (arguments.no_plugin or status)}
    return Reply(reply.title, data, status, sections=[*reply.sections, *map(Section, notes)])


def _describe(context: Context, arguments: Connect, runner: Runner, to: str) -> Reply:
    listing = job_list(context, arguments)
    title = context.say(says.CONNECTED, runner=says.RUNNERS[runner](), to=to)
    return Reply(title, {"runner": runner, "to": to, **listing.data}, sections=listing.sections)


def _about_the_chat(context: Context, to: str) -> list[str]:
    notes = [context.say(says.HOW_TO_COMMAND if has_commands(context) else says.CONFIRM_IN_TERMINAL)]
    if not host_target(context, to).full:
        notes = context.warnings([says.COUNTS_ONLY(to=to)])
    if is_left_to_serve(context, find_job(context.settings, "nightly")):
        notes.append(context.say(says.OWN_BOT_FIRST))
    return notes
