"""Which of the open questions a diary puts to the owner."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cache

from msgspec import structs

from core.judge.questions import is_settled_by
from core.memory.long_term import MemoryContents
from core.nightly.report import Report
from core.store import questions
from core.store.database import open_state, transaction
from core.store.draft import Draft
from core.store.items import Verdict
from core.store.proposals import Identify, Keep, Offer
from core.store.questions import A_DAY, DAY_MARK, Question
from core.text.days import ONE_DAY
from core.wording import Problem
from core.world import World


def is_due(world: World) -> bool:
    """Return whether `review` has a question to show."""
    with open_state(world.home, writing=False) as db:
        return bool(questions.within_limit(db, worth_asking(db, world), world.today))


def worth_asking(db: sqlite3.Connection, world: World, report: Report | None = None) -> list[Question]:
    """Return the current questions with the report's, except about what any agent remembers or the report keeps."""
    waiting = questions.open_questions(db, world.now, report.questions if report else ())
    items = (item for agent in report.agents for item in agent.items) if report else ()
    kept = [item for item in items if item.verdict is Verdict.KEEP]

    @cache
    def memories() -> list[MemoryContents]:
        draft, held = Draft(db, world.guard), []
        for workspace in dict.fromkeys([*world.own_workspaces, world.shared_workspace]):
            with suppress(Problem):  # the run reports a file that cannot be read
                held.append(MemoryContents(draft, world.memory_of(workspace)))
        return held

    def is_known(question: Question) -> bool:
        intent = question.intent
        if not isinstance(intent, Keep) or intent.old or intent.anew:
            return False
        return is_settled_by(question, kept) or any(memory.covers(intent.item) for memory in memories())

    return [question for question in questions.current(waiting, world.today) if not is_known(question)]


def put(db: sqlite3.Connection, world: World, waiting: Sequence[Question], most: int = A_DAY) -> list[Question]:
    """Choose the day's best, and pass over the others, so that no backlog grows."""
    shown = questions.within_limit(db, waiting, world.today)[:most]
    questions.mark_put(db, [question.id for question in shown], world.today)
    questions.pass_over_the_rest(db)
    return shown


def tonight(world: World, report: Report) -> list[Question]:
    """Return the questions for the nightly diary. A question is pushed once, and not night after night."""
    with open_state(world.home, writing=True) as db, transaction(db):
        waiting = worth_asking(db, world, report)
        return put(db, world, [question for question in waiting if question.put_on in (None, world.today)])


def of_day(world: World, report: Report, day: date) -> list[Question]:
    """Return one day's questions, and store none. `confirm` finds them again, an old day's by the date in its id."""
    today, agents = world.today, {part.agent.id for part in report.agents}

    def is_of_the_day(intent: Keep | Offer) -> bool:
        if isinstance(intent, Keep):
            return any(item.day == day and item.agent in agents for item in intent.items)
        if isinstance(intent, Identify):
            return (day in intent.days or day == today) and not world.caller
        return day == today and intent.agent in agents and not world.caller

    with open_state(world.home, writing=False) as db:
        waiting = worth_asking(db, world, report)
        shown = questions.within_limit(db, [question for question in waiting if is_of_the_day(question.intent)], today)
    if today - ONE_DAY <= day <= today:
        return shown
    suffix = f"{DAY_MARK}{day:%Y%m%d}"
    return [question if question.stored else structs.replace(question, id=question.id + suffix) for question in shown]
