"""One agent's day, boiled down to what a summary or a diary can use. Everything in it is safe to show."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from msgspec import Struct

from core.diary.failures import Failure, find_failures, lesson
from core.diary.pasted_secrets import Exposure, exposures_in
from core.diary.quotes import Quoter, brief
from core.judge.clauses import split
from core.judge.conduct import Conduct, conduct_of
from core.judge.opinion import Exchange
from core.judge.patterns import TASK
from core.judge.statements import judge
from core.judge.wishes import Call, calls_in, is_asking, wished_for
from core.openclaw.installation import Agent
from core.store.items import Item, Verdict
from core.text.secrets import Sort, digest_of
from core.text.strings import folded
from core.transcripts.turns import STRANGERS, Action, Speaker, Turn
from core.wording import Lang, Message, Phrase, files

DETAILED = timedelta(days=8)  # of older days, nothing that comes after a run needs more than the items

_LONG_ANSWER = 200
_MACHINES = {
    Speaker.CRON: files.CRON,
    Speaker.SUBAGENT: files.SUBAGENT,
    Speaker.PEER: files.PEER,
    Speaker.WEBHOOK: files.WEBHOOK,
}
_WATCHED = (Speaker.OWNER, Speaker.CRON)  # no stranger can talk an agent into a breach
_DOCUMENT = re.compile(r"(?i)(?:^|[`/])(?:readme|docs/|changelog|contributing|skill\.md)")


class Task(Struct, frozen=True):
    time: datetime
    session: str
    entry: str
    request: Message
    reply: str
    by_owner: bool
    commands: tuple[str, ...]
    calls: int
    wrote: tuple[str, ...]


class Words(Struct, frozen=True):
    """The owner's own."""

    time: datetime
    session: str
    text: str


class Touch(Struct, frozen=True):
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
    ending: Message | None
    ending_entry: str
    counts: Counts


@dataclass(frozen=True)
class Digest:
    """Each list has its most important member first; items are in the order they were said."""

    agent: str
    day: date
    counts: Counts
    conversations: list[Conversation]
    tasks: list[Task]
    touches: list[Touch]
    failures: list[Failure]
    items: list[Item]
    exchanges: list[Exchange]  # only where a model is to see them
    requests: list[Words]
    wishes: list[Words]  # for what the agent cannot do
    calls_for: list[tuple[Call, Words]]
    conduct: list[Conduct]  # unlike the rest, not safe to show
    exposures: list[Exposure]
    passwords: list[bytes]  # the digests of those that the owner gave

    def only_items(self) -> "Digest":
        return Digest(
            self.agent, self.day, self.counts, [], [], [], [], self.items, [], [], [], [], [], self.exposures, []
        )


def digest_day(agent: Agent, day_turns: list[Turn], lang: Lang, quoter: Quoter, *, for_model: bool) -> Digest | None:
    """None for a day of nothing but heartbeats and housekeeping."""
    turns = [turn for turn in day_turns if turn.speaker not in (Speaker.HEARTBEAT, Speaker.SYSTEM)]
    if not turns:
        return None
    exposures: list[Exposure] = []
    items: list[Item] = []
    exchanges: list[Exchange] = []
    tasks: dict[str, Task] = {}
    requests, wished, calls_for = list[Words](), list[Words](), list[tuple[Call, Words]]()
    sessions: dict[str, list[Turn]] = defaultdict(list)
    for turn in turns:
        sessions[turn.session].append(turn)
        if turn.speaker is Speaker.OWNER:
            clauses = split(turn.text, quoter.secrets)
            found = list(filter(quoter.may_keep, judge(turn, clauses, agent.id, quoter.secrets)))
            exposures += exposures_in(turn, clauses, agent.id, quoter.finds.get(turn.identity, ()))
            items += found
            if for_model and (exchange := quoter.exchange(turn, clauses, agent.id)):
                exchanges.append(exchange)
            request = quoter.request(turn, clauses)
            if request and _is_work(turn, brief(request), found):
                tasks[turn.identity] = _task(turn, files.ASKED(text=brief(request)), quoter)
            if turn.identity in tasks or (request and turn.reply and is_asking(request)):
                requests.append(Words(turn.time, turn.session, request))
            wished += (Words(turn.time, turn.session, text) for text in wished_for(turn.text, clauses, turn.reply))
            calls_for += ((call, Words(turn.time, turn.session, "")) for call in calls_in(request))
        elif turn.speaker not in STRANGERS and (turn.reply or turn.calls):
            tasks[turn.identity] = _task(turn, _machine_title(turn, quoter), quoter)

    given = {find.value for found in quoter.finds.values() for find in found if find.sort is Sort.PASSWORD}
    failures = find_failures(turns, quoter)
    items += [lesson(failure, agent.id, lang) for failure in failures if failure.is_lesson]
    conversations = [_conversation(own, tasks, items, quoter) for own in sessions.values()]
    return Digest(
        agent=agent.id,
        day=turns[0].day,
        counts=_count(turns),
        conversations=sorted(conversations, key=lambda one: (-one.counts.owner, -one.counts.calls)),
        tasks=_distinct(tasks.values(), lang),
        touches=list(_touches(turns, quoter)),
        failures=failures,
        items=items,
        exchanges=exchanges,
        requests=requests,
        wishes=wished,
        calls_for=calls_for,
        conduct=[conduct_of(turn) for turn in turns if turn.speaker in _WATCHED and (turn.reply or turn.calls)],
        exposures=exposures,
        passwords=[digest_of(value) for value in quoter.secrets.new_passwords() if value in given],
    )


