"""A retrospective: gather a week, find what went wrong more than once, say why, and propose up to three rules."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from core.judge.conduct import Checks, checks_of
from core.learning import occurrences
from core.learning.learnings import Book, book_file
from core.learning.occurrences import Occurrence, Sort
from core.learning.recurrences import counts_of
from core.learning.rules import readable_rules, rules_file
from core.memory.categories import category_files
from core.memory.logs import first_fit
from core.memory.long_term import Shelf
from core.store.draft import SUMMARY_MARK, Draft, MemoryFile
from core.store.journal import content_at
from core.store.ledger import Record, Standing
from core.store.markdown import as_text, unescaped
from core.text.strings import decode, fingerprint, md5, spaced
from core.wording import Lang, Message, Problem, learning
from core.world import World

SHELF = "retrospectives"
MOST_RULES = 3

_WEEK = timedelta(days=6)
_COVERED_FOR = timedelta(days=30)
_BEYOND_A_RULE = 3  # times that it happened though memory held it
_OF_RULES = (Sort.CORRECTION, Sort.REPEAT, Sort.BREACH)


class Cause(StrEnum):
    UNKNOWN = "A"  # did not know
    FORGOT = "B"
    PROCESS = "C"


@dataclass(frozen=True)
class Mistake:
    signature: str
    occurrences: tuple[Occurrence, ...]  # the oldest first, one for each conversation and day
    cause: Cause
    grounds: Message
    rule: str  # proposed; empty where no rule would help, or none could be checked

    @property
    def text(self) -> str:
        return self.occurrences[-1].text


@dataclass(frozen=True)
class Retrospective:
    mistakes: list[Mistake]
    file: MemoryFile | None

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(one.rule for one in self.mistakes if one.rule))


def look_back(
    draft: Draft,
    db: sqlite3.Connection,
    world: World,
    agent: str,
    fresh: Sequence[Occurrence],
    day: date,
    *,
    asked: bool,
) -> Retrospective:
    """Unasked, it is held once a day at most, and passes over what one has covered in the last month."""
    shelf = world.shelf(world.installation.agent(agent).workspace)
    records = draft.records(shelf.workspace, SHELF)
    covered = {mark for mark, one in records.items() if one.slot > str(day - _COVERED_FOR)}
    if not asked and any(one.agent == agent and one.slot >= str(day) for one in records.values()):
        return Retrospective([], None)
    groups = [
        own
        for own in _groups(draft, db, shelf, agent, fresh, day)
        if asked or (len(own) > 1 and _key(own) not in covered)
    ]
    groups.sort(key=lambda own: (own[0].sort is Sort.FAILURE, -len(own)))
    mistakes = [_attributed(draft, db, world, shelf, own) for own in groups[:MOST_RULES]]
    if not mistakes:
        return Retrospective([], None)
    file = _record(draft, world, shelf, agent, day, mistakes, asked=asked)
    draft.record(
        file, put=[Record(SHELF, _key(one.occurrences), Standing.WRITTEN, agent, "", str(day)) for one in mistakes]
    )
    return Retrospective(mistakes, file)


def lines_of(mistake: Mistake, world: World) -> list[str]:
    lang, times = world.lang, [datetime.fromtimestamp(one.at, world.zone) for one in mistake.occurrences]
    places = ", ".join(
        f"{at:%m-%d %H:%M} [{one.session[:8]}]" for at, one in list(zip(times, mistake.occurrences, strict=True))[-4:]
    )
    what = learning.BROKE if mistake.occurrences[0].sort is not Sort.FAILURE else learning.FAILED
    lines = [
        what.say(lang, text=mistake.text, count=sum(one.count for one in mistake.occurrences)),
        learning.EVIDENCE.say(lang, places=places),
        learning.CAUSES[mistake.cause].say(lang, grounds=mistake.grounds),
    ]
    if mistake.rule:
        return [*lines, learning.PROPOSED.say(lang, rule=mistake.rule)]
    return [*lines, (learning.CHANGE_THE_MECHANISM if mistake.cause is Cause.PROCESS else learning.NO_RULE).say(lang)]


def _groups(
    draft: Draft, db: sqlite3.Connection, shelf: Shelf, agent: str, fresh: Sequence[Occurrence], day: date
) -> Iterator[list[Occurrence]]:
    """A rule's first correction counts however old it is, and a breach is one mistake with the complaint about it."""
    standing = {rule.fingerprint for rule in readable_rules(draft, shelf.workspace) if rule.status != "archived"}
    groups: dict[str, dict[tuple[date, str, bool], Occurrence]] = {}
    for sort in *_OF_RULES, Sort.FAILURE:
        first = day - (occurrences.KEPT_FOR if sort is Sort.CORRECTION else _WEEK)
        for one in occurrences.with_stored(db, fresh, agent, sort, (first, day)):
            if sort is Sort.FAILURE or one.signature in standing:
                groups.setdefault(one.signature, {})[one.day, one.session, sort is Sort.CORRECTION] = one
    for own in groups.values():
        ordered = sorted(own.values(), key=lambda one: one.at)
        if ordered[-1].day >= day - _WEEK:
            yield ordered


