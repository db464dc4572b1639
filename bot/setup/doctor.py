"""Running every check of `doctor`. None of them writes anything."""

from collections.abc import Iterator

from bot.commands import diary
from bot.context import Context
from bot.setup.checks import ERROR, OK, WARNING, Check, agents, delivery, host
from bot.wording import doctor as says
from core.nightly.diary import diary_of
from core.nightly.report import Report
from core.nightly.scheduled_run import trial_run
from core.openclaw.trust import read_trust
from core.wording import Problem


def examine(context: Context, *, send: bool) -> tuple[dict[str, list[Check]], Report]:
    """The checks under their titles, and the report of a trial run."""
    world, say = context.world, context.say
    trust = read_trust(world.installation)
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
        report, reached = trial_run(world, context.on_progress)
    except Problem as problem:
        groups[say(says.GENERAL)].append((ERROR, problem.message))
        return groups, Report([])
    for result in report.agents:
        add(result.agent.label, host.check_agent(world, result, reached.get(result.agent.id), trust))
    add(say(says.SHARED), host.check_shared(world, trust))
    add(say(says.GENERAL), delivery.check_plugin(context))
    add(say(says.GENERAL), agents.check_tools(context))
    add(say(says.GENERAL), agents.check_writer(context))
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
    text = diary.one_message(context, diary_of(context.world, report, context.world.today, context.on_progress)).text
    yield OK, says.TRIAL_DIARY(characters=len(text))
