"""The memory that goes with one message: standing rules, then working state, then what bears on it."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from core.context.budget import Part, defused, pack
from core.context.memories import Memories
from core.context.tiers import ALLOWANCES, Tier, tier_of
from core.openclaw.installation import Agent
from core.openclaw.prompt import loaded_memory
from core.openclaw.speakers import Session
from core.search.index import Origin, with_index
from core.search.passages import Voice, own_heading
from core.search.retrievals import note_retrieved
from core.search.scope import Hit
from core.store.attribution import said_in, words_of
from core.store.database import open_state
from core.store.markdown import unescaped
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.strings import shorten
from core.text.words import fingerprint, folded, spaced
from core.wording import Lang, Message
from core.wording import context as says
from core.world import World

_LONGEST_MESSAGE = 1000  # characters read, from each end
_LONGEST_MEMORY = 600
# Two errands can both be done, so they never contradict each other.
_ERRAND = re.compile(r"\W*(?:帮|请|麻烦|查|看|找|发|给我|please|can you|check|look|find|show|send)")
_RIVALS = 3  # memories compared with each line of the working state


@dataclass(frozen=True)
class Request:
    agent: Agent
    message: str
    budget: int
    audience: Session | None = None  # the session, if a group or a guest can read the answer
    tier: Tier | None = None
    restore: bool = False  # the conversation was compacted
    host_loads_memory: bool = False  # so what `MEMORY.md` says is left out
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
    allowance, message = ALLOWANCES[tier], request.message
    if len(message) > 2 * _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}\n{message[-_LONGEST_MESSAGE:]}"
    relevant = list(memories.about(message)) if allowance.memories else []
    relevant_rules = [hit for hit in relevant if hit.voice == Voice.RULE]
    state = memories.state() if allowance.has_state else []
    logs, disputes = [], []
    if request.restore and tier is Tier.FULL:
        logs = memories.logs()
        disputes = [says.EITHER.say(lang, one=old, other=new) for old, new in _contradictions(memories, state, logs)]

    loaded = spaced(unescaped(loaded_memory(request.agent, memories.gate.trust))) if request.host_loads_memory else ""
    just_said, seen = spaced(message), set()

    def is_new(hit: Hit) -> bool:
        """Let each line through once, unless the prompt holds it already."""
        words = _words(hit)
        said = spaced(words)
        # Dated and quoted, a line is the same wherever it stands; a bare one may be part of a different sentence.
        is_loaded = said in loaded and (words != hit.text or hit.document.place.lower() == "memory.md")
        if said in seen or is_loaded or defused(unescaped(hit.text)) in request.shown:
            return False
        seen.add(said)
        return True

    rules = list(filter(is_new, [*relevant_rules, *memories.on_probation(), *memories.rules()]))
    state = [hit for hit in reversed(state) if spaced(_words(hit)) not in just_said and is_new(hit)]
    logs = [hit for hit in reversed(logs) if spaced(_words(hit)) not in just_said and is_new(hit)]
    is_at_work = allowance.has_state and allowance.memories
    unfinished = [line for line in memories.open_items() if defused(line) not in request.shown] if is_at_work else []
    others = {_with_source(hit): hit for hit in islice(filter(is_new, relevant), allowance.memories)}
    parts = [
        Part(says.RULES.say(lang), {_titled(hit): hit.day + hit.line / 1e7 for hit in rules}, 0.55),
        Part(says.CONTRADICTIONS.say(lang), dict.fromkeys(disputes, 0), 0.1),
        Part(says.STATE.say(lang), {_titled(hit): -place for place, hit in enumerate(state)}, 0.25),
        Part(says.LOG.say(lang), {_with_source(hit): -place for place, hit in enumerate(logs)}, 0.15),
        Part(says.OPEN_ITEMS.say(lang), {line: place for place, line in enumerate(unfinished)}, 0.15),
        Part(says.MEMORIES.say(lang), {line: place for place, line in enumerate(others)}, 1),
    ]
    text = pack(parts, min(request.budget, allowance.tokens or request.budget))
    retrieved = [hit for hit in relevant_rules if f"- {defused(_titled(hit))}" in text]
    return text, retrieved + [others[line] for line in parts[-1].chosen]


def _contradictions(memories: Memories, state: Sequence[Hit], logs: Sequence[Hit]) -> Iterator[tuple[str, str]]:
    """Yield the earlier and the later words of each pair that disagrees, unless the later say "changed to"."""
    statements = (hit for hit in (*logs, *state) if not _ERRAND.match(folded(_words(hit))))
    lines = list({fingerprint(_words(hit)): hit for hit in statements}.values())
    settled = set()
    while lines:
        line = lines.pop()
        later = _words(line)
        if later in settled:
            continue
        rivals = []
        if line in state:
            held = (hit for hit in memories.about(later) if hit.document.origin is Origin.LONG_TERM)
            rivals = list(islice((hit for hit in held if not line.day or hit.day <= line.day), _RIVALS))
        for earlier in map(_words, lines + rivals):
            if earlier not in settled and relation_of(earlier, later) is Relation.CONFLICT:
                settled.add(earlier)
                if not claim_of(later).changed:
                    yield earlier, later


def _words(hit: Hit) -> str:
    """Return a line without the date and attribution around it."""
    return words_of(hit.text) or said_in(hit.text)


def _titled(hit: Hit) -> str:
    """Add the heading, which a line written under "Never" or "The shop's server" needs."""
    heading = own_heading(hit.heading)
    return unescaped(f"[{shorten(heading, 40)}] {hit.text}" if heading else hit.text)


def _with_source(hit: Hit) -> str:
    return f"{shorten(_titled(hit), _LONGEST_MEMORY)} ({hit.document.place})"
