"""Runs over the last seven days that the owner starts: `retro`, and the look for guests in `init --yes`."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from core.learning.retrospective import Retrospective, look_back
from core.nightly.report import Report
from core.nightly.run import Request, run
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store import questions
from core.store.database import open_state, transaction
from core.store.proposals import Identify
from core.store.questions import Question
from core.world import World


def retro(world: World, agents: Sequence[Agent], on_progress: OnProgress) -> tuple[Report, dict[Agent, Retrospective]]:
    """Hold each agent's retrospective. A run comes first, since the mistake is usually today's."""
    report = run(world, Request(agents), on_progress)
    plan = partial(look_back, world=world, unsaved=[], day=world.today, asked=True)
    with world.writing("retro") as writer:
        held = {agent: writer.apply(partial(plan, agent=agent)) for agent in agents}
        with transaction(writer.db):
            for retrospective in held.values():
                for question in retrospective.questions:
                    questions.ask_now(writer.db, question, world.now)
    return report, held


def ask_about_guests(world: World, agents: Sequence[Agent], on_progress: OnProgress) -> list[Question]:
    """Make a dry run, and return the open questions about guests who may be the owner."""
    report = run(world, Request(agents, (world.today - timedelta(days=6), world.today), dry_run=True), on_progress)
    with open_state(world.home, writing=True) as db:
        questions.store(db, filter(_is_about_a_guest, report.questions), world.now)
        return list(filter(_is_about_a_guest, questions.open_questions(db, world.now)))


def _is_about_a_guest(question: Question) -> bool:
    return isinstance(question.intent, Identify)
