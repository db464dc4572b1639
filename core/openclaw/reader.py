"""Everything one agent did on some days, from both stores, each message once."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.openclaw.calls import RELAY_SIGNS
from core.openclaw.events import decode_event, salvage
from core.openclaw.installation import Agent, Installation
from core.openclaw.sources import READ_ERRORS, Line, Source
from core.openclaw.stores import sources_of
from core.openclaw.turn_builder import TurnBuilder
from core.text.days import Days
from core.text.secrets import ANNOUNCEMENT_LASTS
from core.text.strings import cause_of
from core.transcripts.reading import Reading, Spoken, compare_messages
from core.transcripts.spans import Span
from core.transcripts.turns import Charge, Speaker, Turn
from core.wording import Phrase, Problem, problems

_A_DAY = 86_400


class Reader(Struct, frozen=True):
    installation: Installation
    days: Days
    read_deleted: bool = False
    spans: Mapping[str, Span] = {}  # from earlier readings; they only save time

    def read(self, agent: Agent, on_step: Callable[[str], object] = lambda place: None) -> Reading:
        """Read the agent's turns. Raises `Problem` for a database that is damaged, locked or of an unknown schema."""
        return self._read(self._sources(agent), on_step)

    def read_if_idle(self, agent: Agent) -> Reading | None:
        """Return the reading if it takes no transcript to be opened, and otherwise None."""
        reading = Reading()
        with suppress(Problem):  # `read` reports it
            if all(self._passes_over(source, reading) for source in self._sources(agent)):
                return reading
        return None

    def relayed(self, own: Agent, own_turns: list[Turn], on_step: Callable[[str], object]) -> set[str]:
        """Fingerprints of what any agent sent to another, which older releases store as if a person had typed it."""
        sent = _relays(own_turns)
        for agent in self.installation.agents:
            if agent != own:
                with suppress(Problem):  # that agent's own reading reports it
                    # What cannot be stamped is no ordinary file, and might block this agent's worker as well.
                    stamped = (source for source in self._sources(agent) if source.stamp)
                    sources = (replace(source, lines=partial(_lines_if_relaying, source)) for source in stamped)
                    sent |= _relays(self._read(sources, on_step).turns)
        return sent

    def _sources(self, agent: Agent) -> Iterator[Source]:
        return sources_of(self.installation, agent, read_deleted=self.read_deleted)

    def _passes_over(self, source: Source, reading: Reading) -> bool:
        """Whether a transcript is known to lie outside these days. If so, its span is noted in the reading."""
        known, start = self.spans.get(source.place), self.days.start
        if not known or known.stamp != source.stamp:
            return False
        if known.last >= start - ANNOUNCEMENT_LASTS and known.first < self.days.end:
            return False
        reading.spans[source.place] = known
        if known.last < start:
            reading.last_before = max(reading.last_before, known.last)
        return True

    def _read(self, sources: Iterator[Source], on_step: Callable[[str], object]) -> Reading:
        reading, start = Reading(), self.days.start
        turns: dict[str, Turn] = {}
        charges: dict[tuple[str, float], Charge] = {}
        spoken: Spoken = []
        for source in sources:
            if self._passes_over(source, reading):
                continue
            on_step(Path(source.place).name)
            if source.caveat and source.caveat not in reading.warnings:
                reading.warnings.append(source.caveat)
            try:
                builder = self._read_source(source, reading)
            except READ_ERRORS as error:
                if source.modified >= start:
                    reading.problems.append(problems.UNREADABLE(path=source.place, cause=cause_of(error)))
                continue
            spoken += builder.spoken
            for charge in builder.charges:
                charges.setdefault((charge.entry, charge.seconds), charge)
            for turn in builder.turns:
                # Archives, migrations and forks all copy entries. The fullest copy of a turn stands.
                if turn.identity not in turns or _fullness(turn) > _fullness(turns[turn.identity]):
                    turns[turn.identity] = turn
        compare_messages(spoken)
        earlier = [said.seconds for said, _ in spoken if said.by_owner and said.seconds < start]
        reading.last_before = max([reading.last_before, *earlier])
        reading.turns = sorted(turns.values(), key=lambda turn: (turn.time.timestamp(), turn.session))
        reading.charges = sorted(charges.values(), key=lambda charge: charge.seconds)
        for charge in reading.charges:
            charge.turn = turns.get(charge.turn.identity, charge.turn)
        if reading.skipped and not reading.messages:
            reading.problems.append(problems.NOTHING_READABLE())
        return reading

    def _read_source(self, source: Source, reading: Reading) -> TurnBuilder:
        builder = TurnBuilder(source.session, self.installation.owners, self.days)
        start, end = self.days.start, self.days.end
        first, last, latest = float("inf"), 0.0, None
        skips: Counter[tuple[Phrase, float | None]] = Counter()  # a line with no time has that of the one before
        for number, line in enumerate(source.lines()):
            if line is None:
                skips[problems.OVERSIZED_LINES, latest] += 1
                continue
            event = decode_event(line)
            seconds, from_user = (event.seconds, False) if event else salvage(line)
            if seconds:
                latest = seconds
                first, last = seconds if seconds < first else first, seconds if seconds > last else last
            understood = not line.strip() if event is None else event.is_known
            if understood and latest and latest >= end + _A_DAY:
                builder.lose_thread()  # only its time is of use
            elif event and understood and event.message:
                entry, from_user = str(event.id or f"line-{number}"), event.message.role == "user"
                understood = latest is not None and builder.add(entry, latest, event.message)
                if understood and latest and start <= latest < end:
                    reading.messages += 1
            if not understood:
                skips[problems.SKIPPED_LINES, latest] += 1
                if from_user:
                    builder.lose_thread()

        counts: Counter[Phrase] = Counter()
        for (phrase, seconds), count in skips.items():
            is_on_our_days = start <= (seconds or first) < end if last else source.modified >= start
            if is_on_our_days:
                counts[phrase] += count
        reading.skipped += counts.total()
        reading.warnings += [phrase(name=Path(source.place).name, count=count) for phrase, count in counts.items()]
        if source.stamp and last:
            reading.spans[source.place] = Span(source.stamp, first, last)
        return builder


def _lines_if_relaying(source: Source) -> Iterator[Line]:
    """Every agent may look through every other's transcripts, and few of those need be decoded."""
    if any(line and sign in line for line in source.lines() for sign in RELAY_SIGNS):
        yield from source.lines()


def _relays(turns: list[Turn]) -> set[str]:
    return {call.relays for turn in turns for call in turn.calls if call.relays}


def _fullness(turn: Turn) -> tuple[bool, int]:
    """Rank the copies of a turn. A sub-agent forked from the owner's chat holds copies of the owner's messages."""
    return turn.speaker is not Speaker.SUBAGENT, turn.steps
