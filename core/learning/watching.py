"""A run's part in the rules: a correction becomes one, and the agent's turns are checked against each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from core.learning import lifecycle
from core.learning.checks import checks_of
from core.learning.corrections import is_about_behaviour, is_correction, says_again
from core.learning.lifecycle import Event, Evidence
from core.learning.rulebook import Rule, Status, add_rule, rules_of
from core.memory.draft import Draft
from core.memory.items import Item
from core.memory.longterm import Shelf
from core.nightly.digest import Digest
from core.nightly.occurrences import Occurrence, Sort
from core.wording import learning

_A_RETRY = 120  # seconds within which the same words are one message sent twice
_SORTS = {Evidence.BROKEN: Sort.BREACH, Evidence.REPEATED: Sort.REPEAT}


@dataclass
class Watched:
    occurrences: list[Occurrence] = field(default_factory=list)
    repeats: dict[Item, str] = field(default_factory=dict)  # each with the rule that it says again


def watch(draft: Draft, shelf: Shelf, digests: Sequence[Digest], unwanted: set[str], *, redo: bool) -> Watched:
    """The digests are one agent's. `unwanted` are the fingerprints of what the owner has taken out of memory."""
    workspace, agent, watched = shelf.workspace, digests[0].agent, Watched()
    texts = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
    items = sorted((item for digest in digests for item in digest.items), key=lambda item: item.time)
    events: dict[str, list[Event]] = defaultdict(list)
    for item in filter(is_about_behaviour, items):
        standing = (rule for rule in texts.values() if rule.status is not Status.ARCHIVED)
        if rule := next((one for one in standing if says_again(one.text, item.text)), None):
            if item.time.timestamp() > lifecycle.tally_of(draft, rule, item.time).made + _A_RETRY:
                events[rule.fingerprint].append(Event(Evidence.REPEATED, item.time, item.session))
            watched.repeats |= {item: rule.text} if item.fingerprint != rule.fingerprint else {}
        elif (
            is_correction(item)
            and item.fingerprint not in {*texts, *unwanted}
            and not lifecycle.was_removed(draft, workspace, item.fingerprint, redo=redo)
        ):
            file = add_rule(
                draft, workspace, item.text, item.day, learning.CORRECTED.say(shelf.lang, agent=agent), shelf.lang
            )
            lifecycle.begin(draft, file, item.fingerprint, agent, item.time)
            texts = {rule.fingerprint: rule for rule in rules_of(draft, workspace)}
            at = item.time.timestamp()
            watched.occurrences.append(
                Occurrence(agent, Sort.CORRECTION, item.fingerprint, item.day, item.session, at, 1, item.text)
            )
    for mark, rule in texts.items():
        if rule.status is not Status.ARCHIVED:
            watched.occurrences += _weigh(draft, rule, digests, events[mark])
    return watched


def _weigh(draft: Draft, rule: Rule, digests: Sequence[Digest], repeats: list[Event]) -> Iterator[Occurrence]:
    """Each turn counts once, however often its day is read."""
    agent, checks = digests[0].agent, checks_of(rule.text)
    conduct = [turn for digest in digests for turn in digest.conduct] if checks.each else []
    record = draft.records(rule.file.workspace, lifecycle.SHELF).get(rule.fingerprint)
    if not (conduct or repeats) or (record and record.agent not in ("", agent)):
        return
    tally = lifecycle.tally_of(draft, rule, (repeats or conduct)[0].time)
    corrected = {event.time for event in repeats}  # the reply to a correction only acknowledges it
    results = (
        (turn, checks.passed_by(turn))
        for turn in conduct
        if turn.time.timestamp() > tally.made and turn.time not in corrected
    )
    checked = [
        Event(Evidence.KEPT if passed else Evidence.BROKEN, turn.time, turn.session)
        for turn, passed in results
        if passed is not None
    ]
    events = sorted([*checked, *repeats], key=lambda event: event.time)
    if new := [event for event in events if event.time.timestamp() > tally.read_to.get(agent, 0)]:
        tally = structs.replace(tally, read_to=tally.read_to | {agent: new[-1].time.timestamp()})
        lifecycle.advance(draft, rule, tally, new)
    found: dict[tuple[object, ...], list[Event]] = defaultdict(list)
    for event in events:
        if event.evidence is not Evidence.KEPT:
            found[event.evidence, event.time.date(), event.session].append(event)
    for first, *rest in found.values():
        sort, at = _SORTS[first.evidence], first.time.timestamp()
        yield Occurrence(agent, sort, rule.fingerprint, first.time.date(), first.session, at, 1 + len(rest), rule.text)
