"""The optional model's part in a run: one request, and its stored opinions applied to a report."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from core.diary.summary import work_lines
from core.memory.long_term import AddStatus, remember
from core.model import Model
from core.nightly.report import Report
from core.opinion.revision import revise_tasks
from core.store.database import open_state, read_note, transaction, write_note
from core.store.draft import Draft
from core.store.erasure import known_passwords
from core.store.items import Item
from core.store.opinions import delete_opinions, load_opinions, save_opinions, was_asked_about
from core.store.sayings import SAYINGS_LAST
from core.text.secrets import Secrets
from core.wording import Problem, collecting, problems
from core.world import World

_FAILURE = "model failure"
_TEST_TOKENS = 20


def consult(db: sqlite3.Connection, world: World, model: Model, report: Report) -> None:
    """Ask about what is new, and store the answers that hold. Whatever goes wrong is only a warning."""
    from core.opinion.answers import read_answer  # these load all that words a task
    from core.opinion.request import request_for

    delete_opinions(db, before=world.now - SAYINGS_LAST)
    request = request_for(report.digests, load_opinions(db), world.lang, model.room(db, world.today))
    secrets = Secrets(known_passwords(db).union(*(digest.passwords for digest in report.digests)))
    with collecting(report.warnings):
        if request.messages:
            with _noting_failure(db, world):
                answer = model.ask(db, world.today, request.instructions, request.data, request.answer_tokens)
                reading = read_answer(answer or "", request, world.lang, secrets, partial(_is_filed, db, world))
            with transaction(db):
                save_opinions(db, reading.opinions, world.now)
            if reading.refused:
                report.warnings.append(problems.MODEL_PARTLY(count=reading.refused))
        if request.left_out:
            report.warnings.append(problems.MODEL_CAPPED(count=request.left_out))


def try_model(world: World, model: Model) -> None:
    """Ask for one word, within the day's limit. Raises `Problem` if none comes."""
    with open_state(world.home, writing=True) as db, _noting_failure(db, world):
        answer = model.ask(db, world.today, "Answer with the one word OK.", "Are you there?", _TEST_TOKENS)
        if answer == "":
            raise Problem(problems.MODEL_NONSENSE())
    if answer is None:
        raise Problem(problems.MODEL_NOT_TRIED())


def last_failure(world: World) -> str:
    """Return the day and the cause, if the latest request to the model came to nothing."""
    with open_state(world.home, writing=False) as db:
        return read_note(db, _FAILURE) or ""


@contextmanager
def _noting_failure(db: sqlite3.Connection, world: World) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        write_note(db, _FAILURE, f"{world.today} {problem.message.say(world.lang)}")
        raise
    write_note(db, _FAILURE, None)


def _is_filed(db: sqlite3.Connection, world: World, item: Item) -> bool:
    """Whether the item's own words were dealt with: memory holds them, they were removed, or they were asked about."""
    memory = world.memory_of(world.installation.agent(item.agent).workspace)
    try:
        outcomes = remember(Draft(db, world.guard), memory, [item])
    except Problem:  # the run reports it
        return True
    return was_asked_about(db, item) or any(outcome.fate is not AddStatus.ADDED for outcome in outcomes)


def reword_tasks(db: sqlite3.Connection, world: World, report: Report) -> None:
    """Give the tasks, and the summaries' lines about them, the model's wording for as long as a model is set."""
    opinions = load_opinions(db) if world.model else {}
    for part in report.agents if opinions else ():
        for digest in part.digests:
            if revise_tasks(digest, opinions):
                part.lines[digest.day] = work_lines(digest, world.lang, len(world.sharers(part.agent.workspace)))
