"""A day's changes, scheduled jobs and usage, in one line each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.commands.usage import total_line
from bot.wording import routine as wording
from core.diary.jobs import Job
from core.nightly.totals import Routine
from core.text.strings import shorten
from core.transcripts.changes import Change, Verb, What
from core.wording import Lang

_NAMES_SHOWN = 3
_KINDS_SHOWN = 5
_JOBS_SHOWN = 3
_LONGEST_NAME = 32


class RoutineLines(NamedTuple):
    """Each is empty where there is nothing to tell."""

    changes: str
    jobs: str
    usage: str


def routine_lines(routine: Routine, lang: Lang, name_agents: bool) -> RoutineLines:
    return RoutineLines(
        _changes_line(routine.changes, lang, name_agents),
        _jobs_line(routine, lang, name_agents),
        total_line(routine.usage, lang, routine.rise, name_agents=name_agents),
    )


def _changes_line(changes: Sequence[Change], lang: Lang, name_agents: bool) -> str:
    alike: dict[tuple[What, Verb], list[Change]] = defaultdict(list)
    for change in changes:
        alike[change.what, change.verb].append(change)
    groups = list(alike.values())
    parts = [_alike_changes(group, lang, name_agents) for group in groups[:_KINDS_SHOWN]]
    if more := sum(map(len, groups[_KINDS_SHOWN:])):
        parts.append(wording.MORE_CHANGES.say(lang, count=more))
    return wording.CHANGES.say(lang, changes=wording.SEMICOLON.say(lang).join(parts)) if parts else ""


def _alike_changes(changes: list[Change], lang: Lang, name_agents: bool) -> str:
    what, verb = changes[0].what, changes[0].verb
    if what is What.SETTINGS:
        return wording.EDITED_SETTINGS.say(lang)
    if what is What.INSTRUCTIONS:
        return _edited_files(changes, lang, name_agents)
    did = wording.VERBS[verb]
    if verb is Verb.ADDED and what not in (What.JOB, What.AGENT):
        did = wording.INSTALLED
    elif verb is Verb.EDITED and what is What.SKILL:
        did = wording.WORKED_ON
    one, several, unnamed = wording.THINGS[what]
    names = [shorten(change.name, _LONGEST_NAME) for change in changes if change.name]
    if not names:
        return wording.UNNAMED_CHANGE.say(lang, verb=did(), what=unnamed())
    if what is What.JOB:
        names = [wording.QUOTED.say(lang, name=name) for name in names]
    thing = one if len(names) == 1 else several
    return wording.NAMED_CHANGE.say(lang, verb=did(), what=thing(), names=_listed(names, lang)).replace(" 「", "「")


def _edited_files(changes: list[Change], lang: Lang, name_agents: bool) -> str:
    files = _listed(list(dict.fromkeys(change.name for change in changes)), lang)
    agents = list(dict.fromkeys(change.place for change in changes if change.place))
    if len(agents) > 1:
        return wording.EDITED_FILES_OF.say(lang, files=files, agents=wording.SOME_AGENTS(count=len(agents)))
    if agents and name_agents:
        return wording.EDITED_FILES_OF.say(lang, files=files, agents=shorten(agents[0], _LONGEST_NAME))
    return wording.EDITED_FILES.say(lang, files=files)


def _listed(names: list[str], lang: Lang) -> str:
    shown, more = wording.AND.say(lang).join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
    return wording.AND_OTHERS.say(lang, names=shown, more=more) if more > 0 else shown


def _jobs_line(routine: Routine, lang: Lang, name_agents: bool) -> str:
    jobs = wording.SEMICOLON.say(lang).join(_job_parts(routine, lang, name_agents))
    return wording.JOBS.say(lang, jobs=jobs) if jobs else ""


def _job_parts(routine: Routine, lang: Lang, name_agents: bool) -> Iterator[str]:
    if routine.good_runs:
        yield wording.RAN_WELL.say(lang, count=routine.good_runs)
    for job, days in routine.failing[:_JOBS_SHOWN]:
        yield _failing_job(job, days, lang, name_agents)
    if more := routine.failing[_JOBS_SHOWN:]:
        yield wording.MORE_FAILING.say(lang, count=len(more))


def _failing_job(job: Job, days: int, lang: Lang, name_agents: bool) -> str:
    name = wording.QUOTED(name=shorten(job.name, _LONGEST_NAME)) if job.name else wording.UNNAMED_JOB()
    asides = [job.cause.say(lang)] if job.cause else []
    failures, runs = len(job.failures), len(job.runs)
    if days > 1:
        text = wording.JOB_KEEPS_FAILING(job=name, days=days)
        if failures < runs:
            asides.append(wording.SHARE_OF_RUNS.say(lang, failures=failures, runs=runs))
    elif failures < runs:
        text = wording.JOB_FAILED_OFTEN(job=name, failures=failures, runs=runs)
    else:
        text = wording.JOB_FAILED(job=name)
    if name_agents and not job.name:
        asides.append(job.agent)
    return wording.ASIDE.say(lang, text=text, aside=wording.COMMA.say(lang).join(asides)) if asides else text.say(lang)
