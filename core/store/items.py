"""Something worth knowing, with how much it is worth and where it came from."""

from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct, json

from core.text.forms_of_address import turned_round
from core.text.words import fingerprint

KEEP_AT = 0.6
ASK_AT = 0.4
ID_LENGTH = 6  # of the fingerprint; what the owner types to name an entry


class Kind(StrEnum):
    RULE = "rule"
    PREFERENCE = "preference"
    DECISION = "decision"
    FACT = "fact"
    CORRECTION = "correction"
    LESSON = "lesson"


class Verdict(StrEnum):
    KEEP = "keep"  # long-term memory
    ASK = "ask"  # doubtful: the owner decides
    NOTE = "note"  # the summary only


class Scores(Struct, frozen=True):
    """Each from 0 to 1, and a quarter of the whole."""

    reuse: float
    durability: float
    experience: float
    knowledge: float

    @property
    def overall(self) -> float:
        return round((self.reuse + self.durability + self.experience + self.knowledge) / 4, 4)


class Item(Struct, frozen=True):
    """The ledger stores these as JSON, so a new field needs a default."""

    text: str
    kind: Kind
    scores: Scores
    evidence: tuple[str, ...]  # the names of the cues behind the scores
    agent: str
    session: str
    entry: str
    time: datetime
    sender: str = ""  # the owner's id in the chat, where the host recorded one
    pointer: str = ""  # where the text is the agent's: the owner's words that pointed at it
    saved_in: str = ""  # the agent's own memory, persona or skill file, if it wrote this there in the same turn
    original: str = ""  # where the text is a model's: the words that it was written from

    @property
    def score(self) -> float:
        return self.scores.overall

    @property
    def verdict(self) -> Verdict:
        score = self.scores.overall
        return Verdict.KEEP if score >= KEEP_AT else Verdict.ASK if score >= ASK_AT else Verdict.NOTE

    @property
    def is_quoted(self) -> bool:
        """Whether the owner pointed at a quote, a forward or an attachment."""
        return "in_a_quote" in self.evidence

    @property
    def is_restated(self) -> bool:
        """Whether the text is the agent's wording of what the owner laid down. `pointer` has the owner's."""
        return "restated" in self.evidence

    @property
    def is_agents_wording(self) -> bool:
        return self.is_restated or (bool(self.pointer and self.session) and not self.is_quoted)

    @property
    def owners_view(self) -> str:
        """The text with "I" as the owner and "you" as the agent, for comparing two items."""
        text = self.original or self.text
        return turned_round(text) if self.is_agents_wording else text

    @property
    def day(self) -> date:
        return self.time.date()

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.text)

    @property
    def id(self) -> str:
        return self.fingerprint[:ID_LENGTH]


def dictated(text: str, kind: Kind, agent: str, time: datetime) -> Item:
    """Make an item that the owner named in a command, which needs no judging."""
    return Item(text, kind, Scores(1, 1, 1, 1), ("dictated",), agent, "", "", time)


def best_first(item: Item) -> tuple[float, float, str]:
    return -item.score, item.time.timestamp(), item.text


def encoded(item: Item) -> str:
    """Return the JSON that `state.db` holds."""
    return json.encode(item).decode()


def decoded(stored: str) -> Item:
    return json.decode(stored, type=Item)
