"""A guest may be the owner, talking in their own group or on an open channel. Only the owner can say."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from core.openclaw.owners import OPERATOR_CLIENTS, Owners
from core.store import proposals
from core.store.database import read_note, write_note
from core.store.dismissals import dismissed
from core.store.items import ID_LENGTH
from core.store.proposals import Identify
from core.store.questions import Question
from core.text.secrets import holds_secret
from core.text.strings import md5, one_line, shorten
from core.transcripts.turns import NOBODY, Speaker, Turn

_RANK = 4  # until it is answered, nothing that this sender says is learnt
_GUESSES = 3  # about a sender who has said little; after so many wrong ones, the bot is simply public
_FREQUENT = 10  # messages
_LONGEST_NAME = 24
_WRONG_GUESSES = "guests who were not the owner"


class Visit(NamedTuple):
    """Who sent a message, and when."""

    agent: str
    channel: str
    sender: str
    nickname: str
    time: datetime
    group: bool

    @property
    def day(self) -> date:
        return self.time.date()


def visits_in(agent: str, turns: Iterable[Turn], speaker: Speaker = Speaker.GUEST) -> Iterator[Visit]:
    for turn in turns:
        if turn.speaker is speaker and not turn.continued:
            yield Visit(agent, turn.channel, one_line(turn.sender)[:80], turn.nickname, turn.time, turn.group)


def who_may_be_the_owner(db: sqlite3.Connection, owners: Owners, visits: Iterable[Visit]) -> list[Question]:
    """Return a question about the guest who says the most, of those about whom the owner has not answered."""
    by_sender: dict[str, list[Visit]] = defaultdict(list)
    for visit in visits:
        if visit.sender not in ("", NOBODY, *OPERATOR_CLIENTS):
            by_sender[visit.sender].append(visit)
    total, may_guess = sum(map(len, by_sender.values())), int(read_note(db, _WRONG_GUESSES) or 0) < _GUESSES
    for sender, messages in sorted(by_sender.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        question, channel = question_about(messages), messages[-1].channel
        is_likely = len(messages) >= max(_FREQUENT, total / 2) or (may_guess and not owners.has_owner_on(channel))
        if is_likely and is_open_to_ask(db, question) and not owners.vouches(sender, channel):
            return [question]
    return []


def is_open_to_ask(db: sqlite3.Connection, question: Question) -> bool:
    return not (question.id in dismissed(db) or proposals.is_answered(db, question.id))


def nickname_in(visits: list[Visit]) -> str:
    nickname = one_line(max(visit.nickname for visit in visits))
    return "" if holds_secret(nickname) else shorten(nickname, _LONGEST_NAME)


def note_wrong_guess(db: sqlite3.Connection) -> None:
    write_note(db, _WRONG_GUESSES, str(int(read_note(db, _WRONG_GUESSES) or 0) + 1))


def question_about(visits: list[Visit]) -> Question:
    agent, sender = Counter(visit.agent for visit in visits).most_common(1)[0][0], visits[0].sender
    channel = max(visit.channel for visit in visits)  # not every message names it
    days = sorted({visit.day for visit in visits})
    guest = Identify(agent, channel, sender, nickname_in(visits), len(visits), days)
    return Question(md5(f"identify {sender}")[:ID_LENGTH], guest, _RANK)
