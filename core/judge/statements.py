"""Finding, in one message of the owner's, the statements that stand on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from core.judge import cues, patterns, pointers, scope
from core.judge.clauses import RECENT_MESSAGES, Clause, Role, split
from core.judge.pointers import Candidate
from core.judge.wishes import calls_in
from core.store.items import Item, Verdict
from core.text.patterns import lazy
from core.text.secrets import Secrets
from core.text.strings import one_line
from core.text.words import folded, words
from core.transcripts.turns import Action, Turn

LONG_STATEMENT = 110  # words, or Chinese characters
LONG_MESSAGE = 300
LONGEST_STATEMENT = 400  # characters
_SHORTEST = 4
_WHOLE_THOUGHT = 8  # as `_size` counts

# Not the daily log, where agents write down everything.
_STANDING_FILE = r"(?:MEMORY|USER|SOUL|AGENTS|TOOLS|IDENTITY|HEARTBEAT|SKILL|LEARNINGS|rules|preferences)\.md"
_UPKEEP = lazy(  # then the edit is the errand itself, and no sign of a thing to remember
    r"(?:整理|清理|精简|压缩|重写|更新|优化)[^，。]{0,6}(?:记忆|memory)|(?:记忆|memory)[^，。]{0,6}(?:整理|清理|精简|压缩|重写)"
    r"|\b(?:tidy|clean|trim|rewrite|reorgani[sz]e|compress|consolidate)\b[\w ]{0,16}\bmemory"
    r"|(?:新增|补充|安装|创建|变成|做成|完善|\b(?:add(?:ed)?|install|create|build|turn)\b)[^，。,.]{0,16}(?:skill|技能)",
    re.IGNORECASE,
)
_EDITS = {
    Action.WRITE: lazy(rf"(?:^|/){_STANDING_FILE}$"),
    Action.RUN: lazy(rf"(?:>|tee -a) ?[\w./~\"$-]{{0,200}}{_STANDING_FILE}"),
}
_HEADING = lazy(r"^#+ ", re.MULTILINE)
_EXPLICIT = {"write_down", "from_now_on", "said_before"}
_BARE_SCOPE = {"from_now_on", "universal", "stands_alone", "specific"}


@dataclass
class _Statement:
    """Neighbouring clauses, with the cues that markers around them lend them."""

    clauses: list[Clause]
    marks: set[str]

    @property
    def plain(self) -> str:
        parts = [clause.plain for clause in self.clauses]
        return (", " if sum(map(str.isascii, parts)) * 2 > len(parts) else "，").join(parts)

    @property
    def evidence(self) -> set[str]:
        return self.marks | cues.found_in(self.plain)

    @property
    def is_momentary(self) -> bool:
        opening = self.clauses[0].plain
        acts = scope.ONE_ACT.search(opening) and not patterns.CONDITION.search(opening)
        return bool(acts or scope.FALLBACK.search(opening) or scope.POINTING.search(opening))


def judge(turn: Turn, clauses: list[Clause], agent: str, secrets: Secrets) -> Iterator[Item]:
    """Yield the items of the owner's message, then what it points at in the turn before."""

    def as_item(candidate: Candidate, pointer: str = "") -> Item:
        evidence = tuple(sorted(candidate.evidence))
        source = (agent, turn.session, turn.entry, turn.time, turn.sender)
        return Item(candidate.text, candidate.kind, cues.grade(evidence), evidence, *source, pointer)

    if (reading := _read(turn.text, tuple(clauses), _surroundings(turn))) is None:
        return
    candidates, loose = reading
    items = [as_item(candidate) for candidate in candidates]
    yield from items
    meant = None
    if loose and pointers.points_back(loose, clauses) and not calls_in(turn.text):
        meant = pointers.meant_in_quote(turn, secrets) if turn.quote else pointers.meant_in_reply(turn, loose, secrets)
        if turn.before_text and not (meant or turn.quote or turn.before_recalls or turn.before_foreign):
            # The agent only said "OK", so the owner means their own last message.
            earlier = split(turn.before_text, secrets)
            statements, _ = _statements(earlier)
            for statement in statements:
                statement.marks.update(loose.marks)
            yield from map(as_item, _candidates(turn.before_text, earlier, statements, frozenset()))
    elif all(item.verdict is Verdict.NOTE for item in items):
        meant = pointers.confirmed_fix(turn, clauses, secrets)
    if meant:
        pointer = loose or clauses[0]
        yield as_item(meant, one_line(turn.text[pointer.start : pointer.end]))


