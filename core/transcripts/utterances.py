"""What the owner and the agent said in one transcript, message by message. Nobody else's words come out."""

from collections.abc import Iterable, Iterator

from core.openclaw.calls import start_call
from core.openclaw.events import UNREADABLE, Message, decode_event, salvage, text_of
from core.openclaw.owners import Owners
from core.openclaw.sources import Line
from core.openclaw.speakers import Session, identify_all
from core.openclaw.wrappers import peel, peel_reply
from core.text.strings import cut
from core.transcripts.rhythm import Rhythms, wording_of
from core.transcripts.turns import MAX_UTTERANCE, STRANGERS, Speaker
from core.transcripts.turns import Utterance as Utterance

LONGEST = MAX_UTTERANCE
Stamped = tuple[str, float, Message]  # with its entry id and time


def messages_in(lines: Iterable[Line]) -> Iterator[Stamped | None]:
    """None stands for what may have been somebody's message, and could not be read."""
    latest = None
    for number, line in enumerate(lines):
        event = decode_event(line) if line else None
        if event is None:
            if line is None or salvage(line)[1]:
                yield None
        elif event.message and event.message.role in ("user", "assistant") and (latest := event.seconds or latest):
            yield str(event.id or f"line-{number}"), latest, event.message


def utterances(messages: Iterable[Stamped | None], session: Session, owners: Owners) -> Iterator[Utterance]:
    """A reply to a stranger can carry the stranger's words, so it stays out as well."""
    said = list(_utterances(messages, session, owners))
    rhythms = Rhythms()
    for utterance in said:
        if utterance.by_owner:
            rhythms.note(utterance.text, utterance.seconds, flagged=utterance.flagged)
    scheduled, is_scheduled = rhythms.scheduled(), False
    for utterance in said:
        if utterance.by_owner and scheduled:
            is_scheduled = wording_of(utterance.text) in scheduled
        if not is_scheduled:
            yield utterance


def _utterances(messages: Iterable[Stamped | None], session: Session, owners: Owners) -> Iterator[Utterance]:
    heard = not session.external
    for stamped in messages:
        if stamped is None:
            heard = False
            continue
        entry, seconds, message = stamped
        try:
            blocks = message.blocks()
        except UNREADABLE:
            heard &= message.role != "user"
            continue
        if message.role == "user":
            parts = peel(text_of(blocks))
            speakers = list(identify_all(parts, message.origin, session, owners))
            heard = {*STRANGERS, Speaker.HEARTBEAT}.isdisjoint(speakers) and not any(one.forwarded for one in parts)
            own = [part for part, by in zip(parts, speakers, strict=True) if by is Speaker.OWNER and not part.forwarded]
            if own:
                text = cut("\n".join(part.text for part in own).strip(), LONGEST)
                foreign = cut("\n".join(part.foreign for part in own), LONGEST)
                group, flagged = session.is_group or any(part.group for part in own), bool(message.origin.is_owner)
                yield Utterance(entry, seconds, True, text, group=group, foreign=foreign, flagged=flagged)
        elif message.role == "assistant" and heard and not message.is_echo:
            calls = (start_call(block, entry, seconds) for block in blocks if block.type == "toolCall")
            commands = tuple(call.target for call in calls if call.target)
            yield Utterance(entry, seconds, False, cut(peel_reply(text_of(blocks)), LONGEST), commands)
