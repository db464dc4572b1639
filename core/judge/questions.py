"""The questions that items raise: is this worth keeping, and which of two statements stands."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from core.judge.history import are_alike
from core.memory.entries import entries_of
from core.memory.long_term import LongTermMemory, MemoryContents, stored_item
from core.memory.removals import Removal, Removals
from core.store.draft import Draft
from core.store.entries import Entry
from core.store.items import Item, Kind, Verdict, best_first
from core.store.ledger import LONG_TERM
from core.store.proposals import Keep
from core.store.questions import Question, question
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.forms_of_address import choices_in
from core.text.neighbours import Neighbours
from core.text.overlap import share, subjects
from core.text.strings import width
from core.text.succession import contradicts, succession
from core.text.words import terms_of
from core.wording import Problem

_NO_RIVAL = {"of_the_moment", "in_a_brief", "pasted", "owner_dropped", "model_doubts"}
_WIDEST = 240  # of an item that is asked about; a Chinese character takes two
_MOST_COMPARED = 3000  # entries; of more, only those that share a word with an item are compared
_SAME_MATTER = 0.75


class SimilarEntries:
    """Finds the entries that repeat or contradict a text, without comparing it with all of them."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries, self._neighbours = entries, Neighbours()
        for number, entry in enumerate(entries):
            self._neighbours.add(number, claim_of(entry.text))

    def related(self, text: str, relation: Relation) -> Iterator[Entry]:
        near = (self._entries[number] for number in self._neighbours.near(claim_of(text)))
        return (entry for entry in near if relation_of(entry.text, text) is relation)


def items_to_ask_about(draft: Draft, memory: LongTermMemory, items: Sequence[Item]) -> Iterator[Keep]:
    """Yield the items that contradict an entry or are doubtful. Call it once the kept items are in the draft."""
    latest = {item.fingerprint: item for item in sorted(items, key=lambda item: item.time.timestamp())}
    if not latest:
        return
    holdings = cache(partial(MemoryContents, draft, memory))  # only a doubtful item needs them
    records = draft.records(memory.workspace, LONG_TERM)
    removals = Removals(draft, [memory.main, memory.companion], records.values())
    entries = []
    with suppress(Problem):  # an unreadable file sends additions to its companion, and is reported there
        entries = list(entries_of(draft, memory))
    if len(entries) > _MOST_COMPARED:
        terms = {term for item in latest.values() for term in terms_of(f"{item.text} {item.owners_view}")[0]}
        entries = [entry for entry in entries if not terms.isdisjoint(terms_of(entry.lines[0])[0])]
    similar, ours = SimilarEntries(entries), {mark: stored_item(record) for mark, record in records.items()}

    def related(item: Item, relation: Relation) -> Iterator[Entry]:
        if item.kind is Kind.LESSON or _NO_RIVAL & set(item.evidence):
            return
        yield from similar.related(item.text, relation)
        if relation is Relation.CONFLICT and choices_in(item.owners_view):
            for entry in entries:
                said = ours.get(entry.fingerprint)
                if contradicts(said.owners_view if said else entry.statement, item.owners_view):
                    yield entry

    def is_older(entry: Entry, item: Item) -> bool:
        """What was said to another agent of the workspace is no rival."""
        said = ours.get(entry.fingerprint)
        is_for_another = said and said.agent not in ("", item.agent) and not entry.by_hand
        return entry.fingerprint != item.fingerprint and not is_for_another and (not said or said.time < item.time)

    for item in latest.values():
        # What somebody wrote by hand may hold a credential, which must not be stored or shown.
        rivals = (entry for entry in related(item, Relation.CONFLICT) if is_older(entry, item) and not entry.is_secret)
        if rival := next(rivals, None):
            yield Keep([item], rival.text)
        elif item.verdict is Verdict.ASK:
            is_known = holdings().covers(item) or any(related(item, Relation.DUPLICATE))
            if not is_known and removals.bar(item) not in (Removal.REMOVED, Removal.UNDONE):
                yield Keep([item])


def questions_of(intents: Sequence[Keep]) -> list[Question]:
    """Make the questions. Words said to several agents are asked about once, and so is a message or a matter."""
    by_id: dict[str, Keep] = {}
    for intent in sorted(intents, key=lambda intent: best_first(intent.item)):
        if (name := question(intent).id) in by_id:
            by_id[name].items += intent.items
        elif intent.old or intent.anew or _is_worth_asking(intent.item, by_id.values()):
            by_id[name] = Keep(list(intent.items), intent.old, intent.anew)
    return list(map(question, by_id.values()))


def is_settled_by(asked: Question, kept: Sequence[Item]) -> bool:
    """Whether one of the kept items gives a newer value, or says what the question is about, to any agent."""
    intent = asked.intent
    if not isinstance(intent, Keep):
        return False
    newer = (other for other in kept if other.agent == intent.item.agent and other.time > intent.item.time)
    if any(succession(intent.item.owners_view, other.owners_view) for other in newer):
        return True
    return not intent.old and any(_says_the_same(intent.item, other) for other in kept)


def _is_worth_asking(item: Item, better: Iterable[Keep]) -> bool:
    if item.saved_in or "dangling" in item.evidence or width(item.text) > _WIDEST:
        return False
    others = (intent.item for intent in better if not intent.old)
    return not any(_is_same_message(item, other) or _says_the_same(item, other) for other in others)


def _is_same_message(item: Item, other: Item) -> bool:
    return (item.agent, item.session, item.entry) == (other.agent, other.session, other.entry)


def _says_the_same(item: Item, other: Item) -> bool:
    """Whether the other holds most of the item's subjects, and does not say otherwise of them."""
    if share(subjects(item.text), subjects(other.text)) >= _SAME_MATTER:
        return relation_of(other.text, item.text) is not Relation.CONFLICT
    return are_alike(item.text, other.text)