@lru_cache(maxsize=RECENT_MESSAGES)
def _read(
    message: str, clauses: tuple[Clause, ...], surroundings: frozenset[str]
) -> tuple[list[Candidate], Clause | None] | None:
    """Return the candidates and any loose marker, or None where the owner takes the message back."""
    if any(patterns.TAKEN_BACK.search(clause.plain) for clause in clauses):
        return None
    statements, loose = _statements(list(clauses))
    return list(_candidates(message, list(clauses), statements, surroundings)), loose


def _candidates(
    message: str, clauses: list[Clause], statements: list[_Statement], surroundings: frozenset[str]
) -> Iterator[Candidate]:
    for statement in statements:
        text = one_line(message[statement.clauses[0].start : statement.clauses[-1].end])
        evidence = statement.evidence | {"stands_alone"}
        if len(text) > LONGEST_STATEMENT or not cues.kind_of(evidence | surroundings) or _is_vetoed(statement, clauses):
            continue
        # The agent also edits these files when it is asked to, which says nothing about the words that asked.
        momentary = statement.is_momentary or _qualifies_an_errand(statement, clauses)
        evidence |= surroundings - ({"agent_noted_it"} if momentary and not cues.is_firm(evidence) else set())
        if kind := cues.kind_of(evidence):
            yield Candidate(text, kind, evidence | _circumstances(statement, clauses, evidence, momentary=momentary))


def _statements(clauses: list[Clause]) -> tuple[list[_Statement], Clause | None]:
    """Group the clauses into statements. Also return any loose marker: one with nothing here to speak of.

    A marker speaks of the statement after it, or of each line of a list; with none after it, of the one before.
    """
    statements: list[_Statement] = []
    markers: list[tuple[Clause, int]] = []  # each with the number of statements before it
    previous = None
    for clause in _with_reports_as_content(clauses):
        if clause.role is Role.MARKER:
            markers.append((clause, len(statements)))
        elif clause.role is Role.CONTENT:
            if not (previous and previous.role is Role.CONTENT and _runs_on(statements[-1], clause, clauses)):
                statements.append(_Statement([], set()))
            statements[-1].clauses.append(clause)
            statements[-1].marks |= set(clause.marks)
        previous = clause

    loose = None
    for marker, place in markers:
        meant = _meant_by(marker, statements[:place], statements[place:], clauses)
        for statement in meant:
            statement.marks |= set(marker.marks)
        if not meant and set(marker.marks) & {"write_down", "from_now_on"}:
            loose = marker
    return statements, loose


def _with_reports_as_content(clauses: list[Clause]) -> Iterator[Clause]:
    """Count a report as content where it stands inside a sentence, or says what was decided or who one is."""
    for before, clause, after in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        inside = all(
            side and side.role is Role.CONTENT and side.sentence == clause.sentence for side in (before, after)
        )
        if clause.role is Role.REPORT and (inside or cues.is_firm(cues.found_in(clause.plain))):
            yield Clause(clause.start, clause.end, clause.plain, clause.closing, clause.sentence, clause.listed)
        else:
            yield clause


def _runs_on(statement: _Statement, clause: Clause, clauses: list[Clause]) -> bool:
    """Whether the clause joins the statement. A new sentence does if it explains it, or if one needs the other."""
    last = statement.clauses[-1]
    if clause.aside or "write_down" in clause.marks:
        return False
    if last.sentence == clause.sentence:
        return True
    sentence = _Statement([other for other in clauses if other.sentence == clause.sentence], set())
    if sentence.clauses[-1].end - statement.clauses[0].start > LONGEST_STATEMENT:
        return False
    if clause.listed:  # steps under a heading such as "from now on, publish like this:"
        return not statement.clauses[0].listed and cues.is_firm(statement.evidence)
    if cues.DANGLING.search(clause.plain) and scope.STANDING.search(sentence.plain):
        return True
    if any(other.role is not Role.CONTENT for other in sentence.clauses) or scope.ONE_ACT.search(clause.plain):
        return False
    if cues.is_firm(sentence.evidence) or statement.is_momentary or "\n" in last.closing:
        return False
    return len(words(statement.plain + sentence.plain)) <= LONG_STATEMENT // 2


def _meant_by(
    marker: Clause, before: list[_Statement], after: list[_Statement], clauses: list[Clause]
) -> list[_Statement]:
    def next_to(start: int, end: int) -> bool:
        between = (clause for clause in clauses if start <= clause.start and clause.end <= end)
        return all(clause.role in (Role.FILLER, Role.MARKER, Role.REPORT) for clause in between)

    last = before[-1] if before and next_to(before[-1].clauses[-1].end, marker.start) else None
    coming = after[0] if after and next_to(marker.end, after[0].clauses[0].start) else None
    if coming and coming.clauses[0].listed:
        return [statement for statement in after if statement.clauses[0].listed]
    if marker.deictic and not (marker.announces and coming):
        # "That" is often the agent's last reply, and the words beside it only a comment on it.
        if last and _size(last.plain) >= _WHOLE_THOUGHT and not _is_comment(last):
            return [last]
        return [coming] if coming and _is_rule(coming) and not _is_comment(coming) else []
    if last and _size(last.plain) < _SHORTEST:
        last = None
    if last and coming and not marker.announces and marker.sentence == last.clauses[-1].sentence:
        return [last, coming] if cues.kind_of(coming.evidence) else [last]
    nearest = coming or last
    return [nearest] if nearest else []


