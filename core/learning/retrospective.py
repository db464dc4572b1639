"""A retrospective: gather a week, find what went wrong more than once, say why, and propose up to three rules."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from core.judge.conduct import Checks, checks_of
from core.learning.learnings import Book, book_file
from core.learning.promotion import INSTRUCTIONS
from core.learning.recurrences import counts_of
from core.learning.rules import Status, readable_rules, rules_file
from core.memory.categories import category_files
from core.memory.logs import first_fit
from core.memory.long_term import LongTermMemory
from core.openclaw.installation import Agent
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.items import ID_LENGTH
from core.store.journal import content_at
from core.store.ledger import Record, Standing
from core.store.markdown import as_text, unescaped
from core.store.occurrences import KEPT_FOR, Occurrence, Sort, load
from core.store.proposals import Adopt
from core.store.questions import Question
from core.text.strings import decode, md5
from core.text.words import fingerprint, spaced
from core.wording import Lang, Message, Problem, learning
from core.world import World

SHELF = "retrospectives"
PROTOCOL_FILE = "EVOLUTION.md"

_MOST_RULES = 3
_RANK = 0.8  # among the day's questions
_WEEK = timedelta(days=6)
_COVERED_FOR = timedelta(days=30)
_BEYOND_A_RULE = 3  # times that it happened though memory held it


class Cause(StrEnum):
    UNKNOWN = "A"  # did not know
    FORGOT = "B"
    PROCESS = "C"


class Mistake(Struct, frozen=True):
    text: str
    cause: Cause
    rule: str  # proposed; empty where no rule would help, or none could be checked
    lines: list[str]  # what happened, when, why, and what to do
    is_failure: bool  # of a call, and not a broken rule


class Retrospective(Struct, frozen=True):
    mistakes: Sequence[Mistake] = ()
    questions: Sequence[Question] = ()  # whether to adopt the proposed rules


def look_back(
    draft: Draft, world: World, agent: Agent, unsaved: Sequence[Occurrence], day: date, *, asked: bool
) -> Retrospective:
    """Hold and record a retrospective. Unasked, it is held once a day at most, and skips what last month's covered."""
    records = draft.records(agent.workspace, SHELF)
    if not asked and any(record.agent == agent.id and record.slot >= str(day) for record in records.values()):
        return Retrospective()
    covered = {key for key, record in records.items() if record.slot > str(day - _COVERED_FOR)}
    groups = _groups(draft, agent, unsaved, day)
    keys = [key for key, group in groups.items() if asked or (len(group) > 1 and key not in covered)]
    keys = sorted(keys, key=lambda key: (groups[key][0].sort is Sort.FAILURE, -len(groups[key])))[:_MOST_RULES]
    if not keys:
        return Retrospective()
    mistakes = [_explain(draft, world, world.memory_of(agent.workspace), groups[key]) for key in keys]
    file = _write(draft, world.lang, agent, day, mistakes, asked)
    draft.record(file, put=[Record(SHELF, key, Standing.WRITTEN, agent.id, "", str(day)) for key in keys])
    # Which command to run is not worth a question that the owner did not call for.
    worth_asking = (mistake for mistake in mistakes if mistake.rule and (asked or not mistake.is_failure))
    rules = list(dict.fromkeys(mistake.rule for mistake in worth_asking))
    question = Question(md5(f"adopt {agent.id} {rules}")[:ID_LENGTH], Adopt(agent.id, rules, day), _RANK)
    return Retrospective(mistakes, [question] if rules else [])


def sharpened(checks: Checks, lang: Lang) -> str:
    """Say a rule again as a step to take, in words that can be checked."""
    said = (learning.CHECKS[check.sort].say(lang, value=check.value) for check in checks.parts)
    form = learning.BEFORE_SENDING_THAT if checks.topic else learning.BEFORE_ACTING
    return form.say(lang, topic=checks.topic, checks=learning.AND.say(lang).join(said)) if checks.parts else ""


def _groups(draft: Draft, agent: Agent, unsaved: Sequence[Occurrence], day: date) -> dict[str, list[Occurrence]]:
    """Group the week's mistakes by rule or failure, the oldest first.

    A rule's first correction counts however old it is, and a breach is one mistake with the complaint about it.
    """
    rules = readable_rules(draft, agent.workspace)
    standing = {rule.fingerprint for rule in rules if rule.status is not Status.ARCHIVED}
    groups: dict[str, dict[object, Occurrence]] = defaultdict(dict)
    for sort in Sort.CORRECTION, Sort.REPEAT, Sort.BREACH, Sort.FAILURE:
        first = day - (KEPT_FOR if sort is Sort.CORRECTION else _WEEK)
        for event in load(draft.db, agent.id, sort, first, day, unsaved):
            if sort is Sort.FAILURE or event.signature in standing:
                groups[md5(f"{agent.id} {event.signature}")][event.day, event.session, sort is Sort.CORRECTION] = event
    ordered = {key: sorted(group.values(), key=lambda event: event.at) for key, group in groups.items()}
    return {key: group for key, group in ordered.items() if group[-1].day >= day - _WEEK}


