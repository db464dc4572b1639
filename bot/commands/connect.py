"""`connect`: install the plugin and the tools in OpenClaw, and have it run the jobs and deliver the diary."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Connect
from bot.commands.jobs import job_list
from bot.context import Context
from bot.jobs.runners import is_serving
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
    data = {**reply.data, "plugin": not (arguments.no_plugin or status)}
    return Reply(reply.title, data, status, sections=[*reply.sections, *map(Section, notes)])


def _describe(context: Context, arguments: Connect, runner: Runner, to: str) -> Reply:
    listing, notes = job_list(context, arguments), [says.CONFIRM_IN_TERMINAL]
    if runner is Runner.OPENCLAW and context.settings.push_at:
        notes.append(says.NO_PUSH_HOUR)
    if is_serving(context.settings.home):
        notes.append(says.TWO_RUNNERS)
    title = context.say(says.CONNECTED, runner=says.RUNNERS[runner](), to=to)
    sections = [*listing.sections, *(Section(context.say(note)) for note in notes)]
    return Reply(title, {"runner": runner, "to": to, **listing.data}, sections=sections)
