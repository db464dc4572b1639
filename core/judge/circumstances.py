"""The evidence on a statement that is in no cue word: its shape, and its place in the message."""

from core.judge import cues, patterns, scope
from core.judge.clauses import Clause, Role
from core.judge.statements import LONG_STATEMENT, SHORTEST, WHOLE_THOUGHT, Statement, size_of
from core.memory.shared import addresses_all_agents
from core.text.patterns import lazy
from core.text.strings import width
from core.text.words import words

_PASTED = 300  # words, or Chinese characters
_LONG_MESSAGE = 300  # in width
_FULL_SENTENCE, _BRIEF = 18, 60  # as `size_of` counts
_HEADING = lazy(r"(?m)^#+ ")
_FORGOT = lazy(r"又忘|你忘[记了]|又犯|我说了|多少次|\bi told you\b|\byou (?:forgot|keep)\b")
_JOINS = lazy(r"(?:but|or|so|because|then|that|which|not|for|like)\b|但|而且|同时|所以|因为|然后|并|也|就|还|不是|或者")
_ABOUT_THE_NOTES = lazy(r"(?:记录|写|添加|更新|优化|参考)[^，。]{0,16}(?:memory|记忆|skills?|note)")
# In a first clause, these can only mean something that was said before.
_POINTS_AWAY = lazy(
    r"[这那][个种些](?!项目|仓库|号|人| ?agent)|(?<!其)[他她它]们|刚[才刚]|\b(?:these|those|here(?!'s| is| on))\b"
)
_EXPLICIT = {"write_down", "from_now_on", "said_before"}
_SOFT_CUES = {"binding", "taste", "about_us", "contrast"}
_BARE_SCOPE = {"from_now_on", "universal", "specific"}
_BUSY = (Role.ONE_OFF, Role.QUESTION, Role.REPORT, Role.BORROWED)


def of_the_message(message: str, clauses: list[Clause]) -> set[str]:
    """Return the evidence that all of a message's statements share."""
    is_long = len(message) > _PASTED and len(words(message)) > _PASTED
    signs = {
        "pasted": is_long or _HEADING.search(message),
        "long_message": width(message) > _LONG_MESSAGE,
        "had_to_repeat": any(_FORGOT.search(clause.plain) for clause in clauses),
        "to_all_agents": addresses_all_agents(message),
    }
    return {name for name, holds in signs.items() if holds}


def circumstances_of(statement: Statement, clauses: list[Clause]) -> set[str]:
    evidence, plain, size = statement.evidence, statement.plain, size_of(statement.plain)
    last, firm, roles = statement.clauses[-1], cues.is_firm(evidence), {clause.role for clause in statement.clauses}
    first = statement.clauses[0]
    after = next((clause for clause in clauses if clause.start >= last.end), None)
    is_question = after and after.sentence == last.sentence and after.role is Role.QUESTION
    asks = after and is_question and size_of(after.plain) < WHOLE_THOUGHT
    momentary = statement.is_momentary or _qualifies_an_errand(statement, clauses)
    others = [clause for clause in clauses if clause.end <= statement.start or clause.start >= statement.end]
    is_brief = size_of(" ".join(clause.plain for clause in clauses)) <= _BRIEF
    in_a_brief = not evidence & _EXPLICIT and _follows_a_task(statement, clauses)
    no_order = firm and evidence <= _BARE_SCOPE
    is_timeless = not momentary and size >= WHOLE_THOUGHT and statement.is_plain
    has_a_soft_cue = not evidence.isdisjoint(_SOFT_CUES) or {"corrects", "forbids"} <= evidence
    is_alone = is_brief and statement.is_plain and all(clause.role in (Role.FILLER, Role.MARKER) for clause in others)
    is_outright = firm and is_brief and statement.is_plain and not (asks or in_a_brief or no_order)
    signs = {
        "dangling": _leans_on_the_chat(statement),
        "part_of_a_sentence": any(clause.sentence == first.sentence and clause.role in _BUSY for clause in others),
        "joined_on": _JOINS.match(plain),
        "unsure": asks and not evidence & {"write_down", "said_before"},
        "in_a_brief": in_a_brief,
        "scrap": size <= SHORTEST + 1 and evidence <= {"write_down", "specific"},
        "short": size < WHOLE_THOUGHT + 2,
        "full_sentence": size >= _FULL_SENTENCE,
        "no_order": no_order,
        "long": size > LONG_STATEMENT and len(words(plain)) > LONG_STATEMENT,
        "timeless": is_timeless,
        "firm": firm,
        "said_outright": is_outright,
        "plainly_stated": is_alone and has_a_soft_cue and not (momentary or in_a_brief or size <= SHORTEST + 1),
        "of_the_moment": momentary and not firm,
        "errand": Role.ONE_OFF in roles,
        "question": Role.QUESTION in roles,
        "report": Role.REPORT in roles,
    }
    return {name for name, holds in signs.items() if holds}


def _leans_on_the_chat(statement: Statement) -> bool:
    """Whether it opens with a "this" that it does not explain, names an option, or only says where to write."""
    first, plain = statement.clauses[0], statement.plain
    opening = first.plain if size_of(plain) < _FULL_SENTENCE else plain[:8]
    if _ABOUT_THE_NOTES.search(plain) and not scope.STANDING.search(plain):
        rest = (clause.plain for clause in statement.clauses if not _ABOUT_THE_NOTES.search(clause.plain))
        if size_of(" ".join(rest)) < _FULL_SENTENCE:
            return True
    explains = first.announces and len(statement.clauses) > 1
    points = scope.DANGLING.search(opening) or _POINTS_AWAY.search(first.plain)
    return bool((points and not explains) or scope.OPTION.search(plain))


def _qualifies_an_errand(statement: Statement, clauses: list[Clause]) -> bool:
    first = statement.clauses[0]
    before = (clause for clause in clauses if clause.sentence == first.sentence and clause.end <= first.start)
    return not first.aside and any(clause.role is Role.ONE_OFF for clause in before)


def _follows_a_task(statement: Statement, clauses: list[Clause]) -> bool:
    """Whether the message opened by asking for one job, and has not turned to something else since."""
    first = next(clause for clause in clauses if clause.role is not Role.FILLER)
    if first is statement.clauses[0] and patterns.CONDITION.search(statement.plain):
        return False
    if any(clause.aside for clause in clauses if clause.start <= statement.start):
        return False
    return bool(patterns.TASK.search(first.plain)) and not cues.is_firm(cues.found_in(first.plain) | set(first.marks))