def _is_rule(statement: _Statement) -> bool:
    evidence, plain = statement.evidence, statement.plain
    if cues.is_firm(evidence) or evidence & {"binding", "if_then"}:
        return True
    is_order = "directive" in evidence and not re.match(r"我|i\b", plain)
    return is_order and not statement.is_momentary and _size(plain) >= _WHOLE_THOUGHT


def _is_comment(statement: _Statement) -> bool:
    return len(statement.clauses) == 1 and bool(cues.DANGLING.search(statement.plain))


def _size(text: str) -> int:
    """Count a Latin word as two and a Chinese character as one, which is about what they say."""
    return sum(2 if word.isascii() else 1 for word in words(text))


def _is_vetoed(statement: _Statement, clauses: list[Clause]) -> bool:
    if _size(cues.DANGLING.sub(" ", scope.UNIVERSAL.sub(" ", scope.FROM_NOW_ON.sub(" ", statement.plain)))) < _SHORTEST:
        return True
    sentences = {clause.sentence for clause in statement.clauses}
    around = [clause.plain for clause in clauses if clause.sentence in sentences]
    return any(scope.ONLY_ONCE.search(clause) or patterns.SUPPOSING.search(clause) for clause in around)


def _circumstances(statement: _Statement, clauses: list[Clause], evidence: set[str], *, momentary: bool) -> set[str]:
    last, plain, firm = statement.clauses[-1], statement.plain, cues.is_firm(evidence)
    after = next((clause for clause in clauses if clause.start >= last.end), None)
    is_question = after and after.sentence == last.sentence and after.role is Role.QUESTION
    asks = after and is_question and _size(after.plain) < _WHOLE_THOUGHT
    busy = any(clause.role in (Role.ONE_OFF, Role.QUESTION, Role.REPORT, Role.BORROWED) for clause in clauses)
    signs = {
        "dangling": len(statement.clauses) == 1 and cues.DANGLING.search(plain),
        "unsure": asks and not evidence & {"write_down", "said_before"},
        "in_a_brief": not evidence & _EXPLICIT and _follows_a_task(statement, clauses),
        "scrap": _size(plain) <= _SHORTEST + 1 and evidence <= {"stands_alone", "write_down", "specific"},
        "no_order": {name for name in evidence if name in cues.CUES} <= _BARE_SCOPE,
        "long": len(words(plain)) > LONG_STATEMENT,
        "timeless": not momentary and _size(plain) >= _WHOLE_THOUGHT,
        "implied": not firm,
        "of_the_moment": momentary and not firm,
        "amid_a_task": busy and not firm,
    }
    return {name for name, holds in signs.items() if holds}


def _qualifies_an_errand(statement: _Statement, clauses: list[Clause]) -> bool:
    first = statement.clauses[0]
    before = (clause for clause in clauses if clause.sentence == first.sentence and clause.end <= first.start)
    return not first.aside and any(clause.role is Role.ONE_OFF for clause in before)


def _follows_a_task(statement: _Statement, clauses: list[Clause]) -> bool:
    """Whether the message opened by asking for one job, and has not turned to something else since."""
    first = next(clause for clause in clauses if clause.role is not Role.FILLER)
    if first is statement.clauses[0] and patterns.CONDITION.search(statement.plain):
        return False
    if any(clause.aside for clause in clauses if clause.start <= statement.clauses[0].start):
        return False
    return bool(patterns.TASK.search(first.plain)) and not cues.is_firm(cues.found_in(first.plain) | set(first.marks))


def _surroundings(turn: Turn) -> frozenset[str]:
    evidence = set()
    edits = (call for call in turn.calls if ".md" in call.target and call.action in _EDITS and not call.failed)
    if any(_EDITS[call.action].search(call.target) for call in edits) and not _UPKEEP.search(folded(turn.text[:200])):
        evidence.add("agent_noted_it")
    if (len(turn.text) > LONG_MESSAGE and len(words(turn.text)) > LONG_MESSAGE) or _HEADING.search(turn.text):
        evidence.add("pasted")
    return frozenset(evidence)