def _explain(draft: Draft, world: World, memory: LongTermMemory, group: list[Occurrence]) -> Mistake:
    lang, text, is_failure = world.lang, group[-1].text, group[0].sort is Sort.FAILURE
    known = rule = ""  # what the agent should have known, and a rule that says it
    if not is_failure:
        known, rule = group[0].text, sharpened(checks_of(group[0].text), lang)
    elif (count := counts_of(draft, memory.workspace).get(md5(group[0].signature))) and count.is_whole:
        known, rule = count.fix, learning.RUN_INSTEAD.say(lang, failed=count.failed, fix=count.fix)
    cause, grounds = _attribute(draft, world, memory, group, known)
    # Where the agent had not been told, the correction itself is the rule that was missing.
    helps = cause is Cause.FORGOT or (cause is Cause.UNKNOWN and is_failure)
    is_new = all(held.fingerprint != fingerprint(rule) for held in readable_rules(draft, memory.workspace))
    if helps and is_new and checks_of(rule).parts:
        advice = learning.PROPOSED(rule=rule)
    else:
        rule, advice = "", learning.CHANGE_THE_MECHANISM() if cause is Cause.PROCESS else learning.NO_RULE()
    lines = [
        (learning.FAILED if is_failure else learning.BROKE)(text=text, count=sum(event.count for event in group)),
        learning.EVIDENCE(places=", ".join(f"{_when(world, event)} [{event.session[:8]}]" for event in group[-4:])),
        learning.CAUSES[cause](grounds=grounds),
        advice,
    ]
    return Mistake(text, cause, rule, [line.say(lang) for line in lines], is_failure)


def _attribute(
    draft: Draft, world: World, memory: LongTermMemory, group: list[Occurrence], known: str
) -> tuple[Cause, Message]:
    """Find the cause, by whether memory held what was `known` when the mistakes were made."""
    if not known:
        return Cause.PROCESS, learning.NEVER_MENDED()
    held = ["" if event.sort is Sort.CORRECTION else _held_in(draft, memory, known, event.at) for event in group[-5:]]
    times, at = len(held) - held.count(""), _when(world, group[-1])
    if times >= _BEYOND_A_RULE:
        return Cause.PROCESS, learning.HELD_IN_VAIN(path=held[-1] or max(held), count=times)
    if not held[-1]:
        return Cause.UNKNOWN, learning.NOT_HELD(at=at)
    is_loaded = "/" not in held[-1] or "clawdiary" in world.installation.plugins
    return Cause.FORGOT, (learning.HELD if is_loaded else learning.HELD_UNSEEN)(path=held[-1], at=at)


def _held_in(draft: Draft, memory: LongTermMemory, text: str, seconds: float) -> str:
    """Return the file that said so at that time, if any. Those that the host loads come first."""
    workspace = memory.workspace
    loaded = [memory.main, *(MemoryFile(workspace, name) for name in INSTRUCTIONS)]
    lessons = (file for file in category_files(workspace) if file.relative.startswith("memory/lessons/"))
    for file in *loaded, memory.companion, rules_file(workspace), book_file(workspace, Book.ERR), *lessons:
        with suppress(Problem):
            if spaced(text) in spaced(unescaped(decode(content_at(draft.db, file, seconds)))):
                return file.relative
    return ""


def _when(world: World, event: Occurrence) -> str:
    return f"{datetime.fromtimestamp(event.at, world.zone):%m-%d %H:%M}"


def _write(draft: Draft, lang: Lang, agent: Agent, day: date, mistakes: list[Mistake], asked: bool) -> MemoryFile:
    file = first_fit(draft, MemoryFile(agent.workspace, f"evolution/retrospectives/{day}.md"))
    protocol = MemoryFile(agent.workspace, PROTOCOL_FILE)
    if draft.read(protocol) is None and not draft.is_guarded(protocol):
        draft.write(protocol, learning.PROTOCOL.say(lang).encode())
    document = draft.document(file).titled(f"{learning.RETROSPECTIVE.say(lang, day=day)} {SUMMARY_MARK}")
    title = (learning.AS_ASKED if asked else learning.AS_IT_RECURRED).say(lang, agent=agent.id)
    for mistake in mistakes:
        first, *rest = map(as_text, mistake.lines)
        if f"- {first}" not in map(str.rstrip, document.lines):
            document = document.with_lines([title], [f"- {first}", *(f"  - {line}" for line in rest)])
    draft.save(file, document)
    return file
