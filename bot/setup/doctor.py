"""Running every check of `doctor`. None of them writes anything."""

from collections.abc import Iterator
from datetime import timedelta

from adapters.chat.splitter import split
from bot.commands import diary
from bot.context import Context
from bot.setup.checks import ERROR, OK, WARNING, Check, delivery, host
from bot.wording import doctor as says
from core.nightly.report import Report
from core.nightly.run import Request, one_day, run
from core.openclaw.trust import read_trust
from core.store.database import damage_to
from core.store.progress import last_days
from core.wording import Problem

_LOOK_BACK = timedelta(days=7)


def examine(context: Context, *, send: bool) -> tuple[dict[str, list[Check]], Report]:
    """The checks under their titles, and the report of a trial run."""
    world, say = context.world, context.say
    trust, report = read_trust(world.installation), Report([])
    groups: dict[str, list[Check]] = {}

    def add(title: str, checks: Iterator[Check]) -> None:
        """A problem ends its own group, and not the others."""
        group = groups.setdefault(title, [])
        try:
            for check in checks:
                group.append(check)
        except Problem as problem:
            group.append((ERROR, problem.message))

    add(say(says.GENERAL), host.check_general(context, trust))
    try:
        if damage := damage_to(world.home):
            raise Problem(damage)
        reached = world.look(lambda draft: last_days(draft.db))
        days = (min([world.today - _LOOK_BACK, *reached.values()]), world.today)
        report = run(world, Request(world.installation.agents, days, dry_run=True), context.on_progress)
    except Problem as problem:
        groups[say(says.GENERAL)].append((ERROR, problem.message))
        return groups, report
    for result in report.agents:
        add(result.agent.label, host.check_agent(world, result, reached.get(result.agent.id), trust))
    add(say(says.SHARED), host.check_shared(world, trust))
    add(say(says.GENERAL), delivery.check_plugin(context))
    add(say(says.TRIAL), _check_trial(context, report))
    add(say(says.JOBS), delivery.check_jobs(context))
    add(say(says.CHATS), delivery.check_chats(context, send=send))
    if context.settings.has_news:
        add(say(says.NEWS), delivery.check_news(context))
    return groups, report


def _check_trial(context: Context, report: Report) -> Iterator[Check]:
    passed = sum(not result.problems for result in report.agents)
    yield WARNING if report.failed else OK, says.TRIAL_READ(passed=passed, agents=len(report.agents))
    kept = sum(len(result.outcomes) for result in report.agents)
    yield OK, says.TRIAL_PLANNED(kept=kept, since=report.days[0], files=len(report.files))
    today = context.world.today
    text = diary.render(context, one_day(context.world, report, today), today)
    yield OK, says.TRIAL_DIARY(characters=len(text), parts=len(split(text)))
