"""Whether OpenClaw can be read, and whether it will load what is in its workspaces."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from bot.agents import plugin
from bot.context import Context
from bot.settings import unknown_names
from bot.setup import container
from bot.setup.checks import ERROR, OK, WARNING, Check
from bot.wording import doctor as says
from core.memory.long_term import HEALTHY_BYTES, LongTermMemory
from core.nightly.report import AgentReport
from core.openclaw.trust import Trust
from core.store.draft import MemoryFile
from core.store.jobs import read_connection
from core.text.days import ONE_DAY
from core.text.strings import characters, decode, is_utf8
from core.wording import Problem, problems
from core.world import World

_ALWAYS_LOADED = ("AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md")
_NAMES_SHOWN = 5
_NEARLY_FULL = 100  # characters; less room than an entry takes


def check_general(context: Context, trust: Trust) -> Iterator[Check]:
    world, installation = context.world, context.world.installation
    yield OK, says.STATE(path=installation.state)
    yield OK, says.CONFIG(path=installation.config) if installation.config else says.NO_CONFIG()
    yield OK, says.ZONE(zone=world.zone, today=world.today)
    yield OK, says.HOME(path=world.home)
    yield from _writable(world.home)
    yield from _container(context)
    yield from ((OK, says.ENV_FILE(path=path.absolute())) for path in context.environment.files)
    yield from ((WARNING, warning) for warning in world.warnings)
    yield from ((WARNING, says.UNKNOWN_SETTING(name=name)) for name in unknown_names(context.environment.own))
    yield from ((WARNING, says.UNLISTED(name=name)) for name in installation.unlisted_agents())
    if trust.problem:
        yield ERROR, says.TRUST_UNREADABLE(problem=trust.problem)


def check_agent(world: World, report: AgentReport, reached: date | None, trust: Trust) -> Iterator[Check]:
    agent = report.agent
    yield OK, says.WORKSPACE(path=agent.workspace)
    if others := [other.id for other in world.sharers(agent.workspace) if other != agent]:
        yield OK, says.SHARES_WORKSPACE(agents=", ".join(others))
    if not os.path.lexists(agent.workspace):
        yield WARNING, says.NO_WORKSPACE_YET()
    yield from ((ERROR, problem) for problem in report.problems)
    yield from ((WARNING, warning) for warning in report.warnings)
    if not report.problems:
        yield OK, says.ACTIVITY(transcripts=report.transcripts, days=len(report.digests), since=report.days.first)
    if senders := [sender for sender, _ in Counter(visit.sender for visit in report.visits).most_common() if sender]:
        yield OK, says.GUESTS(senders=_some(senders))
    if reached is None:
        yield OK, says.NEVER_RAN()
    elif reached < world.today - ONE_DAY:
        yield WARNING, says.BEHIND(day=reached)
    else:
        yield OK, says.UP_TO(day=reached)
    yield from _workspace(world.memory_of(agent.workspace), trust)


def check_shared(world: World, trust: Trust) -> Iterator[Check]:
    yield OK, says.WORKSPACE(path=world.shared_workspace)
    yield from _workspace(world.memory_of(world.shared_workspace), trust)


def _container(context: Context) -> Iterator[Check]:
    """Staying outside is a fair choice, unless the gateway is meant to start us."""
    yield from ((WARNING, loss) for loss in container.not_mounted(context))
    if advice := container.out_of_reach(context):
        home = context.world.home
        is_needed = str(plugin.folder_in(home)) in context.world.installation.plugin_folders or read_connection(home)
        yield ERROR if is_needed else OK, advice


def _workspace(memory: LongTermMemory, trust: Trust) -> Iterator[Check]:
    yield from _writable(memory.workspace / "memory")
    records = {record.relative_path: record for record in trust.records.get(memory.workspace, ())}
    for name in memory.main.relative, *_ALWAYS_LOADED:
        file, record = MemoryFile(memory.workspace, name), records.pop(name, None)
        try:
            content = file.read()
        except Problem as problem:
            yield WARNING, problem.message
            continue
        if content is None:
            continue
        size = characters(decode(content))
        if size > memory.load_cap:
            yield WARNING, says.OVER_CAP(name=name, characters=size, limit=memory.load_cap)
        if record and record.untrusted:
            yield WARNING, says.UNTRUSTED(name=name)
        elif record and not record.matches(content):
            yield WARNING, says.AT_RISK(name=name)
        if file == memory.main:
            yield from _long_term(memory, content, size, guarded=trust.guards(file.path))
        elif record and not record.untrusted:
            records[name] = record
    if names := sorted((name for name, record in records.items() if not record.untrusted), reverse=True):
        yield OK, says.OTHERS_GUARDED(names=_some(names))
    if names := sorted((name for name, record in records.items() if record.untrusted), reverse=True):
        yield OK, says.OTHERS_UNTRUSTED(names=_some(names))


def _long_term(memory: LongTermMemory, content: bytes, size: int, *, guarded: bool) -> Iterator[Check]:
    name = memory.main.relative
    yield OK, says.SIZE(name=name, characters=size)
    if guarded:
        yield OK, says.GUARDED(name=name)
    else:
        yield from _writable(memory.main.path)
    if not is_utf8(content):
        yield WARNING, problems.NOT_UTF8(path=name)
    if size > memory.capacity - _NEARLY_FULL:
        yield WARNING, says.FULL(name=name, limit=memory.capacity)
    elif len(content) > HEALTHY_BYTES:
        yield WARNING, says.HEAVY(name=name)


def _writable(path: Path) -> Iterator[Check]:
    nearest = next(place for place in (path, *path.parents) if os.path.lexists(place))
    if not os.access(nearest, os.W_OK):
        yield ERROR, says.READ_ONLY(path=nearest)


def _some(names: Sequence[str]) -> str:
    more = f" (+{len(names) - _NAMES_SHOWN})" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more
