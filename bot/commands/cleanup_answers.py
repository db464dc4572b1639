"""The owner's answers to a clean-up: `ID` for all of it, `ID.3` for one finding, `ID.3a` to keep its first line."""

import re
import sqlite3
from dataclasses import replace
from functools import partial

from msgspec import structs

from adapters.chat.reply import Button, Reply, Section
from bot.commands import handover
from bot.commands.cleanup import LIFETIME, next_finding, waiting
from bot.context import Context
from bot.wording import cleanup as says
from bot.wording import replies
from core.cleanup.confirm import carry_out
from core.store import proposals
from core.store.database import open_state, transaction
from core.store.dismissals import dismiss, dismissed
from core.store.findings import Finding
from core.store.journal import Operation
from core.store.proposals import Answer, Cleanup, Undo
from core.text.strings import shorten
from core.wording import Problem, UsageProblem

_ID = re.compile(r"#?(?P<name>\w+)(?:\.(?P<number>[0-9]{1,9})(?P<keep>[ab])?)?")


def is_cleanup(context: Context, typed: str) -> bool:
    """Raises `Problem` for a proposal of any kind that is no longer open."""
    named = _ID.fullmatch(typed.lower())
    with open_state(context.world.home, writing=False) as db:
        return bool(
            named
            and proposals.exists(db, named["name"])
            and isinstance(proposals.waiting(db, named["name"], context.now), Cleanup)
        )


def confirm(context: Context, typed: str) -> Reply:
    world, say = context.world, context.say
    with open_state(world.home, writing=True) as db:
        with transaction(db):
            name, intent, chosen = _take(context, db, typed, Answer.CONFIRMED)
        unwanted, writer = dismissed(db), world.writer(db, Operation("cleanup", context.now))
        findings = [one for one in chosen.values() if not unwanted.issuperset(one.keys)]
        try:
            outcome = carry_out(db, world, writer, findings, partial(handover.hand_to_agent, context))
        except BaseException:  # nothing is lost by trying again: a finding that was carried out is skipped
            _reopen(context, db, name, intent, list(chosen))
            raise
        done, failed = set(outcome.done), [place for place, one in chosen.items() if one in outcome.failed]
        intent = _reopen(context, db, name, intent, failed)
        undo = proposals.propose(db, Undo(writer.operation_id), context.now, LIFETIME) if writer.operation_id else None

    skipped = [place for place, one in chosen.items() if one not in done and place not in failed]
    lines = [say(says.CLEANED, count=len(done))] if chosen else []
    lines += [
        say(
            says.CHANGED_SINCE if chosen[at] in findings else says.DISMISSED_SINCE,
            number=at + 1,
            text=shorten(chosen[at].spots[chosen[at].goes[0]].text, 80),
        )
        for at in skipped
    ]
    lines += [f"⚠️ {problem.say(context.lang)}" for problem in outcome.problems] + handover.differences(
        context, outcome.checked
    )
    lines += [say(says.NOT_CARRIED_OUT, numbers=", ".join(str(at + 1) for at in failed), id=typed)] * bool(failed)
    lines += [say(replies.TAKE_BACK, id=writer.operation_id)] * bool(undo)
    data = {
        "done": [place + 1 for place, one in chosen.items() if one in done],
        "skipped": [place + 1 for place in skipped],
        "failed": [place + 1 for place in failed],
        "files": list(dict.fromkeys(str(edit.file.path) for edit in writer.edits)),
        "operation": writer.operation_id,
    }
    status = int(bool(failed or outcome.problems) or not all(one.is_exact for one in outcome.checked))
    following = next_finding(context, name, Cleanup(intent.findings, intent.answered + failed))
    reply = _then(Reply("\n".join(lines), data, status), following)
    return (
        replace(
            reply, buttons=(*reply.buttons, Button(say(says.UNDO), f"confirm {undo}", row=1 if reply.buttons else 0))
        )
        if undo
        else reply
    )


def reject(context: Context, typed: str) -> Reply:
    with open_state(context.world.home, writing=True) as db, transaction(db):
        name, intent, chosen = _take(context, db, typed, Answer.REJECTED)
        dismiss(db, [key for finding in chosen.values() for key in finding.keys])
    reply = Reply(
        context.say(says.DISMISSED, count=len(chosen)), {"proposal": name, "dismissed": [place + 1 for place in chosen]}
    )
    return _then(reply, next_finding(context, name, intent))


def _take(
    context: Context, db: sqlite3.Connection, typed: str, given: Answer
) -> tuple[str, Cleanup, dict[int, Finding]]:
    """Marks the findings as answered before anything is done, so that a second click finds none."""
    named = _ID.fullmatch(typed.lower())
    assert named
    name, intent = named["name"], waiting(context, db, named["name"])
    answered = set(intent.answered)
    chosen = {place: one for place, one in enumerate(intent.findings) if place not in answered}
    if named["number"]:
        place = int(named["number"]) - 1
        if place in answered:
            raise Problem(says.ANSWERED(id=typed))
        if place not in chosen or (named["keep"] and chosen[place].goes):
            raise UsageProblem(says.NO_SUCH_FINDING(id=typed, program=context.program))
        finding = structs.replace(chosen[place], goes=("ba".index(named["keep"]),)) if named["keep"] else chosen[place]
        chosen = {place: finding}
    # Where the owner has to choose, "confirm" alone chooses nothing.
    chosen = {place: one for place, one in chosen.items() if one.goes or given is Answer.REJECTED}
    intent = Cleanup(intent.findings, [*intent.answered, *chosen])
    if len(intent.answered) == len(intent.findings):
        proposals.answer(db, name, given)
    else:
        proposals.revise(db, name, intent)
    return name, intent, chosen


def _reopen(context: Context, db: sqlite3.Connection, name: str, intent: Cleanup, places: list[int]) -> Cleanup:
    """Others may have been answered meanwhile."""
    with transaction(db):
        try:
            answered = waiting(context, db, name).answered
        except Problem:
            answered = list(range(len(intent.findings)))
        intent = Cleanup(intent.findings, sorted(set(answered) - set(places)))
        if places:
            proposals.revise(db, name, intent)
    return intent


def _then(reply: Reply, following: Reply) -> Reply:
    return replace(reply, buttons=following.buttons).followed_by(Section(following.title), *following.sections)
