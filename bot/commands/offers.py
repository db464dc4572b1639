"""What clawdiary offers by itself, other than an item to keep: how each is put, and what a yes does."""

import sqlite3

from adapters.messages import Reply
from bot.commands.asking import shown
from bot.context import Context
from bot.wording import layers as says
from bot.wording import replies
from core.memory import filing, longterm
from core.memory.draft import Draft
from core.memory.ledger import Standing
from core.memory.longterm import SHELF, Fate, Outcome
from core.memory.proposals import Offer
from core.memory.writer import Writer
from core.text import shorten
from core.wording import Phrase

_NAMED = 3


def put(context: Context, offer: Offer) -> tuple[list[str], tuple[Phrase, Phrase]]:
    """Its lines, and the labels of its buttons."""
    lines = [context.say(says.WIPED, agent=offer.agent, count=len(offer.items))]
    lines += [f"- {shorten(shown(item.text), 60)}" for item in offer.items[:_NAMED]]
    lines += [context.say(replies.AND_MORE, count=len(offer.items) - _NAMED)] * (len(offer.items) > _NAMED)
    return lines, (says.RESTORE, replies.DROP)


def accept(context: Context, db: sqlite3.Connection, writer: Writer, offer: Offer) -> Reply:
    from core.layers.wipes import note_restored

    shelf = context.world.shelf(context.world.installation.agent(offer.agent).workspace)

    def plan(draft: Draft) -> list[Outcome]:
        records = draft.records(shelf.workspace, SHELF)
        standing = {mark for mark, record in records.items() if record.standing is Standing.WRITTEN}
        outcomes = longterm.remember(
            draft, shelf, [one for one in offer.items if one.fingerprint in standing], insist=True
        )
        filing.file_copies(draft, shelf, outcomes)
        return [outcome for outcome in outcomes if outcome.fate is Fate.ADDED]

    restored = writer.apply(plan)
    note_restored(db, shelf, [outcome.item.fingerprint for outcome in restored])
    lines = [context.say(says.RESTORED, count=len(restored))]
    detours = {one.detour: one.file for one in restored if one.detour and one.file}
    lines += [context.say(replies.DETOURS[why], path=file.relative) for why, file in detours.items()]
    lines += [context.say(replies.TAKE_BACK, id=writer.operation_id)] * bool(writer.operation_id)
    return Reply("\n".join(lines), {"restored": len(restored), "files": [str(edit.file.path) for edit in writer.edits]})
