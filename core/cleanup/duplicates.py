"""Duplicates and conflicts among one workspace's entries."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from core.cleanup.layout import addressee_of, is_pinned, is_rule, spot_of
from core.cleanup.meaning import by_meaning
from core.cleanup.rewording import compare
from core.cleanup.topics import mentions, stand_apart, topic_of
from core.store.draft import MemoryFile
from core.store.entries import Entry, Shape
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
class _Line:
    """An entry, with what it is compared by."""

    entry: Entry
    claim: Claim
    topic: str
    day: date | None  # the latest on which it, or a duplicate of it, was written


def is_comparable(entry: Entry) -> bool:
    return entry.shape not in (Shape.SECTION, Shape.FIELD)


class Pairing:
    def __init__(
        self,
        entries: Sequence[Entry],
        cosines: Cosines,
        is_wanted: Callable[[Finding], bool],
        standing: Mapping[MemoryFile, int],
        *,
        by_agent: bool,
    ) -> None:
        """`standing` is higher for a file that a line had better stay in. `by_agent`: agents share the workspace."""
        self._lines = [_Line(entry, claim_of(entry.statement), topic_of(entry), entry.day) for entry in entries]
        self._cosines, self._is_wanted, self._standing, self._by_agent = cosines, is_wanted, standing, by_agent

    def findings(self) -> Iterator[Finding]:
        """Yield duplicates, then conflicts. An entry leaves in one finding at most, and for an entry that stays."""
        lines, neighbours = self._lines, Neighbours()
        rivals: dict[int, list[tuple[int, bool]]] = defaultdict(list)
        staying: set[int] = set()
        for number in sorted(range(len(lines)), key=lambda number: self._fullness(lines[number]), reverse=True):
            line, finding = lines[number], None
            similar = [other for other in self._cosines.get(number, ()) if other in staying]
            for other in dict.fromkeys(neighbours.near(line.claim) + similar):
                relation, is_sure = self._relation(other, number)
                if relation is Relation.CONFLICT:
                    rivals[number].append((other, is_sure))
                    rivals[other].append((number, is_sure))
                elif relation is Relation.DUPLICATE and (finding := self._duplicate(lines[other].entry, line.entry)):
                    lines[other].day = max(filter(None, [lines[other].day, line.day]), default=None)
                    yield finding
                    break
            if not finding:
                staying.add(number)
                neighbours.add(number, line.claim)
        yield from self._conflicts(rivals, staying)

    def _fullness(self, line: _Line) -> tuple[object, ...]:
        entry, standing = line.entry, self._standing.get(line.entry.file, 0)
        said = weight([term for term in line.claim.terms if term not in line.claim.light])
        return (
            is_pinned(entry),
            said,
            entry.has_more,
            self._is_loaded_rule(entry),
            len(line.claim.terms),
            standing,
            len(entry.statement),
            -entry.start,
        )

    def _duplicate(self, stays: Entry, goes: Entry) -> Finding | None:
        """Return the finding, unless the entry must stay. A rule never leaves the file that puts it in every prompt."""
        unloads = self._is_loaded_rule(goes) and not self._is_loaded_rule(stays)
        finding = Finding(Flaw.DUPLICATE, str(goes.file.workspace), (spot_of(stays), spot_of(goes)), (1,))
        must_stay = unloads or is_pinned(goes) or goes.has_more
        return finding if not must_stay and self._is_wanted(finding) else None

    def _is_loaded_rule(self, entry: Entry) -> bool:
        return entry.file in self._standing and is_rule(entry)

    def _conflicts(self, rivals: Mapping[int, list[tuple[int, bool]]], staying: set[int]) -> Iterator[Finding]:
        lines, seen = self._lines, set()

        def age(number: int) -> tuple[date, bool]:
            return lines[number].day or date.min, lines[number].claim.changed

        for number in sorted(staying & rivals.keys(), key=lambda number: (age(number), number), reverse=True):
            older = lines[number]
            for other, is_sure in sorted(rivals[number], key=lambda rival: age(rival[0]), reverse=True):
                newer = lines[other]
                is_older = older.day and newer.day and age(number) < age(other)
                is_known = is_sure and is_older and not (is_pinned(older.entry) or older.entry.has_more)
                spots = spot_of(older.entry), spot_of(newer.entry)
                finding = Finding(Flaw.CONFLICT, str(older.entry.file.workspace), spots, (0,) if is_known else ())
                if other in seen and self._is_wanted(finding):
                    yield finding
                    break
            else:
                seen.add(number)

    def _relation(self, staying: int, number: int) -> tuple[Relation | None, bool]:
        """Return how two entries relate, and whether they are surely about the same thing."""
        first, second = self._lines[staying], self._lines[number]
        cosine = self._cosines.get(number, {}).get(staying, 0)
        share_words = could_be_related(first.claim, second.claim)
        if not (cosine or share_words) or self._are_apart(first.entry, second.entry):
            return None, False
        texts, is_sure = [first.entry.statement, second.entry.statement], True
        if first.topic != second.topic:
            sides = (first, second), (second, first)
            is_sure = all(mentions(theirs.entry.statement, mine.topic) for mine, theirs in sides if mine.topic)
            is_short = min(weight(first.claim.terms), weight(second.claim.terms)) < _STANDS_ALONE
            if not is_sure and (is_short or (first.topic and second.topic)):
                return None, False
            for place, mine in enumerate((first, second)):
                if is_sure and mine.topic and not mentions(mine.entry.statement, mine.topic):
                    texts[place] = f"{mine.topic} {texts[place]}"
        by_words = compare(*texts) if share_words else None
        relation = by_words or by_meaning(first.claim, second.claim, cosine)
        if relation is Relation.CONFLICT and _are_rows_of_two_things(first.entry, second.entry):
            return None, False
        # Two prohibitions, reminders or open ports may be one that changed, or two.
        adds_up = all(claim.negated or _ONE_OF_MANY.search(claim.text) for claim in (first.claim, second.claim))
        is_sure = is_sure and relation is relation_of(*texts)  # the owner settles what took more guessing
        return relation, is_sure and (first.claim.changed or second.claim.changed or not adds_up)

    def _are_apart(self, first: Entry, second: Entry) -> bool:
        """Whether they are labels of lists, orders to two agents, steps of a procedure, or events of two days."""
        if (first.has_more and second.has_more) or stand_apart(first, second) or _nests(first, second):
            return True
        if self._by_agent and len({addressee_of(first), addressee_of(second)} - {""}) > 1:
            return True
        if any(entry.shape is Shape.STEP and _PROCEDURE.search(" ".join(entry.headings)) for entry in (first, second)):
            return True
        texts = first.statement, second.statement
        events = all(_EVENT.search(folded(text)) and not claim_of(text).changed for text in texts)
        return events and first.day != second.day


def _nests(first: Entry, second: Entry) -> bool:
    return first.file == second.file and (first.start in second.span or second.start in first.span)


def _are_rows_of_two_things(first: Entry, second: Entry) -> bool:
    is_row = Shape.ROW in (first.shape, second.shape)
    return is_row and first.statement.split("|")[:2] != second.statement.split("|")[:2]
