"""`rule`."""

from dataclasses import replace

from adapters.chat.reply import Item, Reply, Section
from bot.arguments import Listing, NewRule, OneRule
from bot.commands import last_list
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.learning.rule_commands import Progress, add_evidence, add_rule, archive_rule, list_rules
from core.learning.rules import IN_A_ROW, MARKS, Status
from core.openclaw.installation import Agent
from core.store.choices import Act

_ACTS = {Act.DONE: "rule kept", Act.NO: "rule archive", Act.FORGET: "rule archive"}


def rule_list(context: Context, arguments: Listing) -> Reply:
    agents, sections = context.by_workspace(arguments.agent), []
    rules = list_rules(context.world, agents)
    listed = [progress for progress in rules if arguments.all or progress.rule.is_live]
    if listed and context.by_number:
        return _numbered(context, arguments, rules, listed)
    for agent in agents:
        if lines := [_line(context, progress) for progress in listed if progress.agent == agent]:
            sections.append(Section(context.say(replies.AGENT, agent=agent.label), lines))
    sections.append(Section(context.say(says.HOW_TO_TELL if listed else says.NO_RULES)))
    if settled := len(rules) - len(listed):
        sections.append(Section(context.say(says.SETTLED, count=settled)))
    more = _everything(arguments) if settled else ""
    return Reply("", {"rules": list(map(_data, rules))}, sections=sections, more=more)


def _numbered(context: Context, arguments: Listing, rules: list[Progress], listed: list[Progress]) -> Reply:
    """The newest come first, and the settled ones last, so that `more` keeps the numbers."""
    several, rows = len({progress.agent for progress in rules}) > 1, []
    for progress in sorted(listed, key=lambda each: (each.rule.is_live, each.rule.day), reverse=True):
        standing = _standing(context, progress) + (f" · {progress.agent.label}" if several else "")
        rows.append(last_list.Row(Item(shown(progress.rule.text), [standing]), progress.agent.id, progress.rule.id))
    more = "" if arguments.all else _everything(arguments)
    reply = last_list.page(context, rows, _ACTS, says.TELL_BY_NUMBER, more)
    if not reply.more and (settled := len(rules) - len(listed)):
        reply = replace(reply.followed_by(Section(context.say(says.SETTLED, count=settled))), more=more)
    return replace(reply, data={"rules": list(map(_data, rules))})


def _everything(arguments: Listing) -> str:
    return f"rule list --all --agent {arguments.agent}" if arguments.agent else "rule list --all"


def add(context: Context, arguments: NewRule) -> Reply:
    rules = add_rule(context.world, context.agent(arguments.agent), arguments.text)
    if rules is None:
        return Reply(context.say(workspace.THERE_ALREADY), {"added": False})
    return _reply(context, rules, added=True)


def kept(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, add_evidence(context.world, *_named(context, arguments), kept=True))


def broke(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, add_evidence(context.world, *_named(context, arguments), kept=False))


def archive(context: Context, arguments: OneRule) -> Reply:
    return _reply(context, archive_rule(context.world, *_named(context, arguments)))


def _named(context: Context, arguments: OneRule) -> tuple[list[Agent], str]:
    agent, query = last_list.named(context, "rule", arguments.agent, arguments.id)
    return context.by_workspace(agent), query


def _reply(context: Context, rules: list[Progress], **data: object) -> Reply:
    section = Section(lines=[_line(context, progress) for progress in rules])
    title = context.say(says.NOTED) if context.by_number else ""
    return Reply(title, {"rules": list(map(_data, rules)), **data}, sections=[section])


def _line(context: Context, progress: Progress) -> str:
    rule, standing = progress.rule, _standing(context, progress)
    if context.by_number:
        return f"{shown(rule.text)}\n{standing}"
    return f"{MARKS[rule.status]} {shown(rule.text)} #{rule.id}\n   {standing}"


def _standing(context: Context, progress: Progress) -> str:
    world, rule, tally = context.world, progress.rule, progress.tally
    days, most = (world.today - (tally.active_since or rule.day)).days, world.ages.unbroken
    standing = context.say(says.STATUSES[rule.status], streak=tally.streak, needed=IN_A_ROW, days=days, most=most)
    if rule.status is Status.PENDING and not progress.checks:
        standing += context.say(says.BY_YOUR_WORD)
    return standing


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
