"""What a summary or a diary can use of one agent's day. Everything in it is safe to show."""

from datetime import date, datetime, timedelta

from msgspec import Struct

from core.diary.exchanges import Exchange
from core.diary.failures import Failure
from core.diary.selection import is_worth_a_line
from core.judge.wishes import Call
from core.store.exposures import Exposure
from core.store.items import Item
from core.store.tasks import Task
from core.text.patterns import lazy
from core.wording import Lang, Message, Phrase, files

DETAILED = timedelta(days=8)  # of older days, nothing that comes after a run needs more than the items
CHIEF_TASKS = 10

_DOCUMENT = lazy(r"(?i)(?:^|[`/])(?:readme|docs/|changelog|contributing|skill\.md)")


class Work(Struct, frozen=True):
    """What the agent did in one turn."""

    time: datetime
    session: str
    entry: str
    request: Message
    reply: str
    by_owner: bool
    commands: tuple[str, ...]
    calls: int
    wrote: tuple[str, ...]

    def describe(self) -> Message:
        return files.ANSWERED(request=self.request, reply=self.reply) if self.reply else self.request


class Words(Struct, frozen=True):
    """Something that the owner said."""

    time: datetime
    session: str
    text: str


class Touch(Struct, frozen=True):
    """A file that the agent read or wrote."""

    time: datetime
    session: str
    path: str
    written: bool
    functions: tuple[str, ...]

    @property
    def is_document(self) -> bool:
        return bool(_DOCUMENT.search(self.path))


class Counts(Struct, frozen=True):
    owner: int
    guests: int
    automatic: int
    calls: int

    def say(self, lang: Lang) -> str:
        parts = (
            (files.OWNER_MESSAGES, self.owner),
            (files.GUEST_MESSAGES, self.guests),
            (files.AUTOMATIC_RUNS, self.automatic),
            (files.TOOL_CALLS, self.calls),
        )
        return files.COMMA.say(lang).join(phrase.say(lang, count=count) for phrase, count in parts if count)


class Conversation(Struct, frozen=True):
    time: datetime
    end: datetime
    session: str
    setting: Phrase
    topic: Message | None
    topic_entry: str  # the message that gave it
    counts: Counts


class Digest(Struct, frozen=True):
    """Each list has its most important member first; items are in the order they were said."""

    agent: str
    day: date
    counts: Counts
    conversations: list[Conversation] = []
    tasks: list[Task] = []
    work: list[Work] = []
    touches: list[Touch] = []
    failures: list[Failure] = []
    items: list[Item] = []
    exchanges: list[Exchange] = []  # only where a model is to see them
    requests: list[Words] = []
    wishes: list[Words] = []  # for what the agent cannot do
    calls_for: list[tuple[Call, Words]] = []
    conduct: list[bytes] = []  # packed; unlike the rest, not safe to show
    exposures: list[Exposure] = []
    passwords: list[bytes] = []  # the digests of those that the owner gave

    @property
    def chief_tasks(self) -> list[Task]:
        """Those that the summary names."""
        return list(filter(is_worth_a_line, self.tasks[:CHIEF_TASKS]))

    def only_items(self) -> "Digest":
        return Digest(self.agent, self.day, self.counts, items=self.items, exposures=self.exposures)
