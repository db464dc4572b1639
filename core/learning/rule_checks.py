"""A run's part in the rules: a correction becomes one, and the agent's turns are checked against each."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from msgspec import structs

from core.diary.digest import Digest
from core.judge.conduct import Conduct, checks_of
from core.learning import lifecycle
from core.learning.corrections import is_about_behaviour, is_correction, is_doubted, said_again
from core.learning.lifecycle import Event, Evidence
from core.learning.occurrences import Occurrence, Sort
from core.learning.rules import Rule, Status, add_rules, rules_of
from core.memory.long_term import Shelf
from core.store.draft import Draft
from core.store.items import Item
from core.wording import learning

_SORTS = {Evidence.BROKEN: Sort.BREACH, Evidence.REPEATED: Sort.REPEAT}


@dataclass
class Watched:
    occurrences: list[Occurrence] = field(default_factory=list)
    repeats: dict[Item, str] = field(default_factory=dict)  # each with the rule that it says again


def watch(draft: Draft, shelf: Shelf, digests: Sequence[Digest], unwanted: set[str], *, redo: bool) -> Watched:
    """The digests are one agent's. `unwanted` are the fingerprints of what the owner has taken out of memory."""
    workspace, agent, watched = shelf.workspace, digests[0].agent, Watched()
    held = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
    standing = {rule.text: mark for mark, rule in held.items() if rule.status is not Status.ARCHIVED}
    archived = {rule.text: rule for rule in held.values() if rule.status is Status.ARCHIVED}
    new: dict[str, Item] = {}
    repeats: dict[str, list[Event]] = defaultdict(list)
    items = sorted((item for digest in digests for item in digest.items), key=lambda item: item.time)
    for item in filter(is_about_behaviour, items):
        if text := said_again(standing, item.text):
            repeats[standing[text]].append(Event(Evidence.REPEATED, item.time, item.session))
            watched.repeats |= {item: text} if item.fingerprint != standing[text] else {}
        elif text := said_again(archived, item.text):
            if not is_doubted(item) and lifecycle.revive(draft, archived[text], item.time):
                standing[text] = archived.pop(text).fingerprint
                held = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
        elif (
            is_correction(item)
            and not any(item.fingerprint in marks for marks in (held, new, unwanted))
            and not lifecycle.was_removed(draft, workspace, item.fingerprint, item.time, redo=redo)
        ):
            new[item.fingerprint], standing[item.text] = item, item.fingerprint
    if new:
        reason = learning.CORRECTED.say(shelf.lang, agent=agent)
        file = add_rules(draft, workspace, {item.text: item.day for item in new.values()}, reason, shelf.lang)
        held = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
        for mark, item in new.items():
            lifecycle.begin(draft, file, mark, agent, item.time)
            at = item.time.timestamp()
            watched.occurrences.append(
                Occurrence(agent, Sort.CORRECTION, mark, item.day, item.session, at, 1, item.text)
            )
    conduct = [turn for digest in digests for turn in digest.conduct]
    for mark, rule in held.items():
        if rule.status is not Status.ARCHIVED:
            watched.occurrences += _weigh(draft, rule, agent, conduct, repeats[mark])
    return watched


def _weigh(draft: Draft, rule: Rule, agent: str, turns: list[Conduct], said: list[Event]) -> Iterator[Occurrence]:
    """Each turn counts once, however often its day is read."""
    checks = checks_of(rule.text)
    conduct = turns if checks.each else []
    record = draft.records(rule.file.workspace, lifecycle.SHELF).get(rule.fingerprint)
    if not (conduct or said) or (record and record.agent not in ("", agent)):
        return
    tally = lifecycle.tally_of(draft, rule, (said or conduct)[0].time)
    repeats = [event for event in said if event.seconds > tally.made + lifecycle.A_RETRY]
    corrected = {event.seconds for event in repeats}  # the reply to a correction only acknowledges it
    checked = [
        Event(Evidence.KEPT if passed else Evidence.BROKEN, turn.time, turn.session)
        for turn in conduct
        if turn.seconds > tally.made
        and turn.seconds not in corrected
        and (passed := checks.passed_by(turn)) is not None
    ]
    events = sorted([*checked, *repeats], key=attrgetter("seconds")) if repeats else checked  # turns are in order
    if new := events[bisect(events, tally.read_to.get(agent, 0), key=attrgetter("seconds")) :]:
        tally = structs.replace(tally, read_to=tally.read_to | {agent: new[-1].seconds})
        lifecycle.advance(draft, rule, tally, new)
    found: dict[tuple[object, ...], list[Event]] = defaultdict(list)
    for event in events:
        if event.evidence is not Evidence.KEPT:
            found[event.evidence, event.time.date(), event.session].append(event)
    for first, *rest in found.values():
        sort, at = _SORTS[first.evidence], first.seconds
        yield Occurrence(agent, sort, rule.fingerprint, first.time.date(), first.session, at, 1 + len(rest), rule.text)
