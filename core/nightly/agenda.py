"""Which of the open questions a diary puts to the owner."""

from dataclasses import replace
from datetime import date

from core.nightly.report import Report
from core.store import questions
from core.store.database import open_state, transaction
from core.store.proposals import Identify, Keep, Offer
from core.store.questions import DAY_MARK, Question
from core.text.days import ONE_DAY
from core.world import World


def is_due(world: World) -> bool:
    """Return whether `review` has a question to show."""
    with open_state(world.home, writing=False) as db:
        return bool(questions.within_limit(db, questions.open_questions(db, world.now), world.today))


def tonight(world: World) -> list[Question]:
    """Return the questions for the nightly diary. A question is pushed once, and not night after night."""
    with open_state(world.home, writing=True) as db, transaction(db):
        waiting = questions.open_questions(db, world.now)
        fresh = [question for question in waiting if question.put_on in (None, world.today)]
        shown = questions.within_limit(db, fresh, world.today)
        questions.mark_put(db, [question.id for question in shown], world.today)
    return shown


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
        waiting = questions.open_questions(db, world.now, report.questions)
        shown = questions.within_limit(db, [question for question in waiting if is_of_the_day(question.intent)], today)
    if today - ONE_DAY <= day <= today:
        return shown
    suffix = f"{DAY_MARK}{day:%Y%m%d}"
    return [question if question.stored else replace(question, id=question.id + suffix) for question in shown]
