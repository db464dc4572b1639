"""Gathering one transcript's entries into turns: a message, and everything the agent did about it."""

from datetime import datetime

from core.openclaw.calls import finish_call, start_call, text_sent
from core.openclaw.change_watcher import ChangeWatcher
from core.openclaw.errors import name_model_error
from core.openclaw.events import UNREADABLE, Message, text_of
from core.openclaw.owners import Owners
from core.openclaw.speakers import Origin, Part, Session, identify
from core.openclaw.wrappers import has_recall, peel, peel_reply
from core.text.days import Days
from core.text.patterns import lazy
from core.text.strings import cut, md5
from core.transcripts.reading import Spoken
from core.transcripts.turns import MAX_REPLY, MAX_REPLY_END, MAX_TEXT, Action, Call, Charge, Speaker, Turn, Utterance

_LATE_SECONDS = 3600  # a reply stays with its message across midnight for this long
_LONGEST_JOB_NAME = 60
_TABLE = lazy(r"\|[ \t]*+\n[ \t]*+\|?[ \t]*+:?-++:?[ \t]*+\||\n[ \t]*+:?-{2,}+:?[ \t]*+\|[ \t]*+:?--")
_CRON_NAME = lazy(r"\[cron:\S{1,200} ([^\]\n]{1,200})\]")


class TurnBuilder:
    """Holds the open turn of one transcript. Turns outside the wanted days are followed, but not decoded."""

    def __init__(self, session: Session, owners: Owners, days: Days) -> None:
        self._session, self._owners, self._days = session, owners, days
        self._start, self._end = days.start, days.end
        self._turn: Turn | None = None
        self._wanted = False
        self._opened = 0.0
        self._last_reply: Message | None = None
        self._sent = ""  # the open turn's latest message through a tool
        self._calls: dict[str | None, Call] = {}
        self._changes = ChangeWatcher()
        self.turns: list[Turn] = []
        self.charges: list[Charge] = []
        self.spoken: Spoken = []

    def add(self, entry: str, seconds: float, message: Message) -> bool:
        """Add a message, and return whether its content could be decoded."""
        try:
            if message.role == "user":
                self._add_user(entry, seconds, message)
            elif message.role == "assistant" and not message.is_echo:
                self._add_assistant(entry, seconds, message)
            elif message.role == "toolResult" and (call := self._calls.pop(message.tool_call_id, None)):
                finish_call(call, message)
                self._changes.finish(call, message)
        except UNREADABLE:
            return False
        return True

    def lose_thread(self) -> None:
        """Close the turn: a message was unreadable, so what the agent says next answers nobody that we know."""
        self._turn = None

    def _add_user(self, entry: str, seconds: float, message: Message) -> None:
        origin = message.origin
        parts = identify(peel(message.text()), origin, self._session, self._owners)
        time = datetime.fromtimestamp(seconds, self._days.zone)
        previous = self._turn
        if previous and previous.unsigned and parts[0].message.text.startswith("Agent-to-agent"):
            previous.speaker, previous.text = Speaker.PEER, ""
        if previous and time.date() in self._days and not self._wanted and self._last_reply:
            _note_reply(previous, self._last_reply.text())
        for place, part in enumerate(parts):
            turn = self._user_turn(entry, time, place, part, origin)
            if previous:
                turn.before, turn.before_recalls = previous.reply, previous.reply_recalls
                turn.before_foreign = previous.foreign
            if previous and previous.entry:  # without one, the transcript began with the agent speaking
                turn.before_speaker = previous.speaker
                turn.before_text = previous.text if previous.speaker is Speaker.OWNER else ""
            self._open(turn, seconds)

    def _user_turn(self, entry: str, time: datetime, place: int, part: Part, origin: Origin) -> Turn:
        message, speaker, seconds = part.message, part.speaker, time.timestamp()
        turn = Turn(self._session.id, entry, time, speaker, md5(f"{entry} {seconds} {place} {message.text}"))
        turn.sender, turn.channel = part.senders[0] if part.senders else "", part.channel
        turn.nickname, turn.group = origin.name or message.nickname, message.group or self._session.is_group
        text = cut(message.text, MAX_TEXT)
        if speaker in (Speaker.OWNER, Speaker.GUEST):
            said = Utterance(entry, seconds, speaker is Speaker.OWNER, text, flagged=bool(origin.is_owner))
            self.spoken.append((said, turn if turn.day in self._days else None))
        if part.is_owners_words:
            turn.text, turn.quote, turn.foreign = text, cut(message.quote, MAX_REPLY), cut(message.foreign, MAX_TEXT)
            turn.unsigned = message.stamped and not message.wrapped and origin.is_owner is None
        elif speaker is Speaker.OWNER:  # a forward
            turn.foreign = text
        elif speaker is Speaker.CRON and (name := _CRON_NAME.search(f"{message.lead} {message.text}")):
            turn.text = cut(name[1], _LONGEST_JOB_NAME)
        return turn

    def _add_assistant(self, entry: str, seconds: float, message: Message) -> None:
        turn = self._turn
        if turn is None or seconds - self._opened > _LATE_SECONDS:
            time = datetime.fromtimestamp(seconds, self._days.zone)
            identity = md5(f"{entry} {seconds}")
            if turn is None:  # the transcript begins with the agent speaking
                turn = Turn(self._session.id, "", time, Speaker.SYSTEM, identity)
                self._open(turn, seconds)
            elif time.date() != turn.day:
                job = turn.text if turn.speaker is Speaker.CRON else ""
                turn = Turn(
                    self._session.id, entry, time, turn.speaker, identity, job, group=turn.group, continued=True
                )
                self._open(turn, seconds)
        self._last_reply = message
        if self._start <= seconds < self._end:
            tokens, cost = message.spent()
            if tokens:
                self.charges.append(Charge(entry, seconds, turn, message.model or "", tokens, cost))
        if not self._wanted:
            return
        blocks = message.blocks()
        turn.steps += 1
        _note_reply(turn, text_of(blocks))
        turn.model_error = name_model_error(message.error_message or "") if message.stop_reason == "error" else None
        for block in blocks:
            if block.type == "toolCall":
                turn.calls.append(start_call(block, entry, seconds))
                self._calls[block.id] = turn.calls[-1]
                self._changes.start(block, turn.calls[-1])
                if sent := text_sent(block):
                    self._sent = sent
        turn.cut_short = any(block.type == "toolCall" for block in blocks)
        if not turn.cut_short and self._sent and not peel_reply(text_of(blocks)) and _has_delivered(turn):
            _note_reply(turn, self._sent)  # the agent stays silent, since its message was the reply

    def _open(self, turn: Turn, seconds: float) -> None:
        self._turn, self._opened, self._last_reply, self._sent = turn, seconds, None, ""
        self._wanted = turn.day in self._days
        if self._wanted:
            self.turns.append(turn)


def _has_delivered(turn: Turn) -> bool:
    sends = [call for call in turn.calls if call.action is Action.SEND]
    return turn.speaker is Speaker.OWNER and not sends[-1].failed


def _note_reply(turn: Turn, raw: str) -> None:
    turn.reply_recalls |= has_recall(raw)
    if reply := peel_reply(raw):
        turn.reply, turn.reply_size = cut(reply, MAX_REPLY) or turn.reply, len(reply)
        turn.reply_end = cut(reply[: -MAX_REPLY_END - 2 : -1], MAX_REPLY_END)[::-1]
        turn.reply_has_table |= "|" in reply and bool(_TABLE.search(reply))
