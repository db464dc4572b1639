"""What the set-up learns from the conversations: who writes, to which agents, and which day to show first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial

from core.nightly.guests import Visit, is_open_to_ask, nickname_in, question_about, visits_in, who_may_be_the_owner
from core.nightly.workers import OnProgress
from core.openclaw.installation import Agent
from core.openclaw.owners import OPERATOR_CLIENTS, Owners
from core.openclaw.reader import Reader
from core.store import questions
from core.store.database import open_state
from core.store.proposals import Identify
from core.text.days import ONE_DAY, YEARS, Days
from core.transcripts.turns import NOBODY, Speaker, Turn
from core.wording import collecting
from core.world import World

_RECENT = timedelta(days=30)
_MANY_MESSAGES, _MANY_DAYS = 10, 3


@dataclass(frozen=True)
class Person:
    """A sender who counts as the owner, or may be."""

    channel: str
    sender: str
    nickname: str
    messages: int
    latest: datetime
    writes_privately: bool


@dataclass
class Activity:
    owners: list[Visit] = field(default_factory=list)  # the owner's messages
    guests: list[Visit] = field(default_factory=list)
    work_days: set[date] = field(default_factory=set)  # on which anything but housekeeping happened

    @property
    def people(self) -> list[Person]:
        """The owner's accounts in chats, the busiest first."""
        return _people(visit for visit in self.owners if visit.sender not in ("", NOBODY, *OPERATOR_CLIENTS))

    @property
    def agents(self) -> set[str]:
        """Those that the owner talks to."""
        return {visit.agent for visit in self.owners}

    def day_to_show(self, today: date) -> date | None:
        """Yesterday, or else the latest day with something to tell."""
        days = {visit.day for visit in self.owners} or self.work_days
        return today - ONE_DAY if today - ONE_DAY in days else max(days, default=None)


@dataclass(frozen=True)
class Candidate:
    """A guest who may be the owner."""

    question: str  # the id to confirm or reject
    person: Person
    is_evident: bool


def look_around(world: World, agents: Sequence[Agent], on_progress: OnProgress) -> Activity:
    """Read the last month, or everything if nobody wrote in it."""
    for first in world.today - _RECENT, date(YEARS.start, 1, 2):
        activity = Activity()
        reader = Reader(world.installation, Days(first, world.today, world.zone), world.read_deleted)
        for agent in agents:
            with collecting([]):  # the diary tells what cannot be read
                _add(activity, agent, reader.read(agent, partial(on_progress, 0, 1)).turns)
        if activity.owners or activity.guests:
            break
    return activity


def find_candidate(world: World, activity: Activity) -> Candidate | None:
    """Return the guest to ask about. The question is stored, so the diary asks again if it stays open."""
    owners = world.installation.owners
    evident = _evident(owners, activity)
    with open_state(world.home, writing=True) as db:
        asked = [question_about(evident)] if evident else []
        asked = [question for question in asked if is_open_to_ask(db, question)]
        is_evident = bool(asked)
        asked = asked or who_may_be_the_owner(db, owners, activity.guests)
        questions.store(db, asked, world.now)
    for question in asked:
        if isinstance(guest := question.intent, Identify):
            (person,) = _people(visit for visit in activity.guests if visit.sender == guest.sender)
            return Candidate(question.id, person, is_evident)
    return None


def _evident(owners: Owners, activity: Activity) -> list[Visit]:
    """Return the messages of a guest whom the evidence shows to be the owner, if there is one.

    Either the host admits this one person by name, or it names nobody and no other person has written for days on end.
    """
    if activity.people:
        return []
    if named := {sender for _, sender in owners.listed | owners.allowed | owners.paired | owners.vouched}:
        theirs = [visit for visit in activity.guests if {visit.sender.lower()} == named]
        return theirs if theirs and owners.knows(theirs[-1].sender, theirs[-1].channel) else []
    senders = {visit.sender for visit in activity.guests}
    private = [visit for visit in activity.guests if not visit.group]
    is_alone = len(senders) == 1 and not activity.owners and senders.isdisjoint(("", NOBODY, *OPERATOR_CLIENTS))
    is_regular = len(private) >= _MANY_MESSAGES and len({visit.day for visit in private}) >= _MANY_DAYS
    return activity.guests if is_alone and is_regular else []


def _add(activity: Activity, agent: Agent, turns: Sequence[Turn]) -> None:
    activity.owners += visits_in(agent.id, turns, Speaker.OWNER)
    activity.guests += visits_in(agent.id, turns)
    activity.work_days |= {turn.day for turn in turns if turn.speaker not in (Speaker.HEARTBEAT, Speaker.SYSTEM)}


def _people(visits: Iterable[Visit]) -> list[Person]:
    by_sender: dict[str, list[Visit]] = defaultdict(list)
    for visit in visits:
        by_sender[visit.sender].append(visit)
    people = []
    for sender, messages in by_sender.items():
        channel, latest = max(visit.channel for visit in messages), max(visit.time for visit in messages)
        privately = any(not visit.group for visit in messages)
        people.append(Person(channel, sender, nickname_in(messages), len(messages), latest, privately))
    return sorted(people, key=lambda person: -person.messages)
