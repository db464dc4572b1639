"""The weekly review of the rules: those that have held graduate, and those that are obsolete are archived."""

from collections.abc import Iterator

from msgspec import Struct

from core.learning import rules
from core.learning.rules import Rule, Status
from core.memory import category_entries
from core.memory.entries import entries_of
from core.memory.long_term import MemoryContents, remember, stored_item
from core.openclaw.installation import Agent
from core.store.draft import Draft
from core.store.items import Kind, dictated
from core.store.ledger import LONG_TERM
from core.store.markdown import unescaped
from core.text.comparison import Relation, relation_of
from core.wording import Phrase, learning
from core.world import World

_IDLE_DAYS = 60


class Move(Struct, frozen=True):
    agent: str
    rule: Rule
    to: Status
    why: Phrase


def review_rules(draft: Draft, world: World, agent: Agent, spared: set[str]) -> list[Move]:
    """`spared` are entries that the owner may yet restore. Graduation adds nothing that memory holds or held."""
    memory, moves = world.memory_of(agent.workspace), []
    for rule, to, why in list(_due(draft, world, agent, spared)):
        if rules.archive(draft, rule, world.local_now) if to is Status.ARCHIVED else rules.update(draft, rule, to):
            moves.append(Move(agent.id, rule, to, why))
            if to is Status.GRADUATED:
                said_at = world.local_now.replace(rule.day.year, rule.day.month, rule.day.day)
                item = dictated(rule.text, Kind.RULE, rules.agent_of(draft, rule) or agent.id, said_at)
                category_entries.file_copies(draft, memory, remember(draft, memory, [item]))
    return moves


def _due(draft: Draft, world: World, agent: Agent, spared: set[str]) -> Iterator[tuple[Rule, Status, Phrase]]:
    memory, held = world.memory_of(agent.workspace), rules.rules_of(draft, agent.workspace)
    if not (live := [rule for rule in held if rule.is_live]):
        return
    records, holdings = draft.records(memory.workspace, LONG_TERM), MemoryContents(draft, memory)
    entries = entries_of(draft, memory, everywhere=True)
    elsewhere = {entry.fingerprint for entry in entries if "/.archive/" not in entry.file.relative}
    elsewhere -= category_entries.copies(draft, memory.workspace)
    for rule in live:
        tally, record = rules.tally_of(draft, rule, world.local_now), records.get(rule.fingerprint)
        said = max(rule.day, world.day_of(tally.made))  # an archived rule may have been laid down again
        later = (other for other in held if other.day > said and other.status is not Status.ARCHIVED)
        days_active = (world.today - (tally.active_since or rule.day)).days
        if record and rule.fingerprint not in elsewhere | spared and not holdings.covers(stored_item(record)):
            yield rule, Status.ARCHIVED, learning.LEFT_MEMORY
        elif not record and rule.fingerprint not in elsewhere and _is_from_a_correction(draft, rule):
            yield rule, Status.ARCHIVED, learning.NEVER_KEPT
        elif any(relation_of(rule.text, other.text) is Relation.CONFLICT for other in later):
            yield rule, Status.ARCHIVED, learning.SUPERSEDED
        elif rule.status is Status.ACTIVE and days_active >= world.ages.unbroken:
            yield rule, Status.GRADUATED, learning.UNBROKEN
        elif rule.status is Status.PENDING and (world.today - (tally.last_evidence or rule.day)).days >= _IDLE_DAYS:
            yield rule, Status.ARCHIVED, learning.IDLE


def _is_from_a_correction(draft: Draft, rule: Rule) -> bool:
    """Whether a run made the rule. Earlier releases made one of a doubtful correction too."""
    agent = rules.agent_of(draft, rule)
    return unescaped(rule.reason) in (wording.format(agent=agent) for wording in learning.CORRECTED.wordings())
