"""Gathering one transcript's entries into turns: a message, and everything the agent did about it."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from core.openclaw.calls import finish_call, name_error, start_call
from core.openclaw.events import UNREADABLE, Message, text_of
from core.openclaw.owners import Owners
from core.openclaw.speakers import Session, channel_of, identify_all, senders_of
from core.openclaw.wrappers import Peeled, has_recall, peel, peel_reply
from core.text.days import Days
from core.text.strings import cut, md5
from core.transcripts.turns import MAX_REPLY, MAX_TEXT, Call, Speaker, Turn

_LATE_SECONDS = 3600  # a reply stays with its message across midnight for this long
_TABLE = re.compile(r"\|[ \t]*+\n[ \t]*+\|?[ \t]*+:?-++:?[ \t]*+\||\n[ \t]*+:?-{2,}+:?[ \t]*+\|[ \t]*+:?--")
_CRON_NAME = re.compile(r"\[cron:\S{1,200} ([^\]\n]{1,60})\]")


class Spoken(NamedTuple):
    """A message that passes for a person's, on any day."""

    seconds: float
    text: str
    by_owner: bool
    flagged: bool  # the host says that it is the owner's
    turn: Turn | None  # on the wanted days


class TurnBuilder:
    """Holds the open turn of one transcript. Turns outside the wanted days are followed, but not decoded."""

    def __init__(self, session: Session, owners: Owners, days: Days) -> None:
        self._session, self._owners, self._days = session, owners, days
        self._turn: Turn | None = None
        self._wanted = False
        self._opened = 0.0
        self._last_reply: Message | None = None
        self._calls: dict[str | None, Call] = {}
        self._done: list[Turn] = []
        self.spoken: list[Spoken] = []

    def add(self, entry: str, seconds: float, message: Message) -> bool:
        """Whether its content could be decoded."""
        try:
            if message.role == "user":
                self._add_user(entry, seconds, message)
            elif message.role == "assistant" and not message.is_echo:
                self._add_assistant(entry, seconds, message)
            elif message.role == "toolResult" and (call := self._calls.pop(message.tool_call_id, None)):
                finish_call(call, message)
        except UNREADABLE:
            return False
        return True

    def lose_thread(self) -> None:
        """A message was unreadable, so what the agent says next answers nobody that we know."""
        self._turn = None

    def turns(self) -> list[Turn]:
        return self._done

    def _add_user(self, entry: str, seconds: float, message: Message) -> None:
        parts = peel(text_of(message.blocks()))
        time = datetime.fromtimestamp(seconds, self._days.zone)
        previous = self._turn
        if previous and previous.unsigned and parts[0].text.startswith("Agent-to-agent"):
            previous.speaker, previous.text = Speaker.PEER, ""
        if previous and time.date() in self._days and not self._wanted and self._last_reply:
            _note_reply(previous, text_of(self._last_reply.blocks()))
        for turn in self._user_turns(entry, time, parts, message):
            if previous:
                turn.before, turn.before_recalls = previous.reply, previous.reply_recalls
                turn.before_foreign = previous.foreign
            if previous and previous.entry:  # without one, the transcript began with the agent speaking
                turn.before_speaker = previous.speaker
                turn.before_text = previous.text if previous.speaker is Speaker.OWNER else ""
            self._open(turn, seconds)

    def _user_turns(self, entry: str, time: datetime, parts: list[Peeled], message: Message) -> Iterator[Turn]:
        origin = message.origin
        speakers = identify_all(parts, origin, self._session, self._owners)
        for place, (part, speaker) in enumerate(zip(parts, speakers, strict=True)):
            turn = Turn(self._session.id, entry, time, speaker, md5(f"{entry} {time.timestamp()} {place} {part.text}"))
            turn.sender = next(iter(senders_of(part, origin, self._session)), "")
            turn.channel, turn.nickname = channel_of(part, origin, self._session), origin.name or part.nickname
            turn.group = part.group or self._session.is_group
            if speaker in (Speaker.OWNER, Speaker.GUEST):
                wanted, by_owner = turn if turn.day in self._days else None, speaker is Speaker.OWNER
                text = cut(part.text, MAX_TEXT)
                self.spoken.append(Spoken(time.timestamp(), text, by_owner, bool(origin.is_owner), wanted))
            if speaker is Speaker.OWNER and part.forwarded:
                turn.foreign = cut(part.text, MAX_TEXT)
            elif speaker is Speaker.OWNER:
                turn.text, turn.quote = cut(part.text, MAX_TEXT), cut(part.quote, MAX_REPLY)
                turn.foreign = cut(part.foreign, MAX_TEXT)
                turn.unsigned = part.stamped and not part.wrapped and origin.is_owner is None
            elif speaker is Speaker.CRON and (name := _CRON_NAME.search(f"{part.lead} {part.text}")):
                turn.text = name[1]
            yield turn

    def _add_assistant(self, entry: str, seconds: float, message: Message) -> None:
        turn = self._turn
        if turn is None or seconds - self._opened > _LATE_SECONDS:
            time = datetime.fromtimestamp(seconds, self._days.zone)
            identity = md5(f"{entry} {seconds}")
            if turn is None:  # the transcript begins with the agent speaking
                turn = Turn(self._session.id, "", time, Speaker.SYSTEM, identity)
                self._open(turn, seconds)
            elif time.date() != turn.day:
                turn = Turn(self._session.id, entry, time, turn.speaker, identity, group=turn.group, continued=True)
                self._open(turn, seconds)
        self._last_reply = message
        if not self._wanted:
            return
        blocks = message.blocks()
        turn.steps += 1
        _note_reply(turn, text_of(blocks))
        turn.model_error = name_error(message.error_message or "") if message.stop_reason == "error" else None
        for block in blocks:
            if block.type == "toolCall":
                turn.calls.append(start_call(block, entry, seconds))
                self._calls[block.id] = turn.calls[-1]

    def _open(self, turn: Turn, seconds: float) -> None:
        self._turn, self._opened, self._last_reply = turn, seconds, None
        self._wanted = turn.day in self._days
        if self._wanted:
            self._done.append(turn)


def _note_reply(turn: Turn, raw: str) -> None:
    turn.reply_recalls |= has_recall(raw)
    if reply := peel_reply(raw):
        turn.reply, turn.reply_size = cut(reply, MAX_REPLY) or turn.reply, len(reply)
        turn.reply_has_table |= "|" in reply and bool(_TABLE.search(reply))
