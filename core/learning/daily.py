"""All that one agent's days teach, in the run that reads them."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from core.diary.digest import Digest
from core.judge.wishes import Call
from core.learning import job_offers, promotion
from core.learning.learnings import Book, Learning, learnings_of
from core.learning.occurrences import Occurrence, occurrences_in
from core.learning.recurrences import counts_of, gather
from core.learning.retrospective import Retrospective, look_back
from core.learning.rule_checks import watch
from core.memory.long_term import Fate, Outcome, Shelf
from core.store.draft import Draft
from core.store.items import ID_LENGTH
from core.store.proposals import Adopt, Promote
from core.store.questions import Question
from core.text.strings import md5
from core.wording import Problem
from core.world import World

_ASKED_FOR, _RULES, _EDITS = 2.0, 0.8, 0.5  # ranks among the day's questions
_RECENT = timedelta(days=7)
_LINKS_FOR_A_SKILL = 2


@dataclass
class Learnt:
    occurrences: list[Occurrence] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    retrospective: Retrospective | None = None


def learn(
    draft: Draft,
    db: sqlite3.Connection,
    world: World,
    digests: Sequence[Digest],
    outcomes: Sequence[Outcome],
    *,
    redo: bool,
) -> Learnt:
    agent, day = digests[0].agent, digests[-1].day
    shelf = world.shelf(world.installation.agent(agent).workspace)
    unwanted = {outcome.item.fingerprint for outcome in outcomes if outcome.fate is Fate.REMOVED}
    unwanted -= {outcome.item.fingerprint for outcome in outcomes if outcome.fate in (Fate.ADDED, Fate.SAVED)}
    watched = watch(draft, shelf, digests, unwanted, redo=redo)
    gather(draft, shelf, digests, watched.repeats, unwanted, redo=redo)
    learnt = Learnt([*watched.occurrences, *(one for digest in digests for one in occurrences_in(digest, shelf.lang))])
    if day < world.today - _RECENT:  # an old day that is read late raises nothing
        return learnt
    calls = [
        (call, words.session)
        for digest in digests[-2:]
        for call, words in digest.calls_for
        if call is Call.SKILL or digest.day == day
    ]
    asked = any(call is Call.RETROSPECTIVE for call, _ in calls)
    learnt.retrospective = look_back(draft, db, world, agent, learnt.occurrences, day, asked=asked)
    learnt.questions += adoption(agent, learnt.retrospective, day)
    learnt.questions += job_offers.offers(db, world, agent, learnt.occurrences, day)
    learnt.questions += _promotions(
        draft, world, shelf, agent, day, {session for call, session in calls if call is Call.SKILL}
    )
    return learnt


def adoption(agent: str, retrospective: Retrospective, day: date) -> list[Question]:
    rules = retrospective.rules
    return [Question(md5(f"adopt {agent} {rules}")[:ID_LENGTH], Adopt(agent, rules, day), _RULES)] if rules else []


def promotion_of(
    draft: Draft, shelf: Shelf, agent: str, entry: Learning, to: str, today: date, *, asked: bool
) -> Question:
    """The draft is left as it was. Raises `Problem` where the edit cannot be made."""
    rehearsal = draft.branch()
    promotion.promote(rehearsal, shelf, entry, to, today)
    intent = Promote(agent, entry.id, to, promotion.shown_diff(rehearsal, to))
    return Question(md5(f"promote {agent} {entry.id} {to}")[:ID_LENGTH], intent, _ASKED_FOR if asked else _EDITS)


def _promotions(
    draft: Draft, world: World, shelf: Shelf, agent: str, day: date, sessions: set[str]
) -> Iterator[Question]:
    """Only of what we filed ourselves, and only when it has just come up again. `sessions` asked for a skill."""
    recent = [
        one
        for one in counts_of(draft, shelf.workspace).values()
        if any(key >= str(day - timedelta(days=1)) and key.endswith(f" {agent}") for key in one.days)
    ]
    held = {one.id: one for one in learnings_of(draft, shelf.workspace, [Book.LRN, Book.ERR])} if recent else {}
    ready = [(held[one.id], one) for one in recent if one.id in held and (one.fix or held[one.id].book is Book.LRN)]
    wanted = {
        count.session: entry.id
        for entry, count in sorted(ready, key=lambda pair: pair[0].field("logged"))
        if count.session in sessions
    }
    for entry, count in ready:
        asked = entry.id in wanted.values()
        as_skill = asked or (entry.book is Book.ERR and (len(entry.links) >= _LINKS_FOR_A_SKILL or "&&" in count.fix))
        to = promotion.skill_path(entry) if as_skill else promotion.target_of(entry, shelf.workspace)
        if asked or promotion.value_per_file(entry, count, to, shelf.lang) >= promotion.WORTH_IT:
            with suppress(Problem):  # promoted already, or there is no room
                yield promotion_of(draft, shelf, agent, entry, to, world.today, asked=asked)
