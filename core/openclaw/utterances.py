"""What the owner and the agent said in one transcript, message by message. Nobody else's words come out."""

import time
from collections.abc import Iterable, Iterator

from msgspec import Raw, json

from core.openclaw.calls import start_call
from core.openclaw.events import UNREADABLE, Message, decode_event, salvage, text_of
from core.openclaw.owners import Owners
from core.openclaw.sources import READ_ERRORS, Line, Source
from core.openclaw.speakers import Session, identify
from core.openclaw.wrappers import peel, peel_reply
from core.text.strings import cause_of, cut
from core.transcripts.rhythm import scheduled_wordings, wording_of
from core.transcripts.turns import MAX_UTTERANCE, STRANGERS, Speaker, Utterance
from core.wording import Problem, problems

_NOT_HEARD = (*STRANGERS, Speaker.HEARTBEAT)

Stamped = tuple[str, float, Message]  # with its entry id and time


def read_utterances(source: Source, owners: Owners) -> list[Utterance]:
    """What was said in a transcript. Raises `Problem` where it cannot be read."""
    try:
        if not source.stamp:  # a pipe or the like, which could block for ever
            raise OSError("not a file")
        return list(utterances(messages_in(source.lines()), source.session, owners))
    except READ_ERRORS as error:
        raise Problem(problems.UNREADABLE(path=source.place, cause=cause_of(error))) from error


def messages_of_hook(messages: Iterable[Raw]) -> Iterator[Stamped | None]:
    """The messages that a hook came with, in the form that `messages_in` gives."""
    for raw in messages:
        try:
            message = json.decode(raw, type=Message)
        except UNREADABLE:
            yield None
        else:
            yield "", message.timestamp / 1000 if isinstance(message.timestamp, float) else time.time(), message


def messages_in(lines: Iterable[Line]) -> Iterator[Stamped | None]:
    """A transcript's messages. None stands for a line that could not be read, and may have been one."""
    latest = None
    for number, line in enumerate(lines):
        event = decode_event(line) if line else None
        if event is None:
            if line is None or salvage(line)[1]:
                yield None
        elif event.message and event.message.role in ("user", "assistant") and (latest := event.seconds or latest):
            yield str(event.id or f"line-{number}"), latest, event.message


def utterances(messages: Iterable[Stamped | None], session: Session, owners: Owners) -> Iterator[Utterance]:
    """The owner's and the agent's messages. A reply to a stranger can carry their words, so it stays out."""
    said = list(_utterances(messages, session, owners))
    scheduled, is_scheduled = scheduled_wordings(utterance for utterance in said if utterance.by_owner), False
    for utterance in said:
        if utterance.by_owner and scheduled:
            is_scheduled = wording_of(utterance.text) in scheduled
        if not is_scheduled:
            yield utterance


def _utterances(messages: Iterable[Stamped | None], session: Session, owners: Owners) -> Iterator[Utterance]:
    heard, prompt, speaker = not session.external, "", Speaker.SYSTEM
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
            parts = identify(peel(text_of(blocks)), message.origin, session, owners)
            heard = not any(part.speaker in _NOT_HEARD or part.message.forwarded for part in parts)
            prompt, speaker = entry, parts[-1].speaker if parts else Speaker.SYSTEM
            if by_owner := [part.message for part in parts if part.is_owners_words]:
                text = cut("\n".join(words.text for words in by_owner).strip(), MAX_UTTERANCE)
                foreign = cut("\n".join(words.foreign for words in by_owner), MAX_UTTERANCE)
                group = session.is_group or any(words.group for words in by_owner)
                flagged, speaker = bool(message.origin.is_owner), Speaker.OWNER
                yield Utterance(entry, seconds, True, text, group=group, foreign=foreign, flagged=flagged, prompt=entry)
        elif message.role == "assistant" and heard and not message.is_echo:
            calls = (start_call(block, entry, seconds) for block in blocks if block.type == "toolCall")
            commands = tuple(call.target for call in calls if call.target)
            text = cut(peel_reply(text_of(blocks)), MAX_UTTERANCE)
            yield Utterance(entry, seconds, False, text, commands, prompt=prompt, prompted_by=speaker)
