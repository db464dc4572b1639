"""A worker's job: read one agent's days and digest them. It writes nothing."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from core.learning.corrections import is_correction
from core.nightly.digest import DETAILED, Digest, digest_day
from core.nightly.pool import OnStep
from core.nightly.summary import Line, work_lines
from core.openclaw.installation import Agent
from core.openclaw.speakers import Speaker
from core.openclaw.transcripts import Reader, demote_relayed
from core.openclaw.turns import Turn
from core.spans import Span
from core.wording import Lang, Message, problems


@dataclass(frozen=True)
class Survey:
    digests: list[Digest]
    lines: dict[date, list[Line]]  # of each day's summary, about the work
    skipped: int
    warnings: list[Message]
    problems: list[Message]
    spans: dict[str, Span]
    guests: Counter[str]  # messages by sender id


@dataclass(frozen=True)
class Brief:
    """What a worker needs to know of the world."""

    lang: Lang
    sharers: int  # of the agent's workspace
    for_model: bool
    has_rules: bool


def survey(reader: Reader, agent: Agent, brief: Brief, on_step: OnStep) -> Survey:
    reading = reader.read(agent, on_step)
    turns = reading.turns
    digests = _digests(agent, turns, brief, on_step)
    unsigned = {(turn.session, turn.entry) for turn in turns if turn.unsigned}
    judged = {(item.session, item.entry) for digest in digests for item in digest.items}
    judged |= {(one.session, one.entry) for digest in digests for one in digest.exchanges}
    # It takes every agent's transcripts to tell a briefing from the owner, so that is done only where it matters.
    if judged & unsigned:
        demote_relayed(turns, reader.relayed(on_step))
        digests = _digests(agent, turns, brief, on_step)

    if not (brief.has_rules or any(is_correction(item) for digest in digests for item in digest.items)):
        for digest in digests:
            digest.conduct.clear()  # there is nothing to check it against, so it need not travel

    guests = [turn for turn in turns if turn.speaker is Speaker.GUEST and not turn.continued]
    direct = sum(not turn.group for turn in guests)
    # Until its owner list is filled in, the host flags everybody as a guest, and the diary would just look empty.
    if direct and not any(turn.speaker is Speaker.OWNER for turn in turns):
        reading.warnings.append(problems.ONLY_GUESTS(count=direct))
    senders = Counter(turn.sender for turn in guests)
    lines = {digest.day: work_lines(digest, brief.lang, brief.sharers) for digest in digests}
    for digest in digests:
        if digest.day < reader.days.last - DETAILED:
            digest.tasks.clear()  # they are in its summary lines, and no diary will show them
    return Survey(digests, lines, reading.skipped, reading.warnings, reading.problems, reading.spans, senders)


def _digests(agent: Agent, turns: list[Turn], brief: Brief, on_step: OnStep) -> list[Digest]:
    digests = []
    for day, own in groupby(sorted(turns, key=lambda turn: turn.day), lambda turn: turn.day):
        on_step(str(day))
        if digest := digest_day(agent, list(own), brief.lang, for_model=brief.for_model):
            digests.append(digest)
    return digests
