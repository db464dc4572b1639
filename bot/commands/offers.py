"""What clawdiary offers by itself, other than an item to keep: how each is put, and what a yes does."""

import sqlite3
from functools import partial

from adapters.chat.reply import Reply
from bot.commands.questions import shown
from bot.commands.rules import adopt
from bot.context import Context
from bot.wording import learning, replies
from bot.wording import workspace as says
from core.learning import job_offers, promotion
from core.memory import category_entries, long_term
from core.memory.long_term import SHELF, Fate, Outcome, Shelf
from core.nightly.guests import note_wrong_guess
from core.nightly.run import catch_up_on
from core.store.dismissals import dismiss
from core.store.draft import Draft
from core.store.ledger import Standing
from core.store.proposals import Adopt, Identify, Offer, Promote, Restore, Schedule
from core.store.writer import Writer
from core.text.strings import shorten
from core.wording import Phrase, Problem
from core.wording.learning import FROM_RETROSPECTIVE

_NAMED = 3
_LISTED = 10


def put(context: Context, offer: Offer) -> tuple[list[str], tuple[Phrase, Phrase]]:
    """Its lines, and the labels of its buttons."""
    say = partial(context.say, agent=offer.agent)
    if isinstance(offer, Identify):
        asked_who = say(replies.IS_THIS_YOU, who=_who(context, offer), count=offer.messages)
        return [asked_who, say(replies.IF_IT_IS_YOU)], (replies.THAT_IS_ME, replies.NOT_ME)
    if isinstance(offer, Adopt):
        return [say(learning.ADOPT_THESE, day=f"{offer.day:%m-%d}"), *(f"- {rule}" for rule in offer.rules)], (
            learning.AGREE,
            replies.DROP,
        )
    if isinstance(offer, Promote):
        asked = learning.MAKE_A_SKILL if offer.to.startswith("skills/") else learning.PROMOTE_THIS
        return [say(asked, id=offer.learning, path=offer.to), *map(shown, offer.diff)], (learning.AGREE, replies.DROP)
    if isinstance(offer, Schedule):
        asked_for = say(learning.SCHEDULE_THIS, text=offer.text, at=f"{offer.hour:02d}:{offer.minute:02d}")
        return [asked_for, say(learning.COSTS_TOKENS)], (learning.AGREE, replies.DROP)
    lines = [
        say(says.WIPED, count=len(offer.items)),
        *(f"- {shorten(shown(item.text), 60)}" for item in offer.items[:_NAMED]),
    ]
    lines += [say(replies.AND_MORE, count=len(offer.items) - _NAMED)] * (len(offer.items) > _NAMED)
    return lines, (says.RESTORE, replies.DROP)


def accept(
    context: Context, db: sqlite3.Connection, writer: Writer, offer: Restore | Adopt | Promote | Schedule
) -> Reply:
    if isinstance(offer, Schedule):
        from bot.commands.scheduling import schedule

        return schedule(context, db, offer)
    shelf = context.world.shelf(context.agent(offer.agent).workspace)
    if isinstance(offer, Adopt):
        reply = _adopt(context, writer, shelf, offer)
    elif isinstance(offer, Promote):
        reply = _promote(context, writer, shelf, offer)
    else:
        reply = _restore(context, db, writer, shelf, offer)
    lines = [reply.text, *[context.say(replies.TAKE_BACK, id=writer.operation_id)] * bool(writer.operation_id)]
    return Reply("\n".join(lines), {**reply.data, "files": [str(edit.file.path) for edit in writer.edits]})


def recognise(context: Context, guest: Identify) -> Reply:
    """Call it with no lock held, once the sender is recorded as the owner."""
    report = catch_up_on(context.world.as_recorded(), guest.sender, context.on_progress)
    added = report.added if report else []
    lines = [context.say(replies.IT_IS_YOU, sender=guest.sender, count=len(added))]
    lines += [f"- {shorten(item.text, 60)} #{item.id}" for item in added[:_LISTED]]
    lines += [context.say(replies.AND_MORE, count=len(added) - _LISTED)] if len(added) > _LISTED else []
    problems = [problem for agent in (report.agents if report else ()) for problem in agent.problems]
    lines += [f"⚠️ {problem.say(context.lang)}" for problem in problems]
    return Reply("\n".join(lines), {"sender": guest.sender, "added": len(added)}, int(bool(problems)))


def _who(context: Context, guest: Identify) -> str:
    sender = f"{guest.sender} ({guest.nickname})" if guest.nickname else guest.sender
    return context.say(replies.SENDER, channel=guest.channel, sender=sender) if guest.channel else sender


def decline(db: sqlite3.Connection, name: str, offer: Offer) -> None:
    dismiss(db, [name])
    if isinstance(offer, Schedule):
        job_offers.settle(db, offer)
    elif isinstance(offer, Identify):
        note_wrong_guess(db)


def _adopt(context: Context, writer: Writer, shelf: Shelf, offer: Adopt) -> Reply:
    reason = context.say(FROM_RETROSPECTIVE, day=offer.day)
    added = writer.apply(
        lambda draft: sum(adopt(context, draft, shelf, offer.agent, rule, reason) for rule in offer.rules)
    )
    return Reply(context.say(learning.ADOPTED, count=added), {"added": added})


def _promote(context: Context, writer: Writer, shelf: Shelf, offer: Promote) -> Reply:
    from bot.commands.learn import named

    def plan(draft: Draft) -> None:
        promotion.promote(
            draft, shelf, named(draft, context.agent(offer.agent), offer.learning), offer.to, context.world.today
        )
        # A heading may have come or gone since, but no line of substance that the owner has not seen.
        if any(line not in offer.diff and line[1:2] != "#" for line in promotion.shown_diff(draft, offer.to)):
            raise Problem(learning.CHANGED_SINCE(id=offer.learning, program=context.program))

    writer.apply(plan)
    return Reply(context.say(learning.PROMOTED, id=offer.learning, path=offer.to), {"id": offer.learning})


def _restore(context: Context, db: sqlite3.Connection, writer: Writer, shelf: Shelf, offer: Restore) -> Reply:
    from core.nightly.wipes import note_restored

    def plan(draft: Draft) -> list[Outcome]:
        records = draft.records(shelf.workspace, SHELF)
        standing = {mark for mark, record in records.items() if record.standing is Standing.WRITTEN}
        outcomes = long_term.remember(
            draft, shelf, [one for one in offer.items if one.fingerprint in standing], insist=True
        )
        category_entries.file_copies(draft, shelf, outcomes)
        return [outcome for outcome in outcomes if outcome.fate is Fate.ADDED]

    restored = writer.apply(plan)
    note_restored(db, shelf, [outcome.item.fingerprint for outcome in restored])
    lines = [context.say(says.RESTORED, count=len(restored))]
    detours = {one.detour: one.file for one in restored if one.detour and one.file}
    lines += [context.say(replies.DETOURS[why], path=file.relative) for why, file in detours.items()]
    return Reply("\n".join(lines), {"restored": len(restored)})
