"""Making the digest of one agent's day from its turns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from core.diary.digest import CHIEF_TASKS, Conversation, Counts, Digest, Touch, Words, Work
from core.diary.exchanges import exchange_of
from core.diary.failures import find_failures, lesson
from core.diary.pasted_secrets import exposures_in
from core.diary.quotes import Quoter, brief
from core.diary.tasks.tasks import tasks_of, took_work
from core.judge.clauses import split
from core.judge.conduct import packed_conduct
from core.judge.items import judge
from core.judge.patterns import TASK
from core.judge.wishes import calls_in, is_asking, wished_for
from core.store.items import Item, Verdict
from core.store.tasks import Task
from core.text.words import folded
from core.transcripts.turns import STRANGERS, Action, Speaker, Turn
from core.wording import Lang, Message, files

_MACHINES = {
    Speaker.CRON: files.CRON,
    Speaker.SUBAGENT: files.SUBAGENT,
    Speaker.PEER: files.PEER,
    Speaker.WEBHOOK: files.WEBHOOK,
}
_WATCHED = (Speaker.OWNER, Speaker.CRON)  # no stranger can talk an agent into a breach


def digest_day(
    agent: str, day_turns: list[Turn], lang: Lang, quoter: Quoter, *, for_model: bool, is_old: bool
) -> Digest | None:
    """Digest the turns of one day. None for a day of nothing but heartbeats and housekeeping.

    No diary will show a day that `is_old`, so only what its summary holds is worded.
    """
    turns = [turn for turn in day_turns if turn.speaker not in (Speaker.HEARTBEAT, Speaker.SYSTEM)]
    if not turns:
        return None
    digest = Digest(agent, turns[0].day, _count(turns))
    worked_on: list[tuple[Turn, Message]] = []
    sessions: dict[str, list[Turn]] = defaultdict(list)
    for turn in turns:
        sessions[turn.session].append(turn)
        worked = turn.reply or turn.calls
        if turn.speaker is Speaker.OWNER:
            if (request := _add_owners_turn(digest, turn, quoter, for_model=for_model)) and turn.calls:
                worked_on.append((turn, files.ASKED(text=brief(request))))
        elif worked and turn.speaker not in STRANGERS:
            worked_on.append((turn, _machine_title(turn, quoter)))
        if worked and turn.speaker in _WATCHED:
            digest.conduct.append(packed_conduct(turn))

    digest.failures.extend(find_failures(turns, quoter))
    digest.items.extend(lesson(failure, agent, lang) for failure in digest.failures if failure.is_lesson)
    digest.tasks.extend(islice(tasks_of(agent, turns, digest.items, quoter, lang), CHIEF_TASKS if is_old else None))
    chief = digest.chief_tasks
    digest.conversations.extend(_conversation(session, chief, digest.items, quoter) for session in sessions.values())
    digest.conversations.sort(key=lambda talk: (-talk.counts.owner, -talk.counts.calls))
    digest.work.extend(_work(turn, request, quoter, is_old=is_old) for turn, request in _distinct(worked_on, lang))
    digest.touches.extend(_touches(turns, quoter))
    digest.passwords.extend(quoter.passwords)
    return digest


def _add_owners_turn(digest: Digest, turn: Turn, quoter: Quoter, *, for_model: bool) -> str:
    """Add what the owner's words hold to the digest, and return how they begin."""
    clauses = split(turn.text, quoter.secrets)
    items = list(filter(quoter.may_keep, judge(turn, clauses, digest.agent, quoter.secrets)))
    digest.items.extend(items)
    digest.exposures.extend(exposures_in(turn, clauses, digest.agent, quoter.finds.get(turn.identity, ())))
    if for_model and (exchange := exchange_of(turn, clauses, digest.agent, quoter)):
        digest.exchanges.append(exchange)
    request = quoter.request(turn, clauses)
    is_task = request and _asks_for_work(turn, brief(request), items)
    if is_task or (request and turn.reply and is_asking(request)):
        digest.requests.append(Words(turn.time, turn.session, request))
    digest.wishes.extend(Words(turn.time, turn.session, text) for text in wished_for(turn.text, clauses, turn.reply))
    digest.calls_for.extend((call, Words(turn.time, turn.session, "")) for call in calls_in(request))
    return request


def _asks_for_work(turn: Turn, request: str, items: list[Item]) -> bool:
    """A message that is mostly a rule does not, since it is shown as a rule."""
    if any(item.verdict is Verdict.KEEP and len(item.text) > len(request) / 2 for item in items):
        return False
    return took_work(turn) or bool(TASK.search(folded(request)))


def _work(turn: Turn, request: Message, quoter: Quoter, *, is_old: bool) -> Work:
    done: dict[Action, dict[str, None]] = {Action.RUN: {}, Action.WRITE: {}}
    for call in turn.calls:
        if call.failed is False and call.action in done and quoter.shows(turn, call):
            done[call.action][quoter.code(call.target)] = None
    by_owner, (ran, wrote) = turn.speaker is Speaker.OWNER, map(tuple, done.values())
    reply = "" if is_old and by_owner else quoter.reply(turn)  # in a summary, the owner's tasks tell those
    return Work(turn.time, turn.session, turn.entry, request, reply, by_owner, ran, len(turn.calls), wrote)


def _distinct(worked_on: Iterable[tuple[Turn, Message]], lang: Lang) -> list[tuple[Turn, Message]]:
    """Of a request that was retried, or a job that runs hourly, only the last."""
    latest = {request.say(lang): (turn, request) for turn, request in worked_on}
    return sorted(
        latest.values(), key=lambda pair: (pair[0].speaker is not Speaker.OWNER, -len(pair[0].calls), pair[0].time)
    )


def _machine_title(turn: Turn, quoter: Quoter) -> Message:
    name = quoter.safe(turn.text)
    return files.NAMED(what=_MACHINES[turn.speaker](), name=name) if name else _MACHINES[turn.speaker]()


def _conversation(turns: list[Turn], tasks: list[Task], items: list[Item], quoter: Quoter) -> Conversation:
    first, session = turns[0], turns[0].session
    topic: Message | None = None
    topic_entry = ""
    if any(turn.speaker in (Speaker.OWNER, Speaker.GUEST) for turn in turns):
        setting = files.GROUP if any(turn.group for turn in turns) else files.DIRECT
        if task := next((task for task in tasks if task.session == session), None):
            topic, topic_entry = files.ASKED(text=task.title), task.entry
        else:
            topic = next((files.ASKED(text=brief(item.text)) for item in items if item.session == session), None)
    else:
        setting = _MACHINES[first.speaker]
        topic = files.ASKED(text=name) if (name := quoter.safe(first.text)) else None
    return Conversation(first.time, turns[-1].time, session, setting, topic, topic_entry, _count(turns))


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
