"""The memory that goes with one message: the firmest standing rules, and beyond them only what bears on it."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from core.context.budget import Part, defused, pack
from core.context.lines import Prompt, as_a_rule, is_an_outcome, own_words, substance, titled, with_source
from core.context.memories import Memories, is_standing
from core.context.tiers import ALLOWANCES, Tier, asks_what_is_left, tier_of
from core.openclaw.installation import Agent
from core.openclaw.prompt import loaded_files
from core.openclaw.speakers import Session
from core.search.index import Origin, with_index
from core.search.retrievals import note_retrieved
from core.search.scope import Hit
from core.store.database import open_state
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.strings import tokens
from core.text.words import fingerprint, folded, spaced
from core.wording import Lang, Message
from core.wording import context as says
from core.world import World

_LONGEST_MESSAGE = 1000  # characters read, from each end
_AT_HAND = 2  # the newest lines of the working state, which tell what the work at hand is
# Two errands can both be done, so they never contradict each other.
_ERRAND = re.compile(r"\W*(?:帮|请|麻烦|查|看|找|发|给我|please|can you|check|look|find|show|send)")
_HOSTS_TAG = re.compile(r"^\[(?:cron:[^\s\]]*|Subagent \w+)")  # its words are no part of the subject
_RIVALS = 3  # memories compared with each line of the working state


@dataclass(frozen=True)
class Request:
    agent: Agent
    message: str
    budget: int
    audience: Session | None = None  # the session, if a group or a guest can read the answer
    tier: Tier | None = None
    restore: bool = False  # the conversation was compacted
    host_loads_memory: bool = False  # so what `MEMORY.md` and the instructions say is left out
    shown: str = ""  # earlier injections that are still in the conversation
    patience: float | None = None


@dataclass(frozen=True)
class Recalled:
    tier: Tier
    text: str
    problems: list[Message]


def recall(world: World, request: Request) -> Recalled:
    """Compose the context, and record which entries were retrieved for it."""
    tier = request.tier or tier_of(request.message)
    if request.restore and tier is Tier.STANDARD:
        tier = Tier.FULL
    with open_state(world.home, writing=True) as state:

        def work(db: sqlite3.Connection) -> tuple[Recalled, list[Hit]]:
            memories = Memories(db, state, world, request.agent, request.audience)
            text, retrieved = _compose(world.lang, request, tier, memories)
            return Recalled(tier, text, memories.problems), retrieved

        recalled, retrieved = with_index(world.home, work, request.patience or world.limits.step_seconds)
        note_retrieved(state, [(hit.file, hit.text) for hit in retrieved], world.today)
    return recalled


def _compose(lang: Lang, request: Request, tier: Tier, memories: Memories) -> tuple[str, list[Hit]]:
    """Return the text, and what was chosen because it bears on the message."""
    allowance, message = ALLOWANCES[tier], _HOSTS_TAG.sub("", request.message)
    if len(message) > 2 * _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}\n{message[-_LONGEST_MESSAGE:]}"
    is_restored = request.restore and tier is Tier.FULL
    prompt = Prompt(
        loaded_files(request.agent, memories.gate.trust) if request.host_loads_memory else "", request.shown
    )
    relevant = list(memories.about(message)) if allowance.memories else []

    standing = memories.rules()
    for rule in filter(prompt.holds, standing):
        prompt.assume(rule)
    relevant_rules = list(islice(filter(prompt.add, filter(is_standing, relevant)), allowance.memories))
    rules = [*relevant_rules, *_firmest(standing, prompt, allowance.for_rules)]

    state, logs, disputes, unfinished = [], [], [], []
    if allowance.has_state:
        topic = None if is_restored or asks_what_is_left(message) else memories.topic_of(message)
        state, logs = memories.state(), memories.logs() if is_restored else []
        if is_restored:
            disputes = [
                says.EITHER.say(lang, one=old, other=new) for old, new in _contradictions(memories, state, logs)
            ]
        if topic:
            earlier = (hit for hit in state[:-_AT_HAND] if topic.is_borne_on_by(substance(hit)))
            state = [*earlier, *state[-_AT_HAND:]]
        state, logs = _unsaid(state, message, prompt), _unsaid(logs, message, prompt)
        unfinished = memories.open_items(topic)
    # An open item tells how its task stands now, so the summary's line on that task is not needed.
    rest = (hit for hit in relevant if not is_standing(hit))
    rest = (hit for hit in rest if not (is_an_outcome(hit) and any(own_words(hit) in line for line in unfinished)))
    others = {with_source(hit): hit for hit in islice(filter(prompt.add, rest), allowance.memories)}
    unfinished = [line for line in unfinished if defused(line) not in request.shown]

    # Where agents share a workspace, the attribution says whom a rule is for.
    worded = titled if memories.names_agents else as_a_rule
    parts = [
        Part(says.RULES.say(lang), {worded(hit): hit.day + hit.line / 1e7 for hit in rules}, 0.55),
        Part(says.CONTRADICTIONS.say(lang), dict.fromkeys(disputes, 0), 0.1),
        Part(says.STATE.say(lang), {titled(hit): -place for place, hit in enumerate(state)}, 0.25),
        Part(says.LOG.say(lang), {with_source(hit): -place for place, hit in enumerate(logs)}, 0.15),
        Part(says.OPEN_ITEMS.say(lang), {line: place for place, line in enumerate(unfinished)}, 0.15),
        Part(says.MEMORIES.say(lang), {line: place for place, line in enumerate(others)}, 1),
    ]
    text = pack(parts, request.budget if is_restored else min(request.budget, allowance.tokens))
    retrieved = [hit for hit in relevant_rules if worded(hit) in parts[0].chosen]
    return text, retrieved + [others[line] for line in parts[-1].chosen]


def _firmest(rules: Sequence[Hit], prompt: Prompt, room: int) -> Iterator[Hit]:
    """Yield the first rules that fit in so many tokens and are new to the prompt."""
    for rule in rules:
        cost = tokens(f"- {as_a_rule(rule)}\n")
        if cost <= room and prompt.add(rule):
            room -= cost
            yield rule


def _unsaid(lines: Sequence[Hit], message: str, prompt: Prompt) -> list[Hit]:
    """Return the lines that neither the message nor the prompt holds, the newest first."""
    just_said = spaced(message)
    return [hit for hit in reversed(lines) if spaced(own_words(hit)) not in just_said and prompt.add(hit)]


def _contradictions(memories: Memories, state: Sequence[Hit], logs: Sequence[Hit]) -> Iterator[tuple[str, str]]:
    """Yield the earlier and the later words of each pair that disagrees, unless the later say "changed to"."""
    statements = (hit for hit in (*logs, *state) if not _ERRAND.match(folded(own_words(hit))))
    lines = list({fingerprint(own_words(hit)): hit for hit in statements}.values())
    settled = set()
    while lines:
        line = lines.pop()
        later = own_words(line)
        if later in settled:
            continue
        rivals = []
        if line in state:
            held = (hit for hit in memories.about(later) if hit.document.origin is Origin.LONG_TERM)
            rivals = list(islice((hit for hit in held if not line.day or hit.day <= line.day), _RIVALS))
        for earlier in map(own_words, lines + rivals):
            if earlier not in settled and relation_of(earlier, later) is Relation.CONFLICT:
                settled.add(earlier)
                if not claim_of(later).changed:
                    yield earlier, later
