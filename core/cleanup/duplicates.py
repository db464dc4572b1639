"""Duplicates and conflicts among one workspace's entries."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from core.cleanup.layout import Shape, Unit
from core.cleanup.meaning import by_meaning
from core.cleanup.topics import mentions, stand_apart, topic_of
from core.store.draft import MemoryFile
from core.store.findings import Finding, Flaw
from core.text.claims import Claim, claim_of, weight
from core.text.comparison import Relation, could_be_related, relation_of
from core.text.neighbours import Neighbours
from core.text.words import folded

Cosines = Mapping[int, Mapping[int, float]]  # of each entry's closest others

_STANDS_ALONE = 8  # as `weight` counts; a shorter line leans on its heading
_PROCEDURE = re.compile(r"步骤|流程|怎么|如何|\b(?:steps?|how to|procedure|checklist|runbook)\b", re.IGNORECASE)
_EVENT = re.compile(
    r"今天|今日|昨天|[^为除]了|^(?!.*(?:每|以后|固定|默认|不)).*(?:已[^经]|借给|买入|卖出|转给|跑步|收到|支出|收入)"
    r"|\b(?:today|yesterday)\b|^[a-z]+ed\b|^(?:ran|paid|sent|met|went|got|took|had|lent|bought|sold)\b"
)
_ONE_OF_MANY = re.compile(r"提醒|开放|放行|[白黑]名单|订阅|关注|\b(?:remind|open|allow|block|\w+list|subscribe|follow)")


@dataclass
class _Entry:
    unit: Unit
    claim: Claim
    topic: str
    day: date | None  # the latest on which it, or a duplicate of it, was written


def is_comparable(unit: Unit) -> bool:
    return unit.shape not in (Shape.SECTION, Shape.FIELD)


class Pairing:
    def __init__(
        self,
        units: Sequence[Unit],
        cosines: Cosines,
        is_wanted: Callable[[Finding], bool],
        standing: Mapping[MemoryFile, int],
        *,
        by_agent: bool,
    ) -> None:
        """`standing` is higher for a file that a line had better stay in. `by_agent`: agents share the workspace."""
        self._entries = [_Entry(unit, claim_of(unit.text), topic_of(unit), unit.day) for unit in units]
        self._cosines, self._is_wanted, self._standing, self._by_agent = cosines, is_wanted, standing, by_agent

    def findings(self) -> Iterator[Finding]:
        """Yield duplicates, then conflicts. An entry leaves in one finding at most, and for an entry that stays."""
        entries, neighbours = self._entries, Neighbours()
        rivals: dict[int, list[tuple[int, bool]]] = defaultdict(list)
        staying: set[int] = set()
        for number in sorted(range(len(entries)), key=lambda number: self._fullness(entries[number]), reverse=True):
            entry, finding = entries[number], None
            similar = [other for other in self._cosines.get(number, ()) if other in staying]
            for other in dict.fromkeys(neighbours.near(entry.claim) + similar):
                relation, is_sure = self._relation(other, number)
                if relation is Relation.CONFLICT:
                    rivals[number].append((other, is_sure))
                    rivals[other].append((number, is_sure))
                elif relation is Relation.DUPLICATE and (finding := self._duplicate(entries[other], entry)):
                    entries[other].day = max(filter(None, [entries[other].day, entry.day]), default=None)
                    yield finding
                    break
            if not finding:
                staying.add(number)
                neighbours.add(number, entry.claim)
        yield from self._conflicts(rivals, staying)

    def _fullness(self, entry: _Entry) -> tuple[object, ...]:
        unit, standing = entry.unit, self._standing.get(entry.unit.file, 0)
        said = weight([term for term in entry.claim.terms if term not in entry.claim.light])
        return (
            unit.is_pinned,
            said,
            unit.has_more,
            unit.is_rule and standing > 0,
            len(entry.claim.terms),
            standing,
            len(unit.text),
            -unit.start,
        )

    def _duplicate(self, stays: _Entry, goes: _Entry) -> Finding | None:
        """Return the finding, unless the entry must stay. A rule never leaves the file that puts it in every prompt."""
        unloads = self._is_loaded_rule(goes.unit) and not self._is_loaded_rule(stays.unit)
        finding = Finding(Flaw.DUPLICATE, str(goes.unit.file.workspace), (stays.unit.spot, goes.unit.spot), (1,))
        must_stay = unloads or goes.unit.is_pinned or goes.unit.has_more
        return finding if not must_stay and self._is_wanted(finding) else None

    def _is_loaded_rule(self, unit: Unit) -> bool:
        return unit.is_rule and unit.file in self._standing

    def _conflicts(self, rivals: Mapping[int, list[tuple[int, bool]]], staying: set[int]) -> Iterator[Finding]:
        entries, seen = self._entries, set()

        def age(number: int) -> tuple[date, bool]:
            return entries[number].day or date.min, entries[number].claim.changed

        for number in sorted(staying & rivals.keys(), key=lambda number: (age(number), number), reverse=True):
            older = entries[number]
            for other, is_sure in sorted(rivals[number], key=lambda rival: age(rival[0]), reverse=True):
                newer = entries[other]
                is_older = older.day and newer.day and age(number) < age(other)
                is_known = is_sure and is_older and not (older.unit.is_pinned or older.unit.has_more)
                spots = older.unit.spot, newer.unit.spot
                finding = Finding(Flaw.CONFLICT, str(older.unit.file.workspace), spots, (0,) if is_known else ())
                if other in seen and self._is_wanted(finding):
                    yield finding
                    break
            else:
                seen.add(number)

    def _relation(self, staying: int, number: int) -> tuple[Relation | None, bool]:
        """Return how two entries relate, and whether they are surely about the same thing."""
        first, second = self._entries[staying], self._entries[number]
        cosine = self._cosines.get(number, {}).get(staying, 0)
        if not (cosine or could_be_related(first.claim, second.claim)) or self._are_apart(first.unit, second.unit):
            return None, False
        texts, is_sure = [first.unit.text, second.unit.text], True
        if first.topic != second.topic:
            sides = (first, second), (second, first)
            is_sure = all(mentions(theirs.unit.text, mine.topic) for mine, theirs in sides if mine.topic)
            is_short = min(weight(first.claim.terms), weight(second.claim.terms)) < _STANDS_ALONE
            if not is_sure and (is_short or (first.topic and second.topic)):
                return None, False
            for place, mine in enumerate((first, second)):
                if is_sure and mine.topic and not mentions(mine.unit.text, mine.topic):
                    texts[place] = f"{mine.topic} {texts[place]}"
        relation = relation_of(*texts) or by_meaning(first.claim, second.claim, cosine)
        is_row = Shape.ROW in (first.unit.shape, second.unit.shape)
        if (
            relation is Relation.CONFLICT
            and is_row
            and first.unit.text.split("|")[:2] != second.unit.text.split("|")[:2]
        ):
            return None, False
        # Two prohibitions, reminders or open ports may be one that changed, or two.
        adds_up = all(claim.negated or _ONE_OF_MANY.search(claim.text) for claim in (first.claim, second.claim))
        return relation, is_sure and (first.claim.changed or second.claim.changed or not adds_up)

    def _are_apart(self, first: Unit, second: Unit) -> bool:
        """Whether they are labels of lists, orders to two agents, steps of a procedure, or events of two days."""
        if (first.has_more and second.has_more) or stand_apart(first, second) or _nests(first, second):
            return True
        if self._by_agent and first.addressee and second.addressee and first.addressee != second.addressee:
            return True
        if any(unit.shape is Shape.STEP and _PROCEDURE.search(" ".join(unit.headings)) for unit in (first, second)):
            return True
        events = all(_EVENT.search(folded(unit.text)) and not claim_of(unit.text).changed for unit in (first, second))
        return events and first.day != second.day


def _nests(first: Unit, second: Unit) -> bool:
    return first.file == second.file and (first.start in second.span or second.start in first.span)
