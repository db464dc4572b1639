"""`doctor`: what was found, what is wrong, and what to do about it. It writes nothing."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path

from adapters.messages import Reply
from bot.arguments import Arguments
from bot.context import Context
from bot.wording import doctor as says
from core.days import ONE_DAY
from core.memory.draft import MemoryFile
from core.memory.longterm import HEALTHY_BYTES, Shelf, characters
from core.memory.state import open_state
from core.nightly.progress import last_days
from core.nightly.report import AgentReport
from core.nightly.run import Request, run
from core.openclaw.trust import Trust, read_trust
from core.text import decode, is_utf8, one_line
from core.wording import Message, Problem, problems
from core.world import World

_LOOK_BACK = timedelta(days=7)
_ALWAYS_LOADED = ("AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md")
_NAMES_SHOWN = 5
_NEARLY_FULL = 100  # characters; less room than an entry takes


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"


Check = tuple[Level, Message]
_SIGNS = {Level.OK: "✓", Level.WARNING: "!", Level.ERROR: "✗"}


def doctor(context: Context, arguments: Arguments) -> Reply:
    world, lang = context.world, context.lang
    trust = read_trust(world.installation)
    groups = {context.say(says.GENERAL): list(_general(context, trust))}
    try:
        with open_state(world.home, writing=False) as db:
            reached = last_days(db)
        days = (min([world.today - _LOOK_BACK, *reached.values()]), world.today)
        reports = run(world, Request(world.installation.agents, days, dry_run=True), context.on_progress).agents
    except Problem as problem:
        groups[context.say(says.GENERAL)].append((Level.ERROR, problem.message))
        reached, reports = {}, []
    for one in reports:
        checks = _agent(world, one, reached.get(one.agent.id))
        groups[one.agent.label] = [*checks, *_workspace(world.shelf(one.agent.workspace), trust)]
    shared = world.shelf(world.shared_workspace)
    groups[context.say(says.SHARED)] = [(Level.OK, says.WORKSPACE(path=shared.workspace)), *_workspace(shared, trust)]

    found = [(title, level, message.say(lang)) for title, checks in groups.items() for level, message in checks]
    found = list(dict.fromkeys(found))
    levels = Counter(level for _, level, _ in found)
    errors, warnings = levels[Level.ERROR], levels[Level.WARNING]
    blocks = [
        "\n".join([title, *(f"  {_SIGNS[level]} {text}" for about, level, text in found if about == title)])
        for title in groups
    ]
    blocks.append(
        context.say(says.VERDICT, errors=errors, warnings=warnings) if errors or warnings else context.say(says.HEALTHY)
    )
    data = {
        "state": str(world.installation.state),
        "zone": str(world.zone),
        "agents": [
            {"id": one.agent.id, "workspace": str(one.agent.workspace), "status": one.status} for one in reports
        ],
        "checks": [{"about": title, "level": level, "text": text} for title, level, text in found],
    }
    return Reply("\n\n".join(blocks), data, int(errors > 0))


def _general(context: Context, trust: Trust) -> Iterator[Check]:
    world, installation = context.world, context.world.installation
    yield Level.OK, says.STATE(path=installation.state)
    yield Level.OK, says.CONFIG(path=installation.config) if installation.config else says.NO_CONFIG()
    yield Level.OK, says.ZONE(zone=world.zone, today=world.today)
    yield Level.OK, says.HOME(path=world.home)
    yield from _writable(world.home)
    yield from ((Level.OK, says.ENV_FILE(path=path.absolute())) for path in context.environment.files)
    yield from ((Level.WARNING, warning) for warning in world.warnings)
    yield from ((Level.WARNING, says.UNKNOWN_SETTING(name=name)) for name in context.environment.unknown_names())
    yield from ((Level.WARNING, says.UNLISTED(name=name)) for name in installation.unlisted_agents())
    if trust.problem:
        yield Level.ERROR, says.TRUST_UNREADABLE(problem=trust.problem)


def _agent(world: World, one: AgentReport, reached: date | None) -> Iterator[Check]:
    agent = one.agent
    yield Level.OK, says.WORKSPACE(path=agent.workspace)
    if others := [other.id for other in world.sharers(agent.workspace) if other != agent]:
        yield Level.OK, says.SHARES_WORKSPACE(agents=", ".join(others))
    if not os.path.lexists(agent.workspace):
        yield Level.WARNING, says.NO_WORKSPACE_YET()
    yield from ((Level.ERROR, problem) for problem in one.problems)
    yield from ((Level.WARNING, warning) for warning in one.warnings)
    if not one.problems:
        yield Level.OK, says.ACTIVITY(transcripts=one.transcripts, days=len(one.digests), since=one.days.first)
    if senders := [one_line(sender)[:64] for sender, _ in one.guests.most_common() if sender]:
        yield Level.OK, says.GUESTS(senders=_some(senders))
    if reached is None:
        yield Level.OK, says.NEVER_RAN()
    elif reached < world.today - ONE_DAY:
        yield Level.WARNING, says.BEHIND(day=reached)
    else:
        yield Level.OK, says.UP_TO(day=reached)


def _workspace(shelf: Shelf, trust: Trust) -> Iterator[Check]:
    yield from _writable(shelf.workspace / "memory")
    records = {record.relative_path: record for record in trust.records.get(shelf.workspace, ())}
    for name in shelf.main.relative, *_ALWAYS_LOADED:
        file, record = MemoryFile(shelf.workspace, name), records.pop(name, None)
        try:
            content = file.read()
        except Problem as problem:
            yield Level.WARNING, problem.message
            continue
        if content is None:
            continue
        size = characters(decode(content))
        if size > shelf.load_cap:
            yield Level.WARNING, says.OVER_CAP(name=name, characters=size, limit=shelf.load_cap)
        if record and record.untrusted:
            yield Level.WARNING, says.UNTRUSTED(name=name)
        elif record and not record.matches(content):
            yield Level.WARNING, says.AT_RISK(name=name)
        if file == shelf.main:
            yield from _long_term(shelf, content, size, guarded=trust.guards(file.path))
        elif record and not record.untrusted:
            records[name] = record
    if names := sorted((name for name, record in records.items() if not record.untrusted), reverse=True):
        yield Level.OK, says.OTHERS_GUARDED(names=_some(names))
    if names := sorted((name for name, record in records.items() if record.untrusted), reverse=True):
        yield Level.OK, says.OTHERS_UNTRUSTED(names=_some(names))


def _long_term(shelf: Shelf, content: bytes, size: int, *, guarded: bool) -> Iterator[Check]:
    name = shelf.main.relative
    yield Level.OK, says.SIZE(name=name, characters=size)
    if guarded:
        yield Level.OK, says.GUARDED(name=name)
    else:
        yield from _writable(shelf.main.path)
    if not is_utf8(content):
        yield Level.WARNING, problems.NOT_UTF8(path=name)
    if size > shelf.capacity - _NEARLY_FULL:
        yield Level.WARNING, says.FULL(name=name, limit=shelf.capacity)
    elif len(content) > HEALTHY_BYTES:
        yield Level.WARNING, says.HEAVY(name=name)


def _writable(path: Path) -> Iterator[Check]:
    nearest = next(place for place in (path, *path.parents) if os.path.lexists(place))
    if not os.access(nearest, os.W_OK):
        yield Level.ERROR, says.READ_ONLY(path=nearest)


def _some(names: Sequence[str]) -> str:
    more = f" (+{len(names) - _NAMES_SHOWN})" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more