def _is_work(turn: Turn, request: str, items: list[Item]) -> bool:
    """Small talk asks for nothing, and gets neither a tool call nor a long answer. A rule is shown as a rule."""
    if any(item.verdict is Verdict.KEEP and len(item.text) > len(request) / 2 for item in items):
        return False
    worked = turn.calls or len(turn.reply) >= _LONG_ANSWER or turn.model_error is not None
    return bool(worked or TASK.search(folded(request)))


def _task(turn: Turn, request: Message, quoter: Quoter) -> Task:
    done: dict[Action, dict[str, None]] = {Action.RUN: {}, Action.WRITE: {}}
    for call in turn.calls:
        if call.failed is False and call.action in done and quoter.shows(turn, call):
            done[call.action][quoter.code(call.target)] = None
    by_owner, reply, (ran, wrote) = turn.speaker is Speaker.OWNER, quoter.reply(turn), map(tuple, done.values())
    return Task(turn.time, turn.session, turn.entry, request, reply, by_owner, ran, len(turn.calls), wrote)


def _distinct(tasks: Iterable[Task], lang: Lang) -> list[Task]:
    """Of a request that was retried, or a job that runs hourly, the last stands."""
    latest = {task.request.say(lang): task for task in tasks}
    return sorted(latest.values(), key=lambda task: (not task.by_owner, -task.calls, task.time))


def _machine_title(turn: Turn, quoter: Quoter) -> Message:
    name = quoter.safe(turn.text)
    return files.NAMED(what=_MACHINES[turn.speaker](), name=name) if name else _MACHINES[turn.speaker]()


def _conversation(turns: list[Turn], tasks: dict[str, Task], items: list[Item], quoter: Quoter) -> Conversation:
    first, session = turns[0], turns[0].session
    with_people = any(turn.speaker in (Speaker.OWNER, Speaker.GUEST) for turn in turns)
    own = [tasks[turn.identity] for turn in turns if turn.identity in tasks]
    topic: Message | None = None
    topic_entry = ""
    if with_people:
        setting = files.GROUP if any(turn.group for turn in turns) else files.DIRECT
        asked = [(task.request, task.entry) for task in sorted(own, key=lambda task: -task.calls) if task.by_owner]
        said = ((files.ASKED(text=brief(item.text)), "") for item in items if item.session == session)
        topic, topic_entry = asked[0] if asked else next(said, (None, ""))
    else:
        setting = _MACHINES[first.speaker]
        topic = files.ASKED(text=name) if (name := quoter.safe(first.text)) else None

    ending = None
    if last := next((turn for turn in reversed(turns) if turn.identity in tasks), None):
        task = tasks[last.identity]
        if last.model_error is not None or (last.calls and last.calls[-1].failed):
            ending = files.ENDED_FAILING(request=task.request)
        elif not last.steps and last is turns[-1]:
            ending = files.ENDED_UNANSWERED(request=task.request)
        elif task.reply:
            ending = files.ENDED_WITH(reply=task.reply)
    return Conversation(
        first.time,
        turns[-1].time,
        session,
        setting,
        topic,
        topic_entry,
        ending,
        last.entry if last else "",
        _count(turns),
    )


def _count(turns: list[Turn]) -> Counts:
    speakers = Counter(turn.speaker for turn in turns if not turn.continued)
    owner, guests = speakers[Speaker.OWNER], speakers[Speaker.GUEST]
    return Counts(owner, guests, speakers.total() - owner - guests, sum(len(turn.calls) for turn in turns))


def _touches(turns: list[Turn], quoter: Quoter) -> Iterator[Touch]:
    """Each file once: where it was first written, or else first read."""
    seen: set[str] = set()
    for action in Action.WRITE, Action.READ:
        for turn in turns:
            for call in turn.calls:
                if call.action is action and call.failed is False and quoter.shows(turn, call):
                    path = quoter.code(call.target)
                    if path not in seen:
                        seen.add(path)
                        time = datetime.fromtimestamp(call.seconds, turn.time.tzinfo)
                        functions = tuple(name for name in call.functions if quoter.safe(name))
                        yield Touch(time, turn.session, path, action is Action.WRITE, functions)
