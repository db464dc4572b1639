"""`review`: all that waits for the owner's word."""

from typing import NamedTuple

from core.nightly import agenda
from core.nightly.recent import recent
from core.nightly.report import Report
from core.nightly.wipes import ask_about_wipes
from core.nightly.workers import OnProgress
from core.store import proposals, questions
from core.store.database import open_state, transaction
from core.store.proposals import Cleanup, Forget
from core.store.questions import A_DAY, Question
from core.world import World


class Waiting(NamedTuple):
    report: Report  # of the dry run that looked for new questions
    forgets: list[tuple[str, Forget]]  # proposed by agents, of which the owner may not have been told
    cleanups: list[tuple[str, Cleanup]]  # the newest first
    questions: list[Question]  # as many as the daily limit allows
    has_questions: bool  # even if it allows none


def review(world: World, on_progress: OnProgress) -> Waiting:
    report = recent(world, world.installation.agents, on_progress)
    with open_state(world.home, writing=True) as db:
        ask_about_wipes(db, world, report)
        with transaction(db):
            questions.store(db, report.questions, world.now)
            waiting, others = agenda.worth_asking(db, world, report), proposals.unanswered(db, world.now)
            forgets = [(name, intent) for name, intent in others if isinstance(intent, Forget) and intent.by_agent]
            forgets = forgets[:A_DAY]
            shown = agenda.put(db, world, waiting, A_DAY - len(forgets))
    cleanups = [(name, intent) for name, intent in others if isinstance(intent, Cleanup)]
    return Waiting(report, forgets, cleanups, shown, bool(waiting))
