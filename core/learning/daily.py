"""All that one agent's days teach, in the run that reads them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from core.diary.digest import Counts, Digest
from core.judge.wishes import Call
from core.learning import job_offers, promotion
from core.learning.corrections import is_correction
from core.learning.learnt import Learnt
from core.learning.recurrences import file_learnings
from core.learning.retrospective import look_back
from core.learning.rule_checks import check_rules
from core.memory.long_term import AddStatus, Outcome
from core.store.draft import Draft
from core.store.items import Item
from core.store.occurrences import Occurrence, Sort, merged
from core.text.words import fingerprint
from core.wording import Lang
from core.world import World

_RECENT = timedelta(days=7)
_LONGEST_REQUEST = 300
_A_LONG_TALK = 8  # messages; what is asked in the midst of one means nothing outside it


def learn(draft: Draft, world: World, digests: Sequence[Digest], outcomes: Sequence[Outcome], *, redo: bool) -> Learnt:
    """Bring one agent's rules and learnings up to date, and find what to offer the owner."""
    agent, day = world.installation.agent(digests[0].agent), digests[-1].day
    unwanted = {kept.item.fingerprint for kept in outcomes if kept.fate in (AddStatus.REMOVED, AddStatus.REPLACED)}
    unwanted -= {outcome.item.fingerprint for outcome in outcomes if outcome.fate in (AddStatus.ADDED, AddStatus.SAVED)}
    occurrences, reworded = check_rules(draft, world, digests, unwanted, redo=redo)
    file_learnings(draft, world.memory_of(agent.workspace), digests, reworded, unwanted, redo)
    for digest in digests:
        occurrences += merged(_requests_and_failures(digest, world.lang))
    if day < world.today - _RECENT:  # an old day that is read late raises nothing
        return Learnt(occurrences)
    asked = any(call is Call.RETROSPECTIVE for call, _ in digests[-1].calls_for)
    for_skills = {words.session for digest in digests[-2:] for call, words in digest.calls_for if call is Call.SKILL}
    retrospective = look_back(draft, world, agent, occurrences, day, asked=asked)
    questions = [
        *retrospective.questions,
        *job_offers.offers(draft.db, world, agent.id, occurrences, day),
        *promotion.offers(draft, world, agent, day, for_skills),
    ]
    return Learnt(occurrences, questions, retrospective)


def learn_confirmed(draft: Draft, world: World, items: Sequence[Item]) -> list[Occurrence]:
    """File the corrections among the items that the owner has just kept, and return them as occurrences."""
    occurrences = []
    for item in filter(is_correction, items):
        digests = [Digest(item.agent, item.day, Counts(0, 0, 0, 0), items=[item])]
        corrections, reworded = check_rules(draft, world, digests, set(), redo=True)
        memory = world.memory_of(world.installation.agent(item.agent).workspace)
        file_learnings(draft, memory, digests, reworded, set(), redo=True)
        occurrences += corrections
    return occurrences


def _requests_and_failures(digest: Digest, lang: Lang) -> Iterator[Occurrence]:
    agent, day = digest.agent, digest.day
    talks = [task for task in digest.tasks if len(task.entries) >= _A_LONG_TALK]
    for request in digest.requests:
        is_follow_up = any(talk.session == request.session and talk.time < request.time <= talk.end for talk in talks)
        if len(request.text) <= _LONGEST_REQUEST and not is_follow_up:
            mark, at = fingerprint(request.text), request.time.timestamp()
            yield Occurrence(agent, Sort.REQUEST, mark, day, request.session, at, 1, request.text)
    for failure in digest.failures:
        if failure.is_telling:
            text, at = failure.describe(counted=False).say(lang), failure.time.timestamp()
            yield Occurrence(agent, Sort.FAILURE, failure.signature, day, failure.session, at, failure.count, text)
