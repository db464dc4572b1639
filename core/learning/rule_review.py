"""The weekly review of the rules: those that have held graduate, and those that are obsolete are archived."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.learning import lifecycle
from core.learning.rules import Rule, Status, rules_of, set_status
from core.memory import category_entries
from core.memory.entries import entries_of
from core.memory.long_term import SHELF, Holdings, Shelf, remember, stored_item
from core.openclaw.installation import Agent
from core.store.draft import Draft
from core.store.items import Kind, dictated
from core.text.comparison import Relation, relation_of
from core.wording import Phrase, learning
from core.world import World

IDLE_DAYS = 60


@dataclass(frozen=True)
class Move:
    rule: Rule
    to: Status
    why: Phrase


def review_rules(draft: Draft, world: World, agent: Agent, spared: set[str]) -> list[Move]:
    """`spared` are entries that the owner may yet have restored. Graduation adds nothing that memory holds or held."""
    shelf = world.shelf(agent.workspace)
    moves = [one for one in _moves(draft, world, shelf, spared) if _make(draft, one, world)]
    records = draft.records(shelf.workspace, lifecycle.SHELF)
    for rule in (one.rule for one in moves if one.to is Status.GRADUATED):
        told = records[rule.fingerprint].agent if rule.fingerprint in records else ""
        said_at = world.local_now.replace(rule.day.year, rule.day.month, rule.day.day)
        category_entries.file_copies(
            draft, shelf, remember(draft, shelf, [dictated(rule.text, Kind.RULE, told or agent.id, said_at)])
        )
    return moves


def _make(draft: Draft, move: Move, world: World) -> bool:
    if move.to is Status.ARCHIVED:
        return lifecycle.retire(draft, move.rule, world.local_now)
    return set_status(draft, move.rule, move.to)


def _moves(draft: Draft, world: World, shelf: Shelf, spared: set[str]) -> Iterator[Move]:
    rules = rules_of(draft, shelf.workspace)
    if not (live := [rule for rule in rules if rule.is_live]):
        return
    records, holdings = draft.records(shelf.workspace, SHELF), Holdings(draft, shelf)
    moved = {
        one.fingerprint for one in entries_of(draft, shelf, everywhere=True) if "/.archive/" not in one.file.relative
    }
    moved -= category_entries.copies(draft, shelf.workspace)
    for rule in live:
        tally, record = lifecycle.tally_of(draft, rule, world.local_now), records.get(rule.fingerprint)
        said = max(rule.day, world.day_of(tally.made))  # an archived rule may have been laid down again
        later = (other for other in rules if other.day > said and other.status is not Status.ARCHIVED)
        if record and rule.fingerprint not in moved | spared and not holdings.covers(stored_item(record)):
            yield Move(rule, Status.ARCHIVED, learning.LEFT_MEMORY)
        elif any(relation_of(rule.text, other.text) is Relation.CONFLICT for other in later):
            yield Move(rule, Status.ARCHIVED, learning.SUPERSEDED)
        elif (
            rule.status is Status.ACTIVE
            and (world.today - (tally.active_since or rule.day)).days >= world.ages.unbroken
        ):
            yield Move(rule, Status.GRADUATED, learning.UNBROKEN)
        elif rule.status is Status.PENDING and (world.today - (tally.last_evidence or rule.day)).days >= IDLE_DAYS:
            yield Move(rule, Status.ARCHIVED, learning.IDLE)
