"""`remember` and `forget`."""

import re
import sqlite3
from dataclasses import dataclass
from functools import partial

from adapters.messages import Reply
from bot import arguments as takes
from bot.commands.asking import ask, shown
from bot.commands.diary import describe
from bot.context import Context, Place
from bot.wording import replies
from core.days import ONE_DAY
from core.memory import forgetting, longterm
from core.memory.draft import Draft, MemoryFile
from core.memory.items import ID_LENGTH, Kind, dictated
from core.memory.journal import Operation
from core.memory.longterm import Fate, Outcome
from core.memory.proposals import Forget
from core.memory.state import open_state
from core.memory.writer import Writer
from core.nightly import cues
from core.nightly.judge import LONGEST_STATEMENT
from core.nightly.run import Request, run
from core.openclaw.installation import Agent
from core.secrets import Secrets
from core.text import fingerprint, one_line, shorten, words
from core.wording import UsageProblem, problems

_ID = re.compile(rf"#?([0-9a-f]{{{ID_LENGTH},32}})")
_CHOICES_SHOWN = 10
_SHARED = ""  # in place of an agent's id


@dataclass
class _Match:
    text: str
    agents: set[str]
    lines_under: int = 0


def remember(context: Context, arguments: takes.Remember) -> Reply:
    world, text = context.world, one_line(arguments.text)
    if len(text) > LONGEST_STATEMENT or not words(text):
        raise UsageProblem(replies.REMEMBER_LENGTH(limit=LONGEST_STATEMENT))
    if Secrets().within(arguments.text):
        raise UsageProblem(replies.HOLDS_SECRET())
    agent = world.installation.agent(arguments.agent or world.installation.default_agent)
    world.check_workspace(agent)
    kind = cues.kind_of(cues.found_in(text.lower()) | {"write_down"}) or Kind.FACT
    item = dictated(text, kind, agent.id, context.now.astimezone(world.zone))
    floats = world.float_up.lifts(item, world.installation.agents)

    def plan(draft: Draft) -> list[Outcome]:
        places = dict.fromkeys([agent.workspace, *([world.shared_workspace] if floats else [])])
        return [longterm.remember(draft, world.shelf(place), [item], insist=True)[0] for place in places]

    with open_state(world.home, writing=True) as db:
        own, *_ = world.writer(db, Operation("remember", context.now)).apply(plan)
    heading = replies.REMEMBERED_BY if own.fate is Fate.ADDED else replies.KNOWN_BY
    lines = [context.say(heading, agent=agent.label), f"- {describe(item, context.lang)}"]
    lines[-1] += context.say(replies.ALSO_SHARED) * floats
    if own.detour and own.file:
        lines.append(context.say(replies.DETOURS[own.detour], path=own.file.relative))
    path = str(own.file.path) if own.file else None
    return Reply("\n".join(lines), {"id": item.id, "agent": agent.id, "added": own.fate is Fate.ADDED, "path": path})


def forget(context: Context, arguments: takes.Forget) -> Reply:
    world, query = context.world, one_line(arguments.id)
    agents = context.agents(arguments.agent)
    with open_state(world.home, writing=False) as db:
        found = _matching(_held(context, db, agents), query)
    found = found or _matching(_pending(context, agents), query)
    if not found:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(query, 40)))
    if len(found) > 1:
        length = ID_LENGTH if len({mark[:ID_LENGTH] for mark in found}) == len(found) else 2 * ID_LENGTH
        choices = [f"- {shown(match.text)} #{mark[:length]}" for mark, match in found.items()]
        text = "\n".join([context.say(replies.WHICH_ENTRY, count=len(found)), *choices[:_CHOICES_SHOWN]])
        return Reply(text, {"error": text}, status=2)

    ((mark, match),) = found.items()
    intent = Forget(mark, match.text, sorted(match.agents - {_SHARED}))
    with open_state(world.home, writing=True) as db:
        if (
            context.place is Place.TERMINAL
            and _ID.fullmatch(query.lower())
            and mark.startswith(query.lower().lstrip("#"))
        ):
            return carry_out_forget(context, world.writer(db, Operation("forget", context.now)), intent)
        names = ", ".join(intent.agents) or context.say(replies.SHARED)
        question = context.say(replies.ASK_FORGET, agents=names, text=shown(match.text))
        if match.lines_under:
            question += context.say(replies.WITH_LINES_UNDER, count=match.lines_under)
        return ask(context, db, intent, question)


def carry_out_forget(context: Context, writer: Writer, intent: Forget) -> Reply:
    left = writer.apply(partial(_plan_forget, context, intent))
    paths = [str(edit.file.path) for edit in writer.edits]
    lines = [context.say(replies.PARTLY_FORGOT if left else replies.FORGOT, text=shown(intent.text))]
    lines += [f"⚠️ {context.say(problems.GUARDED, path=file.path)}" for file in left]
    if writer.operation_id:
        lines.append(context.say(replies.TAKE_BACK, id=writer.operation_id))
    data = {"id": intent.fingerprint[:ID_LENGTH], "files": paths, "left": [str(file.path) for file in left]}
    return Reply("\n".join(lines), data, int(bool(left)))


def _plan_forget(context: Context, intent: Forget, draft: Draft) -> list[MemoryFile]:
    world = context.world
    places = {agent.workspace: agent.id for agent in world.installation.agents if agent.id in intent.agents}
    places.setdefault(world.shared_workspace, _SHARED)
    items = {place: dictated(intent.text, Kind.FACT, agent, context.now) for place, agent in places.items()}
    return [file for place, item in items.items() for file in forgetting.forget(draft, world.shelf(place), item)]


def _held(context: Context, db: sqlite3.Connection, agents: tuple[Agent, ...]) -> list[_Match]:
    world, draft = context.world, Draft(db, context.world.guard)
    places = [*((agent.id, agent.workspace) for agent in agents), (_SHARED, world.shared_workspace)]
    return [
        _Match(held.text, {name}, held.lines_under)
        for name, place in places
        for held in forgetting.entries_of(draft, world.shelf(place))
    ]


def _pending(context: Context, agents: tuple[Agent, ...]) -> list[_Match]:
    """What the diary lists as still to be written."""
    today = context.world.today
    report = run(context.world, Request(agents, (today - ONE_DAY, today), dry_run=True), context.on_progress)
    added = (kept.item for one in report.agents for kept in one.outcomes if kept.fate is Fate.ADDED)
    return [_Match(item.text, {item.agent}) for item in added]


def _matching(entries: list[_Match], query: str) -> dict[str, _Match]:
    """By id, or else by words. Copies in several workspaces count as one, under their fingerprint."""
    named, wanted = _ID.fullmatch(query.lower()), "".join(words(query))
    by_id = [entry for entry in entries if named and fingerprint(entry.text).startswith(named[1])]
    found: dict[str, _Match] = {}
    for entry in by_id or [entry for entry in entries if wanted and wanted in "".join(words(entry.text))]:
        match = found.setdefault(fingerprint(entry.text), entry)
        match.agents, match.lines_under = match.agents | entry.agents, max(match.lines_under, entry.lines_under)
    return found
