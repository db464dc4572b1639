"""What was said and done in a conversation, in no host's terms. A source of transcripts builds these values."""

from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct

from core.transcripts.changes import Change

MAX_TEXT = 4000  # characters kept of one message; what is longer was pasted, not said
MAX_REPLY = 1000
MAX_REPLY_END = 300
MAX_TARGET = 400
MAX_UTTERANCE = 8000
NOBODY = "?"  # a sender who is on no list


class Speaker(StrEnum):
    OWNER = "owner"
    GUEST = "guest"
    CRON = "cron"
    SUBAGENT = "subagent"  # a helper's brief, or its result coming back
    PEER = "peer"  # another agent
    WEBHOOK = "webhook"
    HEARTBEAT = "heartbeat"
    SYSTEM = "system"


# For these, the agent's reply and commands can carry the stranger's own words.
STRANGERS = (Speaker.GUEST, Speaker.WEBHOOK)


class Action(StrEnum):
    RUN = "run"
    READ = "read"
    WRITE = "write"
    SEND = "send"  # a message to somebody
    OTHER = "other"


class Call(Struct):
    """One use of a tool."""

    tool: str
    action: Action
    entry: str
    seconds: float
    target: str = ""  # the command or the path; it may hold a secret
    functions: tuple[str, ...] = ()  # defined by the text that was written
    written: str = ""  # to a Markdown file; it may hold a secret
    is_addition: bool = False  # `written` is only what is new in the file
    relays: str = ""  # the fingerprint of a message sent to another agent
    failed: bool | None = None  # None until a final result is seen
    error: str = ""
    changes: tuple[Change, ...] = ()  # to the set-up, once a result has shown that they were made


class Turn(Struct):
    """A message, and everything that the agent did about it."""

    session: str
    entry: str
    time: datetime
    speaker: Speaker
    identity: str  # the same in every copy of this message, whatever wraps it
    text: str = ""  # the owner's words, or a cron job's name; never anybody else's
    quote: str = ""  # what the owner replied to, forwarded or attached, which may be anybody's
    foreign: str = ""  # whatever else stood in the owner's message: never shown, only compared
    sender: str = ""
    channel: str = ""
    nickname: str = ""  # as the sender chose it
    group: bool = False
    unsigned: bool = False  # a time prefix and no sender: in older releases, one agent briefing another looks so
    before: str = ""  # the agent's previous reply
    before_speaker: Speaker = Speaker.OWNER  # whom that answered
    before_text: str = ""  # the owner's previous message, if it answered that
    before_foreign: str = ""  # what else stood in that message
    before_recalls: bool = False  # that reply repeated a block of injected memory
    earlier_words: str = ""  # the owner's latest message to this agent, in any conversation
    reply: str = ""
    reply_end: str = ""  # its last lines, which a long reply would lose
    cut_short: bool = False  # the agent's last step was a tool call, with no reply after it
    reply_recalls: bool = False
    reply_size: int = 0  # in characters, before it was cut
    reply_has_table: bool = False
    calls: list[Call] = []
    model_error: str | None = None  # set when the turn ended in the provider's error; empty if it has no stock name
    steps: int = 0
    continued: bool = False  # work that went on long after midnight, without a new message

    @property
    def reply_as_kept(self) -> str:
        """The whole lines of the reply's start and of its end."""
        if self.reply_size <= len(self.reply):
            return self.reply
        start = self.reply.rpartition("\n")[0] or self.reply
        ending = [line for line in self.reply_end.split("\n")[1:] if line not in start]
        may_be_code = "```" in self.reply_end or start.count("```") % 2
        return start if may_be_code else "\n".join([start, *ending])

    @property
    def day(self) -> date:
        return self.time.date()


class Charge(Struct):
    """What one reply of the model took. Its day is its own, which after midnight is not its turn's."""

    entry: str
    seconds: float
    turn: Turn
    model: str
    tokens: int
    cost: float | None  # in US dollars, where the host recorded one


class Utterance(Struct, frozen=True):
    """One whole message of the owner or the agent, for search. Its text and commands may hold secrets."""

    entry: str
    seconds: float
    by_owner: bool
    text: str
    commands: tuple[str, ...] = ()
    group: bool = False
    foreign: str = ""  # what else stood in the owner's message
    flagged: bool = False  # the host says that it is the owner's
    prompt: str = ""  # the entry that opened its turn
    prompted_by: Speaker = Speaker.OWNER
