"""Everything one agent did on some days, from both stores, each message once."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import zstandard

from core.openclaw.events import decode_event, salvage
from core.openclaw.installation import Agent, Installation
from core.openclaw.sources import Source
from core.openclaw.stores import sources_of
from core.openclaw.turn_builder import Spoken, TurnBuilder
from core.text.days import Days
from core.text.secrets import ANNOUNCEMENT_LASTS
from core.text.strings import cause_of, fingerprint
from core.transcripts.rhythm import Rhythms, wording_of
from core.transcripts.spans import Span
from core.transcripts.turns import Speaker, Turn
from core.wording import Message, Phrase, Problem, problems

_A_DAY = 86_400


@dataclass
class Reading:
    turns: list[Turn] = field(default_factory=list)  # in time order
    messages: int = 0  # on the wanted days, of any role
    skipped: int = 0
    warnings: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)  # transcripts that could not be read at all
    spans: dict[str, Span] = field(default_factory=dict)  # of every transcript that exists


@dataclass(frozen=True)
class Reader:
    installation: Installation
    days: Days
    read_deleted: bool = False
    spans: Mapping[str, Span] = field(default_factory=dict)  # from earlier readings; they only save time

    def read(self, agent: Agent, on_step: Callable[[str], None] = lambda place: None) -> Reading:
        """Raises `Problem` for a database that is damaged, locked or of an unknown schema."""
        return self._read(self._sources(agent), on_step)

    def relayed(self, on_step: Callable[[str], None]) -> set[str]:
        """Fingerprints of what any agent sent to another, which older releases store as if a person had typed it."""
        sent = set()
        for agent in self.installation.agents:
            try:
                # What cannot be stamped is no ordinary file, and might block this agent's worker as well.
                turns = self._read((source for source in self._sources(agent) if source.stamp), on_step).turns
            except Problem:
                continue  # that agent's own reading reports it
            sent |= {call.relays for turn in turns for call in turn.calls if call.relays}
        return sent

    def _sources(self, agent: Agent) -> Iterator[Source]:
        return sources_of(self.installation, agent, read_deleted=self.read_deleted)

    def _read(self, sources: Iterator[Source], on_step: Callable[[str], None]) -> Reading:
        reading, start, end = Reading(), self.days.start, self.days.end
        turns: dict[str, Turn] = {}
        spoken: list[Spoken] = []
        for source in sources:
            known = self.spans.get(source.place)
            if (
                known
                and known.stamp == source.stamp
                and (known.last < start - ANNOUNCEMENT_LASTS or known.first >= end)
            ):
                reading.spans[source.place] = known
                continue
            on_step(Path(source.place).name)
            if source.caveat and source.caveat not in reading.warnings:
                reading.warnings.append(source.caveat)
            try:
                builder = self._read_source(source, reading)
            except (OSError, zstandard.ZstdError) as error:
                if source.modified >= start:
                    reading.problems.append(problems.UNREADABLE(path=source.place, cause=cause_of(error)))
                continue
            spoken += builder.spoken
            for turn in builder.turns():
                # Archives, migrations and forks all copy entries. The fullest copy of a turn stands.
                if turn.identity not in turns or _fullness(turn) > _fullness(turns[turn.identity]):
                    turns[turn.identity] = turn
        _compare_messages(spoken)
        reading.turns = sorted(turns.values(), key=lambda turn: (turn.time.timestamp(), turn.session))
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
                understood = latest is not None and builder.add(
                    str(event.id or f"line-{number}"), latest, event.message
                )
                from_user = event.message.role == "user"
                reading.messages += understood and start <= (latest or 0) < end
            if not understood:
                skips[problems.SKIPPED_LINES, latest] += 1
                if from_user:
                    builder.lose_thread()

        counts: Counter[Phrase] = Counter()
        for (phrase, seconds), count in skips.items():
            if start <= (seconds or first) < end if last else source.modified >= start:
                counts[phrase] += count
        reading.skipped += counts.total()
        reading.warnings += [phrase(name=Path(source.place).name, count=count) for phrase, count in counts.items()]
        if source.stamp and last:
            reading.spans[source.place] = Span(source.stamp, first, last)
        return builder


def _compare_messages(spoken: list[Spoken]) -> None:
    """What shows only across messages: which of them a scheduler sent, and what the owner had said last."""
    rhythms = Rhythms()
    for message in spoken:
        rhythms.note(message.text, message.seconds, flagged=message.flagged)
    scheduled, earlier, latest = rhythms.scheduled(), "", ""
    for message in sorted(spoken, key=lambda message: message.seconds):
        if scheduled and wording_of(message.text) in scheduled:
            if message.turn:
                message.turn.speaker, message.turn.text = Speaker.HEARTBEAT, ""
        elif message.by_owner:
            if message.text != latest:  # archives and forks hold copies
                earlier, latest = latest, message.text
            if message.turn:
                message.turn.earlier_words = earlier


def demote_relayed(turns: list[Turn], relayed: set[str]) -> None:
    for turn in turns:
        if turn.unsigned and fingerprint(turn.text) in relayed:
            turn.speaker, turn.text = Speaker.PEER, ""


def _fullness(turn: Turn) -> tuple[bool, int]:
    """A sub-agent forked from the owner's chat holds the owner's messages under its own key."""
    return turn.speaker is not Speaker.SUBAGENT, turn.steps
