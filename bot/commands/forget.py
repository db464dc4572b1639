"""`forget`."""

import sqlite3
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from adapters.messages import Reply
from bot import arguments as takes
from bot.commands import handing
from bot.commands.asking import ask, shown
from bot.commands.changing import refresh_index
from bot.commands.naming import is_id_of, named_by, which_one
from bot.commands.review import recent
from bot.context import Context, Place
from bot.wording import recall, replies
from core.learning.rulebook import readable_rules
from core.learning.withdrawal import withdraw
from core.memory import forgetting
from core.memory.draft import Draft, MemoryFile
from core.memory.items import ID_LENGTH, Kind, dictated
from core.memory.journal import Operation
from core.memory.proposals import Forget
from core.memory.state import open_state
from core.memory.writer import Writer
from core.openclaw.installation import Agent
from core.secrets import Secrets
from core.text import fingerprint, one_line, shorten
from core.wording import UsageProblem, problems

_SHARED = ""  # in place of an agent's id


@dataclass
class _Match:
    text: str
    agents: set[str]
    lines_under: int = 0
    places: tuple[str, ...] = ()  # where somebody wrote it by hand, under a heading that may give it another subject


def forget(context: Context, arguments: takes.Entry) -> Reply:
    world, query = context.world, one_line(arguments.id)
    agents = context.agents(arguments.agent)
    with open_state(world.home, writing=False) as db:
        draft = Draft(db, world.guard)
        rules = [_Match(rule.text, {agent.id}) for agent in agents for rule in readable_rules(draft, agent.workspace)]
        found = _matching(_held(context, db, agents), query) or _matching([] if context.caller else rules, query)
    found = found or _matching([] if context.caller else _pending(context, arguments.agent), query)
    noted = (_Match(held.text, {agent.id}) for agent in agents for held in forgetting.noted_in(agent.workspace))
    found = found or _matching(list(noted), query)
    if not found:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(query, 40)))
    if len(found) > 1:
        return which_one(context, "forget", [match.text for match in found.values()])

    ((mark, match),) = found.items()
    intent = Forget(mark, match.text, sorted(match.agents - {_SHARED}), by_agent=bool(context.caller))
    with open_state(world.home, writing=True) as db:
        if context.place is Place.TERMINAL and is_id_of(query, match.text) and len(match.places) < 2:
            reply = carry_out_forget(context, db, world.writer(db, Operation("forget", context.now)), intent)
            refresh_index(context)
            return reply
        names = ", ".join(intent.agents) or context.say(replies.SHARED)
        question = context.say(replies.ASK_FORGET, agents=names, text=shown(match.text))
        if match.lines_under:
            question += context.say(replies.WITH_LINES_UNDER, count=match.lines_under)
        if len(match.places) > 1:
            question += "\n".join([context.say(replies.IN_ALL_THESE), *(f"- {shown(place)}" for place in match.places)])
        return ask(
            context, db, intent, f"{context.say(recall.ONLY_PROPOSED)}\n{question}" if context.caller else question
        )


def carry_out_forget(context: Context, db: sqlite3.Connection, writer: Writer, intent: Forget) -> Reply:
    plan = partial(_plan_forget, context, intent)
    checked = handing.through_agent(context, db, plan) if intent.hand_over else []
    writer.adopt([one.made for one in checked if one.made.changes_file])
    left = writer.apply(plan)
    paths = [str(edit.file.path) for edit in writer.edits]
    lines = [context.say(replies.PARTLY_FORGOT if left else replies.FORGOT, text=shown(intent.text))]
    lines += handing.differences(context, checked)
    lines += [f"⚠️ {context.say(problems.GUARDED, path=file.path)}" for file in left]
    if writer.operation_id:
        lines.append(context.say(replies.TAKE_BACK, id=writer.operation_id))
    data = {"id": intent.fingerprint[:ID_LENGTH], "files": paths, "left": [str(file.path) for file in left]}
    reply = Reply("\n".join(lines), data, int(bool(left) or not all(one.is_exact for one in checked)))
    return handing.offer(context, db, reply, structs.replace(intent, hand_over=True, by_agent=False)) if left else reply


def _plan_forget(context: Context, intent: Forget, draft: Draft) -> list[MemoryFile]:
    world = context.world
    places = {agent.workspace: agent.id for agent in world.installation.agents if agent.id in intent.agents}
    places.setdefault(world.shared_workspace, _SHARED)
    items = {place: dictated(intent.text, Kind.FACT, agent, context.now) for place, agent in places.items()}
    left = [file for place, item in items.items() for file in forgetting.forget(draft, world.shelf(place), item)]
    for place in places:
        withdraw(draft, place, intent.text)
    return left


def _held(context: Context, db: sqlite3.Connection, agents: tuple[Agent, ...]) -> list[_Match]:
    world, draft = context.world, Draft(db, context.world.guard)
    places = [*((agent.id, agent.workspace) for agent in agents), (_SHARED, world.shared_workspace)]
    return [
        _Match(
            held.text,
            {name},
            held.lines_under,
            (f"{place.name}/{held.file.relative} {held.heading}".strip(),) * held.by_hand,
        )
        for name, place in places
        for held in forgetting.entries_of(draft, world.shelf(place), everywhere=True)
        if not (context.caller and Secrets().within(f"{held.heading} {held.text}"))
    ]


def _pending(context: Context, agent: str | None) -> list[_Match]:
    """What the diary lists as still to be written."""
    return [_Match(item.text, {item.agent}) for item in recent(context, agent=agent).added]


def _matching(entries: list[_Match], query: str) -> dict[str, _Match]:
    """Copies in several workspaces count as one, under their fingerprint."""
    found: dict[str, _Match] = {}
    for entry in named_by(query, entries):
        match = found.setdefault(fingerprint(entry.text), entry)
        if match is not entry:
            match.agents, match.places = match.agents | entry.agents, match.places + entry.places
            match.lines_under += entry.lines_under
    return found
