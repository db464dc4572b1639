"""Putting items into long-term memory at the owner's word: `remember`, and the answers to `review`."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.diary import describe
from bot.commands.filing import LONGEST_DETAIL, remember_under
from bot.commands.review import with_questions
from bot.context import Context
from bot.wording import replies, search, workspace
from core.judge import cues
from core.judge.history import save_answer
from core.judge.statements import LONGEST_STATEMENT
from core.learning.removal import withdraw
from core.memory import archive, category_entries, long_term
from core.memory.agent_notes import add_note, notes_file
from core.memory.long_term import Fate, Outcome
from core.nightly.questions import doubts, questions_of
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state
from core.store.draft import Draft, MemoryFile
from core.store.items import Item, Kind, dictated
from core.store.journal import Operation
from core.store.proposals import Keep
from core.store.writer import Writer
from core.text.secrets import refuse_secrets
from core.text.strings import fingerprint, folded, one_line, words
from core.wording import UsageProblem, problems
from core.world import World


def remember(context: Context, arguments: takes.Remember) -> Reply:
    world, text = context.world, one_line(arguments.text)
    most = LONGEST_DETAIL if arguments.under else LONGEST_STATEMENT
    if len(text) > most or not words(text):
        raise UsageProblem(replies.REMEMBER_LENGTH(limit=most, program=context.program))
    if arguments.subject and not arguments.under:
        raise UsageProblem(workspace.SUBJECT_OF_WHAT())
    refuse_secrets(arguments.subject, arguments.text)
    agent = context.agent(arguments.agent)
    if arguments.under:
        return remember_under(context, agent, text, arguments.under, arguments.subject)
    if context.caller:
        return _as_the_agents(context, agent, context.caller.agent, text)
    kind = cues.kind_of(cues.found_in(folded(text)) | {"write_down"}) or Kind.FACT
    item = dictated(text, kind, agent.id, world.local_now)

    def plan(draft: Draft) -> tuple[Outcome, list[Keep]]:
        return _keep(draft, world, item), list(doubts(draft, world.shelf(agent.workspace), [item]))

    with open_state(world.home, writing=True) as db:
        outcome, rivals = world.writer(db, Operation("remember", context.now)).apply(plan)
        questions.store(db, raised := questions_of(rivals), context.now)
        shown = [one for one in questions.open_questions(db, context.now) if one.id in {new.id for new in raised}]
    context.world.changed()
    path = str(outcome.file.path) if outcome.file else None
    data = {"id": item.id, "agent": agent.id, "added": outcome.fate is Fate.ADDED, "path": path}
    return with_questions(context, Reply("\n".join(_told(context, outcome)), data), shown)


def _as_the_agents(context: Context, agent: Agent, author: str, text: str) -> Reply:
    world, path = context.world, notes_file(agent.workspace).relative
    world.check_workspace(agent)
    with open_state(world.home, writing=True) as db:
        writer = world.writer(db, Operation("note", context.now, undoable=False))
        added = writer.apply(lambda draft: add_note(draft, agent.workspace, author, text, world.today, world.lang))
    data = {"agent": agent.id, "added": added, "path": str(agent.workspace / path)}
    return Reply(context.say(search.NOTED_AS_AGENT if added else search.NOTED_BEFORE, path=path), data)


def carry_out_keep(context: Context, db: sqlite3.Connection, writer: Writer, intent: Keep, *, both: bool) -> Reply:
    world, old = context.world, "" if both else intent.old
    items = [cues.regraded(item, {"owner_kept"}) for item in intent.items]

    def plan(draft: Draft) -> tuple[list[Outcome], list[MemoryFile]]:
        left = _retire(draft, world, old, items)  # first, since that makes room
        return [_keep(draft, world, item) for item in items], left

    outcomes, left = writer.apply(plan)
    save_answer(db, intent.item, kept=True)
    lines = [line for outcome in outcomes for line in _told(context, outcome)]
    lines += [context.say(replies.ARCHIVED, text=old)] if old and not left else []
    return _reply(context, writer, intent, lines, left)


def carry_out_drop(context: Context, db: sqlite3.Connection, writer: Writer, intent: Keep) -> Reply:
    """An item that contradicts an entry may have been kept already."""

    def plan(draft: Draft) -> list[MemoryFile]:
        for item in intent.items:
            withdraw(draft, context.agent(item.agent).workspace, item.text)
        return _retire(draft, context.world, intent.item.text if intent.old else "", intent.items)

    left = writer.apply(plan)
    save_answer(db, intent.item, kept=False)
    return _reply(context, writer, intent, [context.say(replies.DROPPED, text=intent.item.text)], left)


def _keep(draft: Draft, world: World, item: Item) -> Outcome:
    agent = world.installation.agent(item.agent)
    world.check_workspace(agent)
    floats = world.float_up.lifts(item, world.installation.agents)
    places = dict.fromkeys([agent.workspace, *([world.shared_workspace] if floats else [])])
    own, *_ = (long_term.remember(draft, world.shelf(place), [item], insist=True)[0] for place in places)
    filed = category_entries.file_copies(draft, world.shelf(agent.workspace), [own])
    return replace(own, filed=filed.get(item))


def _retire(draft: Draft, world: World, text: str, items: Sequence[Item]) -> list[MemoryFile]:
    places = dict.fromkeys(
        [*(world.installation.agent(item.agent).workspace for item in items), world.shared_workspace]
    )
    left = []
    for shelf in map(world.shelf, places if text else ()):
        left += archive.retire(draft, shelf, text, world.today)
        category_entries.archive_orphans(draft, shelf, world.today, fingerprint(text).__eq__)
    return left


def _told(context: Context, outcome: Outcome) -> list[str]:
    world, item = context.world, outcome.item
    heading = replies.REMEMBERED_BY if outcome.fate is Fate.ADDED else replies.KNOWN_BY
    shared = context.say(replies.ALSO_SHARED) * world.float_up.lifts(item, world.installation.agents)
    lines = [
        context.say(heading, agent=world.installation.agent(item.agent).label),
        f"- {describe(item, context.lang)}{shared}",
    ]
    if outcome.detour and outcome.file:
        lines.append(context.say(replies.DETOURS[outcome.detour], path=outcome.file.relative))
    return lines + ([context.say(workspace.FILED_IN, path=outcome.filed.relative)] if outcome.filed else [])


def _reply(context: Context, writer: Writer, intent: Keep, lines: list[str], left: list[MemoryFile]) -> Reply:
    lines += [f"⚠️ {context.say(problems.GUARDED, path=file.path)}" for file in left]
    lines += [context.say(replies.TAKE_BACK, id=writer.operation_id)] if writer.operation_id else []
    paths = {"files": [str(edit.file.path) for edit in writer.edits], "left": [str(file.path) for file in left]}
    return Reply("\n".join(lines), {"id": intent.item.id, **paths}, int(bool(left)))