def _key(own: Sequence[Occurrence]) -> str:
    return md5(f"{own[0].agent} {own[0].signature}")


def _attributed(draft: Draft, db: sqlite3.Connection, world: World, shelf: Shelf, own: Sequence[Occurrence]) -> Mistake:
    signature, lang = own[0].signature, shelf.lang
    if own[0].sort is Sort.FAILURE:
        count = counts_of(draft, shelf.workspace).get(md5(signature))
        known, rule = (
            (count.fix, learning.RUN_INSTEAD.say(lang, failed=count.failed, fix=count.fix))
            if count and count.fix
            else ("", "")
        )
    else:
        known, rule = own[0].text, sharpened(checks_of(own[0].text), lang)
    held = [_held_in(db, shelf, known, one.at) if known and one.sort is not Sort.CORRECTION else "" for one in own[-5:]]
    at = f"{datetime.fromtimestamp(own[-1].at, world.zone):%m-%d %H:%M}"
    if sum(map(bool, held)) >= _BEYOND_A_RULE:
        cause, grounds, rule = (
            Cause.PROCESS,
            learning.HELD_IN_VAIN(path=held[-1] or max(held), count=sum(map(bool, held))),
            "",
        )
    elif held[-1]:
        is_loaded = "/" not in held[-1] or "clawdiary" in world.installation.plugins
        cause, grounds = Cause.FORGOT, (learning.HELD if is_loaded else learning.HELD_UNSEEN)(path=held[-1], at=at)
    elif known:
        cause, grounds = Cause.UNKNOWN, learning.NOT_HELD(at=at)
        rule = rule if own[0].sort is Sort.FAILURE else ""  # the correction itself is the rule that was missing
    else:
        cause, grounds = Cause.PROCESS, learning.NEVER_MENDED()
    is_new = (
        rule
        and checks_of(rule).each
        and all(one.fingerprint != fingerprint(rule) for one in readable_rules(draft, shelf.workspace))
    )
    return Mistake(signature, tuple(own), cause, grounds, rule if is_new else "")


def _held_in(db: sqlite3.Connection, shelf: Shelf, text: str, seconds: float) -> str:
    """The file that said so at that time, if any; one that the host loads comes first."""
    workspace = shelf.workspace
    instructions = (MemoryFile(workspace, name) for name in ("SOUL.md", "AGENTS.md", "TOOLS.md"))
    lessons = (file for file in category_files(workspace) if file.relative.startswith("memory/lessons/"))
    for file in (
        shelf.main,
        *instructions,
        shelf.companion,
        rules_file(workspace),
        book_file(workspace, Book.ERR),
        *lessons,
    ):
        with suppress(Problem):
            if spaced(text) in spaced(unescaped(decode(content_at(db, file, seconds)))):
                return file.relative
    return ""


def sharpened(checks: Checks, lang: Lang) -> str:
    """The same rule as a step to take, in words that can be checked."""
    said = (learning.CHECKS[check.sort].say(lang, value=check.value) for check in checks.each)
    form = learning.BEFORE_SENDING_THAT if checks.topic else learning.BEFORE_ACTING
    return form.say(lang, topic=checks.topic, checks=learning.AND.say(lang).join(said)) if checks.each else ""


def _record(
    draft: Draft, world: World, shelf: Shelf, agent: str, day: date, mistakes: Sequence[Mistake], *, asked: bool
) -> MemoryFile:
    lang, usual = shelf.lang, MemoryFile(shelf.workspace, f"evolution/retrospectives/{day}.md")
    file, protocol = first_fit(draft, usual, usual.companion), protocol_file(shelf)
    if draft.read(protocol) is None and not draft.is_guarded(protocol):
        draft.write(protocol, learning.PROTOCOL.say(lang).encode())
    document = draft.document(file).titled(f"{learning.RETROSPECTIVE.say(lang, day=day)} {SUMMARY_MARK}")
    for mistake in mistakes:
        first, *rest = map(as_text, lines_of(mistake, world))
        if f"- {first}" not in map(str.rstrip, document.lines):
            title = (learning.AS_ASKED if asked else learning.AS_IT_RECURRED).say(lang, agent=agent)
            document = document.with_lines([title], [f"- {first}", *(f"  - {line}" for line in rest)])
    draft.write(file, document.to_bytes())
    return file


def protocol_file(shelf: Shelf) -> MemoryFile:
    return MemoryFile(shelf.workspace, "EVOLUTION.md")
