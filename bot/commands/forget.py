"""`forget`."""

import sqlite3
from functools import partial

from msgspec import structs

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands import handover
from bot.commands.questions import ask, shown, which_one
from bot.commands.review import recent
from bot.context import Context, Place
from bot.wording import replies, search
from core.forget import Match, erase_words, find, plan_forget
from core.memory.lookup import is_id_of
from core.store.database import open_state
from core.store.draft import Draft
from core.store.items import ID_LENGTH, Item
from core.store.proposals import Forget
from core.store.writer import Writer
from core.text.strings import fingerprint, one_line, shorten
from core.wording import UsageProblem, problems


def forget(context: Context, arguments: takes.Entry) -> Reply:
    world, query = context.world, one_line(arguments.id)

    def pending() -> list[Item]:
        return recent(context, agent=arguments.agent).added

    with open_state(world.home, writing=False) as db:
        agents = context.agents(arguments.agent)
        found = find(Draft(db, world.guard), world, agents, query, None if context.caller else pending)
    if not found:
        raise UsageProblem(replies.NO_SUCH_ENTRY(query=shorten(shown(query), 40)))
    if len(found) > 1:
        return which_one(context, "forget", {fingerprint(match.text): _shown(context, match) for match in found})

    match = found[0]
    intent = match.intent(by_agent=bool(context.caller))
    # Where somebody wrote it by hand, a heading may give it another subject.
    by_hand = [held for held in match.held if held.by_hand]
    with open_state(world.home, writing=True) as db:
        if context.place is Place.TERMINAL and is_id_of(query, match.text) and len(by_hand) < 2:
            reply = carry_out_forget(context, db, world.writer(db, intent.operation(context.now)), intent)
            context.world.changed()
            return reply
        names = ", ".join(intent.agents) or context.say(replies.SHARED)
        question = context.say(replies.ASK_FORGET, agents=names, text=_shown(context, match))
        if lines_under := sum(len(held.span) - 1 for held in match.held):
            question += context.say(replies.WITH_LINES_UNDER, count=lines_under)
        if len(by_hand) > 1:
            places = (f"{held.file.workspace.name}/{held.file.relative} {held.heading}".strip() for held in by_hand)
            question += "\n".join([context.say(replies.IN_ALL_THESE), *(f"- {shown(place)}" for place in places)])
        if match.is_secret:
            question += f"\n{context.say(replies.SECRET_IS_GONE_FOR_GOOD)}"
        if context.caller:
            question = f"{context.say(search.ONLY_PROPOSED)}\n{question}"
        return ask(context, db, intent, question)


def carry_out_forget(context: Context, db: sqlite3.Connection, writer: Writer, intent: Forget) -> Reply:
    plan = partial(plan_forget, db, context.world, intent)
    checked = handover.through_agent(context, db, plan) if intent.hand_over else []
    writer.adopt([one.made for one in checked if one.made.changes_file])
    left = writer.apply(plan)
    erase_words(db, context.world, intent)
    paths = [str(edit.file.path) for edit in writer.edits]
    text = shown(intent.text) or context.say(replies.A_SECRET)
    lines = [context.say(replies.PARTLY_FORGOT if left else replies.FORGOT, text=text)]
    lines += handover.differences(context, checked)
    lines += [f"⚠️ {context.say(problems.GUARDED, path=file.path)}" for file in left]
    if writer.operation_id and intent.text:
        lines.append(context.say(replies.TAKE_BACK, id=writer.operation_id))
    data = {"id": intent.fingerprint[:ID_LENGTH], "files": paths, "left": [str(file.path) for file in left]}
    reply = Reply("\n".join(lines), data, int(bool(left) or not all(one.is_exact for one in checked)))
    return (
        handover.offer(context, db, reply, structs.replace(intent, hand_over=True, by_agent=False)) if left else reply
    )


def _shown(context: Context, match: Match) -> str:
    if not match.is_secret:
        return shown(match.text)
    places = (context.say(search.IN_FILE, path=held.file.relative, line=held.line) for held in match.held[:1])
    return " ".join([context.say(replies.A_SECRET), *places])
