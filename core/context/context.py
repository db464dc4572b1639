"""The memory that goes with one message: standing rules, then working state, then what bears on it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from core.context.budget import Line, Part, bullet, pack
from core.context.memories import Memories, Memory
from core.context.tiers import ALLOWANCES, Tier, tier_of
from core.openclaw.installation import Agent
from core.openclaw.prompt import loaded_memory
from core.openclaw.speakers import Session
from core.search.index import Origin, with_index
from core.search.passages import own_heading
from core.search.retrievals import note_retrieved
from core.store.database import open_state
from core.store.markdown import unescaped
from core.text.claims import claim_of
from core.text.comparison import Relation, relation_of
from core.text.strings import fingerprint, folded, shorten, spaced
from core.wording import Message
from core.wording import context as says
from core.world import World

_LONGEST_MESSAGE = 1000  # characters read, from each end
_LONGEST_MEMORY = 600
_ERRAND = re.compile(
    r"\W*(?:帮|请|麻烦|查|看|找|发|给我|please|can you|check|look|find|show|send)"
)  # two can both be done
_RIVALS = 3  # memories compared with each line of the working state


@dataclass(frozen=True)
class Request:
    agent: Agent
    message: str
    budget: int
    public: bool = False
    tier: Tier | None = None
    restore: bool = False  # the conversation was compacted
    session: Session = field(default_factory=lambda: Session(""))
    host_loads_memory: bool = False  # so what `MEMORY.md` says is left out
    shown: str = ""  # earlier injections that are still in the conversation
    patience: float | None = None


@dataclass(frozen=True)
class Recalled:
    tier: Tier
    text: str
    problems: list[Message]


def recall(world: World, request: Request) -> Recalled:
    tier = request.tier or tier_of(request.message)
    if request.restore and tier is Tier.STANDARD:
        tier = Tier.FULL
    with open_state(world.home, writing=True) as state:

        def work(db: sqlite3.Connection) -> tuple[Recalled, list[Memory]]:
            memories = Memories(state, db, world, request.agent, request.session, public=request.public)
            text, retrieved = _compose(world, request, tier, memories)
            return Recalled(tier, text, memories.problems), retrieved

        recalled, retrieved = with_index(world.home, work, request.patience or world.limits.step_seconds)
        note_retrieved(state, [(one.file, one.text) for one in retrieved], world.today)
    return recalled


def _compose(world: World, request: Request, tier: Tier, memories: Memories) -> tuple[str, list[Memory]]:
    """Also returns what was chosen because it bears on the message."""
    allowance, lang, message = ALLOWANCES[tier], world.lang, request.message
    if len(message) > 2 * _LONGEST_MESSAGE:
        message = f"{message[:_LONGEST_MESSAGE]}\n{message[-_LONGEST_MESSAGE:]}"
    found = list(memories.about(message)) if allowance.memories else []
    state = memories.state() if allowance.has_state else []
    logs = memories.logs() if request.restore and tier is Tier.FULL else []
    disputes = _contradictions(memories, state, logs) if request.restore and tier is Tier.FULL else ()

    unsaid = _Unsaid(request, loaded_memory(request.agent, memories.trust) if request.host_loads_memory else "")
    rules = list(unsaid.among([*(one for one in found if one.is_rule), *memories.on_probation(), *memories.rules()]))
    just_said = spaced(message)
    state, logs = (
        list(unsaid.among(one for one in own[::-1] if spaced(one.words) not in just_said)) for own in (state, logs)
    )
    others = {
        Line(_with_source(one), place): one for place, one in enumerate(islice(unsaid.among(found), allowance.memories))
    }
    parts = [
        Part(says.RULES.say(lang), [Line(_titled(one), one.day + one.line / 1e7) for one in rules], 0.55),
        Part(
            says.CONTRADICTIONS.say(lang),
            [Line(says.EITHER.say(lang, one=one, other=other)) for one, other in disputes],
            0.1,
        ),
        Part(says.STATE.say(lang), [Line(_titled(one), -place) for place, one in enumerate(state)], 0.25),
        Part(says.LOG.say(lang), [Line(_with_source(one), -place) for place, one in enumerate(logs)], 0.15),
        Part(says.MEMORIES.say(lang), list(others), 1),
    ]
    text = pack(parts, min(request.budget, allowance.tokens or request.budget))
    return text, [one for one in found if one.is_rule and bullet(_titled(one)) in text] + [
        others[line] for line in parts[-1].chosen
    ]


class _Unsaid:
    """Lets each line through once, unless the prompt holds it already."""

    def __init__(self, request: Request, loaded: str) -> None:
        self._loaded, self._shown = spaced(unescaped(loaded)), request.shown
        self._seen: set[str] = set()

    def among(self, memories: Iterable[Memory]) -> Iterator[Memory]:
        for one in memories:
            said = spaced(one.words)
            # Dated and quoted, a line is the same wherever it stands; a bare one may be part of a different sentence.
            is_loaded = said in self._loaded and (one.words != one.text or one.file.relative.lower() == "memory.md")
            if said not in self._seen and not is_loaded and bullet(unescaped(one.text))[2:] not in self._shown:
                self._seen.add(said)
                yield one


def _contradictions(memories: Memories, state: Sequence[Memory], logs: Sequence[Memory]) -> list[tuple[str, str]]:
    """Where the later line says "changed to", the owner has answered already."""
    lines = list(
        {fingerprint(one.words): one for one in (*logs, *state) if not _ERRAND.match(folded(one.words))}.values()
    )
    disputes, settled = [], set()
    for place, later in reversed(list(enumerate(lines))):
        if later.words in settled:
            continue
        held = (
            one
            for one in memories.about(later.words)
            if one.origin is Origin.LONG_TERM and one.day <= (later.day or one.day)
        )
        for earlier in *lines[:place], *(islice(held, _RIVALS) if later in state else ()):
            if earlier.words not in settled and relation_of(earlier.words, later.words) is Relation.CONFLICT:
                settled.add(earlier.words)
                disputes += [] if claim_of(later.words).changed else [(earlier.words, later.words)]
    return disputes


def _titled(memory: Memory) -> str:
    """A line that somebody wrote under "Never" or "The shop's server" needs its heading."""
    heading = own_heading(memory.heading)
    return unescaped(f"[{shorten(heading, 40)}] {memory.text}" if heading else memory.text)


def _with_source(memory: Memory) -> str:
    return f"{shorten(_titled(memory), _LONGEST_MEMORY)} ({memory.file.relative})"
