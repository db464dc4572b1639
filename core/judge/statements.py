"""Finding, in one message of the owner's, the statements that might stand on their own."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, groupby

from msgspec import Struct
from msgspec.structs import replace

from core.judge import cues, patterns, scope
from core.judge.clauses import Clause, Role
from core.text.words import words

LONG_STATEMENT = 110  # words, or Chinese characters
LONGEST_STATEMENT = 400  # characters
SHORTEST = 4  # as `size_of` counts
WHOLE_THOUGHT = 8

_OWN_WORDS = (Role.CONTENT, Role.ONE_OFF, Role.REPORT, Role.QUESTION)
_WITHHELD = (Role.SECRET, Role.BORROWED)


class Statement(Struct):
    """Neighbouring clauses, with the cues that markers around them lend them."""

    clauses: list[Clause]
    marks: set[str]

    @property
    def is_plain(self) -> bool:
        """Whether it holds no errand, report or question."""
        return all(clause.role is Role.CONTENT for clause in self.clauses)

    def overlaps(self, other: "Statement") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def start(self) -> int:
        return self.clauses[0].start

    @property
    def end(self) -> int:
        return self.clauses[-1].end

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


def statements_in(clauses: list[Clause]) -> tuple[list[Statement], Clause | None]:
    """Return the statements in order, and any loose marker: one with nothing here to speak of."""
    if any(patterns.TAKEN_BACK.search(clause.plain) for clause in clauses):
        return [], None
    statements, loose = _statements(clauses)
    whole = [statement for statement in statements if _complete(statement, clauses)]
    whole += _whole_sentences(clauses, whole)
    fitting = (statement for statement in whole if statement.end - statement.start <= LONGEST_STATEMENT)
    kept = [statement for statement in fitting if not _is_vetoed(statement, clauses)]
    return sorted(kept, key=lambda statement: statement.start), loose


def _complete(statement: Statement, clauses: list[Clause]) -> bool:
    """Give a lead-in its value and a condition its action, from the clauses after it. Return whether it is whole."""
    following = (clause for clause in clauses if clause.start >= statement.end)
    while _is_unfinished(statement):
        last, clause = statement.clauses[-1], next(following, None)
        goes_on = clause and (clause.sentence == last.sentence or last.announces)
        if not clause or not goes_on or clause.role not in _OWN_WORDS or _asks_outright(clause):
            return not clause and not last.closing.startswith((":", "："))
        statement.clauses.append(replace(clause, role=Role.CONTENT))
    return True


def _asks_outright(clause: Clause) -> bool:
    """Chinese ends a question with a particle, and often with no question mark."""
    return clause.asks or bool(patterns.ASKING_PARTICLE.search(clause.plain))


def _is_unfinished(statement: Statement) -> bool:
    last = statement.clauses[-1]
    return last.closing.startswith((":", "：")) or bool(
        patterns.ONLY_A_CONDITION.search(last.plain) and len(statement.clauses) == 1
    )


def _whole_sentences(clauses: list[Clause], statements: list[Statement]) -> list[Statement]:
    """Return the sentences that hold an errand, a report or a question. A statement may need that part too."""
    sentences = []
    for _, run in groupby(clauses, lambda clause: clause.sentence):
        own = list(dropwhile(lambda clause: clause.role not in _OWN_WORDS + _WITHHELD, run))
        while own and own[-1].role in (Role.FILLER, Role.MARKER):
            own.pop()
        if not own or any(clause.role not in _OWN_WORDS for clause in own):
            continue
        sentence = Statement(own, {mark for clause in own for mark in clause.marks})
        parts = [statement for statement in statements if statement.overlaps(sentence)]
        is_new = not any(part.start <= sentence.start and sentence.end <= part.end for part in parts)
        if is_new and not _is_unfinished(sentence):
            sentence.marks.update(*(part.marks for part in parts))
            sentences.append(sentence)
    return sentences


def _statements(clauses: list[Clause]) -> tuple[list[Statement], Clause | None]:
    """Group the clauses into statements. Also return any loose marker: one with nothing here to speak of.

    A marker speaks of the statement after it, or of each line of a list; with none after it, of the one before.
    """
    statements: list[Statement] = []
    markers: list[tuple[Clause, int]] = []  # each with the number of statements before it
    previous = None
    for clause in _with_reports_as_content(clauses):
        if clause.role is Role.MARKER:
            markers.append((clause, len(statements)))
        elif clause.role is Role.CONTENT:
            if not (previous and previous.role is Role.CONTENT and _runs_on(statements[-1], clause, clauses)):
                statements.append(Statement([], set()))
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


def _runs_on(statement: Statement, clause: Clause, clauses: list[Clause]) -> bool:
    """Whether the clause joins the statement. A new sentence does if it explains it, or if one needs the other."""
    last = statement.clauses[-1]
    if clause.aside or "write_down" in clause.marks:
        return False
    if last.sentence == clause.sentence:
        return True
    sentence = Statement([other for other in clauses if other.sentence == clause.sentence], set())
    if sentence.clauses[-1].end - statement.clauses[0].start > LONGEST_STATEMENT:
        return False
    if clause.listed:  # steps under a heading such as "from now on, publish like this:"
        return not statement.clauses[0].listed and cues.is_firm(statement.evidence)
    if scope.DANGLING.search(clause.plain) and scope.STANDING.search(sentence.plain):
        return True
    if any(other.role is not Role.CONTENT for other in sentence.clauses) or scope.ONE_ACT.search(clause.plain):
        return False
    if cues.is_firm(sentence.evidence) or statement.is_momentary or "\n" in last.closing:
        return False
    return len(words(statement.plain + sentence.plain)) <= LONG_STATEMENT // 2


def _meant_by(
    marker: Clause, before: list[Statement], after: list[Statement], clauses: list[Clause]
) -> list[Statement]:
    def next_to(start: int, end: int) -> bool:
        between = (clause for clause in clauses if start <= clause.start and clause.end <= end)
        return all(clause.role in (Role.FILLER, Role.MARKER, Role.REPORT) for clause in between)

    last = before[-1] if before and next_to(before[-1].clauses[-1].end, marker.start) else None
    coming = after[0] if after and next_to(marker.end, after[0].clauses[0].start) else None
    if coming and coming.clauses[0].listed:
        return [statement for statement in after if statement.clauses[0].listed]
    if marker.deictic and not (marker.announces and coming):
        # "That" is often the agent's last reply, and the words beside it only a comment on it.
        if last and size_of(last.plain) >= WHOLE_THOUGHT and not _is_comment(last):
            return [last]
        return [coming] if coming and _is_rule(coming) and not _is_comment(coming) else []
    if last and size_of(last.plain) < SHORTEST:
        last = None
    if last and coming and not marker.announces and marker.sentence == last.clauses[-1].sentence:
        return [last, coming] if cues.kind_of(coming.evidence) else [last]
    nearest = coming or last
    return [nearest] if nearest else []


def _is_rule(statement: Statement) -> bool:
    evidence, plain = statement.evidence, statement.plain
    if cues.is_firm(evidence) or evidence & {"binding", "if_then"}:
        return True
    is_order = "directive" in evidence and not re.match(r"我|i\b", plain)
    return is_order and not statement.is_momentary and size_of(plain) >= WHOLE_THOUGHT


def _is_comment(statement: Statement) -> bool:
    return len(statement.clauses) == 1 and bool(scope.DANGLING.search(statement.plain))


@lru_cache(maxsize=64)  # a message, and each of its statements, is sized from several sides
def size_of(text: str) -> int:
    """Count a Latin word as two and a Chinese character as one, which is about what they say."""
    its_words = words(text)
    return len(its_words) + sum(map(str.isascii, its_words))


def _is_vetoed(statement: Statement, clauses: list[Clause]) -> bool:
    plain = statement.plain
    if not cues.found_in(plain).isdisjoint(("from_now_on", "universal")):
        plain = scope.UNIVERSAL.sub(" ", scope.FROM_NOW_ON.sub(" ", plain))
    if size_of(scope.DANGLING.sub(" ", plain)) < SHORTEST:
        return True
    sentences = {clause.sentence for clause in statement.clauses}
    around = [clause.plain for clause in clauses if clause.sentence in sentences]
    return any(map(_voids_its_sentence, around))


@lru_cache(maxsize=16)  # asked for each statement of the sentence
def _voids_its_sentence(clause: str) -> bool:
    return bool(scope.ONLY_ONCE.search(clause) or patterns.SUPPOSING.search(clause))
