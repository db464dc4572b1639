"""`confirm` and `reject`: the one path by which a proposal is answered."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from core import edit, forget, remember, undo
from core.cleanup.proposal import Choice, Cleaned, Dismissed, answer_findings
from core.edit import Edited
from core.forget import Forgot
from core.learning import job_offers, promotion, rule_commands
from core.learning.daily import learn_confirmed
from core.memory import long_term
from core.memory.handover import AskAgent
from core.memory.result import Result, result_of
from core.nightly import wipes
from core.nightly.guests import note_wrong_guess
from core.nightly.recent import recent
from core.nightly.run import catch_up_on
from core.nightly.workers import OnProgress
from core.remember import Decided
from core.store import journal, occurrences, proposals, questions
from core.store.database import open_state, transaction
from core.store.dismissals import dismiss
from core.store.items import Item
from core.store.proposals import (
    Adopt,
    Answer,
    Cleanup,
    Forget,
    Identify,
    Keep,
    Offer,
    Promote,
    Restore,
    Reword,
    Schedule,
    Undo,
)
from core.store.questions import DAY_MARK, Question
from core.store.senders import confirm_sender
from core.store.writer import Writer
from core.text.dates import parse_day
from core.undo import Undone
from core.wording import Message, UsageProblem, problems
from core.world import World

# An id alone, with the day of its question, or with the number of one finding of a clean-up and the line to keep.
_ID = re.compile(rf"(?s)#?(?P<name>.*?)(?:{DAY_MARK}(?P<day>.*)|\.(?P<number>[0-9]{{1,9}})(?P<keep>[ab])?)?")


class Adopted(NamedTuple):
    rules: int
    result: Result


class Promoted(NamedTuple):
    offer: Promote
    result: Result


class Restored(NamedTuple):
    entries: list[long_term.Outcome]
    result: Result


class Scheduled(NamedTuple):
    offer: Schedule
    job: str  # its id at the host
    to: str | None  # where its replies go


class Recognised(NamedTuple):
    sender: str
    added: Sequence[Item] = ()
    problems: Sequence[Message] = ()


class Rejected(NamedTuple):
    proposal: str


Outcome = (
    Forgot
    | Edited
    | Undone
    | Decided
    | Cleaned
    | Dismissed
    | Adopted
    | Promoted
    | Restored
    | Scheduled
    | Recognised
    | Rejected
)


class Host(NamedTuple):
    """What only OpenClaw can do, which core reaches through the front end."""

    ask_agent: AskAgent
    add_job: Callable[[Schedule], Scheduled]
    on_progress: OnProgress


def confirm(world: World, typed: str, host: Host, *, both: bool) -> Outcome:
    """Carry a proposal out. With `both`, a new item is kept beside the entry that it contradicts."""
    outcome = _answer(world, typed, Answer.CONFIRMED, host, both)
    # A sender's past days are read only now, since no database may be open when a run forks.
    if isinstance(outcome, Recognised) and (run := catch_up_on(world.as_recorded(), outcome.sender, host.on_progress)):
        outcome = Recognised(outcome.sender, run.added, [problem for agent in run.agents for problem in agent.problems])
    world.changed()
    return outcome


def reject(world: World, typed: str, host: Host) -> Outcome:
    outcome = _answer(world, typed, Answer.REJECTED, host, both=False)
    world.changed()
    return outcome


def reconsider(world: World, typed: str, given: Answer) -> int | None:
    """Open a question again if the owner now says otherwise, or if their answer was undone.

    What was kept is not taken out unasked: for a no to that, the operation that kept it is returned.
    """
    name = typed.partition(DAY_MARK)[0]
    with open_state(world.home, writing=True) as db, transaction(db):
        kept, dropped = questions.answered(db, Answer.CONFIRMED).get(name), questions.declined(db).get(name)
        if isinstance(kept, Keep):
            if not journal.steps(db, journal.Status.DONE, journal.Status.LEFT, operation=kept.operation or 0):
                questions.reopen(db, [name])
            elif given is Answer.REJECTED:
                return kept.operation
        elif dropped and given is Answer.CONFIRMED:
            questions.reopen(db, [name])
    return None


def _answer(world: World, typed: str, given: Answer, host: Host, both: bool) -> Outcome:
    """Act on an answer, and use the proposal up. It stays open if the work fails."""
    parts = _ID.fullmatch(typed.lower())
    assert parts
    name = parts["name"]
    unstored = _find_again(world, name, parts["day"], host.on_progress)
    with open_state(world.home, writing=True) as db:
        questions.store(db, unstored, world.now)
        intent = proposals.waiting(db, name, world.now)
        # "ID-3" is a slip for "ID.3", and must not confirm a whole clean-up.
        if parts["day" if isinstance(intent, Cleanup) else "number"] is not None:
            raise UsageProblem(problems.NO_SUCH_PROPOSAL(id=typed[:20]))
        writer = world.writer(db, proposals.operation_of(intent, world.now))
        if isinstance(intent, Cleanup):  # it is used up finding by finding
            choice = Choice(typed, name, parts["number"], parts["keep"])
            return answer_findings(world, writer, choice, given, host.ask_agent)
        with writer.locked():
            proposals.waiting(db, name, world.now)  # raises if another click got the lock first
            if given is Answer.REJECTED:
                outcome = _decline(world, writer, name, intent)
            elif isinstance(intent, Undo | Forget | Reword) and intent.hand_over:
                outcome = None  # the agent may take minutes, so the proposal is used up first, and the lock let go
            else:
                outcome = _carry_out(world, writer, intent, host, both)
            if isinstance(intent, Keep):
                intent.operation = writer.operation_id
            proposals.answer(db, name, given, intent if isinstance(intent, Keep | Offer) else None)
            questions.mark_put(db, [name], world.today)
        try:
            return outcome or _carry_out(world, writer, intent, host, both)
        except BaseException:  # the hand-over failed, so the owner can try it again
            proposals.revise(db, name, intent)
            raise


def _find_again(world: World, name: str, day: str | None, on_progress: OnProgress) -> list[Question]:
    """Return the question with this id, if a diary showed it without storing it."""
    with open_state(world.home, writing=False) as db:
        if proposals.exists(db, name) or not re.fullmatch("[0-9a-f]{6}", name):
            return []
        asked_on = parse_day(day, world.today) if day else questions.noted_day(db, name)
    report = recent(world, world.installation.agents, on_progress, asked_on)
    return [question for question in report.questions if question.id == name]


def _carry_out(
    world: World, writer: Writer, intent: Undo | Forget | Reword | Keep | Offer, host: Host, both: bool
) -> Outcome:
    match intent:
        case Undo():
            return undo.carry_out(world, writer, intent, host.ask_agent if intent.hand_over else None)
        case Forget():
            return forget.carry_out(world, writer, intent, host.ask_agent if intent.hand_over else None)
        case Reword():
            return edit.carry_out(world, writer, intent, host.ask_agent if intent.hand_over else None)
        case Keep():
            return _keep(world, writer, intent, both)
        case Adopt():
            return Adopted(writer.apply(partial(rule_commands.adopt, world=world, offer=intent)), result_of(writer))
        case Promote():
            writer.apply(partial(promotion.accept, world=world, offer=intent))
            return Promoted(intent, result_of(writer))
        case Restore():
            return Restored(wipes.restore(world, writer, intent), result_of(writer))
        case Schedule():
            scheduled = host.add_job(intent)
            job_offers.settle(writer.db, intent)
            return scheduled
        case Identify():
            confirm_sender(writer.db, intent.channel, intent.sender)
            return Recognised(intent.sender)


def _keep(world: World, writer: Writer, intent: Keep, both: bool) -> Decided:
    decided = remember.keep(world, writer, intent, both=both)
    items = [kept.outcome.item for kept in decided.kept]
    occurrences.save(writer.db, writer.apply(partial(learn_confirmed, world=world, items=items)), world.today)
    return decided


def _decline(world: World, writer: Writer, name: str, intent: Undo | Forget | Reword | Keep | Offer) -> Outcome:
    if isinstance(intent, Keep):
        return remember.drop(world, writer, intent)
    if isinstance(intent, Offer):
        dismiss(writer.db, [name])
    if isinstance(intent, Schedule):
        job_offers.settle(writer.db, intent)
    if isinstance(intent, Identify):
        note_wrong_guess(writer.db)
    return Rejected(name)
