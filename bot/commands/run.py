"""`run`."""

from datetime import date

from msgspec import structs

from adapters.chat.reply import Reply, Section
from bot.arguments import Run
from bot.commands.diary_page import describe
from bot.commands.lists import how_to_undo
from bot.context import Context, Place
from bot.wording import replies, usage
from core.memory.long_term import AddStatus
from core.nightly import agenda
from core.nightly.report import AgentReport, Report, Status, not_taken_out
from core.nightly.run import Request, run_and_refresh
from core.store.items import Item
from core.text.dates import parse_period
from core.text.strings import shorten
from core.wording import Lang, Message, UsageProblem

_FILES_SHOWN = 12
_AGENTS_IN_A_CHAT = 6
_LINES_IN_A_CHAT = 12  # shared among those agents
_LONGEST_LINE = 120


def run(context: Context, arguments: Run) -> Reply:
    if arguments.date is not None and arguments.since is not None:
        raise UsageProblem(usage.DATE_OR_SINCE())
    world, lang = context.world, context.lang
    days = _days(arguments, world.today)
    agents = context.agents(arguments.agent)
    request = Request(agents, days, arguments.dry_run, diff=True, redo=arguments.redo, consult=True)
    report = run_and_refresh(world, request, context.on_progress)
    warnings = [warning.say(lang) for warning in (*world.warnings, *report.warnings)]
    data = {
        "agents": [_agent_data(agent, lang) for agent in report.agents],
        "from": str(report.days[0]),
        "to": str(report.days[1]),
        "dry_run": arguments.dry_run,
        "files": list(map(str, dict.fromkeys(report.files))),
        "diff": report.diff,
        "operation": report.operation,
        "warnings": warnings,
    }
    if context.place is Place.TERMINAL:
        sections = [Section(lines=warnings), _agents_in_full(report, lang)]
        sections += [Section(lines=[report.diff])] if report.diff else _changes(context, report)
    else:
        sections = [Section(lines=warnings), _agents_in_brief(report, lang)]
        if report.files and not arguments.dry_run:
            sections.append(_next_steps(context, report))
    if not arguments.dry_run and agenda.is_due(world):
        sections.append(Section(context.say(replies.SEE_REVIEW)))
    title = context.say(replies.WOULD_RUN if arguments.dry_run else replies.RAN, days=spell_days(*report.days))
    return Reply(title, data, int(report.failed), sections=sections)


def spell_days(first: date, last: date) -> Message | date:
    return first if first == last else replies.RANGE(first=first, last=last)


def _days(arguments: Run, today: date) -> tuple[date, date] | None:
    if arguments.date is not None:
        period = parse_period(arguments.date, today)
        return period.first, period.last
    if arguments.since is None:
        return None
    first = parse_period(arguments.since, today).first
    if first > today:
        raise UsageProblem(usage.SINCE_FUTURE(day=first, today=today))
    return first, today


def _agent(report: AgentReport, lang: Lang, *, with_ids: bool = True) -> Section:
    added = [kept for kept in report.outcomes if kept.fate is AddStatus.ADDED]
    shared = {kept.item: replies.ALSO_SHARED.say(lang) for kept in report.floated if kept.fate is AddStatus.ADDED}
    detours = {(kept.detour, kept.file.path): None for kept in (*added, *report.floated) if kept.detour and kept.file}
    notes = [*report.problems, *report.warnings, *(replies.DETOURS[why](path=path) for why, path in detours)]
    if undone := report.undone_lines + sum(kept.fate is AddStatus.UNDONE for kept in report.outcomes):
        notes.append(replies.STAY_UNDONE(count=undone))
    lines = [f"  - {describe(kept.item, lang, with_id=with_ids)}{shared.get(kept.item, '')}" for kept in added]
    notes += (replies.ARCHIVED(text=old.text) for kept in report.outcomes for old in kept.replaced)
    lines += [f"  {note.say(lang)}" for note in notes]
    heading = {Status.OK: replies.AGENT_OK, Status.QUIET: replies.AGENT_QUIET}.get(report.status, replies.AGENT_FAILED)
    return Section(heading.say(lang, agent=report.agent.label, count=len(added)), lines)


def _agents_in_full(report: Report, lang: Lang) -> Section:
    """Give each agent its lines. The quiet ones with nothing to tell share the last."""
    sections, quiet = [], []
    for agent in report.agents:
        section = _agent(agent, lang)
        if agent.status is Status.QUIET and not section.lines:
            quiet.append(agent.agent.label)
        else:
            sections.append(section)
    if quiet:
        sections.append(Section(replies.AGENT_QUIET.say(lang, agent=", ".join(quiet))))
    return Section(sections=sections)


def _agents_in_brief(report: Report, lang: Lang) -> Section:
    """Tell of the agents that failed first, and of no quiet ones. An agent's first lines stand for the rest."""
    active = [agent for agent in report.agents if agent.status is not Status.QUIET]
    if not active:
        return Section(replies.ALL_QUIET.say(lang))
    shown = sorted(active, key=lambda agent: agent.status is Status.OK)[:_AGENTS_IN_A_CHAT]
    room, sections = _LINES_IN_A_CHAT // len(shown), []
    for agent in shown:
        whole = _agent(agent, lang, with_ids=False)
        lines = [*whole.lines] if agent.status is Status.OK else [problem.say(lang) for problem in agent.problems]
        kept = [shorten(line, _LONGEST_LINE) if agent.status is Status.OK else line for line in lines]
        if len(kept) > room:
            kept[room - 1 :] = [replies.AND_MORE.say(lang, count=len(kept) - room + 1)]
        sections.append(Section(whole.title, kept))
    if len(active) > len(shown):
        sections.append(Section(replies.AND_MORE.say(lang, count=len(active) - len(shown))))
    return Section(sections=sections)


def _changes(context: Context, report: Report) -> list[Section]:
    paths = [f"  {path}" for path in dict.fromkeys(report.files)]
    if not paths:
        return [] if report.failed else [Section(context.say(replies.UNCHANGED))]
    shown = paths[:_FILES_SHOWN]
    if len(paths) > _FILES_SHOWN:
        shown.append(f"  {context.say(replies.AND_MORE, count=len(paths) - _FILES_SHOWN)}")
    return [Section(context.say(replies.CHANGED, count=len(paths)), shown), _next_steps(context, report)]


def _next_steps(context: Context, report: Report) -> Section:
    latest = max(digest.day for digest in report.digests)
    return Section(lines=[context.say(replies.NEXT, day=latest), how_to_undo(context, report.operation)])


def _agent_data(report: AgentReport, lang: Lang) -> dict[str, object]:
    fates = {outcome.item: outcome.fate for outcome in report.outcomes}
    floated = {outcome.item for outcome in not_taken_out(report.floated)}
    return {
        "id": report.agent.id,
        "status": report.status,
        "items": [item_data(item) | {"fate": fates.get(item), "floated": item in floated} for item in report.items],
        "skipped": report.skipped,
        "warnings": [warning.say(lang) for warning in report.warnings],
        "errors": [problem.say(lang) for problem in report.problems],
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
