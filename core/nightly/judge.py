"""Finding, in one message of the owner's, the statements that stand on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.memory.items import Item
from core.nightly import cues, patterns
from core.nightly.clauses import Clause, Role
from core.openclaw.calls import Action
from core.openclaw.turns import Turn
from core.text import one_line, words

LONG_STATEMENT = 90  # words, or Chinese characters
LONG_MESSAGE = 300
LONGEST_STATEMENT = 400  # characters
_SHORTEST = 4

_MEMORY_FILE = re.compile(r"(?:^|/)(?:MEMORY|USER|SOUL|AGENTS|TOOLS|IDENTITY)\.md$")
_HEADING = re.compile(r"^#+ ", re.MULTILINE)
_EXPLICIT = {"write_down", "from_now_on"}


@dataclass
class _Statement:
    """Neighbouring clauses of one sentence, with the cues that markers around them lend them."""

    clauses: list[Clause]
    marks: set[str]

    @property
    def sentence(self) -> int:
        return self.clauses[0].sentence


def judge(turn: Turn, clauses: list[Clause], agent: str) -> Iterator[Item]:
    for statement in _statements(clauses):
        text = one_line(turn.text[statement.clauses[0].start : statement.clauses[-1].end])
        plain = (", " if text.isascii() else "，").join(clause.plain for clause in statement.clauses)
        evidence = _evidence(statement, plain)
        kind = cues.kind_of(evidence)
        if kind is None or len(text) > LONGEST_STATEMENT or _is_vetoed(statement, plain, clauses):
            continue
        evidence |= _doubts(statement, plain, clauses, evidence) | _surroundings(turn)
        scores = cues.grade(evidence)
        yield Item(text, kind, scores, tuple(sorted(evidence)), agent, turn.session, turn.entry, turn.time)


def _statements(clauses: list[Clause]) -> list[_Statement]:
    """A marker speaks of the statement after it, or of each line of a list; with none after it, of the one before."""
    statements: list[_Statement] = []
    last: _Statement | None = None  # the statement that a marker here could mean
    waiting: set[str] = set()
    over_list: set[str] = set()
    previous = None
    for clause in (*clauses, None):
        if clause and clause.role is Role.MARKER:
            backward = set() if clause.announces else set(clause.marks) - {"corrects"}
            # "Remember that" points back, and so does a marker in the same sentence as what it follows.
            if not (last and last.sentence == clause.sentence):
                backward &= {"write_that_down"}
            if last:
                last.marks |= backward
            waiting |= set(clause.marks) - backward
        elif clause and clause.role is Role.CONTENT:
            runs_on = previous and previous.role is Role.CONTENT and previous.sentence == clause.sentence
            if last is None or not runs_on or clause.marks:
                over_list = (over_list | waiting) if clause.listed else set()
                last = _Statement([], waiting | over_list | set(clause.marks))
                statements.append(last)
                waiting = set()
            last.clauses.append(clause)
        elif clause is None or clause.role is not Role.FILLER:
            if last:
                last.marks |= waiting - {"corrects"}
            last, waiting = None, set()
        previous = clause
    return statements


def _evidence(statement: _Statement, plain: str) -> set[str]:
    own = cues.found_in(plain)
    marks = set(statement.marks)
    if "write_that_down" in marks:
        # "That" is often the agent's last reply, and the words beside it only a comment on it.
        marks.remove("write_that_down")
        marks |= {"write_down"} if own else set()
    return own | marks | {"stands_alone"}


def _is_vetoed(statement: _Statement, plain: str, clauses: list[Clause]) -> bool:
    rest = words(patterns.STANDING.sub(" ", plain))
    if sum(2 if word.isascii() else 1 for word in rest) < _SHORTEST:
        return True
    sentence = [clause.plain for clause in clauses if clause.sentence == statement.sentence]
    if any(patterns.ONLY_ONCE.search(clause) or patterns.SUPPOSING.search(clause) for clause in sentence):
        return True
    return any(patterns.TAKEN_BACK.search(clause.plain) for clause in clauses)


def _doubts(statement: _Statement, plain: str, clauses: list[Clause], evidence: set[str]) -> set[str]:
    after = next((clause for clause in clauses if clause.start >= statement.clauses[-1].end), None)
    asks = after and after.sentence == statement.sentence and after.role is Role.QUESTION
    doubts = {
        "dangling": cues.DANGLING.search(statement.clauses[0].plain),
        "unsure": asks and "write_down" not in evidence,
        "in_a_brief": not evidence & _EXPLICIT and _follows_a_task(statement, clauses),
        "scrap": len(words(plain)) < _SHORTEST and evidence <= {"stands_alone", "write_down", "specific"},
        "long": len(words(plain)) > LONG_STATEMENT,
    }
    return {name for name, holds in doubts.items() if holds}


def _follows_a_task(statement: _Statement, clauses: list[Clause]) -> bool:
    """Whether the message opened by asking for one job, and has not turned to something else since."""
    first = next(clause for clause in clauses if clause.role is not Role.FILLER)
    if any(clause.aside for clause in clauses if clause.start <= statement.clauses[0].start):
        return False
    return bool(patterns.TASK.search(first.plain)) and cues.kind_of(cues.found_in(first.plain)) is None


def _surroundings(turn: Turn) -> set[str]:
    found = {
        "agent_noted_it": any(call.action is Action.WRITE and _MEMORY_FILE.search(call.target) for call in turn.calls),
        "pasted": len(words(turn.text)) > LONG_MESSAGE or _HEADING.search(turn.text),
    }
    return {name for name, holds in found.items() if holds}
