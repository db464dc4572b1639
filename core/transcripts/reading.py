"""What a source of transcripts gives for one agent, and the corrections that take more than one message to make."""

from msgspec import Struct

from core.text.words import fingerprint
from core.transcripts.rhythm import scheduled_wordings, wording_of
from core.transcripts.spans import Span
from core.transcripts.turns import Charge, Speaker, Turn, Utterance
from core.wording import Message

Spoken = list[tuple[Utterance, Turn | None]]  # what passes for a person's message, with its turn on the wanted days


class Reading(Struct):
    turns: list[Turn] = []  # in time order
    charges: list[Charge] = []  # in time order, each reply once
    messages: int = 0  # on the wanted days, of any role
    skipped: int = 0
    last_before: float = 0  # the latest time at which the owner may have spoken before those days
    warnings: list[Message] = []
    problems: list[Message] = []  # transcripts that could not be read at all
    spans: dict[str, Span] = {}  # of every transcript that exists


def compare_messages(spoken: Spoken) -> None:
    """Mark the turns that a scheduler sent, and give each of the owner's turns the owner's previous message."""
    scheduled, earlier, latest = scheduled_wordings(message for message, _ in spoken), "", ""
    for message, turn in sorted(spoken, key=lambda pair: pair[0].seconds):
        if scheduled and wording_of(message.text) in scheduled:
            if turn:
                turn.speaker, turn.text = Speaker.HEARTBEAT, ""
        elif message.by_owner:
            if message.text != latest:  # archives and forks hold copies
                earlier, latest = latest, message.text
            if turn:
                turn.earlier_words = earlier


def demote_relayed(turns: list[Turn], relayed: set[str]) -> list[Turn]:
    """Mark and return the turns that another agent sent, given the fingerprints of all such messages."""
    sent = [turn for turn in turns if turn.unsigned and fingerprint(turn.text) in relayed]
    for turn in sent:
        turn.speaker, turn.text = Speaker.PEER, ""
    return sent
