"""A worker's job: read one agent's days and digest them. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from core.diary.changes import changes_in
from core.diary.day import digest_day
from core.diary.digest import DETAILED, Digest
from core.diary.jobs import Job, jobs_in
from core.diary.quotes import Quoter
from core.diary.summary import work_lines
from core.diary.usage import Usage, usage_of
from core.learning.corrections import is_correction
from core.nightly.guests import visits_in
from core.nightly.helper import Step, do_steps
from core.nightly.pool import OnStep
from core.nightly.survey import Brief, Survey
from core.openclaw.installation import Agent
from core.openclaw.reader import Reader
from core.transcripts.changes import Change
from core.transcripts.reading import Reading, demote_relayed
from core.transcripts.turns import Charge, Speaker, Turn
from core.wording import problems

_OWNERS_TURN = 8  # takes as long to digest as so many others
_WORTH_A_HELPER = 40 * _OWNERS_TURN  # a tenth of a second


class _Day(NamedTuple):
    day: date
    digest: Digest | None
    jobs: list[Job]
    changes: list[Change]
    usage: Usage | None


def survey(reader: Reader, agent: Agent, brief: Brief, on_step: OnStep) -> Survey:
    reading = reader.read(agent, on_step)
    turns = reading.turns
    days = _days_in(agent, reading, reader, brief, on_step)
    unsigned = [turn for turn in turns if turn.unsigned]
    # It takes every agent's transcripts to tell a briefing from the owner, so that is done only where it matters.
    if _is_any_judged(unsigned, days) and (sent := demote_relayed(turns, reader.relayed(agent, turns, on_step))):
        again = _days_in(agent, reading, reader, brief, on_step, only={turn.day for turn in sent})
        days = list({found.day: found for found in (*days, *again)}.values())
    digests = [found.digest for found in days if found.digest]

    if not (brief.has_rules or any(is_correction(item) for digest in digests for item in digest.items)):
        for digest in digests:
            digest.conduct.clear()  # there is nothing to check it against, so it need not travel

    # Until its owner list is filled in, the host flags everybody as a guest. One with an id can be asked about.
    direct = sum(not (turn.group or turn.sender or turn.continued) for turn in turns if turn.speaker is Speaker.GUEST)
    if direct and not any(turn.speaker is Speaker.OWNER for turn in turns):
        reading.warnings.append(problems.ONLY_GUESTS(count=direct))
    lines = {digest.day: work_lines(digest, brief.lang, brief.sharers) for digest in digests}
    for digest in digests:
        if _is_old(digest.day, reader, brief):
            digest.work.clear()  # they are in its summary lines, and no diary will show them
            digest.tasks.clear()
    return Survey(
        digests=digests,
        lines=lines,
        usage=[found.usage for found in days if found.usage],
        jobs=[job for found in days for job in found.jobs],
        changes={found.day: found.changes for found in days},
        visits=list(visits_in(agent.id, turns)),
        spans=reading.spans,
        skipped=reading.skipped,
        last_before=reading.last_before,
        warnings=reading.warnings,
        problems=reading.problems,
    )


def _is_any_judged(turns: list[Turn], days: list[_Day]) -> bool:
    digests = [found.digest for found in days if found.digest]
    judged = {(item.session, item.entry) for digest in digests for item in digest.items}
    judged |= {(exchange.session, exchange.entry) for digest in digests for exchange in digest.exchanges}
    return any((turn.session, turn.entry) in judged for turn in turns)


def _days_in(
    agent: Agent, reading: Reading, reader: Reader, brief: Brief, on_step: OnStep, only: set[date] | None = None
) -> list[_Day]:
    turns: dict[date, list[Turn]] = defaultdict(list)
    charges: dict[date, list[Charge]] = defaultdict(list)
    for turn in reading.turns:
        turns[turn.day].append(turn)
    for charge in reading.charges:
        charges[datetime.fromtimestamp(charge.seconds, reader.days.zone).date()].append(charge)
    workspaces = {other.workspace.name: other.id for other in (*reader.installation.agents, agent)}
    days = sorted(turns.keys() | charges.keys())
    wanted = [day for day in days if only is None or day in only]

    def digested(day: date, quoter: Quoter) -> _Day:
        is_old = _is_old(day, reader, brief)
        return _Day(
            day,
            digest_day(agent.id, turns[day], brief.lang, quoter, for_model=brief.for_model, is_old=is_old),
            list(jobs_in(turns[day], agent.id, day, quoter)),
            list(changes_in(turns[day], agent.id, workspaces, quoter)),
            usage_of(agent.id, day, charges[day], quoter) if charges[day] else None,
        )

    def steps() -> Iterator[Step[_Day]]:
        """Each day's quoter knows the passwords of all the days before, whichever process digests those."""
        known = set(brief.passwords)
        for day in days:
            quoter = Quoter(turns[day], agent.workspace, known, brief.forgotten)
            known.update(quoter.passwords)
            if only is None or day in only:
                yield Step(str(day), partial(digested, day, quoter))

    sizes = [sum(_OWNERS_TURN if turn.speaker is Speaker.OWNER else 1 for turn in turns[day]) for day in wanted]
    return do_steps(steps(), sizes, _WORTH_A_HELPER, on_step)


def _is_old(day: date, reader: Reader, brief: Brief) -> bool:
    return day < (brief.last_day or reader.days.last) - DETAILED and not brief.for_model
