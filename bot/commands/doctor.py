"""`doctor`: what was found, what is wrong, and what to do about it. It writes nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import timedelta

from adapters.chat.reply import Reply
from adapters.chat.splitter import split
from bot.arguments import Doctor
from bot.commands import diary
from bot.context import Context
from bot.setup.checks import Check, Level, delivery, host
from bot.wording import doctor as says
from core.nightly.report import Report
from core.nightly.run import Request, one_day, run
from core.openclaw.trust import read_trust
from core.store.database import damage_to, open_state
from core.store.progress import last_days
from core.wording import Problem

_LOOK_BACK = timedelta(days=7)
_SIGNS = {Level.OK: "✓", Level.WARNING: "!", Level.ERROR: "✗"}


def doctor(context: Context, arguments: Doctor) -> Reply:
    world, say = context.world, context.say
    trust, report = read_trust(world.installation), Report([])
    groups = {say(says.GENERAL): _all(host.check_general(context, trust))}
    try:
        if damage := damage_to(world.home):
            raise Problem(damage)
        with open_state(world.home, writing=False) as db:
            reached = last_days(db)
        days = (min([world.today - _LOOK_BACK, *reached.values()]), world.today)
        report = run(world, Request(world.installation.agents, days, dry_run=True), context.on_progress)
        for one in report.agents:
            groups[one.agent.label] = _all(host.check_agent(world, one, reached.get(one.agent.id), trust))
        groups[say(says.SHARED)] = _all(host.check_shared(world, trust))
        groups[say(says.GENERAL)] += _all(delivery.check_plugin(context))
        groups[say(says.TRIAL)] = _all(_trial(context, report))
        with open_state(world.home, writing=False) as db:
            groups[say(says.JOBS)] = _all(delivery.check_jobs(context, db))
            groups[say(says.CHATS)] = _all(delivery.check_chats(context, db, send=arguments.send))
        if context.settings.has_news:
            from bot.setup.checks.news import check_news

            groups[say(says.NEWS)] = _all(check_news(context))
    except Problem as problem:
        groups[say(says.GENERAL)].append((Level.ERROR, problem.message))

    found = [(title, level, message.say(context.lang)) for title, checks in groups.items() for level, message in checks]
    found = list(dict.fromkeys(found))
    levels = Counter(level for _, level, _ in found)
    errors, warnings = levels[Level.ERROR], levels[Level.WARNING]
    blocks = [
        [title, *(f"  {_SIGNS[level]} {text}" for about, level, text in found if about == title)] for title in groups
    ]
    blocks.append([say(says.VERDICT, errors=errors, warnings=warnings) if errors or warnings else say(says.HEALTHY)])
    data = {
        "state": str(world.installation.state),
        "zone": str(world.zone),
        "agents": [
            {"id": one.agent.id, "workspace": str(one.agent.workspace), "status": one.status} for one in report.agents
        ],
        "checks": [{"about": title, "level": level, "text": text} for title, level, text in found],
    }
    return Reply("\n\n".join("\n".join(block) for block in blocks), data, int(errors > 0))


def _trial(context: Context, report: Report) -> Iterator[Check]:
    passed = sum(not one.problems for one in report.agents)
    yield Level.WARNING if report.failed else Level.OK, says.TRIAL_READ(passed=passed, agents=len(report.agents))
    kept = sum(len(one.outcomes) for one in report.agents)
    yield Level.OK, says.TRIAL_PLANNED(kept=kept, since=report.days[0], files=len(report.files))
    today = context.world.today
    text = diary.render(context, one_day(context.world, report, today), today)
    yield Level.OK, says.TRIAL_DIARY(characters=len(text), parts=len(split(text)))


def _all(checks: Iterable[Check]) -> list[Check]:
    """A problem ends its own group, and not the others."""
    found = []
    try:
        for check in checks:
            found.append(check)
    except Problem as problem:
        found.append((Level.ERROR, problem.message))
    return found
