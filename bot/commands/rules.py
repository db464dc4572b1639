"""`rule`."""

from collections.abc import Callable
from functools import partial

from adapters.chat.reply import Reply
from bot import arguments as takes
from bot.commands.questions import shown
from bot.context import Context
from bot.wording import learning as says
from bot.wording import replies, workspace
from core.judge.conduct import checks_of
from core.learning import lifecycle, occurrences
from core.learning.lifecycle import Event, Evidence
from core.learning.occurrences import Occurrence, Sort
from core.learning.rules import MARKS, Rule, Status, add_rules, rules_of, set_status
from core.memory.long_term import Shelf
from core.memory.lookup import named_by
from core.openclaw.installation import Agent
from core.store.database import open_state, transaction
from core.store.draft import Draft
from core.text.secrets import refuse_secrets
from core.text.strings import fingerprint, one_line
from core.wording import Problem, UsageProblem, learning, problems


def rule_list(context: Context, arguments: takes.Listing) -> Reply:
    def plan(draft: Draft) -> Reply:
        blocks, rows = [], []
        for agent in context.by_workspace(arguments.agent):
            rules = rules_of(draft, agent.workspace)
            rows += [_data(context, draft, agent, rule) for rule in rules]
            if listed := [rule for rule in rules if arguments.all or rule.is_live]:
                blocks.append(
                    "\n".join(
                        [
                            context.say(replies.AGENT, agent=agent.label),
                            *(_line(context, draft, rule) for rule in listed),
                        ]
                    )
                )
        settled = sum(row["status"] in (Status.GRADUATED, Status.ARCHIVED) for row in rows) * (not arguments.all)
        blocks.append(context.say(says.HOW_TO_TELL if blocks else says.NO_RULES))
        return Reply(
            "\n\n".join([*blocks, *[context.say(says.SETTLED, count=settled)] * bool(settled)]), {"rules": rows}
        )

    return context.world.look(plan)


def add(context: Context, arguments: takes.NewRule) -> Reply:
    agent, text = context.agent(arguments.agent), one_line(arguments.text)
    refuse_secrets(text)
    shelf, reason = context.world.shelf(agent.workspace), context.say(learning.DICTATED)
    if not context.world.change("rule", agent, lambda draft: adopt(context, draft, shelf, agent.id, text, reason)):
        return Reply(context.say(workspace.THERE_ALREADY), {"added": False})
    return _told(context, agent, fingerprint(text), added=True)


def adopt(context: Context, draft: Draft, shelf: Shelf, agent: str, text: str, reason: str) -> bool:
    """One that was archived starts again. False where it stands already."""
    world, mark = context.world, fingerprint(text)
    rule = next((rule for rule in rules_of(draft, shelf.workspace) if rule.fingerprint == mark), None)
    if rule and (rule.status is not Status.ARCHIVED or not set_status(draft, rule, Status.PENDING)):
        return False
    file = rule.file if rule else add_rules(draft, shelf.workspace, {text: world.today}, reason, shelf.lang)
    lifecycle.begin(draft, file, mark, agent, world.local_now)
    return True


def kept(context: Context, arguments: takes.OneRule) -> Reply:
    return _changed(context, arguments, lambda draft, rule: _witness(context, draft, rule, Evidence.KEPT))[0]


def broke(context: Context, arguments: takes.OneRule) -> Reply:
    reply, agent, rule = _changed(
        context, arguments, lambda draft, rule: _witness(context, draft, rule, Evidence.BROKEN)
    )
    world, at = context.world, context.now.timestamp()
    with open_state(world.home, writing=True) as db, transaction(db):
        occurrences.save(
            db,
            [Occurrence(agent.id, Sort.REPEAT, rule.fingerprint, world.today, "owner", at, 1, shown(rule.text))],
            world.today,
        )
    return reply


def archive(context: Context, arguments: takes.OneRule) -> Reply:
    return _changed(context, arguments, partial(lifecycle.retire, at=context.world.local_now))[0]


def _witness(context: Context, draft: Draft, rule: Rule, evidence: Evidence) -> object:
    at = context.world.local_now
    return lifecycle.advance(draft, rule, lifecycle.tally_of(draft, rule, at), [Event(evidence, at)])


def _changed(
    context: Context, arguments: takes.OneRule, edit: Callable[[Draft, Rule], object]
) -> tuple[Reply, Agent, Rule]:
    def named(draft: Draft, agent: Agent) -> list[Rule]:
        return named_by(one_line(arguments.id), rules_of(draft, agent.workspace))

    def plan(draft: Draft) -> None:
        for own in named(draft, agent)[:1]:
            if draft.is_guarded(own.file):
                raise Problem(problems.GUARDED(path=own.file.path))
            draft.document(own.file)  # refuses another encoding
            edit(draft, own)

    agents = context.by_workspace(arguments.agent)
    found = context.world.look(lambda draft: [(agent, rule) for agent in agents for rule in named(draft, agent)])
    if len(found) != 1:
        raise UsageProblem(says.WHICH_RULE(query=arguments.id[:40], count=len(found), program=context.program))
    ((agent, rule),) = found
    context.world.change("rule", agent, plan)
    return _told(context, agent, rule.fingerprint), agent, rule


def _told(context: Context, agent: Agent, mark: str, **data: object) -> Reply:
    def plan(draft: Draft) -> Reply:
        rules = [rule for rule in rules_of(draft, agent.workspace) if rule.fingerprint == mark]
        return Reply(
            "\n".join(_line(context, draft, rule) for rule in rules),
            {"rules": [_data(context, draft, agent, rule) for rule in rules], **data},
        )

    return context.world.look(plan)


def _line(context: Context, draft: Draft, rule: Rule) -> str:
    world = context.world
    tally = lifecycle.tally_of(draft, rule, world.local_now)
    days = (world.today - (tally.active_since or rule.day)).days
    standing = context.say(
        says.STATUSES[rule.status], streak=tally.streak, needed=lifecycle.IN_A_ROW, days=days, most=world.ages.unbroken
    )
    by_word = context.say(says.BY_YOUR_WORD) * (rule.status is Status.PENDING and not checks_of(rule.text).each)
    return f"{MARKS[rule.status]} {shown(rule.text)} #{rule.id}\n   {standing}{by_word}"


def _data(context: Context, draft: Draft, agent: Agent, rule: Rule) -> dict[str, object]:
    tally = lifecycle.tally_of(draft, rule, context.world.local_now)
    return {
        "id": rule.id,
        "agent": agent.id,
        "text": shown(rule.text),
        "status": rule.status,
        "date": str(rule.day),
        "reason": shown(rule.reason),
        "streak": tally.streak,
        "breaches": tally.breaches,
        "checks": [check.sort for check in checks_of(rule.text).each],
    }
