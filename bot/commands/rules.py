"""`rule`."""

from adapters.chat.reply import Reply, Section
from bot.arguments import Listing, NewRule, OneRule
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.learning.rule_commands import Progress, add_evidence, add_rule, archive_rule, list_rules
from core.learning.rules import IN_A_ROW, MARKS, Status


def rule_list(context: Context, arguments: Listing) -> Reply:
    agents, sections = context.by_workspace(arguments.agent), []
    rules = list_rules(context.world, agents)
    listed = [progress for progress in rules if arguments.all or progress.rule.is_live]
    for agent in agents:
        if lines := [_line(context, progress) for progress in listed if progress.agent == agent]:
            sections.append(Section(context.say(replies.AGENT, agent=agent.label), lines))
    sections.append(Section(context.say(says.HOW_TO_TELL if listed else says.NO_RULES)))
    if settled := len(rules) - len(listed):
        sections.append(Section(context.say(says.SETTLED, count=settled)))
    return Reply("", {"rules": list(map(_data, rules))}, sections=sections)


def add(context: Context, arguments: NewRule) -> Reply:
    rules = add_rule(context.world, context.agent(arguments.agent), arguments.text)
    if rules is None:
        return Reply(context.say(workspace.THERE_ALREADY), {"added": False})
    return _reply(context, rules, added=True)


def kept(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, add_evidence(context.world, context.by_workspace(arguments.agent), arguments.id, kept=True))


def broke(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, add_evidence(context.world, context.by_workspace(arguments.agent), arguments.id, kept=False))


def archive(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, archive_rule(context.world, context.by_workspace(arguments.agent), arguments.id))


def _reply(context: Context, rules: list[Progress], **data: object) -> Reply:
    section = Section(lines=[_line(context, progress) for progress in rules])
    return Reply("", {"rules": list(map(_data, rules)), **data}, sections=[section])


def _line(context: Context, progress: Progress) -> str:
    world, rule, tally = context.world, progress.rule, progress.tally
    days, most = (world.today - (tally.active_since or rule.day)).days, world.ages.unbroken
    standing = context.say(says.STATUSES[rule.status], streak=tally.streak, needed=IN_A_ROW, days=days, most=most)
    if rule.status is Status.PENDING and not progress.checks:
        standing += context.say(says.BY_YOUR_WORD)
    return f"{MARKS[rule.status]} {shown(rule.text)} #{rule.id}\n   {standing}"


def _data(progress: Progress) -> dict[str, object]:
    rule = progress.rule
    return {
        "id": rule.id,
        "agent": progress.agent.id,
        "text": shown(rule.text),
        "status": rule.status,
        "date": str(rule.day),
        "reason": shown(rule.reason),
        "streak": progress.tally.streak,
        "breaches": progress.tally.breaches,
        "checks": progress.checks,
    }
