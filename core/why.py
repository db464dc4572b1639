"""`why`: finding the item or entry that the owner asks about."""

from collections.abc import Sequence
from typing import NamedTuple

from core.judge.grades import BESIDE, DIMENSIONS, LEANS, weight_of
from core.memory.category_entries import DETAIL_SHELF
from core.memory.entries import entries_in, lasting_files
from core.memory.long_term import stored_item
from core.memory.lookup import has_words_of, named_by
from core.nightly.recent import recent
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.store.database import open_state
from core.store.draft import Draft
from core.store.entries import Entry
from core.store.items import Item
from core.store.ledger import LONG_TERM, Standing
from core.store.proposals import Keep
from core.store.questions import DAY_MARK, Question, noted_day, open_questions
from core.store.sayings import sayings
from core.text.dates import is_day, parse_day
from core.world import World

_STRONG = 0.2  # the points from which a doubt is named


class Origin(NamedTuple):
    items: list[Item]  # none where somebody wrote the entries by hand
    entries: list[Entry]


def find_origin(world: World, agents: Sequence[Agent], query: str, on_progress: OnProgress) -> Origin:
    """Look among the open questions, then in what we recorded, then in what a run would find, then in the files."""
    name, _, suffix = query.partition(DAY_MARK)
    day = None
    if suffix.isdecimal() and is_day(suffix):
        query, day = name, parse_day(suffix, world.today)
    workspaces = dict.fromkeys([*(agent.workspace for agent in agents), world.shared_workspace])
    with open_state(world.home, writing=False) as db:
        draft, day = Draft(db, world.guard), day or noted_day(db, query.removeprefix("#"))
        entries = [entry for place in workspaces for entry in entries_in(draft, lasting_files(world.memory_of(place)))]
        annotated = {entry.fingerprint for entry in entries if has_words_of(query, entry.whole)}
        if len(annotated) == 1 and not named_by(query, entries):  # by words that the owner added to the line
            query = annotated.pop()
        ledgers = [draft.records(place, shelf) for place in workspaces for shelf in (LONG_TERM, DETAIL_SHELF)]
        written = [record for ledger in ledgers for record in ledger.values() if record.standing is Standing.WRITTEN]
        agent_ids = {agent.id for agent in agents}
        known = [item for item in [*map(stored_item, written), *sayings(db)] if item.agent in agent_ids]
        items = _asked_about(open_questions(db, world.now), query) or named_by(query, known)
    if not items:
        report = recent(world, agents, on_progress, day)
        pending = [item for agent in report.agents for item in agent.items]
        items = _asked_about(report.questions, query) or named_by(query, pending)
    fingerprints = {item.fingerprint for item in items} or {entry.fingerprint for entry in named_by(query, entries)}
    return Origin(items, [entry for entry in entries if entry.fingerprint in fingerprints])


def grounds_for(item: Item, dimension: int) -> list[str]:
    """Return the signs that raise one score, the heaviest first."""
    signs = (name for name in item.evidence if name in DIMENSIONS[dimension] and weight_of(name) > 0)
    return sorted(signs, key=lambda name: -weight_of(name))


def doubts_about(item: Item) -> list[str]:
    """Return the signs that lower all scores, the heaviest first."""
    signs = (
        name
        for name in item.evidence
        if name != "statement" and (weight_of(name) <= -_STRONG or name in (LEANS, BESIDE))
    )
    return sorted(signs, key=weight_of)


def _asked_about(questions: Sequence[Question], name: str) -> list[Item]:
    intents = (question.intent for question in questions if question.id == name.lstrip("#"))
    return [intent.item for intent in intents if isinstance(intent, Keep)]
