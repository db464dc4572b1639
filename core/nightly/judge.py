"""Finding, in one message of the owner's, the statements that stand on their own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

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


@dataclass
class _Statement:
    """Neighbouring clauses of one sentence, with what the clauses around them say about them."""

    clauses: list[Clause]
    evidence: set[str] = field(default_factory=set)


def judge(turn: Turn, clauses: list[Clause], agent: str) -> Iterator[Item]:
    whole = " ".join(clause.plain for clause in clauses)
    if patterns.TAKEN_BACK.search(whole):
        return
    around = {"stands_alone"}
    if any(call.action is Action.WRITE and _MEMORY_FILE.search(call.target) for call in turn.calls):
        around.add("agent_noted_it")
    if (len(turn.text) > LONG_MESSAGE and len(words(turn.text)) > LONG_MESSAGE) or re.search(r"^#+ ", turn.text, re.M):
        around.add("pasted")

    for statement in _statements(clauses):
        text = one_line(turn.text[statement.clauses[0].start : statement.clauses[-1].end])
        plain = (
            "，".join(clause.plain for clause in statement.clauses)
            if not text.isascii()
            else ", ".join(clause.plain for clause in statement.clauses)
        )
        evidence = around | statement.evidence | cues.found_in(plain)
        kind = cues.kind_of(evidence)
        if kind is None or len(text) > LONGEST_STATEMENT or not _says_something(plain):
            continue
        sentence = [clause for clause in clauses if clause.sentence == statement.clauses[0].sentence]
        if any(patterns.ONLY_ONCE.search(one.plain) or patterns.SUPPOSING.search(one.plain) for one in sentence):
            continue
        evidence |= _doubts(statement, sentence, plain)
        yield Item(
            text, kind, cues.grade(evidence), tuple(sorted(evidence)), agent, turn.session, turn.entry, turn.time
        )


def _statements(clauses: list[Clause]) -> list[_Statement]:
    """A marker speaks of the statement after it, or of each line of a list; with none after it, of the one before."""
    statements: list[_Statement] = []
    waiting: set[str] = set()  # markers that have found no statement yet
    over_list: set[str] = set()
    previous: Clause | None = None
    reachable = False  # whether a marker here could mean the last statement

    def settle() -> None:
        if reachable:
            statements[-1].evidence |= waiting - {"corrects"}
        waiting.clear()

    for clause in clauses:
        if clause.role is Role.CONTENT:
            joins = previous and previous.role is Role.CONTENT and previous.sentence == clause.sentence
            if not joins or clause.marks:
                if (
                    reachable
                    and statements[-1].clauses[-1].sentence == (previous and previous.sentence) != clause.sentence
                ):
                    settle()  # the marker closed the sentence before this one
                over_list = (over_list | waiting) if clause.listed else set()
                statements.append(_Statement([], waiting | over_list))
                waiting.clear()
            statements[-1].clauses.append(clause)
            statements[-1].evidence.update(clause.marks)
            reachable = True
        elif clause.role is Role.MARKER:
            waiting.update(clause.marks)
        elif clause.role is not Role.FILLER:
            settle()
            reachable = False
        previous = clause
    settle()
    return statements


def _says_something(plain: str) -> bool:
    rest = words(patterns.STANDING.sub(" ", plain))
    return sum(2 if word.isascii() else 1 for word in rest) >= _SHORTEST


def _doubts(statement: _Statement, sentence: list[Clause], plain: str) -> set[str]:
    after = next((clause for clause in sentence if clause.start >= statement.clauses[-1].end), None)
    tests = {
        "dangling": cues.DANGLING.search(statement.clauses[0].plain),
        "unsure": after and after.role is Role.QUESTION and "write_down" not in statement.evidence,
        "long": len(words(plain)) > LONG_STATEMENT,
    }
    return {name for name, holds in tests.items() if holds}
