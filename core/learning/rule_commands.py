"""What `rule list`, `add`, `kept`, `broke` and `archive` do. Each returns the rules that it is about."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from core.judge.conduct import checks_of
from core.learning import rules
from core.learning.rules import Rule, Status, Tally, rules_of, tally_of
from core.memory.lookup import named_by
from core.openclaw.installation import Agent
from core.store import occurrences
from core.store.database import open_state, transaction
from core.store.draft import Draft
from core.store.occurrences import Occurrence, Sort
from core.store.proposals import Adopt
from core.text.secrets import holds_secret, refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint
from core.wording import UsageProblem, learning
from core.world import World


class Progress(Struct, frozen=True):
    agent: Agent
    rule: Rule
    tally: Tally
    checks: list[str]  # the sorts of those that a run makes; with none, the rule goes by the owner's word


def list_rules(world: World, agents: Sequence[Agent]) -> list[Progress]:
    def read(draft: Draft) -> Iterator[Progress]:
        for agent in agents:
            for rule in rules_of(draft, agent.workspace):
                checks: list[str] = [check.sort for check in checks_of(rule.text).parts]
                yield Progress(agent, rule, tally_of(draft, rule, world.local_now), checks)

    return world.look(lambda draft: list(read(draft)))


def add_rule(world: World, agent: Agent, text: str) -> list[Progress] | None:
    """Return None where the rule stands already."""
    text, reason = one_line(text), learning.DICTATED.say(world.lang)
    refuse_secrets(text)
    added = world.change("rule", agent, lambda draft: _add(draft, world, agent, text, reason))
    return _with_text(world, agent, text) if added else None


def adopt(draft: Draft, world: World, offer: Adopt) -> int:
    """Add the rules that a retrospective proposed, and return how many were new."""
    agent, reason = world.installation.agent(offer.agent), learning.FROM_RETROSPECTIVE.say(world.lang, day=offer.day)
    return sum(_add(draft, world, agent, text, reason) for text in offer.rules)


def _add(draft: Draft, world: World, agent: Agent, text: str, reason: str) -> bool:
    """Add a rule, or start an archived one again. Return False where it stands already."""
    rule = next((rule for rule in rules_of(draft, agent.workspace) if rule.fingerprint == fingerprint(text)), None)
    if rule is None:
        rules.add_rules(draft, agent.workspace, agent.id, {text: world.local_now}, reason, world.lang)
    elif rule.status is Status.ARCHIVED and rules.update(draft, rule, Status.PENDING):
        rules.start_tally(draft, rule.file, text, agent.id, world.local_now)
    else:
        return False
    return True


def add_evidence(world: World, agents: Sequence[Agent], query: str, *, kept: bool) -> list[Progress]:
    """Count the owner's word that a rule was followed, or that it was broken."""
    agent, named = _find(world, agents, query)
    sort, text = Sort.KEPT if kept else Sort.REPEAT, "***" if holds_secret(named.text) else named.text
    evidence = [Occurrence(agent.id, sort, named.fingerprint, world.today, "owner", world.now.timestamp(), 1, text)]

    def advance(draft: Draft, rule: Rule) -> None:
        rules.advance(draft, rule, tally_of(draft, rule, world.local_now), evidence)

    changed = _edit(world, agent, named.text, advance)
    if not kept:
        with open_state(world.home, writing=True) as db, transaction(db):
            occurrences.save(db, evidence, world.today)
    return changed


def archive_rule(world: World, agents: Sequence[Agent], query: str) -> list[Progress]:
    agent, named = _find(world, agents, query)
    return _edit(world, agent, named.text, lambda draft, rule: rules.archive(draft, rule, world.local_now))


def _find(world: World, agents: Sequence[Agent], query: str) -> tuple[Agent, Rule]:
    held = world.look(lambda draft: {agent: rules_of(draft, agent.workspace) for agent in agents})
    named = [(agent, rule) for agent in agents for rule in named_by(one_line(query), held[agent])]
    if len(named) != 1:
        raise UsageProblem(learning.WHICH_RULE(query=query[:40], count=len(named), program=world.program))
    return named[0]


def _edit(world: World, agent: Agent, text: str, edit: Callable[[Draft, Rule], object]) -> list[Progress]:
    def plan(draft: Draft) -> None:
        if rule := next((rule for rule in rules_of(draft, agent.workspace) if rule.text == text), None):
            draft.editable(rule.file)  # says why, where it is not
            edit(draft, rule)

    world.change("rule", agent, plan)
    return _with_text(world, agent, text)


def _with_text(world: World, agent: Agent, text: str) -> list[Progress]:
    return [progress for progress in list_rules(world, [agent]) if progress.rule.fingerprint == fingerprint(text)]
