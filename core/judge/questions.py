"""The questions that a run's items raise: is this worth keeping, and which of two statements stands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from core.judge.history import are_alike
from core.memory.entries import entries_of
from core.memory.long_term import SHELF, Holdings, Shelf, stored_item
from core.memory.removals import Bar, Removals
from core.store.draft import Draft
from core.store.items import Item, Kind, Verdict, best_first
from core.store.proposals import Keep
from core.store.questions import Question, question
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.neighbours import Neighbours
from core.wording import Problem

_NO_RIVAL = {"of_the_moment", "in_a_brief", "pasted", "owner_dropped", "model_doubts"}


def items_to_ask_about(draft: Draft, shelf: Shelf, items: Sequence[Item]) -> Iterator[Keep]:
    """Call it once the kept items are in the draft."""
    latest = {item.fingerprint: item for item in sorted(items, key=lambda item: item.time.timestamp())}
    if not latest:
        return
    holdings, records = Holdings(draft, shelf), draft.records(shelf.workspace, SHELF)
    removals = Removals(draft, [shelf.main, shelf.companion], records.values())
    entries, neighbours = [], Neighbours()
    with suppress(Problem):  # an unreadable file sends additions to its companion, and is reported there
        entries = list(entries_of(draft, shelf))
    for number, entry in enumerate(entries):
        neighbours.add(number, claim_of(entry.text))

    def is_older(number: int, item: Item) -> bool:
        record = records.get(entries[number].fingerprint)
        return entries[number].fingerprint != item.fingerprint and (not record or stored_item(record).time < item.time)

    for item in latest.values():
        near = (
            [] if item.kind is Kind.LESSON or _NO_RIVAL & set(item.evidence) else neighbours.near(claim_of(item.text))
        )
        rivals = (
            entries[number]
            for number in near
            if is_older(number, item) and relation_of(entries[number].text, item.text) is Relation.CONFLICT
        )
        # What somebody wrote by hand may hold a credential, which must not be stored or shown.
        if rival := next((entry.text for entry in rivals if not entry.is_secret), None):
            yield Keep([item], rival)
        elif item.verdict is Verdict.ASK:
            copies = (relation_of(entries[number].text, item.text) is Relation.DUPLICATE for number in near)
            known = holdings.covers(item) or any(copies) or removals.bar(item) in (Bar.REMOVED, Bar.UNDONE)
            yield from [] if known else [Keep([item])]


def questions_of(intents: Sequence[Keep]) -> list[Question]:
    """Words said to several agents, or said twice in different ways, are asked about once."""
    found: dict[str, Keep] = {}
    for intent in sorted(intents, key=lambda intent: best_first(intent.item)):
        if (name := question(intent).id) in found:
            found[name].items += intent.items
        elif intent.old or not any(_is_alike(one, intent.items) for one in found.values()):
            found[name] = Keep(list(intent.items), intent.old, intent.anew)
    return list(map(question, found.values()))


def is_settled_by(asked: Question, others: Sequence[Item]) -> bool:
    return isinstance(asked.intent, Keep) and _is_alike(asked.intent, others)


def _is_alike(intent: Keep, others: Sequence[Item]) -> bool:
    mine = intent.item
    return not intent.old and any(mine.agent == one.agent and are_alike(mine.text, one.text) for one in others)
