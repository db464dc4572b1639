"""A run's part in the rules: a correction becomes one, and the agent's turns are checked against each."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from core.diary.digest import Digest
from core.judge.conduct import Conduct, checks_of, unpacked_conduct
from core.learning import rules
from core.learning.corrections import insists, is_about_behaviour, is_correction, said_again
from core.learning.rules import Rule, Status, Tally, rules_of
from core.store.draft import Draft
from core.store.items import Item
from core.store.occurrences import Occurrence, Sort, merged
from core.wording import learning
from core.world import World


def check_rules(
    draft: Draft, world: World, digests: Sequence[Digest], unwanted: set[str], *, redo: bool
) -> tuple[list[Occurrence], dict[Item, str]]:
    """Return the corrections and breaches, and each item that says a rule in other words, with that rule's text."""
    agent = digests[0].agent
    workspace = world.installation.agent(agent).workspace
    held = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
    standing = {rule.text: mark for mark, rule in held.items() if rule.status is not Status.ARCHIVED}
    archived = {rule.text: rule for rule in held.values() if rule.status is Status.ARCHIVED}
    new: dict[str, Item] = {}
    repeats: dict[str, list[Item]] = defaultdict(list)
    reworded = {}
    items = sorted((item for digest in digests for item in digest.items), key=lambda item: item.time)
    for item in filter(is_about_behaviour, items):
        mark = item.fingerprint
        if text := said_again(standing, item.text):
            repeats[standing[text]].append(item)
            if mark != standing[text]:
                reworded[item] = text
        elif text := said_again(archived, item.text):
            if _revive(draft, archived[text], item):
                standing[text] = archived.pop(text).fingerprint
        elif (
            is_correction(item)
            and not (mark in held or mark in new or mark in unwanted)
            and not rules.was_removed(draft, workspace, mark, item.time, redo=redo)
        ):
            new[mark], standing[item.text] = item, mark
    if new:
        reason = learning.CORRECTED.say(world.lang, agent=agent)
        rules.add_rules(draft, workspace, agent, {item.text: item.time for item in new.values()}, reason, world.lang)
    occurrences = [
        Occurrence(agent, Sort.CORRECTION, mark, item.day, item.session, item.time.timestamp(), 1, item.text)
        for mark, item in new.items()
    ]
    turns = [unpacked_conduct(turn) for digest in digests for turn in digest.conduct]
    for mark, rule in {rule.fingerprint: rule for rule in rules_of(draft, workspace)}.items():
        if rule.status is not Status.ARCHIVED and rules.agent_of(draft, rule) in ("", agent):
            occurrences += _check(draft, world, rule, agent, turns, repeats[mark])
    return occurrences, reworded


def _revive(draft: Draft, rule: Rule, item: Item) -> bool:
    """Make an archived rule pending again, if the owner has said it since it was archived."""
    at = item.time.timestamp()
    if not insists(item) or at <= rules.tally_of(draft, rule, item.time).latest:
        return False
    return rules.update(draft, rule, Status.PENDING, Tally(at, last_evidence=item.day))


def _check(
    draft: Draft, world: World, rule: Rule, agent: str, turns: list[Conduct], repeats: list[Item]
) -> list[Occurrence]:
    """Advance the rule, and return its breaches. Each turn counts once, however often its day is read."""
    checks, tally, mark = checks_of(rule.text), rules.tally_of(draft, rule, world.local_now), rule.fingerprint
    repeated = [
        Occurrence(agent, Sort.REPEAT, mark, item.day, item.session, item.time.timestamp(), 1, rule.text)
        for item in repeats
        if item.time.timestamp() > tally.made + rules.RETRY_SECONDS
    ]
    corrected = {repeat.at for repeat in repeated}  # the reply to a correction only acknowledges it
    checked = []
    for turn in turns if checks.parts else ():
        if turn.seconds > tally.made and turn.seconds not in corrected and (kept := checks.passed_by(turn)) is not None:
            sort = Sort.KEPT if kept else Sort.BREACH
            checked.append(Occurrence(agent, sort, mark, turn.day, turn.session, turn.seconds, 1, rule.text))
    evidence = sorted([*checked, *repeated], key=lambda occurrence: occurrence.at)
    if new := [occurrence for occurrence in evidence if occurrence.at > tally.read_to.get(agent, 0)]:
        rules.advance(draft, rule, structs.replace(tally, read_to=tally.read_to | {agent: new[-1].at}), new)
    return merged(occurrence for occurrence in evidence if occurrence.sort is not Sort.KEPT)
