"""A worker's job: read one agent's days and digest them. It writes nothing."""

from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from core.diary.digest import DETAILED, Digest, digest_day
from core.diary.quotes import Quoter
from core.diary.summary import Line, work_lines
from core.learning.corrections import is_correction
from core.nightly.guests import Visit, visits_in
from core.nightly.pool import OnStep
from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.store.forgotten import Forgotten
from core.transcripts.reading import demote_relayed
from core.transcripts.spans import Span
from core.transcripts.turns import Speaker, Turn
from core.wording import Lang, Message, problems


@dataclass(kw_only=True)
class Survey:
    """What a worker found in one agent's transcripts."""

    digests: list[Digest] = field(default_factory=list)
    lines: dict[date, list[Line]] = field(default_factory=dict)  # of each day's summary, about the work
    visits: list[Visit] = field(default_factory=list)
    spans: dict[str, Span] = field(default_factory=dict)
    skipped: int = 0
    warnings: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class Brief:
    """What a worker needs to know of the world."""

    lang: Lang
    sharers: int  # of the agent's workspace
    for_model: bool
    has_rules: bool
    passwords: frozenset[bytes]  # as digests
    forgotten: list[Forgotten]


def survey(reader: Reader, agent: Agent, brief: Brief, on_step: OnStep) -> Survey:
    reading = reader.read(agent, on_step)
    turns = reading.turns
    digests = _digests(agent, turns, brief, on_step)
    unsigned = {(turn.session, turn.entry) for turn in turns if turn.unsigned}
    judged = {(item.session, item.entry) for digest in digests for item in digest.items}
    judged |= {(exchange.session, exchange.entry) for digest in digests for exchange in digest.exchanges}
    # It takes every agent's transcripts to tell a briefing from the owner, so that is done only where it matters.
    if judged & unsigned:
        demote_relayed(turns, reader.relayed(on_step))
        digests = _digests(agent, turns, brief, on_step)

    if not (brief.has_rules or any(is_correction(item) for digest in digests for item in digest.items)):
        for digest in digests:
            digest.conduct.clear()  # there is nothing to check it against, so it need not travel

    # Until its owner list is filled in, the host flags everybody as a guest. One with an id can be asked about.
    direct = sum(not (turn.group or turn.sender or turn.continued) for turn in turns if turn.speaker is Speaker.GUEST)
    if direct and not any(turn.speaker is Speaker.OWNER for turn in turns):
        reading.warnings.append(problems.ONLY_GUESTS(count=direct))
    lines = {digest.day: work_lines(digest, brief.lang, brief.sharers) for digest in digests}
    for digest in digests:
        if digest.day < reader.days.last - DETAILED:
            digest.work.clear()  # they are in its summary lines, and no diary will show them
            digest.tasks.clear()
    return Survey(
        digests=digests,
        lines=lines,
        visits=list(visits_in(agent.id, turns)),
        spans=reading.spans,
        skipped=reading.skipped,
        warnings=reading.warnings,
        problems=reading.problems,
    )


def _digests(agent: Agent, turns: list[Turn], brief: Brief, on_step: OnStep) -> list[Digest]:
    digests, known = [], set(brief.passwords)
    for day, of_the_day in groupby(sorted(turns, key=lambda turn: turn.day), lambda turn: turn.day):
        on_step(str(day))
        day_turns = list(of_the_day)
        quoter = Quoter(day_turns, agent.workspace, known, brief.forgotten)
        if digest := digest_day(agent.id, day_turns, brief.lang, quoter, for_model=brief.for_model):
            digests.append(digest)
            known.update(digest.passwords)
    return digests
