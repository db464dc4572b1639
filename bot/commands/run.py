"""`run`."""

from collections.abc import Iterator
from datetime import date

from msgspec import structs

from adapters.chat.reply import Reply
from bot.arguments import Run
from bot.commands import review
from bot.commands.diary import describe
from bot.context import Context
from bot.wording import replies, usage
from core.memory.long_term import Fate
from core.nightly import run as nightly
from core.nightly.report import AgentReport, Report, Status
from core.store.items import Item
from core.text.days import parse_day
from core.wording import Lang, Message, UsageProblem

_FILES_SHOWN = 12


def run(context: Context, arguments: Run) -> Reply:
    if arguments.date is not None and arguments.since is not None:
        raise UsageProblem(usage.DATE_OR_SINCE())
    world, lang = context.world, context.lang
    days = _days(arguments, world.today)
    agents = context.agents(arguments.agent)
    request = nightly.Request(agents, days, arguments.dry_run, diff=True, redo=arguments.redo, consult=True)
    report = nightly.run(world, request, context.on_progress)
    if not arguments.dry_run:  # even with nothing new, since the last run may have been killed at this point
        context.world.changed()
    warnings = [warning.say(lang) for warning in (*world.warnings, *report.warnings)]
    data = {
        "agents": [_agent_data(one, lang) for one in report.agents],
        "from": str(report.days[0]),
        "to": str(report.days[1]),
        "dry_run": arguments.dry_run,
        "files": list(map(str, dict.fromkeys(report.files))),
        "diff": report.diff,
        "operation": report.operation,
        "warnings": warnings,
    }
    blocks = [
        [context.say(replies.WOULD_RUN if arguments.dry_run else replies.RAN, days=spell_days(*report.days))],
        warnings,
        [line for one in report.agents for line in _agent_lines(one, lang)],
        [report.diff] if report.diff else _changes(context, report),
        [context.say(replies.SEE_REVIEW)] if not arguments.dry_run and review.is_due(context) else [],
    ]
    return Reply("\n\n".join("\n".join(block) for block in blocks if block), data, int(report.failed))


def spell_days(first: date, last: date) -> Message | date:
    return first if first == last else replies.RANGE(first=first, last=last)


def _days(arguments: Run, today: date) -> tuple[date, date] | None:
    if arguments.date is not None:
        day = parse_day(arguments.date, today)
        return day, day
    if arguments.since is None:
        return None
    first = parse_day(arguments.since, today)
    if first > today:
        raise UsageProblem(usage.SINCE_FUTURE(day=first, today=today))
    return first, today


def _agent_lines(one: AgentReport, lang: Lang) -> Iterator[str]:
    added = [outcome for outcome in one.outcomes if outcome.fate is Fate.ADDED]
    shared = {outcome.item for outcome in one.floated if outcome.fate is Fate.ADDED}
    heading = {Status.OK: replies.AGENT_OK, Status.QUIET: replies.AGENT_QUIET}.get(one.status, replies.AGENT_FAILED)
    yield heading.say(lang, agent=one.agent.label, count=len(added))
    for outcome in added:
        yield f"  - {describe(outcome.item, lang)}{replies.ALSO_SHARED.say(lang) * (outcome.item in shared)}"
    detours = {(kept.detour, kept.file.path): None for kept in (*added, *one.floated) if kept.detour and kept.file}
    notes = [*one.problems, *one.warnings, *(replies.DETOURS[why](path=path) for why, path in detours)]
    if undone := one.undone_lines + sum(outcome.fate is Fate.UNDONE for outcome in one.outcomes):
        notes.append(replies.STAY_UNDONE(count=undone))
    yield from (f"  {note.say(lang)}" for note in notes)


def _changes(context: Context, report: Report) -> list[str]:
    lang = context.lang
    paths = [f"  {path}" for path in dict.fromkeys(report.files)]
    if not paths:
        return [] if report.failed else [replies.UNCHANGED.say(lang)]
    more = [f"  {replies.AND_MORE.say(lang, count=len(paths) - _FILES_SHOWN)}"] * (len(paths) > _FILES_SHOWN)
    latest = max(digest.day for one in report.agents for digest in one.digests)
    closing = [context.say(replies.NEXT, day=latest), context.say(replies.TAKE_BACK, id=report.operation)]
    return [replies.CHANGED.say(lang, count=len(paths)), *paths[:_FILES_SHOWN], *more, "", *closing]


def _agent_data(one: AgentReport, lang: Lang) -> dict[str, object]:
    fates = {outcome.item: outcome.fate for outcome in one.outcomes}
    floated = {outcome.item for outcome in one.floated if outcome.fate not in (Fate.REMOVED, Fate.UNDONE)}
    return {
        "id": one.agent.id,
        "status": one.status,
        "items": [item_data(item) | {"fate": fates.get(item), "floated": item in floated} for item in one.items],
        "skipped": one.skipped,
        "warnings": [warning.say(lang) for warning in one.warnings],
        "errors": [problem.say(lang) for problem in one.problems],
    }


def item_data(item: Item) -> dict[str, object]:
    return {
        "id": item.id,
        "text": item.text,
        "kind": item.kind,
        "score": item.score,
        "scores": structs.asdict(item.scores),
        "verdict": item.verdict,
        "session": item.session,
        "entry": item.entry,
        "time": item.time.isoformat(timespec="seconds"),
        "fingerprint": item.fingerprint,
        "evidence": item.evidence,
    }
